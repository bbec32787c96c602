#include "library/compose/compose.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <tuple>

namespace kernelpin::library {
namespace {

/// The logic files that make up one branch.
struct Group {
    Hardware hardware;
    ProblemRecord problem; ///< Of the first.
    std::string metric;
    std::vector<LogicPart*> parts;

    /// The last two have predicates only in each solution. Tables of their own keep one's rows from hiding another's.
    bool serves(const Logic& logic, const ProblemRecord& other, const Runtime& runtime) const {
        const auto keyOf = [&](const ProblemRecord& type) {
            return std::tuple(type.operation(), typePredicates(type, runtime), type.outputAmaxD, type.biasSrcWhiteList);
        };
        return hardware == logic.hardware && metric == logic.metric && keyOf(problem) == keyOf(other);
    }

    /// A device's own tuning comes before the general one, a special metric before the usual one, and a plain kernel
    /// before one with features to spare.
    auto rank() const {
        const std::string summary = problem.summary();
        return std::tuple(firstIndexOf(hardware.target), -hardware.computeUnits, problem.operation(),
                          metric == usualMetric, metric, summary.size(), summary);
    }
};

std::vector<Group> groupsOf(std::span<LogicPart> parts, const Runtime& runtime) {
    std::vector<Group> groups;
    for (LogicPart& part : parts) {
        part.indices.assign(part.derivations.size(), std::nullopt);
        if (std::ranges::any_of(part.derivations, &std::optional<Derivation>::has_value)) {
            const Logic& logic = *part.logic;
            const ProblemRecord problem = recordOf(logic.problemType());
            const auto group =
                std::ranges::find_if(groups, [&](const Group& each) { return each.serves(logic, problem, runtime); });
            (group != groups.end() ? *group : groups.emplace_back(logic.hardware, problem, logic.metric))
                .parts.push_back(&part);
        }
    }
    std::ranges::stable_sort(groups, {}, &Group::rank);
    return groups;
}

class Composer {
public:
    explicit Composer(const Runtime& runtime) : runtime_(runtime), library_{.runtime = runtime.release} {}

    Library run(std::span<LogicPart> parts) {
        for (const Group& group : groupsOf(parts, runtime_)) {
            Branch branch{uniqueName(group), group.hardware, group.problem.operation(),
                          typePredicates(group.problem, runtime_)};
            branch.metric = group.metric;
            std::map<std::string, int> indicesByName;
            std::map<Matching, SizeTable> tables;
            for (LogicPart* part : group.parts) {
                addSolutions(*part, branch, indicesByName);
                addRows(*part, tables);
            }
            for (auto& [matching, table] : tables) {
                table.normalise();
                branch.tables.push_back(std::move(table));
            }
            library_.branches.push_back(std::move(branch));
        }
        return std::move(library_);
    }

private:
    /// The summary leaves out the direction of vectors, so a number tells namesakes apart.
    std::string uniqueName(const Group& group) {
        std::string distinction;
        if (group.metric != usualMetric) {
            distinction = "_" + group.metric;
        }
        if (const int earlier = nameUses_[nameOf(group.hardware, group.problem, distinction)]++; earlier != 0) {
            distinction += fmt::format("_{}", earlier + 1);
        }
        return nameOf(group.hardware, group.problem, distinction);
    }

    void addSolutions(LogicPart& part, Branch& branch, std::map<std::string, int>& indicesByName) {
        const ProblemRecord problem = recordOf(part.logic->problemType());
        int& next =
            nextIndices_.try_emplace(branch.hardware.target, firstIndexOf(branch.hardware.target)).first->second;
        for (std::size_t position = 0; position < part.derivations.size(); ++position) {
            if (!part.derivations[position]) {
                continue;
            }
            Solution solution = solutionOf(*part.logic, problem, position, *part.derivations[position], runtime_);
            const auto [place, isNew] = indicesByName.emplace(solution.name, next);
            part.indices[position] = place->second;
            if (isNew) {
                solution.index = next++;
                branch.solutions.push_back(solution.index);
                library_.solutions.emplace(place->second, std::move(solution));
            }
        }
    }

    static void addRows(const LogicPart& part, std::map<Matching, SizeTable>& tables) {
        const Matching matching = part.logic->table.matching;
        for (const Row& row : part.logic->table.rows) {
            if (const std::optional<int> index = part.indices[row.solution]) {
                tables.try_emplace(matching, matching)
                    .first->second.rows.push_back({row.size, *index, row.speed, row.greatest});
            }
        }
    }

    const Runtime& runtime_;
    Library library_;
    std::map<std::string, int> nextIndices_;
    std::map<std::string, int> nameUses_;
};

} // namespace

int firstIndexOf(std::string_view target) {
    constexpr int hexadecimal = 16;
    return std::stoi(std::string(target.substr(std::string_view("gfx").size())), nullptr, hexadecimal) *
           indicesPerArchitecture;
}

std::string nameOf(const Hardware& hardware, const ProblemRecord& problem, std::string_view distinction) {
    return fmt::format("TensileLibrary_{}{}_{}{}_{}", problem.summary(), distinction, problem.operation(),
                       hardware.computeUnits != 0 ? fmt::format("_CU{}", hardware.computeUnits) : "", hardware.target);
}

Library compose(std::span<LogicPart> parts, const Runtime& runtime) {
    return Composer(runtime).run(parts);
}

} // namespace kernelpin::library
