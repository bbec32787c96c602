// A logic file is a list whose items have fixed places, or a map with the same items under names.
#include "harness/logic_file/logic_file.hpp"

#include "generator/config/read_value.hpp"
#include "generator/config/yaml_stream.hpp"
#include "harness/support/error.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/size_limit.hpp"

#include <cctype>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

namespace kernelpin::logic_file {
namespace {

using config::ConfigError;
using config::Node;
using config::require;
using config::YamlStream;
using nlohmann::json;
using Kind = Node::Kind;

/// A head is some three kilobytes, or eight with a DefaultSolution.
constexpr std::size_t usualHeadBytes = 16 << 10;
/// Each solution starts as a copy of these.
constexpr std::size_t maxCommonBytes = 32 << 10;

struct Part {
    std::size_t place;
    std::string_view name;
};

constexpr Part architecturePart{2, "ArchitectureName"};
constexpr Part problemPart{4, "ProblemType"};
constexpr Part solutionsPart{5, "Solutions"};
constexpr Part defaultsPart{SIZE_MAX, "DefaultSolution"};

/// A part that has been read, or null.
const Node* partOf(const Node& root, const Part& part) {
    if (root.is(Kind::List)) {
        return part.place < root.items.size() ? root.items[part.place].get() : nullptr;
    }
    const auto found =
        std::ranges::find_if(root.written, [&](const Node::Entry& each) { return each.key->text == part.name; });
    return found != root.written.end() ? found->value.get() : nullptr;
}

bool isWithin(YamlStream& stream, const Part& part) {
    if (stream.tree().depth() < 2) {
        return false;
    }
    const Node& root = stream.tree().openNode(0);
    return root.is(Kind::List) ? root.items.size() == part.place : stream.openKey(0) == part.name;
}

bool isInSolutionList(YamlStream& stream) {
    return stream.tree().depth() == 2 && isWithin(stream, solutionsPart) && stream.tree().openNode(1).is(Kind::List);
}

void skipToSolutions(YamlStream& stream) {
    while (!isInSolutionList(stream)) {
        const bool hasMore = stream.step();
        require(hasMore, {}, "it has no list of solutions, as its sixth item or under the key Solutions");
    }
}

json scalarOf(const Node& node) {
    if (node.isQuoted) {
        return node.text;
    }
    if (const auto number = config::parseNumber(node)) {
        const bool isWhole = *number == std::floor(*number) && std::abs(*number) < 0x1p53;
        return isWhole ? json(static_cast<std::int64_t>(*number)) : json(*number);
    }
    const auto flag = config::parseBoolean(node);
    return flag ? json(*flag) : json(node.text);
}

json valueOf(const Node& node) {
    json value = node.is(Kind::Map) ? json::object() : node.is(Kind::List) ? json::array() : json();
    for (const Node::Entry& entry : node.entries) {
        value[entry.key->text] = valueOf(*entry.value);
    }
    for (const Node::Pointer& item : node.items) {
        value.push_back(valueOf(*item));
    }
    return node.is(Kind::Scalar) ? scalarOf(node) : value;
}

/// Where a key stands in a map or in one of its own maps, or else where the map does.
config::Position positionOf(const Node& map, std::string_view key) {
    for (const Node* inner : {&map, &map["InternalSupportParams"], &map["CustomKernel"]}) {
        if (!(*inner)[key].is(Kind::Null)) {
            return (*inner)[key].position;
        }
    }
    return map.position;
}

} // namespace

LogicFile::LogicFile(std::filesystem::path path, std::string_view text)
    : path_(std::move(path)), digest_(support::longHexDigest(text)) {
    config::Position list;
    try {
        list = readHead(text.substr(0, text.find('\n', usualHeadBytes)));
    } catch (const ConfigError&) { // It may be the cut that broke it.
        try {
            list = readHead(text);
        } catch (const ConfigError& error) {
            refuse(error);
        }
    }
    dashColumn_ = list.column - 1;
    outline_ = outlineOf(text, list);
    solutions_.resize(outline_ ? outline_->size() : 0);
}

config::Position LogicFile::readHead(std::string_view text) {
    YamlStream stream(text, {});
    skipToSolutions(stream);
    const Node& root = stream.tree().openNode(0);
    const Node& list = stream.tree().openNode(1);
    const Node* const architecture = partOf(root, architecturePart);
    const Node* const problem = partOf(root, problemPart);
    const Node* const defaults = partOf(root, defaultsPart);
    require(architecture != nullptr && problem != nullptr, list,
            "ArchitectureName and ProblemType must come before Solutions");
    const Node& name = architecture->is(Kind::Map) ? (*architecture)["Architecture"] : *architecture;
    target_ = name.text.substr(0, name.text.find(':'));
    std::ranges::transform(target_, target_.begin(), [](unsigned char letter) { return std::tolower(letter); });
    const auto mayBeInName = [](unsigned char each) { return std::isalnum(each) != 0 || each == '-' || each == '_'; };
    require(!target_.empty() && std::ranges::all_of(target_, mayBeInName), *architecture,
            "this must name an architecture, such as gfx942");
    require(problem->is(Kind::Map), *problem, "this must be the problem type, a map");

    json common = json::object();
    if (defaults != nullptr && !defaults->is(Kind::Null)) {
        require(defaults->is(Kind::Map), *defaults, "DefaultSolution must be a map");
        common = valueOf(*defaults);
    }
    const json& settings = common["ProblemType"] = valueOf(*problem);
    require(common.dump().size() <= maxCommonBytes, *problem,
            "ProblemType and DefaultSolution may take at most {} bytes together", maxCommonBytes);
    try {
        problem_ = std::make_shared<gemm::ProblemType>(gemm::problemTypeOf(gemm::Settings(settings), target_));
    } catch (const gemm::BadSetting& error) {
        throw ConfigError(positionOf(*problem, error.key), error.what());
    }
    defaults_ = std::make_shared<json>(std::move(common));
    return list.position;
}

/// TensileLite refuses a solution whose problem type is not the file's, so that one is not read.
std::unique_ptr<gemm::Solution> LogicFile::solutionOf(const Node& node, int linesBefore) const {
    require(node.is(Kind::Map), node, "a solution must be a map");
    json settings = *defaults_;
    for (const Node::Entry& entry : node.entries) {
        if (entry.key->text != problemPart.name) {
            settings[entry.key->text] = valueOf(*entry.value);
        }
    }
    try {
        auto solution = std::make_unique<gemm::Solution>(gemm::solutionOf(gemm::Settings(settings), problem_));
        solution->origin = fmt::format("{}:{}", path_.string(), linesBefore + node.position.line);
        return solution;
    } catch (const gemm::BadSetting& error) {
        throw ConfigError(positionOf(node, error.key), error.what());
    }
}

std::unique_ptr<gemm::Solution> LogicFile::readPassage(const Passage& passage) const {
    std::string text(passage.bytes, '\0');
    std::ifstream file(path_, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(passage.offset))
        .read(text.data(), static_cast<std::streamsize>(text.size()));
    if (!file || text[dashColumn_] != '-') {
        throw support::InputError(fmt::format("{}: it changed while it was being read", path_.string()));
    }
    std::fill_n(text.begin(), dashColumn_, ' ');
    try {
        const Node::Pointer list = config::parseDocument(text);
        require(list->items.size() == 1, *list, "one solution must start here");
        return solutionOf(*list->items.front(), passage.line - 1);
    } catch (const ConfigError& error) {
        refuse(error, passage.line - 1);
    }
}

std::vector<std::unique_ptr<gemm::Solution>> LogicFile::readAll() const {
    const std::string text = support::readFile(path_, {"a logic file", maxLogicBytes});
    std::vector<std::unique_ptr<gemm::Solution>> solutions;
    try {
        YamlStream stream(text, config::TreeLimits::streamed(text.size()));
        config::TreeBuilder& tree = stream.tree();
        skipToSolutions(stream);
        const config::Position list = tree.openNode(1).position;
        while (stream.step()) {
            if (isWithin(stream, defaultsPart)) {
                throw ConfigError(tree.openNode(1).position, "DefaultSolution must come before Solutions");
            }
            // The rows of the table of sizes are dropped as they come.
            const bool isInList = tree.depth() > 1 && tree.openNode(tree.depth() - 1).is(Kind::List);
            const bool isTaken = isInList && (isInSolutionList(stream) || !isWithin(stream, solutionsPart));
            const Node::Pointer item = isTaken ? tree.takeItem() : nullptr;
            if (item != nullptr && isInSolutionList(stream)) {
                require(solutions.size() < maxSolutions, *item, "a logic file may have at most {} solutions",
                        maxSolutions);
                solutions.push_back(solutionOf(*item, 0));
            }
        }
        if (tree.root()->is(Kind::List) && tree.root()->items.size() == solutionsPart.place + 1) {
            throw ConfigError(list, "the file ends within this list of solutions");
        }
    } catch (const ConfigError& error) {
        refuse(error);
    }
    return solutions;
}

gemm::Logic::Solutions LogicFile::solutions(const std::function<bool(const Passage&)>& isWanted) {
    std::unique_lock lock(mutex_);
    if (!outline_ && !isWhollyRead_) {
        solutions_ = readAll();
        isWhollyRead_ = true;
    }
    gemm::Logic::Solutions wanted;
    for (std::size_t index = 0; index < solutions_.size(); ++index) {
        if (outline_ && !isWanted((*outline_)[index])) {
            continue;
        }
        if (solutions_[index] == nullptr) {
            lock.unlock(); // Other threads read other passages meanwhile.
            std::unique_ptr<gemm::Solution> solution = readPassage(outline_->at(index));
            lock.lock();
            if (solutions_[index] == nullptr) {
                solutions_[index] = std::move(solution);
            }
        }
        wanted.push_back(solutions_[index].get());
    }
    return wanted;
}

void LogicFile::refuse(const ConfigError& error, int linesBefore) const {
    throw support::InputError(fmt::format("{}:{}:{}: {}", path_.string(), linesBefore + error.position.line,
                                          error.position.column, error.what()));
}

} // namespace kernelpin::logic_file
