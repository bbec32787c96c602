// The accesses on one counter retire in order. So a load is done once its counter has fallen to the number of younger
// operations: its age. Scalar loads return in any order, so while one is pending only zero proves anything about their
// counter. Where paths join, the lesser age holds.
#include "generator/passes/control_flow.hpp"
#include "generator/passes/passes.hpp"

#include <algorithm>

namespace kernelpin::passes {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Reg;
using ir::Unit;
using target::Family;

using Age = std::uint8_t;
constexpr Age retired = 255;

/// What can be waited for. Older families count several of these on one counter.
enum Queue : std::uint8_t { Loads, Stores, Lds, Scalars, Tensors, QueueCount };

/// No more tensor transfers may be pending when another starts (LLVM's needs-tdm-drain).
constexpr Age mostEarlierTransfers = 10;

/// For each counter, the value to wait for; `retired` asks for nothing.
using Needs = std::array<Age, QueueCount>;

// Everything that an access can be on its way to has a place: LDS, then each register. LDS has one for each of the
// coming barriers, which holds the loads that must have arrived there.
constexpr int nextBarrier = 0;
constexpr int comingBarriers = 16;
constexpr int firstScalar = nextBarrier + comingBarriers;
constexpr int firstVector = firstScalar + 128;

struct Places {
    int first;
    int count;
};

/// Nothing loads into accumulation registers.
Places placesOf(Reg reg) {
    if (reg.file == ir::RegFile::Accumulator) {
        return {0, 0};
    }
    return {reg.index + (reg.file == ir::RegFile::Vector ? firstVector : firstScalar), reg.count};
}

Places destinationOf(const Instruction& access) {
    if (!access.has(ir::ToLds)) {
        return placesOf(access.result());
    }
    // To wait at an earlier barrier than need be is always right.
    return {nextBarrier + std::min<int>(access.barriersCrossed, comingBarriers - 1), 1};
}

/// The age of the pending access to each place, for one counter.
class Counter {
public:
    /// The counter's greatest value means "do not wait", so ages stop one below it.
    explicit Counter(Age greatest = 63) : oldest_(greatest - 1), ages_(firstScalar, retired) {}

    bool busy() const { return busy_; }

    Age youngest(Places places) const {
        Age age = retired;
        for (int place = places.first; place < std::min(size(), places.first + places.count); ++place) {
            age = std::min(age, ages_[place]);
        }
        return age;
    }

    void issue(Places places) {
        const Age oldest = oldest_;
        for (Age& age : ages_) {
            age += age < oldest ? 1 : 0;
        }
        growTo(places.first + places.count);
        std::fill_n(ages_.begin() + places.first, places.count, 0);
        busy_ = true;
    }

    void waitFor(Age count) {
        for (Age& age : ages_) {
            age = age >= count ? retired : age;
        }
        busy_ = busy_ && count != 0;
    }

    /// Each later barrier comes one nearer.
    void passBarrier() {
        std::shift_left(ages_.begin() + nextBarrier, ages_.begin() + firstScalar, 1);
        ages_[firstScalar - 1] = retired;
    }

    /// Says whether anything changed.
    bool merge(const Counter& other) {
        growTo(other.size());
        Age changes = other.busy_ && !busy_ ? 1 : 0;
        const Age* theirs = other.ages_.data();
        for (Age& ours : std::span(ages_).first(other.ages_.size())) {
            const Age least = std::min(+ours, +*theirs++);
            changes |= ours ^ least;
            ours = least;
        }
        busy_ |= other.busy_;
        return changes != 0;
    }

private:
    int size() const { return static_cast<int>(ages_.size()); }

    /// In whole steps, so that the loops over the ages leave no rest to do one by one.
    void growTo(int places) {
        constexpr int step = 16;
        ages_.resize(std::max(size(), (places + step - 1) / step * step), retired);
    }

    Age oldest_;
    bool busy_ = false;
    std::vector<Age> ages_;
};

std::optional<Queue> queueOf(const Instruction& instruction) {
    switch (instruction.unit()) {
    case Unit::BufferLoad:
    case Unit::Invalidate: return Loads;
    case Unit::BufferStore:
    case Unit::WriteBack: return Stores;
    case Unit::LdsRead:
    case Unit::LdsWrite: return Lds;
    case Unit::ScalarLoad: return Scalars;
    case Unit::Tensor: return Tensors;
    default: return std::nullopt;
    }
}

class Pending {
public:
    Pending(const target::Target& target, bool loadsToLds) : target_(&target), loadsToLds_(loadsToLds) {
        if (target_->family == Family::Gfx9) {
            counters_[Lds] = Counter(15);
        }
    }

    void step(const Instruction& instruction, std::vector<Instruction>& before) {
        Needs needs;
        needs.fill(retired);
        needForOperands(instruction, needs);
        needForOrdering(instruction, needs);
        if (Age& shared = needs[counterOf(Scalars)]; shared != retired && scalarLoad_) {
            shared = 0;
        }
        if (std::ranges::any_of(needs, [](Age need) { return need != retired; })) {
            wait(needs, before);
        }
        issue(instruction);
    }

    bool merge(const Pending& other) {
        bool changes =
            (other.ldsAccess_ && !ldsAccess_) || (other.scalarLoad_ && !scalarLoad_) || other.transfers_ > transfers_;
        for (int index = 0; index < QueueCount; ++index) {
            changes |= counters_[index].merge(other.counters_[index]);
        }
        ldsAccess_ |= other.ldsAccess_;
        scalarLoad_ |= other.scalarLoad_;
        transfers_ = std::max(transfers_, other.transfers_);
        return changes;
    }

private:
    Queue counterOf(Queue queue) const {
        if (queue == Stores && target_->family == Family::Gfx9) {
            return Loads;
        }
        return queue == Scalars && target_->family != Family::Gfx12 ? Lds : queue;
    }

    void needForOperands(const Instruction& instruction, Needs& needs) const {
        for (const Queue counter : {Loads, Lds, Scalars}) {
            if (!counters_[counter].busy()) {
                continue;
            }
            // Two loads into the halves of one register return in order, so the second need not wait for the first.
            const bool merges = instruction.has(ir::Merges) && counter == queueOf(instruction);
            Age need = retired;
            for (const ir::Operand& operand : instruction.all().subspan(merges ? 1 : 0)) {
                need = std::min(need, counters_[counter].youngest(placesOf(operand.reg)));
            }
            needs[counter] = need;
        }
    }

    void needForOrdering(const Instruction& instruction, Needs& needs) const {
        const auto drain = [&](Queue queue) {
            needs[counterOf(queue)] = counters_[counterOf(queue)].busy() ? 0 : retired;
        };
        switch (instruction.op) {
        case Op::WaitForLoads: return drain(Loads);
        case Op::WaitForStores: return drain(Stores);
        case Op::WaitForScalars: return drain(Scalars);
        default: break;
        }
        if (target_->drainsBeforeSystemStores && instruction.unit() == Unit::BufferStore &&
            instruction.cache.scope() == ir::Scope::System) {
            for (const Queue queue : {Loads, Stores, Scalars}) {
                drain(queue);
            }
        }
        if (instruction.unit() == Unit::Tensor && transfers_ > mostEarlierTransfers) {
            needs[Tensors] = mostEarlierTransfers;
        }
        if (!instruction.publishesLds()) {
            return;
        }
        // A barrier orders waves, not their LDS accesses: those must have finished before it. One wave's own stay in
        // order, unless loads to LDS can overtake them.
        if (ldsAccess_ && (instruction.op != Op::LdsFence || loadsToLds_)) {
            drain(Lds);
        }
        for (const Queue counter : {Loads, Tensors}) {
            needs[counter] = counters_[counter].youngest({nextBarrier, 1});
        }
    }

    void wait(const Needs& needs, std::vector<Instruction>& before) {
        constexpr std::array separateWaits{Op::SWaitLoadcnt, Op::SWaitStorecnt, Op::SWaitDscnt, Op::SWaitKmcnt,
                                           Op::SWaitTensorcnt};
        for (int counter = 0; counter < QueueCount; ++counter) {
            if (needs[counter] != retired) {
                counters_[counter].waitFor(needs[counter]);
                if (target_->family == Family::Gfx12) {
                    before.push_back({separateWaits.at(counter), {needs[counter]}});
                } else if (counter == Stores) {
                    before.push_back({Op::SWaitcntVscnt, {ir::Special::Null, needs[counter]}});
                }
            }
        }
        if (target_->family != Family::Gfx12 && (needs[Loads] != retired || needs[Lds] != retired)) {
            const auto field = [](Age need) { return need == retired ? ir::noWait : need; };
            before.push_back({Op::SWaitcnt, {field(needs[Loads]), field(needs[Lds])}});
        }
        transfers_ = std::min(transfers_, needs[Tensors]);
        ldsAccess_ = ldsAccess_ && needs[Lds] != 0;
        scalarLoad_ = scalarLoad_ && needs[counterOf(Scalars)] != 0;
    }

    void issue(const Instruction& instruction) {
        if (const std::optional<Queue> queue = queueOf(instruction)) {
            counters_[counterOf(*queue)].issue(destinationOf(instruction));
            ldsAccess_ |= queue == Lds;
            scalarLoad_ |= queue == Scalars;
            transfers_ += queue == Tensors ? 1 : 0;
        }
        if (instruction.publishesLds()) {
            counters_[Loads].passBarrier();
            counters_[Tensors].passBarrier();
        }
    }

    const target::Target* target_;
    bool loadsToLds_;
    std::array<Counter, QueueCount> counters_;
    bool ldsAccess_ = false;
    bool scalarLoad_ = false;
    Age transfers_ = 0; ///< The most tensor transfers that may be pending.
};

} // namespace

void insertWaits(ir::Program& program) {
    const bool loadsToLds =
        std::ranges::any_of(program.instructions, [](const Instruction& each) { return each.has(ir::ToLds); });
    insertAlongPaths(program, Pending(*program.target, loadsToLds));
}

} // namespace kernelpin::passes
