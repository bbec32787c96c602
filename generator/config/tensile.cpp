#include "generator/config/tensile.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace kernelpin::config {
namespace {

/// What the keys of a config say about the program that it was written for.
class Evidence {
public:
    void addProblem(const Node& problem) {
        for (const Node::Pointer& part : problem.items) {
            if (part == problem.items.front()) {
                addKeys(*part, Section::ProblemType);
                ofTensile_ |= !isGemm(*part) && isTensileWord(Section::ProblemType, "OperationType", *part);
                continue;
            }
            for (const std::string_view step : stepsOf(Release::Tensile)) {
                addParameters((*part)[step]);
            }
        }
    }

    bool favoursTensile() const { return ofTensile_ && !ofTensileLite_; }

private:
    static bool isTensileWord(Section section, std::string_view name, const Node& map) {
        return findParameter(section, name, Release::Tensile)->domain.words.contains(map[name].text);
    }

    /// Either is an easy slip for the other, as VectorWidth is for VectorWidthA.
    static bool differBySide(std::string_view left, std::string_view right) {
        return left.substr(0, left.size() - 1) == right || right.substr(0, right.size() - 1) == left;
    }

    void addKeys(const Node& map, Section section) {
        for (const Node::Entry& entry : map.entries) {
            const std::string& name = entry.key->text;
            const bool isTensiles = isTensileKey(section, name);
            if (findParameter(section, name) != nullptr) {
                ofTensileLite_ |= !isTensiles;
            } else if (isTensiles && section == Section::Solution) {
                ofTensile_ |= std::ranges::none_of(parametersOf(section),
                                                   [&](const Parameter* row) { return differBySide(row->name, name); });
            }
        }
    }

    /// A list of maps, or for `Groups` a list of such lists.
    void addParameters(const Node& node) {
        for (const Node::Pointer& item : node.items) {
            addParameters(*item);
        }
        addKeys(node, Section::Solution);
        if (const Node& groups = node["Groups"]; groups.is(Node::Kind::List)) {
            addParameters(groups);
        }
        for (const Node::Pointer& language : node["KernelLanguage"].items) {
            ofTensile_ |= language->text == "Source";
        }
    }

    bool ofTensile_ = false;
    bool ofTensileLite_ = false;
};

class TensileInterpreter {
public:
    TensileInterpreter(const Settings& settings, Parameters& parameters)
        : settings_(settings), parameters_(parameters) {}

    void run() {
        refuse("KernelLanguage", textOf("KernelLanguage") != "Assembly");
        refuse("MACInstruction", textOf("MACInstruction") != "FMA" && parameters_.matrixInstruction.empty());
        parameters_.transposeLds = numberOf("TransposeLDS") != 0 ? 1 : 0;
        parameters_.splitCoalesced = numberOf("GlobalSplitUSummationAssignmentRoundRobin") == 0;
        if (find(settings_, "GlobalSplitUAlgorithm") == nullptr) {
            parameters_.splitAlgorithm = SplitAlgorithm::SingleBuffer;
        }
        chooseLoads();
        dropTail();
        for (int* block : {&parameters_.ldsBlockSizePerPadA, &parameters_.ldsBlockSizePerPadB}) {
            *block = *block == automatic ? numberOf("LdsBlockSizePerPad") : *block;
        }
        choosePersistence();
        dropMootSettings();
    }

private:
    std::string textOf(std::string_view name) const {
        const Value* value = find(settings_, name);
        const Default& byDefault = findParameter(Section::Solution, name, Release::Tensile)->byDefault;
        if (const int* number = std::get_if<int>(&byDefault); value == nullptr) {
            return number != nullptr ? std::to_string(*number) : std::string(std::get<std::string_view>(byDefault));
        }
        return toString(*value);
    }

    int numberOf(std::string_view name) const { return std::stoi(textOf(name)); }

    void refuse(std::string_view name, bool isUnbuilt) {
        if (isUnbuilt) {
            parameters_.unbuilt.push_back({std::string(name), textOf(name)});
        }
    }

    void drop(std::string_view name, bool isMoot) {
        std::erase_if(parameters_.unbuilt, [&](const UnbuiltSetting& each) { return isMoot && each.name == name; });
    }

    void chooseLoads() {
        if (const int width = numberOf("GlobalReadVectorWidth"); width != automatic) {
            parameters_.globalReadVectorWidthA = parameters_.globalReadVectorWidthB = width;
        }
        const auto goesToLds = [&](std::string_view name, bool goesToRegisters) {
            return numberOf(find(settings_, name) != nullptr ? name : "DirectToLds") != 0 && !goesToRegisters;
        };
        const bool a = goesToLds("DirectToLdsA", parameters_.directToVgprA);
        const bool b = goesToLds("DirectToLdsB", parameters_.directToVgprB);
        parameters_.directToLds = a ? (b ? 1 : 2) : (b ? 3 : 0);
        if (!parameters_.bufferLoad) {
            parameters_.directToLds = parameters_.useSgprForGro = parameters_.fractionalLoad = parameters_.staggerU = 0;
        }
    }

    void dropTail() {
        if (numberOf("LoopTail") == 0) {
            const int depth = parameters_.depthU;
            refuse("LoopTail", depth < 0 || !std::has_single_bit(static_cast<unsigned>(depth)));
            parameters_.assertSummationElementMultiple = std::max(parameters_.assertSummationElementMultiple, depth);
        }
    }

    /// The runtime picks the grid of a persistent kernel, as Tensile's does for -1. By default that is one workgroup
    /// for each compute unit.
    void choosePersistence() {
        const int workgroups = numberOf("PersistentKernel");
        if (workgroups != 0 && parameters_.globalSplitU == 1 && parameters_.workGroupMapping >= -1) {
            refuse("PersistentKernel", workgroups > 1 || parameters_.streamK != 0);
            parameters_.tileStrategy = TileStrategy::DataParallel;
        }
    }

    /// Tensile turns each of these off, or sets it itself, unless the others give it something to do.
    void dropMootSettings() {
        const bool splits = parameters_.globalSplitU > 1;
        const bool persists = parameters_.tileStrategy != TileStrategy::None;
        for (const std::string_view name : {"PrefetchAcrossPersistentMode", "MagicDivAlg"}) {
            drop(name, !persists);
        }
        for (const std::string_view name :
             {"StoreCInUnrollInterval", "StoreCInUnrollExact", "StoreCInUnrollPostLoop"}) {
            drop(name, numberOf("StoreCInUnroll") == 0);
        }
        drop("SuppressNoLoadLoop", parameters_.prefetchGlobalRead != 1 || splits || !parameters_.bufferLoad);
        drop("GlobalReadCoalesceGroupA", parameters_.directToVgprA);
        drop("GlobalReadCoalesceGroupB", parameters_.directToVgprB);
    }

    const Settings& settings_;
    Parameters& parameters_;
};

} // namespace

std::span<const std::string_view> stepsOf(Release release) {
    static constexpr auto steps =
        std::to_array<std::string_view>({"InitialSolutionParameters", "BenchmarkCommonParameters", "ForkParameters",
                                         "BenchmarkForkParameters", "BenchmarkJoinParameters"});
    return release == Release::Tensile ? std::span<const std::string_view>(steps) : std::span(steps).subspan(1, 2);
}

bool isSizeList(const Node::Entry& entry, Release release) {
    return release == Release::Tensile && entry.key->text == "ProblemSizes";
}

bool isTensileKey(Section section, std::string_view name) {
    static const std::array keys{tensileKeys(Section::Solution), tensileKeys(Section::ProblemType)};
    return std::ranges::count(keys.at(static_cast<std::size_t>(section)), name) != 0;
}

bool isTensileConfig(const Node& root) {
    Evidence evidence;
    for (const Node::Pointer& problem : root["BenchmarkProblems"].items) {
        evidence.addProblem(*problem);
    }
    return evidence.favoursTensile();
}

bool isGemm(const Node& problemType) {
    const Node& operation = problemType["OperationType"];
    return operation.is(Node::Kind::Null) || equalsIgnoringCase(operation.text, "GEMM");
}

Node withTypeLetters(Node type) {
    constexpr auto lettersByNumber = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"9", "X"}, {"10", "F8"}, {"11", "B8"}, {"12", "F8B8"}, {"13", "B8F8"}});
    for (const auto& [number, letters] : lettersByNumber) {
        if (type.text == number) {
            type.text = letters;
        }
    }
    return type;
}

void interpretTensile(const Settings& settings, Parameters& parameters) {
    TensileInterpreter(settings, parameters).run();
}

} // namespace kernelpin::config
