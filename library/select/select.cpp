#include "library/select/select.hpp"

#include "library/compose/reach.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <set>

namespace kernelpin::library {
namespace {

struct Device {
    std::string_view target;
    int computeUnits;
};

/// One die of an MI250X, MI300X, MI355X, RX 7900 XTX, RX 7800 XT, RX 7600, RX 9060 XT, RX 9070 XT.
/// For gfx1250 it is an assumption.
constexpr auto devices = std::to_array<Device>({{"gfx90a", 110},
                                                {"gfx942", 304},
                                                {"gfx950", 256},
                                                {"gfx1100", 96},
                                                {"gfx1101", 60},
                                                {"gfx1102", 32},
                                                {"gfx1200", 32},
                                                {"gfx1201", 64},
                                                {"gfx1250", 256}});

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
                if (leavesToModel(table)) {
                    return;
                }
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

    bool leavesToModel(const SizeTable& table) {
        for (const Row& row : table.rows) {
            if (serves(table, row)) {
                selection_.leftToModel.push_back(row.solution);
            }
        }
        return !selection_.leftToModel.empty();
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
};

} // namespace

Selection select(const Library& library, const Query& query) {
    return Selector(library, query).run();
}

std::string objectionTo(const Solution& solution, const Query& query) {
    std::vector<std::string> demands = unmetDemands(solution.hardware, solution.predicates, query);
    // The runtime has no predicate for these two, though a kernel would misread alpha or miswrite E.
    const ProblemRecord& own = solution.problem;
    if (own.computeType != query.problem.computeType || (own.useE && own.eType != query.problem.eType)) {
        demands.push_back(
            fmt::format("the compute type {}{}", own.computeType, own.useE ? " and E in " + own.eType : ""));
    }
    std::ranges::move(unmetLimits(solution, query), std::back_inserter(demands));
    return objectionOf(demands);
}

Query fullQuery(const Hardware& hardware, const ProblemRecord& problem, const Size& size) {
    const int computeUnits = hardware.computeUnits != 0 ? hardware.computeUnits : usualComputeUnits(hardware.target);
    Query query{{hardware.target, computeUnits}, problem, size};
    query.problem.activationType = problem.activationType != "None" ? "Relu" : "None";
    query.problem.useBias = problem.biasDataTypeWhiteList.empty() ? 0 : problem.useBias;
    return query;
}

int usualComputeUnits(std::string_view target) {
    const auto* found = std::ranges::find(devices, target, &Device::target);
    return found != devices.end() ? found->computeUnits : 1;
}

} // namespace kernelpin::library
