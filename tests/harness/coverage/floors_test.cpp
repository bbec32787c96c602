#include "harness/coverage/floors.hpp"
#include "harness/coverage/set_cover.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"

#include <gmock/gmock.h>

namespace kernelpin::coverage {
namespace {

using support::InputError;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

Report reportOf(long lines, long branches) {
    return {{"a.cpp", {{lines, 3}, {branches, 3}}}};
}

Floors floorsAt(const Report& report) {
    Floors floors{"GNU 12"};
    raiseFloors(floors, report);
    return floors;
}

Report parsed(std::string_view json) {
    const support::TemporaryFolder folder;
    support::writeFile(folder.path() / "report.json", json);
    return readReport(folder.path() / "report.json");
}

auto hasCode(const char* code) {
    return Field(&Violation::code, code);
}

TEST(Report, ReadsTheFullAndTheSummaryForm) {
    const FileCoverage full = parsed(R"({"files": [{"file": "a.cpp", "lines": [
        {"line_number": 1, "count": 4, "branches": [{"count": 4}, {"count": 0}]},
        {"line_number": 2, "count": 0, "branches": [], "gcovr/noncode": true},
        {"line_number": 3, "count": 0, "branches": []}, {"line_number": 4, "count": 0, "branches": []}]}]})")
                                  .at("a.cpp");
    EXPECT_EQ(full.lines.hundredths(), 3333);
    EXPECT_EQ(full.branches.hundredths(), 5000);
    EXPECT_EQ(lineRanges(full.uncoveredLines), "3-4");
    const FileCoverage summary = parsed(R"({"files": [{"filename": "a.cpp", "line_covered": 2, "line_total": 3,
                                           "branch_covered": 0, "branch_total": 0}]})")
                                     .at("a.cpp");
    EXPECT_EQ(summary.lines.hundredths(), 6666);
    EXPECT_EQ(summary.branches.hundredths(), 10000);
    EXPECT_THAT(parsed(""), IsEmpty());
    EXPECT_THROW(parsed("<xml/>"), InputError);
}

TEST(Floors, EitherFloorCanFailAFile) {
    const Floors floors = floorsAt(reportOf(2, 2));
    EXPECT_THAT(checkFloors(floors, reportOf(2, 2)), IsEmpty());
    EXPECT_THAT(checkFloors(floors, reportOf(1, 3)), ElementsAre(hasCode("below-floor")));
    EXPECT_THAT(checkFloors(floors, reportOf(3, 1)), ElementsAre(hasCode("below-floor")));
}

TEST(Floors, FilesAndFloorsMustPairUp) {
    const Report other{{"b.cpp", {{0, 2}, {}, {}, {7, 9}}}};
    const std::vector<Violation> violations = checkFloors(floorsAt(reportOf(2, 2)), other);
    ASSERT_THAT(violations, ElementsAre(hasCode("no-floor"), hasCode("no-file")));
    EXPECT_THAT(violations[0].message, HasSubstr("uncovered lines: 7, 9"));
}

TEST(Floors, RaiseOnlyRaises) {
    Floors floors = floorsAt(reportOf(2, 2));
    raiseFloors(floors, reportOf(3, 1));
    EXPECT_EQ(floors.files["a.cpp"].level, (Level{10000, 6666}));
    EXPECT_THAT(raiseFloors(floors, reportOf(1, 1)), IsEmpty());
}

TEST(Floors, LowerSavesTheReasonAndTheOldValueOnTheFilesLine) {
    Floors floors = floorsAt(reportOf(3, 2));
    EXPECT_THROW(lowerFloor(floors, reportOf(2, 3), "a.cpp", " "), InputError);
    EXPECT_THROW(lowerFloor(floors, reportOf(3, 3), "a.cpp", "no need"), InputError);
    lowerFloor(floors, reportOf(2, 3), "a.cpp", "a \"guard\"");
    const std::string text = floorsText(floors);
    EXPECT_THAT(text,
                HasSubstr(R"("a.cpp": {"lines": 66.66, "branches": 66.66, "lowered": {"from": {"lines": 100.00, )"));
    EXPECT_EQ(parseFloors(text, "floors"), floors);
}

TEST(Floors, AReasonCoversOneLoweringAndNoFurtherEdit) {
    const Floors base = floorsAt(reportOf(3, 3));
    Floors lowered = base;
    lowerFloor(lowered, reportOf(2, 3), "a.cpp", "a guard");
    EXPECT_THAT(checkLowerings(lowered, base), IsEmpty());

    Floors edited = lowered;
    edited.files["a.cpp"].level.branches -= 1;
    EXPECT_THAT(checkLowerings(edited, base), ElementsAre(hasCode("lowered-without-reason")));

    Floors raisedAgain = lowered;
    raiseFloors(raisedAgain, reportOf(3, 3));
    EXPECT_THAT(checkLowerings(lowered, raisedAgain), ElementsAre(hasCode("lowered-without-reason")));
}

TEST(SetCover, DropsAChoiceThatLaterOnesMakeNeedless) {
    const std::vector<std::vector<std::size_t>> sets{{1, 2, 3, 4}, {0, 1, 2}, {}, {3, 4, 5}, {5}};
    EXPECT_THAT(setCover(sets), ElementsAre(1, 3));
}

} // namespace
} // namespace kernelpin::coverage
