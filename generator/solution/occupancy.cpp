#include "generator/solution/occupancy.hpp"

namespace kernelpin::solution {

int residentWorkgroups(const Solution& solution, int registers) {
    constexpr int simds = 4;
    const target::Target& target = *solution.target;
    const int waveSlots = target.family == target::Family::Gfx9 ? 8 : 16;
    const int granules = std::max(1, (registers + target.registerGranule - 1) / target.registerGranule);
    const int wavesPerSimd = std::min(waveSlots, target.registersPerSimdLane / (granules * target.registerGranule));
    return std::min(wavesPerSimd * simds * target.waveSize / solution.threads,
                    target.ldsBytes / std::max(1, solution.ldsBytes()));
}

config::Parameters sparingRegisters(config::Parameters asked, const Solution& solution) {
    constexpr int batchRegisters = 8;
    if (asked.useSgprForGro == config::automatic) {
        asked.useSgprForGro = 1;
    }
    if (asked.numElementsPerBatchStore == 0) {
        asked.numElementsPerBatchStore =
            std::max(1, batchRegisters / (solution.parameters.storeVectorWidth * solution.registersPerResult()));
    }
    return asked;
}

} // namespace kernelpin::solution
