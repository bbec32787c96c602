#pragma once

#include "harness/corpus/generation.hpp"
#include "harness/corpus/logic_file.hpp"
#include "library/plan/plan.hpp"

#include <map>
#include <span>
#include <string>
#include <utility>

namespace kernelpin::library {

/// What a baseline keeps of a logic file, beside its kernels.
struct Pins {
    std::map<int, int> indices;                    ///< In the library, by place in the file.
    std::map<std::string, std::string> selections; ///< The solution, by size.
};

/// All the logic files for a target make one library, which leaves out what gives no kernel.
class Pinner {
public:
    /// The files must outlive it.
    Pinner(std::span<const corpus::LogicFile> files, corpus::GenerationOptions options)
        : files_(files), options_(std::move(options)) {}

    /// Asks that library for each size of the file's table, and for a ragged size just below it.
    Pins pinsOf(const std::string& file);

private:
    std::span<const corpus::LogicFile> files_;
    corpus::GenerationOptions options_;
    std::map<std::string, Plan> plans_; ///< By target, and made when first needed.
};

} // namespace kernelpin::library
