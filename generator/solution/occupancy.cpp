#include "generator/solution/occupancy.hpp"

namespace kernelpin::solution {

int residentWorkgroups(const Solution& solution, int registers) {
    constexpr int simds = 4;
    constexpr int lanesPerSimd = 512; // 8 waves of 64, or 16 of 32.
    const target::Target& target = *solution.target;
    const int granules = std::max(1, (registers + target.registerGranule - 1) / target.registerGranule);
    const int wavesPerSimd =
        std::min(lanesPerSimd / target.waveSize, target.registersPerSimdLane / (granules * target.registerGranule));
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
