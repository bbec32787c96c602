#include "harness/library/pins.hpp"

#include "generator/library/select.hpp"
#include "harness/library/plan.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::library {
namespace {

Size raggedBelow(const Size& size) {
    const auto below = [](std::int64_t extent) { return std::max<std::int64_t>(extent - 1, 1); };
    return {below(size.m), below(size.n), size.batch, below(size.k)};
}

/// By its place in a file and not by its index, so that a shift of indices changes no selection.
std::string nameOf(const Solution* solution, const Plan& plan, const LogicPart& asker) {
    if (solution == nullptr) {
        return "none";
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
    if (pins.indices.empty() || logic.table.matching == Matching::FreeSize) {
        return pins;
    }
    const ProblemRecord problem = recordOf(logic.problemType());
    for (const Row& row : logic.table.rows) {
        for (const Size& size : {row.size, raggedBelow(row.size)}) {
            const Selection selection = select(plan.library(), fullQuery(logic.hardware, problem, size));
            pins.selections[toString(size)] = nameOf(selection.solution, plan, part);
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
