#include "harness/emulator/checks/lds_races.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

namespace kernelpin::emulator {
namespace {

using LdsKind = LdsAccess::Kind;

/// In the map of writers, a byte holds 0, its writer's number plus one, or `severalWriters`. `onlyAtomics` is added.
constexpr std::uint8_t severalWriters = 0x7F;
constexpr std::uint8_t onlyAtomics = 0x80;

// Keys of releases that are no address.
constexpr std::uint32_t scattered = allBits;
constexpr std::uint32_t anywhere = allBits - 1;

bool spansOverlap(const LdsAccess& a, const LdsAccess& b) {
    return a.begin < b.end && b.begin < a.end;
}

struct Overlap {
    unsigned lane;
    std::uint32_t byte;
};

/// The first of `lanes` of `access` that touches a byte of `other`.
std::optional<Overlap> findOverlap(const LdsAccess& access, LaneMask lanes, const LdsAccess& other) {
    if (!spansOverlap(access, other)) {
        return std::nullopt;
    }
    for (; lanes != 0; lanes &= lanes - 1) {
        const std::uint32_t begin = access.addresses[firstLane(lanes)];
        const std::uint32_t end = begin + access.bytes;
        if (end <= other.begin || other.end <= begin) {
            continue;
        }
        const LaneMask hits = other.lanes & lanesWhere([&](unsigned lane) {
                                  return other.addresses[lane] < end && begin < other.addresses[lane] + other.bytes;
                              });
        if (hits != 0) {
            return Overlap{firstLane(lanes), std::max(begin, other.addresses[firstLane(hits)])};
        }
    }
    return std::nullopt;
}

struct Meetings {
    LaneMask suspects = 0; ///< Lanes that touch what another wave wrote.
    bool hasEqualStores = false;
};

void meetWriters(const LdsAccess& access, unsigned lane, std::span<std::uint8_t> writers, Meetings& meetings) {
    const auto self = static_cast<std::uint8_t>(access.wave + 1);
    const std::uint8_t atomic = access.kind == LdsKind::Plain ? 0 : onlyAtomics;
    for (std::uint8_t& writer : writers) {
        const std::uint8_t bothAtomic = (writer == 0 ? onlyAtomics : writer) & atomic;
        const bool isForeign = writer != 0 && (writer & ~onlyAtomics) != self;
        if (isForeign && bothAtomic == 0) {
            const bool isEqual = hasLane(access.unchanged, lane) && (writer & onlyAtomics) == 0;
            meetings.suspects |= LaneMask{!isEqual} << lane;
            meetings.hasEqualStores |= isEqual;
        }
        if (access.writes) {
            writer = (isForeign ? severalWriters : self) | bothAtomic;
        }
    }
}

/// Looks an access up in the map. A write is also entered there.
template <unsigned Bytes>
void visitWriters(const LdsAccess& access, std::uint8_t* writerOfByte, Meetings& meetings) {
    using Piece = std::array<std::uint8_t, Bytes>;
    Piece own;
    own.fill((access.wave + 1) | (access.kind == LdsKind::Plain ? 0 : onlyAtomics));
    constexpr Piece unwritten{};
    forEachLane(access.lanes, [&](unsigned lane) {
        std::uint8_t* writers = writerOfByte + access.addresses[lane];
        if (std::memcmp(writers, unwritten.data(), Bytes) == 0) {
            if (access.writes) {
                std::memcpy(writers, own.data(), Bytes);
            }
        } else if (std::memcmp(writers, own.data(), Bytes) != 0) {
            meetWriters(access, lane, {writers, Bytes}, meetings);
        }
    });
}

void visitWriters(const LdsAccess& access, std::uint8_t* writerOfByte, Meetings& meetings) {
    switch (access.bytes) {
    case 1: return visitWriters<1>(access, writerOfByte, meetings);
    case 2: return visitWriters<2>(access, writerOfByte, meetings);
    case 4: return visitWriters<4>(access, writerOfByte, meetings);
    case 8: return visitWriters<8>(access, writerOfByte, meetings);
    case 12: return visitWriters<12>(access, writerOfByte, meetings);
    default: return visitWriters<16>(access, writerOfByte, meetings);
    }
}

/// A plain store of one word counts as atomic where it can set a flag or open a lock.
bool areBothAtomic(const LdsAccess& first, const LdsAccess& second) {
    const auto waitsFor = [](const LdsAccess& waiter, const LdsAccess& store) {
        return (waiter.kind == LdsKind::Poll || waiter.kind == LdsKind::Exchange) && store.writes && store.isOneWord();
    };
    return (first.kind != LdsKind::Plain && second.kind != LdsKind::Plain) || waitsFor(first, second) ||
           waitsFor(second, first);
}

const char* verbOf(const LdsAccess& access) {
    return access.writes ? "writes" : "reads";
}

} // namespace

void LdsRaces::Handoff::add(unsigned wave, Queue queue, Ticket count) {
    Ticket& known = counts_[slotOf(wave, queue)];
    known = std::max(known, count);
}

bool LdsRaces::Handoff::add(const Handoff& other) {
    bool isNew = false;
    for (std::size_t slot = 0; slot < counts_.size(); ++slot) {
        isNew |= other.counts_[slot] > counts_[slot];
        counts_[slot] = std::max(counts_[slot], other.counts_[slot]);
    }
    return isNew;
}

void LdsRaces::reset(std::uint32_t ldsBytes, unsigned waves, bool hasLoadsToLds) {
    log_.clear();
    waves_.assign(waves, {});
    views_.resize(1);
    released_.clear();
    writerOfByte_.resize(std::max<std::size_t>(writerOfByte_.size(), ldsBytes));
    hasLoadsToLds_ = hasLoadsToLds;
}

void LdsRaces::record(const LdsAccess& access, const WaitCounters& waits, const Place& place, FindingLog& findings) {
    constexpr std::size_t leastWorthMerging = 4096;
    WaveState& wave = waves_[access.wave];
    if (++wave.entries > 2 * wave.entriesAfterMerge + leastWorthMerging) [[unlikely]] {
        mergeRepeats(access.wave, waits);
    }
    if (hasLoadsToLds_) {
        checkOwnWave(access, waits, place, findings);
        wave.pending.push_back(log_.size());
    }
    log_.emplace_back(access).view = wave.view;
}

/// Keeps a long loop with no barrier from filling the log: each instruction needs each of its addresses only once.
void LdsRaces::mergeRepeats(unsigned wave, const WaitCounters& waits) {
    struct Merged {
        std::size_t entry = 0; ///< The one being filled.
        std::vector<bool> hasAddress;
    };
    std::map<std::tuple<InstructionIndex, std::uint32_t, std::uint32_t>, Merged> merged;
    std::vector<LdsAccess> log;
    for (const LdsAccess& access : log_) {
        if (access.wave != wave || !waits.isComplete(access.queue, access.ticket) || access.crossedBarrier) {
            log.push_back(access);
            continue;
        }
        const auto [slot, isFirst] = merged.try_emplace({access.instruction, access.bytes, access.view});
        Merged& target = slot->second;
        target.hasAddress.resize(std::max<std::size_t>(target.hasAddress.size(), 2 * access.end));
        bool needsEntry = isFirst || access.isOneWord();
        forEachLane(access.lanes, [&](unsigned lane) {
            const std::uint32_t address = access.addresses[lane];
            const bool isUnchanged = hasLane(access.unchanged, lane);
            if (target.hasAddress[2 * address + (isUnchanged ? 1 : 0)]) {
                return;
            }
            target.hasAddress[2 * address + (isUnchanged ? 1 : 0)] = true;
            if (std::exchange(needsEntry, false) || log[target.entry].lanes == allLanes ||
                log[target.entry].isOneWord() != access.isOneWord()) {
                target.entry = log.size();
                log.push_back(access);
                log.back().lanes = log.back().unchanged = 0;
            }
            LdsAccess& entry = log[target.entry];
            const unsigned place = hasLane(entry.lanes, lane) ? firstLane(~entry.lanes) : lane;
            entry.addresses[place] = address;
            entry.lanes |= LaneMask{1} << place;
            entry.unchanged |= LaneMask{isUnchanged} << place;
            entry.begin = std::min(entry.begin, access.begin);
            entry.end = std::max(entry.end, access.end);
        });
    }
    log_ = std::move(log);
    indexLog();
    waves_[wave].entriesAfterMerge = waves_[wave].entries;
}

void LdsRaces::indexLog() {
    for (WaveState& wave : waves_) {
        wave.pending.clear();
        wave.entries = 0;
    }
    for (std::size_t entry = 0; entry < log_.size(); ++entry) {
        WaveState& wave = waves_[log_[entry].wave];
        ++wave.entries;
        if (hasLoadsToLds_) {
            wave.pending.push_back(entry);
        }
    }
}

void LdsRaces::checkOwnWave(const LdsAccess& access, const WaitCounters& waits, const Place& place,
                            FindingLog& findings) {
    WaveState& wave = waves_[access.wave];
    std::erase_if(wave.pending, [&](std::size_t entry) {
        const LdsAccess& earlier = log_[entry];
        return waits.isComplete(earlier.queue, earlier.ticket) || (wave.view != 0 && views_[wave.view].covers(earlier));
    });
    for (const std::size_t entry : wave.pending) {
        const LdsAccess& earlier = log_[entry];
        if (earlier.queue == access.queue || !spansOverlap(access, earlier) || areBothAtomic(access, earlier)) {
            continue;
        }
        if (const std::optional<Overlap> overlap = findOverlap(access, access.lanes, earlier)) {
            findings.report(FindingKind::MissingWait, place.after(earlier.instruction).inLane(overlap->lane),
                            "the wave {} LDS byte {} while its own {} may be pending; {} is needed", verbOf(access),
                            overlap->byte, earlier.writes ? "write" : "read",
                            waits.waitFor(earlier.queue, earlier.ticket));
        }
    }
}

void LdsRaces::check(const std::array<std::uint32_t, 3>& workgroup, FindingLog& findings) {
    if (waves_.size() == 1) {
        return;
    }
    std::uint32_t begin = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t end = 0;
    writes_.clear();
    Meetings meetings;
    // All writes are entered first. Reads that lie outside them, as in the other half of a double buffer, cost nothing.
    for (const bool writes : {true, false}) {
        for (const LdsAccess& access : log_) {
            if (access.writes != writes || (!writes && (access.end <= begin || end <= access.begin))) {
                continue;
            }
            visitWriters(access, writerOfByte_.data(), meetings);
            LaneMask suspects = std::exchange(meetings.suspects, 0);
            if (suspects != 0 && !writes && meetings.hasEqualStores) {
                suspects &= ~lanesWrittenBefore(access, suspects);
            }
            // One lane is traced first, which keeps a kernel with no barriers at all from taking cubic time.
            if (suspects != 0 && !reportRaces(access, LaneMask{1} << firstLane(suspects), workgroup, findings)) {
                reportRaces(access, suspects & (suspects - 1), workgroup, findings);
            }
            if (writes) {
                begin = std::min(begin, access.begin);
                end = std::max(end, access.end);
                writes_.push_back(&access);
            }
        }
    }
    if (begin < end) {
        std::fill(writerOfByte_.begin() + begin, writerOfByte_.begin() + end, 0);
    }
}

/// Where all waves store one value, each may read what it stored itself. Stores that differ are reported as such.
LaneMask LdsRaces::lanesWrittenBefore(const LdsAccess& read, LaneMask lanes) const {
    std::array<std::uint32_t, waveSize> ownBytes{};
    for (const LdsAccess* write : writes_) {
        if (write > &read || write->wave != read.wave || write->kind != LdsKind::Plain || !spansOverlap(read, *write)) {
            continue;
        }
        forEachLane(lanes, [&](unsigned lane) {
            const std::uint32_t first = read.addresses[lane];
            forEachLane(write->lanes, [&](unsigned other) {
                const std::uint32_t from = std::max(write->addresses[other], first);
                const std::uint32_t to = std::min(write->addresses[other] + write->bytes, first + read.bytes);
                ownBytes[lane] |= from < to ? lowBits(to - from) << (from - first) : 0;
            });
        });
    }
    return lanesWhere([&](unsigned lane) { return ownBytes[lane] == lowBits(read.bytes); });
}

bool LdsRaces::areOrdered(const LdsAccess& first, const LdsAccess& second) const {
    return views_[second.view].covers(first) || views_[first.view].covers(second);
}

bool LdsRaces::reportRaces(const LdsAccess& access, LaneMask lanes, const std::array<std::uint32_t, 3>& workgroup,
                           FindingLog& findings) const {
    std::vector<InstructionIndex> blamed;
    for (const LdsAccess* write : writes_) {
        const LdsAccess& other = *write;
        const bool wasChecked = access.crossedBarrier && other.crossedBarrier;
        if (other.wave == access.wave || wasChecked || !spansOverlap(access, other) || areBothAtomic(access, other) ||
            areOrdered(access, other)) {
            continue;
        }
        const std::optional<Overlap> overlap = findOverlap(access, lanes, other);
        if (!overlap || std::ranges::count(blamed, other.instruction) != 0) {
            continue;
        }
        blamed.push_back(other.instruction);
        const bool crossed = access.crossedBarrier || other.crossedBarrier;
        findings.report(
            FindingKind::LdsRace, {workgroup, access.wave, access.instruction, overlap->lane, other.instruction},
            "wave {} {} LDS byte {} and wave {} writes it, {}", access.wave, verbOf(access), overlap->byte, other.wave,
            crossed ? "and the first of them was not waited for before the barrier" : "with no barrier between");
    }
    return !blamed.empty();
}

void LdsRaces::passBarrier(std::span<const WaitCounters* const> waits) {
    // What one wave has acquired, all have after the barrier.
    const bool hasViews = views_.size() > 1;
    if (hasViews) {
        Handoff all;
        for (const WaveState& wave : waves_) {
            all.add(views_[wave.view]);
        }
        views_ = {{}, all};
    }
    std::erase_if(log_, [&](const LdsAccess& access) {
        return waits[access.wave]->wasCompleteAtSignal(access.queue, access.ticket) ||
               (hasViews && views_[1].covers(access));
    });
    for (LdsAccess& access : log_) {
        access.crossedBarrier = true;
        access.view = 0;
    }
    for (WaveState& wave : waves_) {
        wave.view = hasViews ? 1 : 0;
        wave.entriesAfterMerge = 0;
    }
    indexLog();
}

void LdsRaces::release(unsigned wave, const WaitCounters& waits, Handoff& handoff) const {
    if (waves_[wave].view != 0) {
        handoff.add(views_[waves_[wave].view]);
    }
    for (const Queue queue : Handoff::queues) {
        handoff.add(wave, queue, waits.completedCount(queue));
    }
}

void LdsRaces::acquire(unsigned wave, const Handoff& handoff) {
    Handoff view = views_[waves_[wave].view];
    if (view.add(handoff)) {
        waves_[wave].view = views_.size();
        views_.push_back(view);
    }
}

void LdsRaces::releaseAt(const LdsAccess& access, const WaitCounters& waits) {
    for (const std::uint32_t key : {access.end - access.begin == access.bytes ? access.begin : scattered, anywhere}) {
        Handoff& handoff = released_[key];
        release(access.wave, waits, handoff);
        handoff.add(access.wave, access.queue, access.ticket + 1);
    }
}

void LdsRaces::acquireAt(const LdsAccess& access) {
    // A wave's own LDS instructions are in order anyway. Leaving them out spares a view for each atomic of a loop.
    Handoff news;
    const bool isScattered = access.end - access.begin != access.bytes;
    for (const std::uint32_t key : {access.begin, isScattered ? anywhere : scattered}) {
        if (const auto found = released_.find(key); found != released_.end()) {
            news.add(found->second);
        }
    }
    news.drop(access.wave, Queue::Lds);
    if (!hasLoadsToLds_) {
        news.drop(access.wave, Queue::VectorMemory);
    }
    acquire(access.wave, news);
}

} // namespace kernelpin::emulator
