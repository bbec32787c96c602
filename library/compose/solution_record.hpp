#pragma once

#include "library/compose/library.hpp"
#include "library/compose/runtime.hpp"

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
    solution::Settled settled;
    solution::HostSettings host;
    bool takesUserArguments = false;
    std::vector<std::string> helpers; ///< Their names.

    /// A derived value, or 0 if the kernel has none of this name.
    int value(std::string_view name) const;
};

/// Of an accepted outcome.
Derivation derivationOf(const Outcome& outcome);

/// The predicates that choose among problem types.
std::vector<Predicate> typePredicates(const ProblemRecord& problem, const Runtime& runtime);

/// What both runtimes hold a solution's workspace to. It is the last of its predicates.
Predicate workspacePredicate(const SizeMapping& mapping);

/// A solution of a logic file as a library holds it, short of its index.
Solution solutionOf(const Logic& logic, const ProblemRecord& problem, std::size_t position,
                    const Derivation& derivation, const Runtime& runtime);

} // namespace kernelpin::library
