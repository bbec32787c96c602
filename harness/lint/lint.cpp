#include "harness/lint/lint.hpp"

#include "generator/config/read_config.hpp"
#include "generator/config/read_sizes.hpp"
#include "generator/config/read_value.hpp"
#include "generator/config/table.hpp"
#include "generator/config/tensile.hpp"
#include "harness/lint/keys.hpp"
#include "harness/lint/logic.hpp"
#include "harness/lint/values.hpp"
#include "harness/toolchain/code_object.hpp"
#include "library/logic/logic_document.hpp"

#include <algorithm>
#include <cstring>
#include <fnmatch.h>

namespace kernelpin::lint {
namespace {

using config::Node;
using config::Section;
using Shape = Node::Kind;

/// The release whose keys the table calls established.
constexpr const char* establishedVersion = "4.33";

bool isLaterKey(const config::Parameter* row) {
    const auto holds = [&](const config::Table& table) {
        return std::ranges::any_of(table.later, [&](const config::Parameter& each) { return &each == row; });
    };
    return holds(config::solutionTable()) || holds(config::problemTypeTable());
}

void sortDistinct(std::vector<Finding>& findings) {
    const auto identity = [](const Finding& finding) { return std::tie(finding.position, finding.message); };
    std::ranges::sort(findings, {}, identity);
    findings.erase(std::ranges::unique(findings, {}, identity).begin(), findings.end());
}

class Linter {
public:
    explicit Linter(const Node& root)
        : root_(root), version_(root["GlobalParameters"]["MinimumRequiredVersion"].text),
          release_(config::releaseOfConfig(root)) {}

    std::vector<Finding> run() {
        checkRepeatedKeys(root_);
        for (const Node::Entry& entry : root_.entries) {
            // A key of one's own is the usual home for what several problems share.
            const std::optional<Finding> finding = checkKey(*entry.key, Place::Top, release_);
            if (finding && (finding->kind != Kind::UnknownKey || !entry.value->holdsAnchor)) {
                findings_.push_back(*finding);
            }
        }
        checkTestParameters(section(root_, "TestParameters", Shape::Map));
        checkSettings(section(root_, "GlobalParameters", Shape::Map), Place::GlobalParameters, Section::Global);
        checkSettings(section(root_, "LibraryLogic", Shape::Map), Place::LibraryLogic, Section::LibraryLogic);
        for (const Node::Pointer& problem : section(root_, "BenchmarkProblems", Shape::List).items) {
            checkProblem(*problem);
        }
        sortDistinct(findings_);
        return std::move(findings_);
    }

private:
    void add(const Node& at, Kind kind, std::string message, Fix fix = {}) {
        findings_.push_back({at.position, kind, std::move(message), std::move(fix)});
    }

    void addIgnored(const Node& at, std::string message) {
        add(at, Kind::NoEffect, std::move(message));
        findings_.back().isIgnored = true;
    }

    bool expectShape(const Node& node, Shape shape, std::string_view what) {
        if (!node.is(shape)) {
            add(node, Kind::WrongType, fmt::format("{} must be a {}", what, shape == Shape::Map ? "map" : "list"));
        }
        return node.is(shape);
    }

    const Node& section(const Node& parent, std::string_view name, Shape shape) {
        const Node& node = parent[name];
        if (!node.is(Shape::Null)) {
            expectShape(node, shape, name);
        }
        return node;
    }

    /// The entries whose keys belong here. The others become findings.
    std::vector<Node::Entry> knownEntries(const Node& map, Place place) {
        std::vector<Node::Entry> known;
        for (const Node::Entry& entry : map.entries) {
            if (const std::optional<Finding> finding = checkKey(*entry.key, place, release_)) {
                findings_.push_back(*finding);
            } else {
                known.push_back(entry);
            }
        }
        return known;
    }

    void checkRepeatedKeys(const Node& node) {
        checkRepeats(node.written, "", findings_);
        for (const Node::Entry& entry : node.written) {
            checkRepeatedKeys(*entry.value);
        }
        for (const Node::Pointer& item : node.items) {
            checkRepeatedKeys(*item);
        }
    }

    void checkOneValue(const Node& key, const config::Parameter& row, const Node& value) {
        checkValue(row.name, value.is(Shape::Null) ? Node{.position = key.position} : value, row.domain, findings_);
    }

    void checkAge(const Node& key, const config::Parameter* row) {
        if (release_ != config::Release::Tensile && !version_.empty() &&
            strverscmp(version_.c_str(), establishedVersion) < 0 && isLaterKey(row)) {
            add(key, Kind::NewerKey,
                fmt::format("{} came after TensileLite {}, yet MinimumRequiredVersion is {}", key.text,
                            establishedVersion, version_));
            findings_.back().isHarmless = true;
        }
    }

    void checkSettings(const Node& map, Place place, Section kind) {
        for (const auto& [key, value] : knownEntries(map, place)) {
            const config::Parameter* row = config::findParameter(kind, key->text, release_);
            checkAge(*key, row);
            checkOneValue(*key, *row, *value);
        }
    }

    void checkTargets(const Node& list) {
        for (const Node::Pointer& name : list.items) {
            if (target::findTarget(name->text) == nullptr) {
                add(*name, Kind::OutOfRange, fmt::format("there is no target {}", name->text));
                findings_.back().isHarmless = toolchain::isKnownTarget(name->text);
            }
        }
    }

    void checkRejection(const Node& parent) {
        const Node& node = parent["ExpectRejection"];
        checkTargets(node);
        if (!node.is(Shape::List) && !node.is(Shape::Null)) {
            checkValue("ExpectRejection", node, config::domain::flag, findings_);
        }
    }

    void checkTestParameters(const Node& tests) {
        knownEntries(tests, Place::TestParameters);
        checkRejection(tests);
        for (const Node::Pointer& mark : section(tests, "marks", Shape::List).items) {
            const auto matches = [&](const char* pattern) {
                return fnmatch(pattern, mark->text.c_str(), FNM_EXTMATCH) == 0;
            };
            if (matches("?*[gG][fF][xX]*") && !matches("@(skip|xfail)-gfx[0-9][0-9][0-9a-f]?([0-9a-f])?([-:]*)")) {
                addIgnored(*mark, fmt::format("the mark {} is neither skip-<target> nor xfail-<target>", mark->text));
            }
        }
        const auto problems = static_cast<double>(root_["BenchmarkProblems"].items.size());
        for (const Node::Pointer& expectation : section(tests, "Expect", Shape::List).items) {
            expectShape(*expectation, Shape::Map, "each item of Expect");
            knownEntries(*expectation, Place::Expectation);
            checkTargets((*expectation)["Targets"]);
            for (const Node::Pointer& index : (*expectation)["Problems"].items) {
                const double number = config::parseNumber(*index).value_or(-1);
                if (number < 0 || number >= problems) {
                    add(*index, Kind::NoSuchProblem,
                        fmt::format("there is no problem {}: the file has {}, counted from 0", index->text, problems));
                }
            }
        }
    }

    void checkProblem(const Node& problem) {
        if (!expectShape(problem, Shape::List, "a problem") || problem.items.empty() ||
            !expectShape(*problem.items[0], Shape::Map, "a problem type")) {
            return;
        }
        const Node& type = *problem.items[0];
        checkSettings(type, Place::ProblemType, Section::ProblemType);
        if (type["DataType"].is(Shape::Null)) {
            add(type, Kind::Unreadable, "the problem type has no DataType");
        }
        for (const auto& [key, value] : type.entries) {
            if (key->text == "ActivationType" && value->text != "none" && type["Activation"].is(Shape::Null)) {
                addIgnored(*key, "ActivationType needs the key Activation beside it");
            }
        }
        const bool isBatched = config::readValue(type["Batched"], config::domain::flag) == config::Value{true};
        for (const Node::Pointer& group : std::span(problem.items).subspan(1)) {
            if (expectShape(*group, Shape::Map, "a size group")) {
                checkSizeGroup(*group);
                if (config::isGemm(type)) {
                    checkFinalParameters(*group, isBatched);
                }
            }
        }
    }

    void checkSizeGroup(const Node& group) {
        knownEntries(group, Place::SizeGroup);
        checkRejection(group);
        for (const std::string_view step : config::retiredSteps) {
            if (group[step].is(Shape::Null)) {
                continue;
            }
            if (release_ == config::Release::Tensile) {
                add(group[step], Kind::NoEffect, fmt::format("Tensile 4.42 no longer has the step {}", step));
            } else {
                add(group[step], Kind::Unreadable, fmt::format("TensileLite no longer has the step {}", step));
            }
        }
        std::vector<Node::Entry> parameters;
        for (const std::string_view name : config::stepsOf(release_)) {
            for (const Node::Pointer& item : section(group, name, Shape::List).items) {
                expectShape(*item, Shape::Map, fmt::format("each item of {}", name));
                Node listed = *item;
                std::erase_if(listed.entries, [&](const Node::Entry& each) { return isSizeList(each, release_); });
                std::ranges::copy(knownEntries(listed, Place::Fork), std::back_inserter(parameters));
            }
        }
        checkRepeats(parameters, "-", findings_);
        for (const Node::Entry& entry : parameters) {
            entry.key->text == "Groups" ? checkGroups(*entry.value) : checkChoices(entry, false);
        }
    }

    void checkChoices(const Node::Entry& entry, bool isInGroup) {
        const config::Parameter* row = config::findParameter(Section::Solution, entry.key->text, release_);
        if (row == nullptr) {
            add(*entry.key, Kind::MisplacedKey, "Groups cannot be nested");
            return;
        }
        checkAge(*entry.key, row);
        const std::vector<Node::Pointer> choices = config::choicesOf(entry.value, row->domain);
        const std::size_t before = findings_.size();
        for (const Node::Pointer& choice : choices) {
            checkOneValue(*entry.key, *row, *choice);
        }
        const bool isSound = findings_.size() == before;
        if (choices.empty() && !isInGroup) {
            addIgnored(*entry.key, fmt::format("{} lists no values", row->name));
        } else if (!isInGroup && choices == std::vector{entry.value} && !entry.value->is(Shape::Null) &&
                   row->domain.type != config::Type::Anything) {
            const std::string& text = entry.value->text;
            add(*entry.value, Kind::WrongType, fmt::format("{} takes a list of the values to try", row->name),
                isSound && !text.empty() ? Fix(Respell{text, "[" + text + "]"}) : Fix());
        }
    }

    void checkGroups(const Node& groups) {
        for (const Node::Pointer& choices : groups.items) {
            expectShape(*choices, Shape::List, "each item of Groups");
            for (const Node::Pointer& choice : choices->items) {
                expectShape(*choice, Shape::Map, "each choice of a group");
                for (const Node::Entry& entry : knownEntries(*choice, Place::Fork)) {
                    checkChoices(entry, true);
                }
            }
        }
    }

    void checkFinalParameters(const Node& group, bool isBatched) {
        for (const Node::Pointer& item : section(group, "BenchmarkFinalParameters", Shape::List).items) {
            expectShape(*item, Shape::Map, "each item of BenchmarkFinalParameters");
            checkFinalItem(*item, isBatched);
        }
    }

    void checkFinalItem(const Node& item, bool isBatched) {
        knownEntries(item, Place::FinalParameters);
        if (!item["BiasTypeArgs"].is(Shape::Null)) {
            checkValue("BiasTypeArgs", item["BiasTypeArgs"], config::domain::dataTypes, findings_);
        }
        for (const Node::Pointer& size : section(item, "ProblemSizes", Shape::List).items) {
            if (knownEntries(*size, Place::ProblemSize).size() < size->entries.size() || sizeBudget_ == 0) {
                continue;
            }
            try {
                config::readSizes({.kind = Shape::List, .items = {size}}, isBatched, sizeBudget_);
            } catch (const config::ConfigError& error) {
                findings_.push_back({error.position, Kind::OutOfRange, error.what()});
            }
        }
    }

    const Node& root_;
    std::string version_;
    config::Release release_;
    std::size_t sizeBudget_ = config::maxSizes;
    std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> lintDocument(const Node& root) {
    return Linter(root).run();
}

std::vector<Finding> lintText(std::string_view text) {
    std::vector<Finding> findings;
    try {
        if (library::isLogic(text)) {
            lintLogic(text, findings);
        } else {
            const Node::Pointer root = config::parseDocument(text);
            findings = lintDocument(*root);
            config::readConfig(*root);
        }
    } catch (const config::ConfigError& error) {
        if (std::ranges::find(findings, error.position, &Finding::position) == findings.end()) {
            findings.push_back({error.position, Kind::Unreadable, error.what()});
        }
    }
    sortDistinct(findings);
    return findings;
}

} // namespace kernelpin::lint
