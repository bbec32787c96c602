#include "library/logic/logic.hpp"

#include "generator/config/table.hpp"
#include "generator/solution/rejection.hpp"
#include "library/logic/logic_document.hpp"
#include "library/logic/logic_keys.hpp"
#include "library/logic/logic_settings.hpp"
#include "library/logic/logic_table.hpp"

#include <algorithm>
#include <cctype>

namespace kernelpin::library {
namespace {

using config::Node;
using config::require;
using config::Settings;
using Kind = Node::Kind;

constexpr std::size_t maxSolutions = 100'000;
constexpr auto message = &solution::Diagnostic::message;

/// Items that say where the file came from. Nothing in a library depends on them.
constexpr auto descriptiveItems = std::to_array<std::string_view>({"ScheduleName", "DeviceNames"});
/// Any other item is built only where it is empty or false.
constexpr auto readItems = std::to_array<std::string_view>(
    {"MinimumRequiredVersion", "ArchitectureName", "CUCount", "ProblemType", "DefaultSolution", "Solutions",
     "IndexOrder", "ExactLogic", "Library", "LibraryType", "Distance", "PerfMetric"});

config::ProblemType resolve(const Settings& problem, const target::Target& target) {
    return config::problemType({}, {problem}, target);
}

class LogicReader {
public:
    Logic read(std::string_view text) {
        logic_.hardware.target = architectureOf(text);
        const Node root = streamLogic(
            text, [&](const Node& node) { addSolution(node); }, [&](const Node& node) { table_.add(node); });
        readRelease(root);
        readHardware(root);
        readProblem(root);
        readTable(root);
        readMetric(root["PerfMetric"]);
        checkItems(root);
        logic_.warnings = remarks_.warnings();
        return std::move(logic_);
    }

private:
    /// A problem type that solutions repeat. Files have one or a few, so each is looked into once.
    struct RepeatedProblem {
        ReadSettings read;
        Node node; ///< To read again, once the file has said what its type numbers mean.
        std::vector<std::size_t> solutions;
    };

    void requireBuilt(bool isBuilt, std::string_view name, const std::string& value) {
        if (!isBuilt) {
            logic_.faults.push_back(solution::unsupported(name, value));
        }
    }

    void addSolution(const Node& node) {
        require(logic_.solutions.size() < maxSolutions, node, "the file has over {} solutions", maxSolutions);
        if (logic_.solutions.empty() && isTensileSolution(node)) {
            logic_.release = config::Release::Tensile;
        }
        logic_.solutions.push_back(readSolution(node, logic_.release, remarks_));
        if (const Node& problem = node["ProblemType"]; !problem.is(Kind::Null)) {
            ReadSettings read = readProblemType(problem, logic_.release, Float8Numbers::Fnuz, remarks_);
            const auto repeats = [&](const ReadSettings& last) {
                return last.settings == read.settings &&
                       std::ranges::equal(last.faults, read.faults, {}, message, message);
            };
            if (repeated_.empty() || !repeats(repeated_.back().read)) {
                repeated_.push_back({std::move(read), problem});
            }
            repeated_.back().solutions.push_back(logic_.solutions.size() - 1);
        }
    }

    void readRelease(const Node& root) {
        if (logic_.release == config::Release::Tensile) {
            return;
        }
        const Node& item = root["MinimumRequiredVersion"];
        logic_.release = config::releaseOf((item.is(Kind::Map) ? item["MinimumRequiredVersion"] : item).text);
        for (LogicSolution& solution : logic_.solutions) {
            std::erase_if(solution.settings, [&](const config::Setting& each) {
                return isDefault(*config::findParameter(config::Section::Solution, each.name), each.value,
                                 logic_.release);
            });
        }
    }

    /// gfx12 had logic files before its 8-bit floats had numbers of their own. gfx950 did not.
    Float8Numbers float8Numbers() const {
        const bool isGfx12 = logic_.target() != nullptr && logic_.target()->arch == target::Arch::Gfx1201;
        return isGfx12 && logic_.release == config::Release::Four ? Float8Numbers::OfTarget : Float8Numbers::Fnuz;
    }

    void readHardware(const Node& root) {
        const Node& architecture = root["ArchitectureName"];
        const Node& count = (architecture.is(Kind::Map) ? architecture : root)["CUCount"];
        logic_.hardware.computeUnits = count.is(Kind::Null) ? 0 : static_cast<int>(wholeNumber(count, "CUCount"));
        for (const auto& [key, value] : architecture.entries) {
            requireBuilt(key->text == "Architecture" || key->text == "CUCount" || isOff(*value), key->text,
                         textOf(*value));
        }
        const std::string& name = logic_.hardware.target;
        requireBuilt(logic_.target() != nullptr, "Architecture", name);
        if (const std::string_view why = target::whyDropped(name); !why.empty()) {
            logic_.faults.back().message = fmt::format("Architecture {}: {}.", name, why);
        }
    }

    void readProblem(const Node& root) {
        const Node& node = root["ProblemType"];
        const ReadSettings read = readProblemType(node.is(Kind::Null) ? Node{.position = root.position} : node,
                                                  logic_.release, float8Numbers(), remarks_);
        logic_.problem = read.settings;
        std::ranges::copy(read.faults, std::back_inserter(logic_.faults));
        // The runtime asks only for problems with a batch index.
        requireBuilt(!isOff(node["Batched"]), "Batched", "0");
        for (const RepeatedProblem& repeated : repeated_) {
            auto [settings, faults] = readProblemType(repeated.node, logic_.release, float8Numbers(), remarks_);
            std::erase_if(faults, [&](const auto& fault) {
                return std::ranges::count(read.faults, fault.message, message) != 0;
            });
            if (logic_.target() != nullptr && resolve(settings, *logic_.target()) != logic_.problemType()) {
                faults.push_back(mismatchOf(settings));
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

    void readTable(const Node& root) {
        const Node& type = root["LibraryType"];
        const Node& distance = root["Library"].is(Kind::Map) ? root["Library"]["distance"] : root["Distance"];
        const bool namesTable = !type.is(Kind::Null) && type.text != "Matching";
        const std::string name = namesTable ? type.text : distance.is(Kind::Null) ? "Euclidean" : distance.text;
        const auto* known = std::ranges::find(matchingNames, name);
        const Matching matching =
            known != matchingNames.end() ? static_cast<Matching>(known - matchingNames.begin()) : Matching::Model;
        if (matching == Matching::Model) {
            logic_.table = table_.finish(matching, logic_.solutions.size());
            remarks_.loseModel(name, (namesTable ? type : distance).position.line);
            return;
        }
        require(!root["ExactLogic"].is(Kind::Map), root["ExactLogic"], "a table of this kind is a list of rows");
        requireBuilt(!namesTable || isOff(distance) || distance.text == name, "Distance", textOf(distance));
        const std::string_view usualOrder = matching == Matching::Range ? "[0,1,2,3,4,5,6,7]" : "[2,3,0,1]";
        for (const Node* order : {&root["Library"]["indexOrder"], &root["IndexOrder"]}) {
            requireBuilt(isOff(*order) || textOf(*order) == usualOrder, "IndexOrder", textOf(*order));
        }
        logic_.table = table_.finish(matching, logic_.solutions.size());
    }

    /// The metric names a predicate of the runtime, and becomes part of a file's name.
    void readMetric(const Node& node) {
        constexpr std::size_t longest = 32;
        const auto isPlain = [](unsigned char letter) { return std::isalnum(letter) != 0; };
        if (!isOff(node)) {
            require(node.is(Kind::Scalar) && node.text.size() <= longest && std::ranges::all_of(node.text, isPlain),
                    node, "a performance metric is a name of up to {} letters and digits, such as {}", longest,
                    usualMetric);
            logic_.metric = node.text;
        }
    }

    void checkItems(const Node& root) {
        for (const auto& [key, value] : root.entries) {
            const std::string_view name = key->text;
            // Tensile 4.42 passes over the ranges and the lists of tiles that its older releases selected by.
            const bool isRetired =
                logic_.release == config::Release::Tensile && (name == "RangeLogic" || name == "TileSelectionIndices");
            if (!isRetired && std::ranges::count(descriptiveItems, name) + std::ranges::count(readItems, name) == 0) {
                requireBuilt(isOff(*value), name, textOf(*value));
            }
        }
    }

    Logic logic_;
    Remarks remarks_;
    TableReader table_;
    std::vector<RepeatedProblem> repeated_;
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
