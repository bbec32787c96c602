// Every case of the corpus as a test, such as gemm_f16_tn.gfx942_problem2. The tests share one run of the gate, so each
// chosen case is generated once, on all cores.
#include "harness/corpus/corpus.hpp"
#include "harness/gate/check.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/summary.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <map>

namespace kernelpin {
namespace {

/// The case of each test. The test for orphans has none, and needs a run of everything.
std::map<const testing::TestInfo*, std::string> caseIds;

const report::Report& sharedReport() {
    static const report::Report report = [] {
        gate::Options options{.cache = verify::defaultCacheFolder()};
        for (const auto& [test, id] : caseIds) {
            if (test->should_run()) {
                options.filters.push_back(id);
            }
        }
        if (std::ranges::count(options.filters, "") != 0) {
            options.filters.clear();
        }
        report::Report result = gate::check(options).report;
        result.acceptCommand = "build/kernelpin accept";
        return result;
    }();
    return report;
}

class CorpusTest : public testing::Test {
    void TestBody() override {
        const std::string& id = caseIds.at(testing::UnitTest::GetInstance()->current_test_info());
        const report::Report& report = sharedReport();
        ASSERT_TRUE(report.errors.empty()) << report.errors.front();
        ASSERT_TRUE(id.empty() || std::ranges::count(report.cases, id, &report::CaseReport::id) == 1);
        for (const report::CaseReport& each : report.cases) {
            const bool isOrphan =
                std::ranges::none_of(caseIds, [&](const auto& test) { return test.second == each.id; });
            if (!each.passed() && (id.empty() ? isOrphan : each.id == id)) {
                ADD_FAILURE() << report::summariseCase(each) << report::acceptCommand(report, {&each, 1});
            }
        }
    }
};

void registerTest(const std::string& suite, const std::string& name, const std::string& id) {
    const auto create = []() -> testing::Test* { return new CorpusTest; };
    caseIds[testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__, create)] = id;
}

void registerTests() {
    for (const corpus::Case& each : corpus::loadCorpus("corpus").cases) {
        std::string suite = each.file.substr(0, each.file.rfind('.'));
        std::ranges::replace_if(suite, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
        const std::string group = each.group == 0 ? "" : fmt::format("_group{}", each.group);
        registerTest(suite, fmt::format("{}_problem{}{}", each.target->name, each.problem, group), each.id());
    }
    registerTest("baselines", "HaveNoOrphans", "");
}

} // namespace
} // namespace kernelpin

int main(int argc, char** argv) {
    try {
        testing::InitGoogleTest(&argc, argv);
        kernelpin::registerTests();
        return RUN_ALL_TESTS();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\nRun this from the top of the project.\n", error.what());
        return 2;
    }
}
