#include "library/select/select.hpp"

#include "library/compose/reach.hpp"
#include "library/select/device.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace kernelpin::library {
namespace {

std::vector<std::string> unmetDemands(const Hardware& hardware, const std::vector<Predicate>& predicates,
                                      const Query& query) {
    std::vector<std::string> demands;
    if (hardware.target != query.hardware.target ||
        (hardware.computeUnits != 0 && hardware.computeUnits != query.hardware.computeUnits)) {
        demands.push_back(hardware.target + (hardware.computeUnits != 0
                                                 ? fmt::format(" with {} compute units", hardware.computeUnits)
                                                 : ""));
    }
    for (const Predicate& predicate : predicates) {
        if (!predicate.holdsFor(query)) {
            demands.push_back(predicate.demand());
        }
    }
    return demands;
}

std::string objectionOf(const std::vector<std::string>& demands) {
    return demands.empty() ? "" : fmt::format("needs {}", fmt::join(demands, "; and "));
}

std::string objectionToOne(const Solution& solution, const Query& query) {
    std::vector<std::string> demands = unmetDemands(solution.hardware, solution.predicates, query);
    // The older runtime has no predicate for these two, though a kernel would misread alpha or miswrite E.
    const ProblemRecord& own = solution.problem;
    if (own.computeType != query.problem.computeType || (own.useE && own.eType != query.problem.eType)) {
        demands.push_back(
            fmt::format("the compute type {}{}", own.computeType, own.useE ? " and E in " + own.eType : ""));
    }
    std::ranges::move(unmetLimits(solution, query), std::back_inserter(demands));
    return objectionOf(demands);
}

class Selector {
public:
    Selector(const Library& library, const Query& query) : library_(library), query_(query) {}

    Selection run() {
        const std::string operation = query_.problem.operation();
        for (const Branch& branch : library_.branches) {
            if (selection_.solution == nullptr && selection_.leftToModel.empty() &&
                branch.hardware.target == query_.hardware.target && branch.operation == operation) {
                askBranch(branch);
            }
        }
        if (selection_.solution == nullptr && selection_.leftToModel.empty()) {
            selection_.leftToModel = std::move(leftToLostModel_);
        }
        return std::move(selection_);
    }

private:
    void askBranch(const Branch& branch) {
        std::vector<std::string> demands = unmetDemands(branch.hardware, branch.predicates, query_);
        if (branch.metric != usualMetric && branch.metric != query_.metric) {
            demands.push_back(
                fmt::format("the performance metric {}, which hipBLASLt does not ask for", branch.metric));
        }
        if (!demands.empty()) {
            selection_.passedOver.push_back({branch.name, objectionOf(demands)});
            return;
        }
        for (const SizeTable& table : branch.tables) {
            if (table.matching == Matching::Prediction) {
                addServing(table, selection_.leftToModel);
                if (!selection_.leftToModel.empty()) {
                    return;
                }
                continue;
            }
            if (table.matching == Matching::Model) {
                addServing(table, leftToLostModel_);
                selection_.passedOver.push_back(
                    {"a table of " + branch.name,
                     "lacks its logic file's model, so its solutions are asked for by index"});
                continue;
            }
            bool hasRow = false;
            const Row* row = table.search(query_.size, [&](const Row& each) {
                hasRow = true;
                return serves(table, each);
            });
            if (row != nullptr) {
                selection_.solution = &library_.solutions.at(row->solution);
                selection_.branch = &branch;
                selection_.table = &table;
                selection_.row = row;
                return;
            }
            if (!hasRow) {
                selection_.passedOver.push_back({fmt::format("the {} table of {}", nameOf(table.matching), branch.name),
                                                 "has no row of this size"});
            }
        }
    }

    void addServing(const SizeTable& table, std::vector<int>& indices) {
        for (const Row& row : table.rows) {
            if (serves(table, row)) {
                indices.push_back(row.solution);
            }
        }
    }

    bool serves(const SizeTable& table, const Row& row) {
        if (refused_.contains(row.solution)) {
            return false;
        }
        const std::string objection = objectionTo(library_.solutions.at(row.solution), query_);
        if (!objection.empty()) {
            refused_.insert(row.solution);
            const std::string key = table.hasSizes() ? ", for " + table.keyText(row) : "";
            selection_.passedOver.push_back({fmt::format("solution {}{}", row.solution, key), objection, row.solution});
        }
        return objection.empty();
    }

    const Library& library_;
    const Query& query_;
    Selection selection_;
    std::set<int> refused_;
    std::vector<int> leftToLostModel_;
};

} // namespace

Selection select(const Library& library, const Query& query) {
    return Selector(library, query).run();
}

std::string objectionTo(const Solution& solution, const Query& query) {
    Query member = query;
    std::string objection = objectionToOne(solution, member);
    for (auto other = query.others.begin(); objection.empty() && other != query.others.end(); ++other) {
        member.size = other->size;
        member.leading = other->leading;
        objection = objectionToOne(solution, member);
    }
    return objection;
}

Query fullQuery(const Hardware& hardware, const ProblemRecord& problem, const Size& size) {
    Query query{{hardware.target, computeUnitsOf(hardware)}, problem, size};
    // An activation in bf16 has no relu.
    const bool activates = problem.activationType != "None" && problem.activationComputeDataType != "BFloat16";
    query.problem.activationType = !activates ? "None" : problem.useGradient ? "Dgelu" : "Relu";
    query.problem.useBias = problem.biasDataTypeWhiteList.empty() ? 0 : problem.useBias;
    return query;
}

} // namespace kernelpin::library
