#include "harness/lint/keys.hpp"

#include "generator/config/read_value.hpp"
#include "generator/config/table.hpp"
#include "generator/config/tensile.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>

namespace kernelpin::lint {
namespace {

using Names = std::vector<std::string_view>;

struct Vocabulary {
    Place place;
    std::string_view where;
    Names keys;
    bool refusesOthers = false; ///< TensileLite stops at another key, where it would otherwise ignore it.
};

std::vector<Vocabulary> vocabulariesOf(config::Release release) {
    using config::Section;
    const auto namesOf = [&](Section section, Names more = {}) {
        if (release == config::Release::Tensile) {
            std::ranges::copy(config::tensileKeys(section), std::back_inserter(more));
        } else {
            std::ranges::transform(parametersOf(section), std::back_inserter(more), &config::Parameter::name);
        }
        return more;
    };
    return {
        {Place::Top,
         "at the top level",
         {"TestParameters", "GlobalParameters", "BenchmarkProblems", "LibraryLogic", "LibraryClient", "UseCache"}},
        {Place::TestParameters, "under TestParameters", {"marks", "Expect", "ExpectRejection"}},
        {Place::ProblemType, "in a problem type", namesOf(Section::ProblemType)},
        {Place::Fork, "under ForkParameters", namesOf(Section::Solution, {"Groups"}), true},
        {Place::GlobalParameters, "under GlobalParameters", namesOf(Section::Global)},
        {Place::LibraryLogic, "under LibraryLogic", namesOf(Section::LibraryLogic)},
        {Place::SizeGroup,
         "in a size group",
         {"BenchmarkCommonParameters", "ForkParameters", "BenchmarkFinalParameters", "CustomKernels",
          "InternalSupportParams", "ExpectRejection", "InitialSolutionParameters", "BenchmarkForkParameters",
          "JoinParameters", "BenchmarkJoinParameters"}},
        {Place::FinalParameters,
         "under BenchmarkFinalParameters",
         {"ProblemSizes", "BiasTypeArgs", "GateTypeArgs", "ActivationArgs", "FactorDimArgs", "ICacheFlush"}},
        {Place::ProblemSize, "under ProblemSizes", {"Exact", "Range", "MinStride"}, true},
        {Place::Expectation, "in an item of Expect", {"Name", "Contains", "Lacks", "In", "Targets", "Problems"}, true},
        {Place::LogicSolution, "in a solution", namesOf(Section::Solution)},
    };
}

const std::vector<Vocabulary>& vocabularies(config::Release release) {
    static const std::array all{vocabulariesOf(config::Release::Four), vocabulariesOf(config::Release::Tensile)};
    return all[release == config::Release::Tensile ? 1 : 0];
}

/// Levenshtein's distance, ignoring case.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const unsigned char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const bool isSame = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[column - 1]));
            const std::size_t best = std::min({row[column] + 1, row[column - 1] + 1, diagonal + (isSame ? 0 : 1)});
            diagonal = std::exchange(row[column], best);
        }
    }
    return row.back();
}

std::string_view nearestName(std::string_view name, const Names& known) {
    constexpr std::size_t lettersCompared = 64;
    return std::ranges::min(known, {},
                            [&](std::string_view each) { return editDistance(name.substr(0, lettersCompared), each); });
}

int lastLineOf(const config::Node& node) {
    if (!node.items.empty()) {
        return lastLineOf(*node.items.back());
    }
    if (!node.written.empty()) {
        return std::max(node.written.back().key->position.line, lastLineOf(*node.written.back().value));
    }
    // An empty value has the position of whatever follows it.
    return node.is(config::Node::Kind::Null) ? 0 : node.position.line;
}

} // namespace

void checkRepeats(const std::vector<config::Node::Entry>& entries, std::string_view lead,
                  std::vector<Finding>& findings) {
    struct Winner {
        const config::Node::Entry* entry;
        std::optional<config::Value> value; ///< Read once it has a rival.
    };
    std::map<std::string_view, Winner> winners;
    const auto valueOf = [](const auto& entry) { return readValue(*entry.value, config::domain::anything); };
    for (const config::Node::Entry& entry : std::views::reverse(entries)) {
        const config::Node& key = *entry.key;
        const auto [winner, isLast] = winners.emplace(key.text, Winner{&entry});
        if (!isLast && key.text != "<<") {
            findings.push_back({key.position, Kind::DuplicateKey,
                                fmt::format("duplicate key {}: the one on line {} wins", key.text,
                                            winner->second.entry->key->position.line),
                                CommentOut{std::max(key.position.line, lastLineOf(*entry.value)), lead}});
            if (!winner->second.value) {
                winner->second.value = valueOf(*winner->second.entry);
            }
            findings.back().isHarmless = valueOf(entry) == winner->second.value;
        }
    }
}

std::optional<Finding> checkKey(const config::Node& key, Place place, config::Release release) {
    const std::vector<Vocabulary>& all = vocabularies(release);
    const auto hasKey = [&](const Vocabulary& each) {
        return std::ranges::find(each.keys, key.text) != each.keys.end();
    };
    const Vocabulary& here = *std::ranges::find(all, place, &Vocabulary::place);
    if (hasKey(here)) {
        return std::nullopt;
    }
    Finding finding{.position = key.position, .isIgnored = !here.refusesOthers};
    if (const auto home = std::ranges::find_if(all, hasKey); home != all.end()) {
        finding.kind = Kind::MisplacedKey;
        finding.message = fmt::format("{} belongs {}, not {}", key.text, home->where, here.where);
        return finding;
    }
    const std::string_view nearest = nearestName(key.text, here.keys);
    finding.kind = Kind::UnknownKey;
    finding.message = fmt::format("unknown key {} {}; the nearest name is {}", key.text, here.where, nearest);
    if (place == Place::Fork &&
        hasKey(*std::ranges::find(vocabularies(config::Release::Tensile), place, &Vocabulary::place))) {
        finding.message += " (Tensile has this key, but the file is read as TensileLite's)";
    }
    // No kernel shows whether a generator has such a key. One that is no slip for a known name is taken to be new.
    constexpr std::size_t mostSlips = 2;
    finding.isHarmless = (place == Place::GlobalParameters || place == Place::LibraryLogic) &&
                         editDistance(key.text.substr(0, 2 * nearest.size()), nearest) > mostSlips;
    // To mend a key that has been ignored until now would change the kernels.
    if (here.refusesOthers && config::equalsIgnoringCase(key.text, nearest)) {
        finding.fix = Respell{key.text, std::string(nearest)};
    }
    return finding;
}

} // namespace kernelpin::lint
