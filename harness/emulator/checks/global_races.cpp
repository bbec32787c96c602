#include "harness/emulator/checks/global_races.hpp"

#include "harness/emulator/checks/memory_model.hpp"

#include <algorithm>
#include <utility>

namespace kernelpin::emulator {

using Kind = GlobalAccess::Kind;
using Cell = ShadowMemory::Cell;

class GlobalRaces::History {
public:
    explicit History(GlobalRaces& races) : races_(races), rules_(races.rules_), order_(rules_, shadow_) {}

    WaveOrder& order() { return order_; }
    void begin(const Actor& actor, const GlobalAccess& access);
    LaneMask touch(const DeviceMemory::Region& region, const Stretch& stretch);
    void reportHeldRaces();

private:
    /// What becomes of a cell.
    struct Verdict {
        Cell cell;
        bool isUndefined = false;    ///< The load must not use these bytes.
        bool dependsOnBytes = false; ///< Otherwise it holds for every equal cell.
    };

    /// The access that was begun last.
    struct Current {
        AccessIndex index = 0;
        Place place;
        Ticket ticket = 0;
        WaveOrder::Group* group = nullptr;
        WaveOrder::WaveState* wave = nullptr;
        const DeviceMemory::Region* region = nullptr;
        const Stretch* stretch = nullptr;
        Serial firstFetch = 0; ///< Of the stretch's lines.
        const Visibility* lastNews = nullptr;
        std::vector<InstructionIndex> blamed;
        Cell lastCell;
        Verdict lastVerdict{.dependsOnBytes = true};
    };

    struct Bytes {
        std::uint64_t address;
        unsigned count;
    };

    struct HeldRace {
        Place place;
        std::string message;
    };

    PastAccess& current() { return order_[current_.index]; }
    bool isForeign(AccessIndex index) { return index != 0 && order_[index].id != current().id; }
    /// Which of two accesses by other waves is the less likely to be ordered before what the current wave does next.
    AccessIndex remoter(AccessIndex recent, AccessIndex old);
    const char* objectionTo(AccessIndex index);
    Verdict load(Cell cell, Bytes bytes);
    Verdict write(Cell cell, Bytes bytes);
    void hearFlag(PastAccess& flag);
    bool storesSameBytes(Bytes bytes) const;
    bool hasReplicaRead(const Cell& cell);
    bool isReplica(const PastAccess& read, const PastAccess& original);
    HeldRace describe(AccessIndex earlier, Bytes bytes, const char* objection);
    void report(AccessIndex earlier, Bytes bytes, const char* objection);

    GlobalRaces& races_;
    const SharingRules& rules_;
    ShadowMemory shadow_;
    WaveOrder order_;
    /// For each region, what all the atomics with an address for each lane have told. One chain for each address would
    /// take quadratic time.
    std::unordered_map<const DeviceMemory::Region*, Visibility> scatteredNews_;
    std::vector<HeldRace> heldRaces_;
    Current current_;
};

void GlobalRaces::History::begin(const Actor& actor, const GlobalAccess& access) {
    WaveOrder::WaveState& wave = order_.settle(actor);
    WaveOrder::Group& group = order_.groupOf(actor);
    current_ = {order_.record(actor, wave, access), actor.place, actor.waits.nextTicket(access.queue), &group, &wave};
    group.executedBy.resize(std::max<std::size_t>(group.executedBy.size(), actor.place.instruction + 1));
    group.executedBy[actor.place.instruction] |= 1U << actor.place.wave;
}

LaneMask GlobalRaces::History::touch(const DeviceMemory::Region& region, const Stretch& stretch) {
    PastAccess& self = current();
    const bool isNewRegion = std::exchange(current_.region, &region) != &region;
    if (isNewRegion && self.news && self.access.isAtomic() && !self.access.isOneWord) {
        Visibility& all = scatteredNews_[&region];
        all.learn(*self.news);
        *self.news = all;
    }
    current_.stretch = &stretch;
    const bool isLoad = self.access.kind == Kind::Load;
    Verdict& verdict = current_.lastVerdict;
    if (isLoad) {
        const Serial firstFetch = shadow_.fetch(stretch.address, stretch.bytes, self.serial);
        verdict.dependsOnBytes |= std::exchange(current_.firstFetch, firstFetch) != firstFetch;
    }
    LaneMask undefined = 0;
    shadow_.forEachRun(stretch.address, stretch.bytes, [&](std::span<Cell> cells, std::uint64_t start, unsigned size) {
        for (std::size_t index = 0; index < cells.size();) {
            const std::uint64_t address = start + index * size;
            if (Cell& cell = cells[index]; verdict.dependsOnBytes || cell != current_.lastCell) {
                current_.lastCell = cell;
                verdict = isLoad ? load(cell, {address, size}) : write(cell, {address, size});
            }
            const Cell old = current_.lastCell;
            const Cell fresh = verdict.cell;
            const std::size_t end = verdict.dependsOnBytes ? index + 1 : cells.size();
            do {
                cells[index++] = fresh;
            } while (index < end && cells[index] == old);
            if (verdict.isUndefined) [[unlikely]] {
                undefined |= lowBits((start + index * size - 1 - stretch.address) / stretch.laneBytes + 1) &
                             ~lowBits((address - stretch.address) / stretch.laneBytes);
            }
        }
    });
    return undefined << stretch.lane.value_or(0);
}

AccessIndex GlobalRaces::History::remoter(AccessIndex recent, AccessIndex old) {
    const auto isRemote = [&](AccessIndex index) {
        return index != 0 && order_[index].id.workgroup != current().id.workgroup;
    };
    return !isForeign(recent) || (isRemote(old) && !isRemote(recent)) ? old : recent;
}

const char* GlobalRaces::History::objectionTo(AccessIndex index) {
    if (!isForeign(index)) {
        return nullptr;
    }
    const Conflict conflict{rules_, order_[index], current()};
    const bool areLoads = conflict.earlier.access.kind == Kind::Load && conflict.later.access.kind == Kind::Load;
    if (areLoads || conflict.isBetweenAtomics()) {
        return nullptr;
    }
    // The usual last-block reduction has its only fence before the counter, and then reads lines that are new to it.
    const bool trustsColdCaches =
        rules_.trustsColdCaches || (!rules_.requiresFullFences && current_.group->hasInvalidated);
    const bool isInWorkgroup = conflict.scope() == Scope::Workgroup;
    return conflict.objection(*current_.wave,
                              (trustsColdCaches || isInWorkgroup) && conflict.earlier.serial < current_.firstFetch);
}

void GlobalRaces::History::hearFlag(PastAccess& flag) {
    PastAccess& self = current();
    if (!flag.news || &flag == &self || flag.news.get() == current_.lastNews ||
        flag.access.scope < Conflict{rules_, flag, self}.scope()) {
        return;
    }
    current_.lastNews = flag.news.get();
    if (flag.id != self.id && flag.access.isOneWord) {
        // It has been seen, so its wave need not wait for it.
        flag.orderedAt = flag.issuedAt;
        flag.completedAt = flag.access.scope == Scope::Device ? flag.issuedAt : flag.completedAt;
    }
    const bool isScattered = self.news && !self.access.isOneWord;
    const bool isOldNews = isScattered && flag.access.isAtomic() && !flag.access.isOneWord;
    // A chain of atomics passes on what each of them told, as a counter does to the last workgroup to arrive.
    if (self.news && !isOldNews) {
        self.news->learn(*flag.news);
        if (isScattered) {
            scatteredNews_[current_.region] = *self.news;
        }
    }
    auto& reads = current_.wave->flagReads;
    const std::shared_ptr<Visibility>& news = isOldNews ? self.news : flag.news;
    if (self.access.kind != Kind::Atomic && (reads.empty() || reads.back().effect != news)) {
        reads.push_back({self.access.queue, current_.ticket, news});
        current_.wave->invalidatedSinceFlagRead = 0;
    }
}

/// Whether a lower wave of the workgroup read the cell with this same instruction, and then wrote it.
bool GlobalRaces::History::hasReplicaRead(const Cell& cell) {
    const PastAccess& read = order_[cell.read];
    const PastAccess& write = order_[cell.write];
    return cell.read != 0 && read.id == write.id && read.serial < write.serial && isReplica(current(), read);
}

/// Whether a higher wave of the workgroup repeated a read with the same instruction, with nothing between them.
bool GlobalRaces::History::isReplica(const PastAccess& read, const PastAccess& original) {
    const PastAccess& foreign = read.id == current().id ? original : read;
    return read.instruction == original.instruction && read.id.workgroup == original.id.workgroup &&
           read.id.wave > original.id.wave &&
           !current_.wave->knowledge.visible.passed.knows(foreign.id, foreign.issuedAt);
}

GlobalRaces::History::Verdict GlobalRaces::History::load(Cell cell, Bytes bytes) {
    PastAccess& write = order_[cell.write];
    if (const char* objection = objectionTo(cell.write)) {
        if (hasReplicaRead(cell)) {
            if (std::ranges::none_of(heldRaces_, [&](const HeldRace& race) {
                    return race.place.instruction == current().instruction && race.place.other == write.instruction;
                })) {
                heldRaces_.push_back(describe(cell.write, bytes, objection));
            }
            return {.cell = cell, .isUndefined = true};
        }
        // Where all store one value, each may read what it stored itself.
        const bool isInWorkgroup = write.id.workgroup == current().id.workgroup;
        const std::uint32_t readers = isInWorkgroup ? 1U << current().id.wave : allBits;
        if (!write.repeatsAStore || (current_.group->wavesAt(write.instruction) & readers) == 0) {
            report(cell.write, bytes, objection);
        }
    }
    if (const char* objection = objectionTo(cell.other)) {
        report(cell.other, bytes, objection);
    }
    hearFlag(write);
    if (cell.read != 0 && isReplica(current(), order_[cell.read])) {
        const bool hasRemoteOther = cell.other != 0 && order_[cell.other].id.workgroup != current().id.workgroup;
        return {{cell.write, cell.read, hasRemoteOther ? cell.other : current_.index}};
    }
    return {{cell.write, current_.index, remoter(cell.read, cell.other)}};
}

GlobalRaces::History::Verdict GlobalRaces::History::write(Cell cell, Bytes bytes) {
    const bool isAtomic = current().access.isAtomic();
    PastAccess& write = order_[cell.write];
    Verdict verdict{{current_.index, isAtomic || !isForeign(cell.read) ? cell.read : 0}};
    if (isAtomic) {
        // A wave's atomic must not hide its own store, as of a sum's first zero, from the atomics of others.
        const bool followsOwnStore = cell.write != 0 && !isForeign(cell.write) && !write.access.isAtomic();
        verdict.cell.other = followsOwnStore ? cell.write : remoter(cell.write, cell.other);
    }
    if (const char* objection = objectionTo(cell.write)) {
        verdict.dependsOnBytes = true;
        const bool mayRepeat = !rules_.forbidsEqualStores || write.id.workgroup == current().id.workgroup;
        if (mayRepeat && !isAtomic && !write.access.isAtomic() && storesSameBytes(bytes)) {
            current().repeatsAStore = true;
            return verdict;
        }
        report(cell.write, bytes, objection);
    }
    for (const AccessIndex earlier : {cell.read, cell.other}) {
        const char* objection = objectionTo(earlier);
        // A replica that ran first is judged in the runs in which it comes second.
        const bool hasOwnRead = cell.read != 0 && !isForeign(cell.read);
        if (objection != nullptr && !(hasOwnRead && isReplica(order_[earlier], order_[cell.read]))) {
            report(earlier, bytes, objection);
        }
    }
    if (isAtomic) {
        hearFlag(write);
    }
    return verdict;
}

bool GlobalRaces::History::storesSameBytes(Bytes bytes) const {
    const DeviceMemory::Region& region = *current_.region;
    const Stretch& stretch = *current_.stretch;
    for (std::uint64_t address = bytes.address; address < bytes.address + bytes.count; ++address) {
        const std::uint64_t offset = address - stretch.address;
        const std::uint64_t given = offset / stretch.laneBytes * stretch.lanePitch + offset % stretch.laneBytes;
        const std::uint64_t place = region.placeOf(address - region.base);
        if (!DeviceMemory::areEqual(stretch.data[given], stretch.states[given], region.data[place],
                                    region.state[place])) {
            return false;
        }
    }
    return true;
}

GlobalRaces::History::HeldRace GlobalRaces::History::describe(AccessIndex earlier, Bytes bytes, const char* objection) {
    const PastAccess& self = current();
    const PastAccess& other = order_[earlier];
    const Stretch& stretch = *current_.stretch;
    Place place = current_.place.after(other.instruction);
    if (stretch.lane) {
        place.lane = *stretch.lane + (bytes.address - stretch.address) / stretch.laneBytes;
    }
    const auto nameOf = [&](WaveId id) {
        return self.id.workgroup == other.id.workgroup ? fmt::format("wave {}", id.wave)
                                                       : fmt::format("workgroup {}", id.workgroup);
    };
    return {place,
            fmt::format("{} {} {}, which {} {}, {}", nameOf(self.id),
                        self.access.kind == Kind::Load ? "reads" : "writes", races_.memory_.locate(bytes.address),
                        nameOf(other.id), other.access.kind == Kind::Load ? "read" : "wrote", objection)};
}

void GlobalRaces::History::report(AccessIndex earlier, Bytes bytes, const char* objection) {
    if (std::ranges::count(current_.blamed, order_[earlier].instruction) == 0) {
        current_.blamed.push_back(order_[earlier].instruction);
        const HeldRace race = describe(earlier, bytes, objection);
        races_.findings_.report(FindingKind::GlobalRace, race.place, "{}", race.message);
    }
}

void GlobalRaces::History::reportHeldRaces() {
    for (const HeldRace& race : std::exchange(heldRaces_, {})) {
        races_.findings_.report(FindingKind::GlobalRace, race.place, "{}", race.message);
    }
}

GlobalRaces::GlobalRaces(const SharingRules& rules, const DeviceMemory& memory, FindingLog& findings)
    : rules_(rules), memory_(memory), findings_(findings) {}

GlobalRaces::~GlobalRaces() = default;

GlobalRaces::History& GlobalRaces::history() {
    if (!history_) {
        history_ = std::make_unique<History>(*this);
    }
    return *history_;
}

void GlobalRaces::begin(const Actor& actor, const GlobalAccess& access) {
    history().begin(actor, access);
}

LaneMask GlobalRaces::touch(const DeviceMemory::Region& region, const Stretch& stretch) {
    return history_->touch(region, stretch);
}

void GlobalRaces::finish() {
    if (history_ && (hasStoredPoison_ || findings_.has(FindingKind::Poison))) {
        history_->reportHeldRaces();
    }
}

void GlobalRaces::controlCaches(const Actor& actor, Caches invalidated, Caches writtenBack, Queue queue) {
    if (rules_.hasSeveralWaves) {
        history().order().controlCaches(actor, invalidated, writtenBack, queue);
    }
}

void GlobalRaces::release(const Actor& actor, Handoff& handoff) {
    if (history_) {
        history_->order().release(actor, handoff);
    }
}

void GlobalRaces::acquire(const Actor& actor, const Handoff& handoff, bool isFromOwnWorkgroup) {
    if (history_) {
        history_->order().settle(actor).knowledge.learn(handoff, isFromOwnWorkgroup ? rules_.sharedInWorkgroup : 0);
    }
}

void GlobalRaces::releaseInLds(const Actor& actor) {
    if (history_) {
        release(actor, history_->order().groupOf(actor).inLds);
    }
}

void GlobalRaces::acquireInLds(const Actor& actor) {
    if (history_) {
        acquire(actor, history_->order().groupOf(actor).inLds, true);
    }
}

void GlobalRaces::arriveAtBarrier(const Actor& actor) {
    if (history_) {
        release(actor, history_->order().groupOf(actor).atBarrier);
    }
}

void GlobalRaces::leaveBarrier(const Actor& actor) {
    if (history_) {
        acquire(actor, history_->order().groupOf(actor).atBarrier, true);
    }
}

void GlobalRaces::endWorkgroup(std::uint64_t workgroup) {
    if (history_) {
        history_->order().endWorkgroup(workgroup);
    }
}

} // namespace kernelpin::emulator
