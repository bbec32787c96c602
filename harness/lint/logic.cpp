#include "harness/lint/logic.hpp"

#include "generator/config/read_value.hpp"
#include "harness/lint/keys.hpp"
#include "harness/lint/values.hpp"
#include "library/logic/logic.hpp"
#include "library/logic/logic_document.hpp"
#include "library/logic/logic_keys.hpp"
#include "library/logic/logic_settings.hpp"

#include <algorithm>
#include <map>

namespace kernelpin::lint {
namespace {

using config::Node;
using config::Section;

class LogicLinter {
public:
    explicit LogicLinter(std::vector<Finding>& findings) : findings_(findings) {}

    void run(std::string_view text) {
        const Node root = library::streamLogic(
            text, [&](const Node& solution) { checkSolution(solution); },
            [&](const Node& row) { rowPositions_.push_back(row.position); });
        checkMap(root["ProblemType"], Section::ProblemType);
        const library::Logic logic = library::readLogic(text);
        for (const library::LogicSolution& solution : logic.solutions) {
            for (const solution::Diagnostic& fault : solution.faults) {
                if (fault.parameter == "ProblemType") {
                    findings_.push_back({{solution.line}, Kind::OutOfRange, fault.message});
                }
            }
        }
        if (logic.table.matching == library::Matching::Equality) {
            checkRepeatedSizes(logic.table);
        }
    }

private:
    void checkSolution(const Node& solution) {
        if (solutions_ == 0 && library::isTensileSolution(solution)) {
            release_ = config::Release::Tensile;
        }
        checkMap(solution, Section::Solution);
        checkMap(solution["ProblemType"], Section::ProblemType);
        const Node& index = solution["SolutionIndex"];
        if (!index.is(Node::Kind::Null) && config::parseNumber(index) != solutions_) {
            findings_.push_back({index.position, Kind::NoEffect,
                                 fmt::format("SolutionIndex is {}, but the table names this solution by its place, {}",
                                             index.text, solutions_)});
        }
        ++solutions_;
    }

    void checkMap(const Node& map, Section section) {
        checkRepeats(map.written, "", findings_);
        for (const auto& [key, value] : map.entries) {
            const library::LogicKey known = library::classifyKey(section, key->text, release_);
            if (known.kind == library::KeyKind::Parameter) {
                if (value->is(Node::Kind::Null) && known.domain.type == config::Type::Flag) {
                    continue; // TensileLite writes that for a flag that is off.
                }
                checkValue(key->text, value->is(Node::Kind::Null) ? Node{.position = key->position} : *value,
                           known.domain, findings_);
            } else if (known.kind == library::KeyKind::Retired && library::textOf(*value) != known.inertValue) {
                findings_.push_back({key->position, Kind::NoEffect,
                                     fmt::format("{} is retired, and TensileLite now acts as if it were {}", key->text,
                                                 known.inertValue)});
            } else if (known.kind == library::KeyKind::Unknown) {
                addUnknown(*key, section);
            }
        }
    }

    /// Each name is looked up once: a file repeats its keys in every solution.
    void addUnknown(const Node& key, Section section) {
        const Place place = section == Section::Solution ? Place::LogicSolution : Place::ProblemType;
        const auto [known, isNew] = unknown_.try_emplace({place, key.text});
        if (isNew) {
            known->second = *checkKey(key, place, release_);
        }
        findings_.push_back(known->second);
        findings_.back().position = key.position;
    }

    void checkRepeatedSizes(const library::SizeTable& table) {
        std::map<std::string, std::size_t> firstRows;
        for (std::size_t index = 0; index < table.rows.size(); ++index) {
            const std::string size = library::toString(table.rows[index].size);
            const std::size_t first = firstRows.emplace(size, index).first->second;
            if (table.rows[first].solution != table.rows[index].solution) {
                findings_.push_back(
                    {rowPositions_[index], Kind::DuplicateKey,
                     fmt::format("line {} gives the size {} another solution, and only the faster is ever chosen",
                                 rowPositions_[first].line, size)});
            }
        }
    }

    std::vector<Finding>& findings_;
    std::vector<config::Position> rowPositions_;
    std::map<std::pair<Place, std::string>, Finding> unknown_;
    config::Release release_ = config::Release::Four;
    int solutions_ = 0;
};

} // namespace

void lintLogic(std::string_view text, std::vector<Finding>& findings) {
    LogicLinter(findings).run(text);
}

} // namespace kernelpin::lint
