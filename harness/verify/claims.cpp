#include "harness/verify/claims.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::verify {

bool wrapsOnlyInTail(const Contract& contract, const Size& size, std::uint64_t leadingB) {
    const RingShift& ring = *contract.ringShift;
    const std::uint32_t columns = std::min(size.n / contract.n.tile, ring.lineElements);
    for (std::uint32_t column = 0; column < columns; ++column) {
        if (ring.toNextLine(column * leadingB) > size.k % contract.k.tile) {
            return false;
        }
    }
    return true;
}

std::vector<std::string> brokenClaims(const Contract& contract, const Size& size, std::uint64_t leadingB) {
    std::vector<std::string> broken;
    const auto checkExtent = [&](char name, std::uint32_t length, const Extent& extent) {
        if (length % extent.multiple != 0) {
            broken.push_back(fmt::format("{}={} is not a multiple of {}", name, length, extent.multiple));
        } else if (length != 0 && length < extent.minimum) {
            broken.push_back(fmt::format("{}={} is less than {}", name, length, extent.minimum));
        }
    };
    checkExtent('M', size.m, contract.m);
    checkExtent('N', size.n, contract.n);
    checkExtent('K', size.k, contract.k);
    const bool pairsTiles = size.n % (2 * contract.n.tile) == 0;
    if (contract.interleaveB != 0 && !pairsTiles) {
        broken.push_back(fmt::format("AssertFree1DivByMT1LowbitGT1 needs N={} to be an even multiple of {}", size.n,
                                     contract.n.tile));
    }
    if (contract.ringShift && !pairsTiles) {
        broken.emplace_back("AssertKRingShiftTailWrapOnly needs interleaved tiles");
    } else if (contract.ringShift && !wrapsOnlyInTail(contract, size, leadingB)) {
        broken.push_back(fmt::format("AssertKRingShiftTailWrapOnly needs a longer K tail than {} with ldb={}",
                                     size.k % contract.k.tile, leadingB));
    }
    return broken;
}

} // namespace kernelpin::verify
