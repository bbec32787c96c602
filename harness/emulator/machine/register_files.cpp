#include "harness/emulator/machine/register_files.hpp"

#include "harness/emulator/code/vectorised.hpp"

namespace kernelpin::emulator {
namespace {

/// `result` may be `old`.
void blendLanes(const Lanes& old, const Lanes& fresh, const Lanes& selected, Lanes& result) {
#pragma omp simd
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        result[lane] = (old[lane] & ~selected[lane]) | (fresh[lane] & selected[lane]);
    }
}

} // namespace

void VectorFile::blend(VectorFile& file, Register number, const Lanes& newValues, const Lanes* newPoison,
                       LaneMask active) {
    const unsigned slot = file.slotOf(number);
    Lanes selected;
    expand(active, selected);
    blendLanes(file.values_[slot], newValues, selected, file.values_[slot]);
    bool hasPoison = newPoison != nullptr || !file.isClean(number);
    if (hasPoison) {
        blendLanes(file.poison(number), newPoison != nullptr ? *newPoison : noPoison, selected, file.poison_[slot]);
        hasPoison = (nonZeroLanes(file.poison_[slot]) & ~file.absentLanes_) != 0;
    }
    file.contents_[slot] = hasPoison ? Content::PartlyUndefined : Content::Clean;
}

void VectorFile::writeSome(Register number, const Lanes& newValues, const Lanes* newPoison, LaneMask active) {
    vectorised<&blend>()(*this, number, newValues, newPoison, active);
}

} // namespace kernelpin::emulator
