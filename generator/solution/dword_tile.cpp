#include "generator/solution/dword_tile.hpp"

namespace kernelpin::solution {

InputTile asDirectLoads(const Solution& solution, InputTile tile) {
    const int dwords = tile.globalBytes() / 4;
    if (dwords <= 1 || solution.parameters.release != config::Release::Tensile) {
        return tile;
    }
    tile.type = tile.memoryType = tile.ldsType = config::DataType::F32;
    (tile.kContiguous ? tile.depthGrain : tile.rowGrain) = {1, dwords};
    (tile.kContiguous ? tile.depth : tile.rows) *= dwords;
    const int sharing = tile.waveSeparation == WaveSeparation::None ? solution.threads : solution.target->waveSize;
    tile.lanesPerLine = std::min(tile.lanesPerLine * dwords, sharing);
    return tile;
}

} // namespace kernelpin::solution
