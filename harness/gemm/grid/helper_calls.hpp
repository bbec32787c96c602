#pragma once

#include "harness/gemm/contract/fields.hpp"
#include "harness/gemm/grid/launch.hpp"

#include <string>
#include <vector>

// The helper kernels that TensileLite's host launches in a call: their names and their grids.
namespace kernelpin::gemm {

/// Above so many elements of D, the host picks a conversion kernel with vectors.
constexpr std::uint64_t mostForScalarConversion = 2048;
/// From so many columns on, the bias reduction has its wide tile, and then its large workgroup.
constexpr std::uint32_t columnsOfWideReduction = 32;
constexpr std::uint32_t columnsOfLargeReduction = 8192;

struct HelperCall {
    Recipient role = Recipient::Conversion;
    std::string name;
    std::uint32_t threads = 256;
    std::uint32_t share = 256; ///< The elements of D that a workgroup has, or in a reduction its rows.
    bool padsBatches = false;  ///< Each batch starts with a new workgroup.
    std::uint64_t workgroups = 0;

    /// Of one GEMM.
    std::uint64_t workgroupsFor(const Size& size) const;
    /// The elements that the numbering passes over after each batch.
    std::uint32_t paddingOf(const Size& size) const;
};

/// In the order of their launch. Only a beta-only kernel comes before the GEMM.
std::vector<HelperCall> helperCallsOf(const Contract& contract, const Launch& launch);

} // namespace kernelpin::gemm
