#pragma once

#include "harness/support/names.hpp"
#include "library/compose/library.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace kernelpin::library {

struct ExactSizes {
    std::size_t total = 0;
    std::vector<std::string> misses; ///< A sentence for each row whose size selects something else.
};

/// Asks the library for the size of every row of its Equality tables.
ExactSizes tryExactSizes(const Library& library);

enum class DefectKind { Missing, Extra, Altered, Unreadable, AbsentKernel, AbsentHelper };
constexpr support::Names<DefectKind, 6> defectNames{
    {"missing", "extra", "altered", "unreadable", "absent-kernel", "absent-helper"}};

struct Defect {
    DefectKind kind = DefectKind::Missing;
    std::string message; ///< Starts with the file.
};

struct Inspection {
    std::size_t files = 0;
    std::size_t solutions = 0;
    std::size_t withoutLimits = 0; ///< Solutions whose predicates admit more than their kernels can do.
    std::size_t unsafe = 0;        ///< Solutions that split K by a protocol which no runtime follows.
    std::vector<Defect> defects;
    ExactSizes exactSizes;
};

/// Holds a built library to its manifest, and each solution to its code object. It needs no LLVM. Throws InputError if
/// the manifest cannot be read.
Inspection inspect(const std::filesystem::path& output);

} // namespace kernelpin::library
