#include "generator/config/read_config.hpp"

#include "generator/config/read_sizes.hpp"
#include "generator/config/read_value.hpp"
#include "generator/config/table.hpp"
#include "generator/config/tensile.hpp"

#include <algorithm>
#include <iterator>

namespace kernelpin::config {
namespace {

using Kind = Node::Kind;

constexpr std::size_t maxSizeGroups = 10'000; ///< In one file.

/// A section that is left out or left empty has no items and no entries.
const Node& section(const Node& parent, std::string_view name, Kind kind) {
    const Node& node = parent[name];
    require(node.is(kind) || node.is(Kind::Null), node, "{} must be a {}", name, kind == Kind::Map ? "map" : "list");
    return node;
}

Setting readSetting(const Parameter& row, const Node& key, const Node& node) {
    const std::optional<Value> value = readValue(node, row.domain);
    require(value && isAllowed(*value, row.domain), node.is(Kind::Null) ? key : node, "{} cannot have this value",
            row.name);
    return {std::string(row.name), *value};
}

/// TensileLite ignores the keys of these sections that it does not know.
Settings readSettings(const Node& map, Section kind, Release release) {
    Settings settings;
    for (const auto& [key, value] : map.entries) {
        const Parameter* row = findParameter(kind, key->text, release);
        if (row != nullptr && row->role != Role::Benchmark) {
            const bool isTensileType = release == Release::Tensile && row->domain.type == Type::DataType;
            assign(settings, readSetting(*row, *key, isTensileType ? withTypeLetters(*value) : *value));
        }
    }
    return settings;
}

std::vector<std::string> readNames(const Node& parent, std::string_view name) {
    std::vector<std::string> names;
    for (const Node::Pointer& item : section(parent, name, Kind::List).items) {
        require(item->is(Kind::Scalar), *item, "{} must be a list of names", name);
        names.push_back(item->text);
    }
    return names;
}

constexpr int defaultWaveSize = 64;

/// The values of WavefrontSize that a file has anywhere.
struct WaveSizes {
    bool hasDefault = false;
    bool hasOther = false;

    void gather(const Node& node, bool isWaveSize) {
        if (node.is(Kind::Scalar) && isWaveSize) {
            (parseNumber(node) == defaultWaveSize ? hasDefault : hasOther) = true;
        }
        for (const Node::Pointer& item : node.items) {
            gather(*item, isWaveSize);
        }
        for (const Node::Entry& entry : node.entries) {
            gather(*entry.value, entry.key->text == "WavefrontSize");
        }
    }
};

/// `ExpectRejection` is a flag for every target, or a list of some.
std::vector<std::string> readRejectingTargets(const Node& parent, const std::vector<std::string>& inherited) {
    const Node& node = parent["ExpectRejection"];
    const std::optional<Value> everywhere = readValue(node, domain::flag);
    if (!everywhere) {
        require(!node.is(Kind::Scalar), node, "ExpectRejection must be true, false or a list of targets");
        return node.is(Kind::Null) ? inherited : readNames(parent, "ExpectRejection");
    }
    std::vector<std::string> targets;
    for (const target::Target& target : target::allTargets()) {
        targets.emplace_back(target.name);
    }
    return everywhere == Value{true} ? targets : std::vector<std::string>();
}

Fork::Axis readAxis(const Node::Entry& entry, bool isInGroup, Release release) {
    const Parameter* row = findParameter(Section::Solution, entry.key->text, release);
    require(row != nullptr, *entry.key, "{} is not a solution parameter", entry.key->text);
    // In a group, a structure is one value, whatever lists it holds.
    const bool isOneValue = isInGroup && row->domain.type == Type::Anything;
    Fork::Axis axis;
    for (const Node::Pointer& choice : isOneValue ? std::vector{entry.value} : choicesOf(entry.value, row->domain)) {
        axis.push_back({readSetting(*row, *entry.key, *choice)});
    }
    return axis;
}

class Reader {
public:
    Config read(const Node& root) {
        require(root.is(Kind::Map), root, "a config is a map with the key BenchmarkProblems");
        const Node& tests = section(root, "TestParameters", Kind::Map);
        rejectingTargets_ = readRejectingTargets(tests, {});
        release_ = releaseOfConfig(root);
        Config config{readNames(tests, "marks"),
                      readSettings(section(root, "GlobalParameters", Kind::Map), Section::Global, release_)};
        for (const Node::Pointer& entry : section(root, "BenchmarkProblems", Kind::List).items) {
            config.problems.push_back(readProblem(*entry));
        }
        require(!config.problems.empty(), root, "the file has no BenchmarkProblems");
        return config;
    }

private:
    Problem readProblem(const Node& entry) {
        require(!entry.items.empty() && entry.items[0]->is(Kind::Map), entry,
                "a problem is a list: its problem type, then its size groups");
        Problem problem{readSettings(*entry.items[0], Section::ProblemType, release_)};
        if (release_ == Release::Tensile) {
            assign(problem.type, {"SupportUserArgs", {false}});
        }
        readsSizes_ = isGemm(*entry.items[0]);
        require(find(problem.type, "DataType") != nullptr, *entry.items[0], "the problem type has no DataType");
        const Value* batched = find(problem.type, "Batched");
        const bool isBatched = batched != nullptr && *batched == Value{true};
        // A problem with no size group has one that sets nothing.
        static const Node emptyGroup{.kind = Kind::Map};
        for (std::size_t index = 1; index < std::max<std::size_t>(entry.items.size(), 2); ++index) {
            problem.groups.push_back(
                readGroup(index < entry.items.size() ? *entry.items[index] : emptyGroup, isBatched));
        }
        return problem;
    }

    SizeGroup readGroup(const Node& node, bool isBatched) {
        require(node.is(Kind::Map), node, "a size group must be a map");
        require(++groups_ <= maxSizeGroups, node, "the file has more than {} size groups", maxSizeGroups);
        for (const std::string_view step : retiredSteps) {
            require(node[step].is(Kind::Null) || release_ == Release::Tensile, node[step],
                    "TensileLite no longer has the step {}", step);
        }
        SizeGroup group{readFork(node), {}, readRejectingTargets(node, rejectingTargets_)};
        for (const Node::Pointer& item : section(node, "BenchmarkFinalParameters", Kind::List).items) {
            if (readsSizes_) {
                const std::vector<ProblemSize> sizes = readSizes((*item)["ProblemSizes"], isBatched, sizeBudget_);
                group.sizes.insert(group.sizes.end(), sizes.begin(), sizes.end());
            }
        }
        return group;
    }

    Fork readFork(const Node& group) {
        const Node parameters{.kind = Kind::Map, .entries = laterWins(forkEntries(group, release_))};

        // The first axis gathers every parameter with one value, so that their order does not matter.
        Fork fork{{{Settings()}}, readNames(group, "CustomKernels"), release_};
        for (const Node::Entry& entry : parameters.entries) {
            Fork::Axis axis = entry.key->text == "Groups" ? Fork::Axis() : readAxis(entry, false, release_);
            if (axis.size() == 1) {
                assign(fork.axes[0][0], axis[0][0]);
            } else if (!axis.empty()) {
                fork.axes.push_back(std::move(axis));
            }
        }
        for (const Node::Pointer& choices : section(parameters, "Groups", Kind::List).items) {
            fork.axes.push_back(readGroupAxis(*choices));
        }
        if (!fork.customKernels.empty() && group["ForkParameters"].items.empty()) {
            fork.axes = {Fork::Axis()};
        }
        checkSize(fork, group, maxForkSize, "candidates in one size group");
        return fork;
    }

    /// Each entry is a choice. One that lists several values of a parameter is a small fork of its own.
    Fork::Axis readGroupAxis(const Node& choices) {
        require(choices.is(Kind::List), choices, "each item of Groups is a list of maps");
        Fork::Axis axis;
        for (const Node::Pointer& choice : choices.items) {
            require(choice->is(Kind::Map), *choice, "each item of Groups is a list of maps");
            Fork inner;
            for (const Node::Entry& entry : choice->entries) {
                inner.axes.push_back(readAxis(entry, true, release_));
            }
            checkSize(inner, *choice, maxGroupChoices, "choices in Groups");
            groupChoices_ += inner.size();
            require(groupChoices_ <= maxGroupChoices, *choice, "more than {} choices in Groups", maxGroupChoices);
            for (std::uint64_t index = 0; index < inner.size(); ++index) {
                axis.push_back(inner.settingsAt(index));
            }
        }
        return axis;
    }

    /// Counts in floating point, which cannot overflow.
    static void checkSize(const Fork& fork, const Node& at, std::uint64_t limit, std::string_view what) {
        double size = 1;
        for (const Fork::Axis& axis : fork.axes) {
            size *= static_cast<double>(axis.size());
        }
        require(size <= static_cast<double>(limit), at, "more than {} {}: there are {:.0f}", limit, what, size);
    }

    std::vector<std::string> rejectingTargets_;
    Release release_ = Release::Four;
    bool readsSizes_ = true;
    std::size_t sizeBudget_ = maxSizes;
    std::size_t groups_ = 0;
    std::size_t groupChoices_ = 0;
};

} // namespace

Release releaseOfConfig(const Node& root) {
    const Release stated = releaseOf(root["GlobalParameters"]["MinimumRequiredVersion"].text);
    return stated == Release::Four && isTensileConfig(root) ? Release::Tensile : stated;
}

std::vector<Node::Entry> forkEntries(const Node& group, Release release) {
    std::vector<Node::Entry> listed;
    for (const std::string_view name : stepsOf(release)) {
        for (const Node::Pointer& item : section(group, name, Kind::List).items) {
            require(item->is(Kind::Map), *item, "each item of {} is a parameter with its values", name);
            std::ranges::copy_if(item->entries, std::back_inserter(listed),
                                 [&](const Node::Entry& entry) { return !isSizeList(entry, release); });
        }
    }
    return listed;
}

Config readConfig(const Node& root) {
    Config config = Reader().read(root);
    config.isForWave64Only = isForWave64Only(root);
    return config;
}

bool isForWave64Only(const Node& root) {
    const auto keeps = [&](const target::Target& target) {
        return target.waveSize == defaultWaveSize &&
               std::ranges::none_of(root["TestParameters"]["marks"].items, [&](const Node::Pointer& mark) {
                   return mark->text == fmt::format("skip-{}", target.name);
               });
    };
    WaveSizes named;
    named.gather(root, false);
    const bool isAutomatic = releaseOfConfig(root) == Release::Five && !named.hasDefault;
    return !named.hasOther && !isAutomatic && std::ranges::any_of(target::allTargets(), keeps);
}

} // namespace kernelpin::config
