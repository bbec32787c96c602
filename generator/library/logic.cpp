#include "generator/library/logic.hpp"

#include "generator/config/read_value.hpp"
#include "generator/library/logic_document.hpp"
#include "generator/library/logic_settings.hpp"
#include "generator/solution/rejection.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace kernelpin::library {
namespace {

using config::Node;
using config::require;
using config::Settings;
using Kind = Node::Kind;

constexpr std::size_t maxSolutions = 100'000;
constexpr auto message = &solution::Diagnostic::message;

/// Items that say where the file came from. Nothing in a library depends on them.
constexpr auto descriptiveItems =
    std::to_array<std::string_view>({"MinimumRequiredVersion", "ScheduleName", "DeviceNames"});
constexpr auto readItems =
    std::to_array<std::string_view>({"ArchitectureName", "CUCount", "ProblemType", "DefaultSolution", "Solutions",
                                     "ExactLogic", "Library", "LibraryType", "Distance"});
/// Items of which one value is built. Any other item is built only where it is empty or false.
constexpr auto fixedItems = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"IndexOrder", "[2,3,0,1]"}, {"PerfMetric", "DeviceEfficiency"}});

std::int64_t wholeNumber(const Node& node, std::string_view what) {
    constexpr std::uint32_t most = std::numeric_limits<std::int32_t>::max();
    const double number = config::parseNumber(node).value_or(-1);
    require(number >= 0 && number <= most && number == std::trunc(number), node, "{} is a whole number from 0 to {}",
            what, most);
    return static_cast<std::int64_t>(number);
}

config::ProblemType resolve(const Settings& problem, const target::Target& target) {
    return config::problemType({}, {problem}, target);
}

class LogicReader {
public:
    Logic read(std::string_view text) {
        logic_.hardware.target = architectureOf(text);
        const Node root =
            streamLogic(text, [&](const Node& node) { addSolution(node); }, [&](const Node& node) { addRow(node); });
        readHardware(root);
        readProblem(root);
        readMatching(root);
        checkItems(root);
        checkRows();
        return std::move(logic_);
    }

private:
    /// A problem type that solutions repeat. Files have one or a few, so each is looked into once.
    struct RepeatedProblem {
        ReadSettings read;
        std::vector<std::size_t> solutions;
    };

    void requireBuilt(bool isBuilt, std::string_view name, const std::string& value) {
        if (!isBuilt) {
            logic_.faults.push_back(solution::unsupported(name, value));
        }
    }

    void addSolution(const Node& node) {
        require(logic_.solutions.size() < maxSolutions, node, "the file has over {} solutions", maxSolutions);
        logic_.solutions.push_back(readSolution(node));
        if (const Node& problem = node["ProblemType"]; !problem.is(Kind::Null)) {
            ReadSettings read = readProblemType(problem);
            const auto repeats = [&](const ReadSettings& last) {
                return last.settings == read.settings &&
                       std::ranges::equal(last.faults, read.faults, {}, message, message);
            };
            if (repeated_.empty() || !repeats(repeated_.back().read)) {
                repeated_.push_back({std::move(read)});
            }
            repeated_.back().solutions.push_back(logic_.solutions.size() - 1);
        }
    }

    /// A size may go on with leading dimensions, which no table looks at.
    void addRow(const Node& node) {
        const bool isPair = node.items.size() == 2 && node.items[0]->items.size() >= 3 && !node.items[1]->items.empty();
        require(isPair, node, "a row is [[M, N, batch, K], [solution, speed]]");
        const std::vector<Node::Pointer>& size = node.items[0]->items;
        const std::vector<Node::Pointer>& winner = node.items[1]->items;
        const auto extent = [&](std::size_t index) { return wholeNumber(*size[index], "a size"); };
        const std::optional<double> speed = winner.size() > 1 ? config::parseNumber(*winner[1]) : 0.0;
        require(speed.has_value(), *winner.back(), "a speed is a number");
        logic_.table.rows.push_back({size.size() > 3 ? Size{extent(0), extent(1), extent(2), extent(3)}
                                                     : Size{extent(0), extent(1), 1, extent(2)},
                                     static_cast<int>(wholeNumber(*winner[0], "a solution's place")), *speed});
        rowPositions_.push_back(winner[0]->position);
    }

    void readHardware(const Node& root) {
        const Node& architecture = root["ArchitectureName"];
        const Node& count = (architecture.is(Kind::Map) ? architecture : root)["CUCount"];
        logic_.hardware.computeUnits = count.is(Kind::Null) ? 0 : static_cast<int>(wholeNumber(count, "CUCount"));
        for (const auto& [key, value] : architecture.entries) {
            requireBuilt(key->text == "Architecture" || key->text == "CUCount" || isOff(*value), key->text,
                         textOf(*value));
        }
        requireBuilt(logic_.target() != nullptr, "Architecture", logic_.hardware.target);
    }

    void readProblem(const Node& root) {
        const Node& node = root["ProblemType"];
        const ReadSettings read = readProblemType(node.is(Kind::Null) ? Node{.position = root.position} : node);
        logic_.problem = read.settings;
        std::ranges::copy(read.faults, std::back_inserter(logic_.faults));
        // The master library has no place for scales, and its runtime asks only for problems with a batch index.
        for (const std::string_view name : {"MXBlockA", "MXBlockB"}) {
            requireBuilt(isOff(node[name]), name, textOf(node[name]));
        }
        requireBuilt(!isOff(node["Batched"]), "Batched", "0");
        for (const RepeatedProblem& repeated : repeated_) {
            std::vector<solution::Diagnostic> faults = repeated.read.faults;
            std::erase_if(faults, [&](const auto& fault) {
                return std::ranges::count(read.faults, fault.message, message) != 0;
            });
            if (logic_.target() != nullptr &&
                resolve(repeated.read.settings, *logic_.target()) != logic_.problemType()) {
                faults.push_back(mismatchOf(repeated.read.settings));
            }
            for (const std::size_t position : repeated.solutions) {
                std::ranges::copy(faults, std::back_inserter(logic_.solutions[position].faults));
            }
        }
    }

    solution::Diagnostic mismatchOf(Settings own) const {
        std::erase_if(own, [&](const config::Setting& each) { return std::ranges::count(logic_.problem, each) != 0; });
        const std::string difference = own.empty() ? "fewer keys" : toString(own);
        return {"problem-mismatch", "ProblemType", difference,
                fmt::format("The solution's ProblemType is not the file's: it has {}.", difference)};
    }

    void readMatching(const Node& root) {
        const Node& type = root["LibraryType"];
        const Node& distance = root["Library"].is(Kind::Map) ? root["Library"]["distance"] : root["Distance"];
        const bool namesTable = !type.is(Kind::Null) && type.text != "Matching";
        const std::string name = namesTable ? type.text : distance.is(Kind::Null) ? "Euclidean" : distance.text;
        requireBuilt(!namesTable || isOff(distance) || distance.text == name, "Distance", textOf(distance));
        const auto* known = std::ranges::find(matchingNames, name);
        requireBuilt(known != matchingNames.end(), "LibraryType", name);
        logic_.table.matching =
            known != matchingNames.end() ? static_cast<Matching>(known - matchingNames.begin()) : Matching::FreeSize;
        const Node& order = root["Library"]["indexOrder"];
        requireBuilt(isOff(order) || textOf(order) == fixedItems.front().second, "IndexOrder", textOf(order));
    }

    void checkItems(const Node& root) {
        for (const auto& [key, value] : root.entries) {
            const std::string_view name = key->text;
            if (std::ranges::count(descriptiveItems, name) + std::ranges::count(readItems, name) == 0) {
                const std::string text = textOf(*value);
                const bool isFixed = std::ranges::count(fixedItems, std::pair(name, std::string_view(text))) != 0;
                requireBuilt(isFixed || isOff(*value), name, text);
            }
        }
    }

    void checkRows() {
        const std::size_t count = logic_.solutions.size();
        for (std::size_t index = 0; index < rowPositions_.size(); ++index) {
            const auto named = static_cast<std::size_t>(logic_.table.rows[index].solution);
            require(named < count, {.position = rowPositions_[index]},
                    "there is no solution {}: the file has {}, counted from 0", named, count);
        }
        if (logic_.table.matching == Matching::FreeSize) {
            logic_.table.rows.clear();
            for (std::size_t position = 0; position < count; ++position) {
                logic_.table.rows.push_back({.solution = static_cast<int>(position)});
            }
        }
    }

    Logic logic_;
    std::vector<RepeatedProblem> repeated_;
    std::vector<config::Position> rowPositions_;
};

} // namespace

const target::Target* Logic::target() const {
    return target::findTarget(hardware.target);
}

config::ProblemType Logic::problemType() const {
    return resolve(problem, *target());
}

std::optional<Outcome> Logic::refusal(std::size_t position) const {
    std::vector<solution::Diagnostic> all = faults;
    std::ranges::copy(solutions.at(position).faults, std::back_inserter(all));
    if (all.empty()) {
        return std::nullopt;
    }
    const bool isUnbuilt = all.front().code == solution::unsupportedCode;
    return Outcome{isUnbuilt ? Status::Unsupported : Status::Rejected, std::move(all)};
}

Logic readLogic(std::string_view text) {
    return LogicReader().read(text);
}

} // namespace kernelpin::library
