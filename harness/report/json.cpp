#include "harness/support/json.hpp"

#include "harness/baseline/format.hpp"
#include "harness/report/finding_groups.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/json_number.hpp"
#include "harness/support/read_json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::report {
namespace {

using baseline::Change;
using baseline::changeKindNames;
using baseline::KernelSide;
using record::DiffRow;
using support::wholeNumberAt;
using Json = nlohmann::ordered_json;

constexpr int formatVersion = 1;
constexpr support::Names<DiffRow::Kind, 3> rowKindNames{{" ", "!", "@"}};
constexpr support::Names<bool, 2> commandNames{{"check", "diff"}};
constexpr std::array rosterLists{std::pair("gone", &Roster::gone), std::pair("arrived", &Roster::arrived)};

Json sideJson(const std::optional<KernelSide>& side) {
    if (!side) {
        return nullptr;
    }
    Json object{{"name", side->name}, {"code", side->codeDigest}};
    baseline::writeFigures(side->figures, object);
    return object;
}

std::optional<KernelSide> readSide(const Json& object) {
    if (object.is_null()) {
        return std::nullopt;
    }
    return KernelSide{object.at("name"), object.at("code"), baseline::readFigures(object)};
}

Json changeJson(const Change& change) {
    Json rows = Json::array();
    for (const DiffRow& row : change.instructions.rows) {
        rows.push_back(Json::array({rowKindNames[row.kind], row.before, row.after}));
    }
    return {{"kind", changeKindNames[change.kind]},
            {"summary", change.summary},
            {"subject", change.subject},
            {"before", sideJson(change.before)},
            {"after", sideJson(change.after)},
            {"diff", std::move(rows)},
            {"diff_omitted", change.instructions.omittedChanges}};
}

Change readChange(const Json& object) {
    Change change{changeKindNames.parse(object.at("kind").get<std::string>()), object.at("summary"),
                  object.at("subject"), readSide(object.at("before")), readSide(object.at("after"))};
    for (const Json& row : object.at("diff")) {
        change.instructions.rows.push_back({rowKindNames.parse(row.at(0).get<std::string>()), row.at(1), row.at(2)});
    }
    change.instructions.omittedChanges = wholeNumberAt<std::size_t>(object, "diff_omitted");
    return change;
}

Json countsJson(const KernelCounts& counts) {
    return {{"total", counts.total},
            {"verified", counts.verified},
            {"not_executed", counts.notExecuted},
            {"undecoded_words", counts.undecodedWords},
            {"with_static_hazards", counts.withStaticHazards},
            {"with_new_findings", counts.withNewFindings},
            {"with_known_findings", counts.withKnownFindings},
            {"executed", counts.executed},
            {"instructions", counts.instructions},
            {"instructions_run", counts.instructionsRun}};
}

Json findingJson(const Finding& finding) {
    Json object{{"kind", finding.kind},       {"rule", finding.rule},   {"kernel", finding.kernel},
                {"example", finding.example}, {"count", finding.count}, {"command", finding.command}};
    if (!finding.reason.empty()) {
        object["reason"] = finding.reason;
    }
    return object;
}

Finding readFinding(const Json& object) {
    Finding finding{object.at("kind"),
                    object.at("rule"),
                    object.at("kernel"),
                    object.at("example"),
                    wholeNumberAt<std::size_t>(object, "count"),
                    object.value("command", ""),
                    object.value("reason", "")};
    // Reports print the kind as it is.
    if (finding.kind.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
        throw support::InputError("the kind of a finding is no word");
    }
    return finding;
}

Json problemJson(const Problem& problem) {
    Json object{{"kind", problemKindNames[problem.kind]}, {"message", problem.message}};
    if (problem.finding) {
        object["finding"] = findingJson(*problem.finding);
    }
    if (problem.isAcrossCases) {
        object["across_cases"] = true;
    }
    return object;
}

Problem readProblem(const Json& object) {
    Problem problem{.kind = problemKindNames.parse(object.at("kind").get<std::string>()),
                    .message = object.at("message"),
                    .isAcrossCases = object.value("across_cases", false)};
    if (object.contains("finding")) {
        problem.finding = readFinding(object["finding"]);
    }
    return problem;
}

Json rosterJson(const Roster& roster) {
    Json object{{"may_reuse_names", roster.mayReuseNames}, {"names", Json::array()}};
    for (const corpus::NamedKernel& kernel : roster.names) {
        object["names"].push_back(
            Json::array({kernel.target, kernel.name, kernel.fileName, kernel.digest, kernel.origin}));
    }
    for (const auto& [key, member] : rosterLists) {
        Json& list = object[key] = Json::array();
        for (const Roster::Kernel& kernel : roster.*member) {
            list.push_back(Json::array({kernel.name, kernel.codeDigest, kernel.wasRun}));
        }
    }
    return object;
}

Roster readRoster(const Json& object) {
    Roster roster{.mayReuseNames = object.at("may_reuse_names")};
    for (const Json& row : object.at("names")) {
        roster.names.push_back({row.at(0), row.at(1), row.at(2), row.at(3), row.at(4)});
    }
    for (const auto& [key, member] : rosterLists) {
        for (const Json& row : object.at(key)) {
            (roster.*member).push_back({row.at(0), row.at(1), row.at(2)});
        }
    }
    return roster;
}

Json caseJson(const CaseReport& each, const std::map<const Change*, std::size_t>& groups) {
    Json problems = Json::array();
    for (const Problem& problem : each.problems) {
        problems.push_back(problemJson(problem));
    }
    Json known = Json::array();
    std::ranges::transform(each.knownFindings, std::back_inserter(known), findingJson);
    Json changes = Json::array();
    for (const Change& change : each.changes) {
        changes.push_back(changeJson(change));
        changes.back()["group"] = groups.at(&change);
    }
    return {{"id", each.id},
            {"outcome", !each.passed()         ? "failed"
                        : each.failsAsExpected ? "expected-failure"
                                               : "passed"},
            {"kernels", countsJson(each.kernels)},
            {"problems", std::move(problems)},
            {"changes", std::move(changes)},
            {"reason", each.reason},
            {"notes", each.notes},
            {"known_findings", std::move(known)}};
}

CaseReport readCase(const Json& object) {
    const auto count = [&](const char* key) { return wholeNumberAt<std::size_t>(object.at("kernels"), key); };
    const auto countOrZero = [&](const char* key) {
        return support::wholeNumberOrZero<std::size_t>(object.at("kernels"), key);
    };
    CaseReport each{.id = object.at("id"),
                    .kernels = {count("total"), count("verified"), count("not_executed"), count("undecoded_words"),
                                count("with_static_hazards"), countOrZero("with_new_findings"),
                                countOrZero("with_known_findings"), countOrZero("executed"),
                                countOrZero("instructions"), countOrZero("instructions_run")},
                    .failsAsExpected = object.at("outcome") == "expected-failure",
                    .reason = object.at("reason"),
                    .notes = object.at("notes"),
                    .roster = object.contains("roster") ? readRoster(object["roster"]) : Roster()};
    for (const Json& problem : object.at("problems")) {
        each.problems.push_back(readProblem(problem));
    }
    for (const Json& finding : object.value("known_findings", Json::array())) {
        each.knownFindings.push_back(readFinding(finding));
    }
    for (const Json& change : object.at("changes")) {
        each.changes.push_back(readChange(change));
    }
    return each;
}

Shard readShard(const Json& run) {
    const auto count = support::wholeNumber(run.at("shards"), "shards", 1U);
    return {support::wholeNumber(run.at("shard"), "shard", 1U, count), count};
}

Report readReport(const Json& root) {
    if (const int format = wholeNumberAt<int>(root, "format"); format > formatVersion && root.contains("command")) {
        throw support::InputError(fmt::format("it has format {}; use a newer kernelpin", format));
    }
    const Json& run = root.at("run");
    Report report{.command = std::string(commandNames[commandNames.parse(root.at("command").get<std::string>())]),
                  .level = baseline::levelNames.parse(run.at("level").get<std::string>()),
                  .verifies = run.at("verify"),
                  .shard = readShard(run),
                  .selection = run.at("selection"),
                  .acceptCommand = run.at("accept_command"),
                  .acceptFilters = run.at("accept_filters"),
                  .errors = root.at("errors")};
    for (const Json& each : root.at("cases")) {
        report.cases.push_back(readCase(each));
    }
    return report;
}

} // namespace

std::string toJson(const Report& report) {
    Json groups = Json::array();
    std::map<const Change*, std::size_t> groupOfChange;
    for (const Group& group : groupChanges(report.cases)) {
        for (const Group::Member& member : group.members) {
            groupOfChange[member.change] = groups.size();
        }
        groups.push_back({{"kind", changeKindNames[group.kind]},
                          {"summary", group.summary},
                          {"size", group.size()},
                          {"changes", group.members.size()},
                          {"cases", group.cases}});
    }
    Json totals = Json::array();
    for (const Total& total : totalFigures(report.cases)) {
        totals.push_back({{"figure", total.field->key},
                          {"title", total.field->title},
                          {"more_is_better", total.field->moreIsBetter},
                          {"down", total.down},
                          {"up", total.up},
                          {"better", total.better},
                          {"worse", total.worse},
                          {"before", total.before},
                          {"after", total.after}});
    }
    Json cases = Json::array();
    for (const CaseReport& each : report.cases) {
        cases.push_back(caseJson(each, groupOfChange));
        if (report.shard.count > 1) {
            cases.back()["roster"] = rosterJson(each.roster);
        }
    }
    const Json run{{"level", baseline::levelNames[report.level]},
                   {"verify", report.verifies},
                   {"shard", report.shard.index},
                   {"shards", report.shard.count},
                   {"selection", report.selection},
                   {"accept_command", report.acceptCommand},
                   {"accept_filters", report.acceptFilters}};
    return support::jsonText({{"format", formatVersion},
                              {"command", report.command},
                              {"passed", report.passed()},
                              {"headline", headline(report)},
                              {"findings", toJson(groupFindings(report.cases))},
                              {"known_findings", toJson(groupKnownFindings(report.cases))},
                              {"accept", acceptCommand(report, report.cases)},
                              {"run", run},
                              {"kernels", countsJson(totalKernels(report))},
                              {"errors", report.errors},
                              {"groups", std::move(groups)},
                              {"totals", std::move(totals)},
                              {"cases", std::move(cases)}}) +
           '\n';
}

Report fromJson(std::string_view text) {
    try {
        return readReport(support::parseJson(text));
    } catch (const Json::exception& error) {
        throw support::InputError(fmt::format("it is not a report that `check --json` wrote: {}", error.what()));
    }
}

} // namespace kernelpin::report
