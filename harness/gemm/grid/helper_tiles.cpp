#include "harness/gemm/grid/helper_tiles.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace kernelpin::gemm {

HelperTiles::HelperTiles(const HelperCall& call, const Size& size)
    : size_(size), comesFirst_(call.role == Recipient::BetaOnly),
      workgroups_((std::uint64_t{size.m} * size.n * size.batch + call.share - 1) / call.share) {
    const Extent vector{.tile = call.share / call.threads};
    const std::uint32_t threadsAlongM = std::bit_ceil(std::min(vector.tilesOver(size.m), call.threads));
    rows_.tile = threadsAlongM * vector.tile;
    columns_.tile = call.threads / threadsAlongM;
    tiles_ = {rows_.tilesOver(size.m), columns_.tilesOver(size.n), size.batch};
}

std::uint64_t HelperTiles::countFor(std::size_t workgroups) const {
    return workgroups * ((count() + workgroups_ - 1) / workgroups_);
}

std::vector<std::uint64_t> HelperTiles::workgroupsFor(const Contract& contract, const Excerpt& excerpt) const {
    std::set<std::uint64_t> workgroups;
    for (const std::uint64_t serial : comesFirst_ ? excerpt.touchedTiles : excerpt.finishedTiles) {
        const Tile ofGemm = tilesOf(contract, size_).tileAt(serial);
        const std::uint64_t top = std::uint64_t{ofGemm.m} * contract.m.tile;
        const std::uint64_t last = std::min<std::uint64_t>(top + contract.m.tile, size_.m) - 1;
        for (const std::uint32_t column : columnsOfTile(contract, size_.n, ofGemm.n)) {
            const std::uint64_t start = (std::uint64_t{ofGemm.batch} * tiles_.n + column / columns_.tile) * tiles_.m;
            for (std::uint64_t alongM = top / rows_.tile; alongM <= last / rows_.tile; ++alongM) {
                workgroups.insert((start + alongM) % workgroups_);
            }
        }
    }
    return {workgroups.begin(), workgroups.end()};
}

void HelperTiles::addElementsOf(std::uint64_t workgroup, std::vector<ElementRun>& runs) const {
    for (std::uint64_t serial = workgroup; serial < count(); serial += workgroups_) {
        const auto row = static_cast<std::uint32_t>(serial % tiles_.m * rows_.tile);
        const auto left = static_cast<std::uint32_t>(serial / tiles_.m % tiles_.n * columns_.tile);
        const auto batch = static_cast<std::uint32_t>(serial / tiles_.m / tiles_.n);
        for (std::uint32_t column = 0; column < std::min(columns_.tile, size_.n - left); ++column) {
            runs.push_back({row, left + column, batch, std::min(rows_.tile, size_.m - row)});
        }
    }
}

std::vector<ElementRun> elementsOfHelpers(const Contract& contract, const Launch& launch, const Excerpt& excerpt) {
    std::vector<ElementRun> runs;
    for (const HelperCall& call : excerpt.isWhole() ? std::vector<HelperCall>() : helperCallsOf(contract, launch)) {
        if (call.role != Recipient::Reduction) {
            const HelperTiles tiles(call, launch.size);
            for (const std::uint64_t workgroup : tiles.workgroupsFor(contract, excerpt)) {
                tiles.addElementsOf(workgroup, runs);
            }
        }
    }
    return runs;
}

} // namespace kernelpin::gemm
