// Coverage floors, and the reports that they are held to.

#include "harness/coverage/floors.hpp"
#include "harness/support/error.hpp"
#include "tests/fuzz/target.hpp"

#include <array>

namespace kernelpin::fuzz {
namespace {

/// gcovr's two forms. The project keeps no such file.
constexpr std::array<std::string_view, 2> gcovrReports{
    R"({"files": [{"file": "a.cpp", "lines": [
{"line_number": 1, "count": 3, "branches": [{"count": 1}, {"count": 0}]},
{"line_number": 2, "count": 0, "branches": [], "gcovr/noncode": false},
{"line_number": 3, "count": 0, "branches": [], "gcovr/excluded": false}]}]})",
    R"({"files": [
{"filename": "a.cpp", "line_covered": 2, "line_total": 3, "branch_covered": 1, "branch_total": 4}]})"};

constexpr std::string_view smallFloors = R"({"format": 1, "compiler": "GNU 12.2.0", "files": {
"a.cpp": {"lines": 90.00, "branches": 50.00},
"b.cpp": {"lines": 50.00, "branches": 0.00}}})";

constexpr std::string_view fullFloors = R"({"format": 2, "needs_branches": true, "tolerance": 0.50,
"widened": {"from": 0.00, "to": 0.50, "reason": "noise"},
"total": {"lines": 70.00, "branches": 40.00},
"unmeasured": {"c.py": "vendored"}, "files": {
"a.cpp": {"lines": 30.00, "branches": 50.00,
"lowered": {"from": {"lines": 40.00, "branches": 50.00}, "to": {"lines": 30.00, "branches": 50.00}, "reason": "a"}}}})";

constexpr std::string_view pythonReport = R"({"meta": {"branch_coverage": true}, "files": {"gen/a.py": {
"executed_lines": [1, 2, 5], "missing_lines": [3], "excluded_lines": [5],
"summary": {"covered_lines": 2, "num_statements": 3, "covered_branches": 1, "num_branches": 2}}}})";

constexpr std::string_view coberturaReport = R"x(<?xml version="1.0"?>
<coverage><sources>
<source>gen</source>
<source>/elsewhere</source>
</sources><packages><package><classes>
<class filename="a.py"><lines>
<line number="1" hits="3" branch="true" condition-coverage="50% (1/2)"/>
<line number="2" hits="0"/>
</lines></class>
<class filename="../a.cpp"><lines><line number="7" hits="1" branch="false"/></lines></class>
</classes></package></packages></coverage>
)x";

constexpr std::string_view lcovReport = R"(TN:one
SF:a.cpp
DA:1,3,sum
DA:2,0
BRDA:1,0,0,3
BRDA:1,e0,1,-
BRDA:1,U1,f(a, b),0
LF:2
BRF:3
BRH:2
end_of_record
SF:/elsewhere/b.cpp
DA:4,1
end_of_record
)";

std::string tryFloors(coverage::Floors floors, const coverage::Report& measured) {
    std::string said;
    for (const coverage::Violation& violation : coverage::checkFloors(floors, measured)) {
        said += violation.message + '\n';
    }
    const coverage::Floors before = floors;
    try {
        coverage::raiseFloors(floors, measured);
    } catch (const support::InputError& error) {
        // Both files are sound, and only do not fit each other.
        require(floors == before, "a refused raise changes no floor");
        return said + error.what();
    }
    require(coverage::checkLowerings(floors, before).empty(), "raising lowers no floor");
    const std::string text = coverage::floorsText(floors);
    require(coverage::parseFloors(text, "the raised floors") == floors, "floors can be written and read again", text);
    return said;
}

std::string tryReport(const coverage::Floors& floors, const coverage::Report& report) {
    for (const auto& [name, file] : report) {
        for (const coverage::Tally& tally : {file.lines, file.branches}) {
            require(tally.covered >= 0 && tally.covered <= tally.total, "no more is covered than there is", name);
        }
    }
    coverage::Floors fresh{.total = coverage::Floor()};
    coverage::raiseFloors(fresh, report);
    require(coverage::checkFloors(fresh, report).empty(), "a report meets the floors that were raised from it");
    return tryFloors(floors, report);
}

std::string readCoverage(std::string_view input) {
    const std::filesystem::path file = scratchFile("coverage-input", input);
    static const coverage::Floors floors = coverage::parseFloors(smallFloors, "");
    static const coverage::Report measured = coverage::readReport(scratchFile("gcovr.json", gcovrReports[0]));
    const std::string said = attempt(file, [&] { return tryFloors(coverage::parseFloors(input, file), measured); });
    return said + attempt(file, [&] { return tryReport(floors, coverage::readReport(file)); });
}

template <const std::string_view& text>
Inputs only(std::size_t /*breadth*/) {
    return {std::string(text)};
}

Inputs coverageJsonSeeds(std::size_t /*breadth*/) {
    const std::array seeds{gcovrReports[0], gcovrReports[1], pythonReport, smallFloors, fullFloors};
    return {seeds.begin(), seeds.end()};
}

} // namespace

const Target coverageJsonTarget{"coverage-json", coverageJsonSeeds, readCoverage};
const Target coberturaTarget{"cobertura", only<coberturaReport>, readCoverage};
const Target lcovTarget{"lcov", only<lcovReport>, readCoverage};

} // namespace kernelpin::fuzz
