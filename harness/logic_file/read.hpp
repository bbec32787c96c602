#pragma once

#include "harness/gemm/contract/logic.hpp"
#include "harness/support/progress.hpp"

#include <memory>
#include <span>

namespace kernelpin::logic_file {

/// Opens logic files, and those in and below folders, on `jobs` threads. Null for no path. Throws InputError.
std::shared_ptr<const gemm::Logic> read(std::span<const std::filesystem::path> paths, unsigned jobs,
                                        const support::Progress& progress = {});

} // namespace kernelpin::logic_file
