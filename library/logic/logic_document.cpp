#include "library/logic/logic_document.hpp"

#include "generator/config/read_value.hpp"
#include "generator/config/yaml_stream.hpp"

#include <algorithm>
#include <array>

namespace kernelpin::library {
namespace {

using config::Node;
using config::require;
using config::YamlStream;
using Kind = Node::Kind;

/// The items of the list form, as TensileLite orders them.
constexpr auto itemNames = std::to_array<std::string_view>(
    {"MinimumRequiredVersion", "ScheduleName", "ArchitectureName", "DeviceNames", "ProblemType", "Solutions",
     "IndexOrder", "ExactLogic", "RangeLogic", "TileSelectionIndices", "PerfMetric", "LibraryType", "Distance",
     "Fp16AltImplRound"});
constexpr auto configKeys =
    std::to_array<std::string_view>({"TestParameters", "GlobalParameters", "BenchmarkProblems", "LibraryLogic"});
constexpr std::size_t architectureItem = 2;
constexpr std::size_t libraryTypeItem = 11;
constexpr std::size_t fewestItems = 9;
constexpr std::string_view shapeRule =
    "a logic file is a list of 9 to 14 items, or a map with the key ArchitectureName";

/// The top-level item that the stream is within.
std::string_view sectionOf(YamlStream& stream) {
    const Node& root = stream.tree().openNode(0);
    return root.is(Kind::List) ? itemNames[std::min(root.items.size(), itemNames.size() - 1)] : stream.openKey(0);
}

/// The value of a key in a map that is still being read, or null.
const Node* earlierValue(const Node& map, std::string_view name) {
    const auto found =
        std::ranges::find_if(map.written, [&](const Node::Entry& each) { return each.key->text == name; });
    return found != map.written.end() ? found->value.get() : nullptr;
}

Node withDefaults(Node solution, const Node& defaults) {
    solution.entries.insert(solution.entries.begin(), defaults.entries.begin(), defaults.entries.end());
    solution.entries = config::laterWins(solution.entries);
    return solution;
}

Node asMap(const Node& root) {
    if (root.is(Kind::Map)) {
        return root;
    }
    require(root.items.size() >= fewestItems && root.items.size() <= itemNames.size(), root, "{}", shapeRule);
    Node map{Kind::Map, root.position};
    for (std::size_t index = 0; index < root.items.size(); ++index) {
        const Node::Pointer& item = root.items[index];
        // Tensile 4.42 has a flag where TensileLite has the type of the table.
        const bool isFlag = index == libraryTypeItem && config::parseBoolean(*item).has_value();
        const Node key{Kind::Scalar, item->position, std::string(isFlag ? "Fp16AltImpl" : itemNames[index])};
        map.entries.push_back({std::make_shared<Node>(key), item});
    }
    return map;
}

/// A config has both keys too, but within its sections.
bool isAtLogicKey(YamlStream& stream) {
    const config::TreeBuilder& tree = stream.tree();
    return tree.depth() == 1
               ? stream.openKey(0) == "ArchitectureName"
               : tree.depth() == 2 && tree.openNode(0).is(Kind::List) && stream.openKey(1) == "MinimumRequiredVersion";
}

bool isAtConfigKey(YamlStream& stream) {
    return stream.tree().depth() == 1 && std::ranges::count(configKeys, stream.openKey(0)) != 0;
}

} // namespace

bool isLogic(std::string_view text) {
    const std::string_view head = text.substr(0, logicHeadBytes);
    try {
        YamlStream stream(head, {});
        while (!isAtLogicKey(stream) && !isAtConfigKey(stream) && stream.step()) {
        }
        return isAtLogicKey(stream);
    } catch (const config::ConfigError&) {
        // It must be refused as what it was meant to be, and not passed over as some other file.
        const auto holds = [&](std::string_view word) { return head.find(word) != std::string_view::npos; };
        return (holds("MinimumRequiredVersion") || holds("ArchitectureName")) &&
               std::ranges::none_of(configKeys, holds);
    }
}

std::string architectureOf(std::string_view text) {
    YamlStream stream(text, config::TreeLimits::streamed(text.size()));
    const Node* found = nullptr;
    while (found == nullptr && stream.step()) {
        const Node* root = stream.tree().depth() == 1 ? &stream.tree().openNode(0) : nullptr;
        if (root != nullptr) {
            found = root->items.size() > architectureItem ? root->items[architectureItem].get()
                                                          : earlierValue(*root, "ArchitectureName");
        }
    }
    require(found != nullptr, {}, "{}", shapeRule);
    const Node& name = found->is(Kind::Map) ? (*found)["Architecture"] : *found;
    require(name.is(Kind::Scalar), *found, "this must name an architecture, such as gfx942");
    return name.text;
}

Node streamLogic(std::string_view text, const NodeReader& readSolution, const NodeReader& readRow) {
    YamlStream stream(text, config::TreeLimits::streamed(text.size()));
    config::TreeBuilder& tree = stream.tree();
    while (stream.step()) {
        const std::string_view section = tree.depth() == 2 || tree.depth() == 3 ? sectionOf(stream) : "";
        const bool inSolutions = tree.depth() == 2 && section == "Solutions";
        const bool inTable =
            tree.depth() == 2 ? section == "ExactLogic" : section == "Library" && stream.openKey(1) == "table";
        const Node::Pointer item = inSolutions || inTable ? tree.takeItem() : nullptr;
        if (item != nullptr && inTable) {
            readRow(*item);
        } else if (item != nullptr) {
            const Node* defaults = earlierValue(tree.openNode(0), "DefaultSolution");
            defaults != nullptr ? readSolution(withDefaults(*item, *defaults)) : readSolution(*item);
        }
    }
    Node map = asMap(*tree.root());
    const Node& solutions = map["Solutions"];
    const Node& defaults = map["DefaultSolution"];
    require(solutions.is(Kind::List), solutions.is(Kind::Null) ? map : solutions,
            "a logic file needs a list of solutions");
    require(defaults.is(Kind::Null) || defaults.position < solutions.position, defaults,
            "DefaultSolution must come before Solutions");
    for (const Node* list : {&solutions, &map["ExactLogic"], &map["Library"]["table"]}) {
        // A model stands in the place of the table, and may be a map.
        require(list->items.empty() && !list->is(Kind::Scalar), *list,
                "this must be a list that is written out where it is used");
    }
    return map;
}

} // namespace kernelpin::library
