#pragma once

#include "library/compose/library.hpp"
#include "library/compose/solution_record.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::library {

/// The indices that an architecture has for its solutions.
constexpr int indicesPerArchitecture = 1 << 18;

/// Tensile's ArchitectureIndexMap: the characters after "gfx", read as hexadecimal, times that number.
int firstIndexOf(std::string_view target);

/// The name of a branch, in TensileLite's scheme.
std::string nameOf(const Hardware& hardware, const ProblemRecord& problem, std::string_view distinction = "");

/// A logic file on its way into a library.
struct LogicPart {
    std::string name; ///< What messages call the file.
    std::shared_ptr<const Logic> logic;
    /// For each solution, what the generator made of it. One with nothing here is left out, with its rows.
    std::vector<std::optional<Derivation>> derivations;
    /// Set by `compose`: each solution's index in the library. Duplicates share one.
    std::vector<std::optional<int>> indices;
};

/// Merges logic files, and gives their solutions indices that count up from each architecture's first: by branch, then
/// by the order of `parts`, then by place in the file.
Library compose(std::span<LogicPart> parts, const Runtime& runtime);

} // namespace kernelpin::library
