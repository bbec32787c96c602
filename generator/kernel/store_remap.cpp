// Every bit of a lane's number, and of a value's place in the batch, stands for one bit of its row or column. Packing
// those bits together, rows first, numbers the elements of a wave's batch in the order of memory. LDS holds them in
// that order, and the lanes read them back in turn.
#include "generator/kernel/store_remap.hpp"

#include "generator/kernel/memory_access.hpp"

#include <set>

namespace kernelpin::kernel {
namespace {

int countBits(int mask) {
    return std::popcount(static_cast<unsigned>(mask));
}

/// The bits of `value` that `mask` has, closed up.
int gatherBits(int value, int mask) {
    int packed = 0;
    for (int place = 0; mask != 0; mask &= mask - 1, ++place) {
        packed |= (value >> log2Of(mask) & 1) << place;
    }
    return packed;
}

/// The low bits of `packed`, spread over those of `mask`.
int spreadBits(int packed, int mask) {
    int value = 0;
    for (; mask != 0; mask &= mask - 1, packed >>= 1) {
        value |= (packed & 1) << log2Of(mask);
    }
    return value;
}

/// What one bit of the thread id adds, where the thread with that bit alone is `thread`.
ThreadMap weighted(int thread, int weight) {
    return ThreadMap::field(log2Of(thread), 2) * weight;
}

} // namespace

StoreRemap::StoreRemap(Builder& b, const Solution& solution, const Entry& entry, const StorePlan& held)
    : b_(b), solution_(solution), held_(held), bytes_(4 * solution.registersPerResult()) {
    const int lastLane = solution.target->waveSize - 1;
    const int lastValue = held.vectors() * held.width - 1;
    rowBits_ = held.firstRow.at(lastLane) + held.rowOf(lastValue);
    columnBits_ = held.firstColumn.at(lastLane) + held.columnOf(lastValue);
    dealt_ = deal();

    const auto address = [&](const StorePlan& plan) {
        const Reg inAreas = ldsAddressOfThread(plan).emit(b, entry.threadId, solution.threads);
        const int first = solution.stores.remapOffset;
        return first == 0 ? inAreas : b.vector(Op::VAddU32, {first, inAreas});
    };
    writeAddress_ = address(held);
    readAddress_ = address(dealt_);
}

int StoreRemap::ldsOffset(int row, int column) const {
    const int element = gatherBits(column, columnBits_) << countBits(rowBits_) | gatherBits(row, rowBits_);
    return solution::StoreSetup::remapPadding.apply(element * bytes_);
}

StorePlan StoreRemap::deal() const {
    const auto rowOf = [&](int element) { return spreadBits(element, rowBits_); };
    const auto columnOf = [&](int element) { return spreadBits(element >> countBits(rowBits_), columnBits_); };
    const int waveSize = solution_.target->waveSize;
    StorePlan plan{solution_.parameters.storeRemapVectorWidth};
    for (int thread = 1; thread < solution_.threads; thread *= 2) {
        const bool isLane = thread < waveSize;
        const int element = thread * plan.width;
        plan.firstRow = plan.firstRow + weighted(thread, isLane ? rowOf(element) : held_.firstRow.at(thread));
        plan.firstColumn =
            plan.firstColumn + weighted(thread, isLane ? columnOf(element) : held_.firstColumn.at(thread));
    }
    std::set<int> rows;
    std::set<int> columns;
    for (int value = 0; value < held_.vectors() * held_.width; value += plan.width) {
        rows.insert(rowOf(value * waveSize));
        columns.insert(columnOf(value * waveSize));
    }
    plan.rows.assign(rows.begin(), rows.end());
    plan.columns.assign(columns.begin(), columns.end());
    return plan;
}

ThreadMap StoreRemap::ldsAddressOfThread(const StorePlan& plan) const {
    const int waveSize = solution_.target->waveSize;
    ThreadMap address =
        ThreadMap::field(log2Of(waveSize), solution_.threads / waveSize) * solution_.stores.remapWaveBytes;
    for (int lane = 1; lane < waveSize; lane *= 2) {
        address = address + weighted(lane, ldsOffset(plan.firstRow.at(lane), plan.firstColumn.at(lane)));
    }
    return address;
}

void StoreRemap::exchange(std::span<const Reg> held, std::span<const Reg> dealt) {
    b_.comment("Through LDS, to lanes that run down the rows");
    const auto offsetOf = [&](const StorePlan& plan, int vector) {
        return ldsOffset(plan.rowOf(vector * plan.width), plan.columnOf(vector * plan.width));
    };
    for (int vector = 0; vector < held_.vectors(); ++vector) {
        writeLds(b_, {held[vector], 0, held_.width * bytes_}, {writeAddress_, offsetOf(held_, vector)}, widestAccess);
    }
    for (int vector = 0; vector < dealt_.vectors(); ++vector) {
        readLds(b_, dealt[vector], dealt_.width * bytes_, {readAddress_, offsetOf(dealt_, vector)}, widestAccess);
    }
}

} // namespace kernelpin::kernel
