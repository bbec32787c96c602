// Each format, with the habits of the tools that write it.
#include "harness/coverage/report.hpp"
#include "harness/support/error.hpp"
#include "tests/harness/gate/workspace.hpp"

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class CoverageFormats : public Workspace {
protected:
    /// A line for each file. HERE in the report is the current folder.
    static std::string read(const std::string& text, const fs::path& root = ".") {
        support::writeFile("report", replaceAll(text, "HERE", fs::current_path().string()));
        std::string said;
        try {
            for (const auto& [name, file] : coverage::readReport("report", root)) {
                said +=
                    fmt::format("{} {}/{} {}/{} [{}]\n", name, file.lines.covered, file.lines.total,
                                file.branches.covered, file.branches.total, coverage::lineRanges(file.uncoveredLines));
            }
        } catch (const support::InputError& error) {
            said = error.what();
        }
        return said;
    }

    static std::string cobertura(std::string_view sources, std::string_view classes) {
        return fmt::format("<?xml version='1.0'?>\n<!DOCTYPE coverage SYSTEM 'coverage.dtd'>\n<coverage><sources>{}"
                           "</sources><packages><package><classes>\n{}</classes></package></packages></coverage>\n",
                           sources, classes);
    }

    static std::string oneLine(std::string_view file, std::string_view attributes = "number='1' hits='1'") {
        return fmt::format("<class filename='{}'><lines><line {}/></lines></class>", file, attributes);
    }
};

// Line 1 is a docstring, a pragma excludes line 9, and another excuses one branch of line 6.
TEST_F(CoverageFormats, AgreeOnOneRunOfPython) {
    const std::vector<std::string> reports{
        R"({"meta": {}, "files": {"gen/emit.py": {"executed_lines": [1, 2, 3, 6, 9], "missing_lines": [4, 5],
            "excluded_lines": [9], "executed_branches": [[3, 6], [6, -2]], "missing_branches": [[3, 4]],
            "summary": {"covered_lines": 3, "num_statements": 5, "covered_branches": 3, "num_branches": 4}},
            "gen/__init__.py": {"executed_lines": [0], "missing_lines": [],
            "summary": {"covered_lines": 0, "num_statements": 0}}}})",
        cobertura("<source>HERE/gen</source>", R"x(<class filename="__init__.py"><lines/></class>
            <class filename="emit.py"><methods><method><lines><line number="2" hits="1"/></lines></method></methods>
            <lines><line number="2" hits="1"/><line number="3" hits="1" branch="true" condition-coverage="50% (1/2)"/>
            <line number="4" hits="0"/><line number="5" hits="0" branch="false"/>
            <line number="6" hits="1" branch="true" condition-coverage="100% (2/2)"/></lines></class>)x"),
        "TN:\nSF:gen/emit.py\nDA:1,1,x\nDA:2,1,x\nDA:3,1,x\nDA:6,1,x\nDA:9,1,x\nDA:4,0,x\nDA:5,0,x\nLF:5\nLH:5\n"
        "BRDA:4,0,0,-\nBRDA:6,0,1,1\nBRDA:0,1,0,1\nBRDA:7,1,1,1\nBRDA:6,1,2,1\nBRF:4\nBRH:3\nend_of_record\n"
        "TN:\nSF:gen/__init__.py\nDA:1,1,x\nLF:0\nend_of_record\n",
        "SF:HERE/gen/emit.py\nDA:2,1\nDA:3,1\nDA:4,0\nDA:5,0\nDA:6,1\nLF:5\nLH:3\nFN:2,6,emit\nBRDA:3,0,to 4,0\n"
        "BRDA:3,0,to 6,1\nBRDA:6,0,leave f(a, b),1\nBRF:4\nBRH:3\nend_of_record"};
    for (const std::string& report : reports) {
        EXPECT_EQ(read(report), "gen/emit.py 3/5 3/4 [4-5]\n") << report;
        EXPECT_EQ(read("\xEF\xBB\xBF" + replaceAll(report, "\n", "\r\n")), read(report)) << report;
    }
}

TEST_F(CoverageFormats, LeaveOutExcludedBranches) {
    EXPECT_EQ(read(R"({"files": [{"file": "a.cpp", "lines": [
        {"line_number": 1, "count": 1, "branches": [{"count": 1}, {"count": 0}, {"count": 0, "gcovr/excluded": true}]},
        {"line_number": 2, "count": 0, "branches": [{"count": 0}], "gcovr/excluded": true}]}]})"),
              "a.cpp 1/1 1/2 []\n");
    EXPECT_EQ(read("SF:a.cpp\nDA:1,1\nBRDA:1,f0,0,1\nBRDA:1,e0,1,-\nBRDA:1,U0,2,0\nBRF:2\nBRH:1\nend_of_record\n"),
              "a.cpp 1/1 1/2 []\n");
}

TEST_F(CoverageFormats, MergeWhatIsListedTwice) {
    EXPECT_EQ(read("TN:one\nSF:./a.cpp\nDA:1,1e+06\nDA:2,0\nDA:3,-4\nBRDA:1,0,0,1\nBRDA:1,0,1,0\nend_of_record\n"
                   "TN:two\nSF:HERE/a.cpp\nDA:1,0\nDA:2,7\nBRDA:1,0,0,-\nBRDA:1,0,1,2\nend_of_record\n"),
              "a.cpp 2/3 2/2 [3]\n");
    EXPECT_EQ(read(cobertura("", oneLine("a.cpp", "number='1' hits='1' branch='True' condition-coverage='(1/2)'") +
                                     oneLine("a.cpp", "number='1' hits='0' branch='true' condition-coverage='(0/2)'") +
                                     oneLine("a.cpp", "number='2' hits='0'"))),
              "a.cpp 1/2 1/2 [2]\n");
}

TEST_F(CoverageFormats, NameFilesFromTheRoot) {
    const auto lcov = [](const std::string& path) { return "SF:" + path + "\nDA:1,1\nend_of_record\n"; };
    const std::string named = "gen/a.py 1/1 0/0 []\n";
    EXPECT_EQ(read(lcov("/ci/job/gen/a.py")), "/ci/job/" + named);
    EXPECT_EQ(read(lcov("/ci/job/gen/a.py"), "/ci/job/"), named);
    EXPECT_EQ(read(lcov("C:\\job\\gen\\a.py"), "C:\\job"), named);
    EXPECT_EQ(read(lcov("HERE/part/gen/a.py"), "part"), named);
    fs::create_directory_symlink(".", "link");
    EXPECT_EQ(read(lcov("HERE/link/gen/a.py"), "link/link"), named);
    EXPECT_EQ(read(cobertura("<source>/ci/job</source>", oneLine("gen/a.py"))), named);
    EXPECT_EQ(read(cobertura("<source>/ci/job/gen</source>", oneLine("a.py")), "/ci/job"), named);
    EXPECT_EQ(read(cobertura("<source>gen</source>", oneLine("a.py")), "/ci/job"), named);
}

TEST_F(CoverageFormats, FindAClassInOneOfSeveralSourcesAndNeverGuess) {
    const std::string report = cobertura("<source>HERE/gen</source><source>HERE/lib</source>", oneLine("a.py"));
    EXPECT_THAT(read(report), HasSubstr("line 4: a.py could be gen/a.py or lib/a.py, and 0 of those"));
    support::writeFile("lib/a.py", "");
    EXPECT_EQ(read(report), "lib/a.py 1/1 0/0 []\n");
    support::writeFile("gen/a.py", "");
    EXPECT_THAT(read(report), HasSubstr("and 2 of those"));
}

TEST_F(CoverageFormats, NameTheFileThePlaceAndTheCauseOfAFault) {
    const std::string sums = R"({"filename": "a", "line_covered": 1, "line_total": 1})";
    for (const auto& [report, cause] : std::vector<std::pair<std::string, std::string>>{
             {"SF:a\nDA:1,1\n", "line 2: the file is cut short"},
             {"SF:a\nDA:1,1\nSF:b\n", "line 3: the record before this one has no end_of_record"},
             {"SF:a\nDA:one,1\n", "line 2: a line's number must be a whole number"},
             {"SF:a\nDA:1\n", "line 2: an execution count must be a number"},
             {"SF:a\nBRDA:1,0,1\n", "line 2: a branch is written"},
             {"SF:a\nLF:4\nend_of_record\n", "line 3: LF counts 4 lines"},
             {"SF:a\nda:1,0\n", "line 2: a line of lcov is"},
             {"TN:\rSF:a\rDA:1,0\rend_of_record\r", "line 1: a line ends in a carriage return alone"},
             {"TN:\nDA:1,1\n", "line 2: this is outside a record"},
             {"SF:\xFF\n", "line 1: a path has a control character, or is not UTF-8"},
             {"<coverage>\n<packages>\n<pa", "line 3: the XML does not parse"},
             {"<coverage><project/></coverage>", "line 1: this XML is not Cobertura's"},
             {cobertura("", oneLine("")), "line 4: a source file has no name"},
             {cobertura("", oneLine("a", "number='1' hits='1' branch='true'")), "line 4: a branch needs"},
             {cobertura("", oneLine("a", "number='1' hits='1' condition-coverage='(3/2)'")), "line 4: 3 of 2"},
             {"{\n\"files\": ]", "line 2"},
             {"{}", "it has no \"files\""},
             {R"({"files": {"a.py": {"summary": {"covered_lines": 2, "num_statements": 1}}}})",
              "at files[a.py]: covered_lines must be a whole number from 0 to 1"},
             {fmt::format(R"({{"files": [{0},{0}]}})", sums), "at files[a]: the file is listed twice"},
             {"SQLite format 3", "coverage json"},
             {"Name Stmts Miss", "line 1: this is not"}}) {
        EXPECT_THAT(read(report), testing::AllOf(testing::StartsWith("report: "), HasSubstr(cause))) << report;
    }
}

TEST_F(CoverageFormats, RefuseAReportAsSoonAsItPassesALimit) {
    std::string records;
    for (int file = 0; file < 10'000; ++file) {
        records += fmt::format("SF:{}\nDA:1,1\nend_of_record\n", file);
    }
    EXPECT_EQ(std::ranges::count(read(records), '\n'), 10'000);
    EXPECT_THAT(read(records + "SF:one more\nnot read"), HasSubstr("line 30001: it has over 10000 source files"));
    constexpr std::size_t tooMany = 10'000'001;
    EXPECT_THAT(read("TN:" + std::string(tooMany, '\n')), HasSubstr("it has over 10000000 lines"));
    EXPECT_THAT(read(std::string(tooMany, '<')), HasSubstr("it has over 10000000 tags"));
}

} // namespace
} // namespace kernelpin::tests
