#pragma once

#include "library/compose/library.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::library {

/// What a library needs of an accepted Outcome. It leaves out the code, which would not fit in memory.
struct Derivation {
    std::string kernelName;
    solution::LaunchValues launch;
    std::vector<DerivedValue> derived;
    solution::Limits limits;

    /// A derived value, or 0 if the kernel has none of this name.
    int value(std::string_view name) const;
};

/// The predicates that choose among problem types.
std::vector<Predicate> typePredicates(const ProblemRecord& problem);

/// A solution of a logic file as a library holds it, short of its index.
Solution solutionOf(const Logic& logic, const ProblemRecord& problem, std::size_t position,
                    const Derivation& derivation);

} // namespace kernelpin::library
