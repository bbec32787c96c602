#include "library/plan/pins.hpp"

#include "library/plan/plan.hpp"
#include "library/select/select.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::library {
namespace {

Size raggedBelow(const Size& size) {
    const auto below = [](std::int64_t extent) { return std::max<std::int64_t>(extent - 1, 1); };
    return {below(size.m), below(size.n), size.batch, below(size.k)};
}

/// The sizes at which a row is pinned. Of a range, they are its corners; an open end stands at the other's place.
std::array<Size, 2> probesOf(const SizeTable& table, const Row& row) {
    if (table.matching != Matching::Range) {
        return {row.size, raggedBelow(row.size)};
    }
    const auto atLeast = [](std::int64_t least, std::int64_t extent) { return std::max(least, extent); };
    const Size least{atLeast(1, row.size.m), atLeast(1, row.size.n), atLeast(1, row.size.batch),
                     atLeast(1, row.size.k)};
    const auto [m, n, batch, k] = row.greatest;
    return {least, Size{atLeast(least.m, m), atLeast(least.n, n), atLeast(least.batch, batch), atLeast(least.k, k)}};
}

/// By its place in a file and not by its index, so that a shift of indices changes no selection.
std::string nameOf(const Selection& selection, const Plan& plan, const LogicPart& asker) {
    const Solution* solution = selection.solution;
    if (solution == nullptr) {
        return selection.leftToModel.empty() ? "none" : "left to a model";
    }
    const auto own = std::ranges::find(asker.indices, solution->index);
    const Origin origin = plan.originOf(solution->index);
    return own != asker.indices.end()
               ? fmt::format("solution {}", own - asker.indices.begin())
               : fmt::format("solution {} of {}", origin.position, plan.parts()[origin.part].name);
}

Pins pinsOfPart(const LogicPart& part, const Plan& plan) {
    Pins pins;
    for (std::size_t position = 0; position < part.indices.size(); ++position) {
        if (part.indices[position]) {
            pins.indices[static_cast<int>(position)] = *part.indices[position];
        }
    }
    const Logic& logic = *part.logic;
    if (pins.indices.empty() || !logic.table.hasSizes()) {
        return pins;
    }
    const ProblemRecord problem = recordOf(logic.problemType());
    for (const Row& row : logic.table.rows) {
        for (const Size& size : probesOf(logic.table, row)) {
            Query query = fullQuery(logic.hardware, problem, size);
            query.metric = logic.metric;
            pins.selections[toString(size)] = nameOf(select(plan.library(), query), plan, part);
        }
    }
    return pins;
}

} // namespace

Pins Pinner::pinsOf(const std::string& file) {
    const std::string& target = std::ranges::find(files_, file, &corpus::LogicFile::name)->logic->hardware.target;
    std::vector<corpus::LogicFile> members;
    std::ranges::copy_if(files_, std::back_inserter(members),
                         [&](const corpus::LogicFile& each) { return each.logic->hardware.target == target; });
    const Plan& plan = plans_.try_emplace(target, members, options_).first->second;
    return pinsOfPart(*std::ranges::find(plan.parts(), file, &LogicPart::name), plan);
}

} // namespace kernelpin::library
