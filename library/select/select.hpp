#pragma once

#include "library/compose/library.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::library {

/// Something that was asked before the winner, and why it did not serve.
struct PassedOver {
    std::string subject;
    std::string reason;
    int solution = -1; ///< Its index, if it is a solution.
};

struct Selection {
    const Solution* solution = nullptr; ///< Null if there is none, like the next three.
    const Branch* branch = nullptr;
    const SizeTable* table = nullptr;
    const Row* row = nullptr;
    std::vector<PassedOver>
        passedOver; ///< In the order of asking. Branches for other targets or transposes are left out.
    /// If asking came to a Prediction table, it ends there: these are the solutions that its model would choose among.
    /// So are those of a model that the library could not keep, if nothing else serves.
    std::vector<int> leftToModel;
};

/// Chooses as TensileLite's runtime does: the first branch that fits the device and the problem type, its exact table
/// before its others, and there the best row whose solution's predicates hold. Every row must name a solution.
Selection select(const Library& library, const Query& query);

/// Why a solution cannot serve a call: "needs ...". Empty if it can.
std::string objectionTo(const Solution& solution, const Query& query);

/// A call of this size that uses every feature of a problem type. Unless `hardware` says otherwise, the device is the
/// target's usual one.
Query fullQuery(const Hardware& hardware, const ProblemRecord& problem, const Size& size);

} // namespace kernelpin::library
