// Every case of a corpus as a GoogleTest case, such as gemm_f16_tn.gfx942_problem2. It is all in this header, so that
// the libraries do not depend on one build of GoogleTest.
#pragma once

#include "harness/corpus/corpus.hpp"
#include "harness/report/summary.hpp"
#include "kernelpin/harness.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <map>
#include <memory>

namespace kernelpin {
namespace detail {

/// The tests of a corpus share one run of the gate, so each chosen case is generated once, on all cores.
class CorpusRun {
public:
    explicit CorpusRun(gate::Options options) : options_(std::move(options)) {}

    /// The test for orphans has no case, and needs a run of everything.
    void add(const testing::TestInfo* test, const std::string& caseId) { caseIds_[test] = caseId; }

    void judge(const testing::TestInfo* test) {
        const std::string& id = caseIds_.at(test);
        const report::Report& report = sharedReport();
        ASSERT_TRUE(report.errors.empty()) << report.errors.front();
        ASSERT_TRUE(id.empty() || std::ranges::count(report.cases, id, &report::CaseReport::id) == 1);
        for (const report::CaseReport& each : report.cases) {
            if (!each.passed() && (id.empty() ? !hasTest(each.id) : each.id == id)) {
                ADD_FAILURE() << report::summariseCase(each) << report::acceptCommand(report, {&each, 1});
            }
        }
    }

private:
    bool hasTest(const std::string& id) const {
        return std::ranges::any_of(caseIds_, [&](const auto& test) { return test.second == id; });
    }

    const report::Report& sharedReport() {
        if (!report_) {
            gate::Options options = options_;
            for (const auto& [test, id] : caseIds_) {
                if (test->should_run()) {
                    options.filters.push_back(id);
                }
            }
            if (std::ranges::count(options.filters, "") != 0) {
                options.filters.clear();
            }
            report_ = gate::check(options).report;
            report_->acceptCommand = "kernelpin accept";
        }
        return *report_;
    }

    gate::Options options_;
    std::map<const testing::TestInfo*, std::string> caseIds_;
    std::optional<report::Report> report_;
};

class CorpusTest : public testing::Test {
public:
    explicit CorpusTest(std::shared_ptr<CorpusRun> run) : run_(std::move(run)) {}

private:
    void TestBody() override { run_->judge(testing::UnitTest::GetInstance()->current_test_info()); }

    std::shared_ptr<CorpusRun> run_;
};

} // namespace detail

/// Registers a test for each case of `corpus`, and one for baselines that have no case. Call it before
/// RUN_ALL_TESTS. Throws std::runtime_error if the corpus cannot be read.
inline void registerCorpusTests(const std::filesystem::path& corpus, const std::filesystem::path& baselines,
                                const std::filesystem::path& llvm = {}) {
    const auto run = std::make_shared<detail::CorpusRun>(
        gate::Options{.corpus = corpus, .baselines = baselines, .llvm = llvm, .cache = verify::defaultCacheFolder()});
    const auto add = [&](const std::string& suite, const std::string& name, const std::string& id) {
        const auto create = [run]() -> testing::Test* { return new detail::CorpusTest(run); };
        run->add(testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__, create), id);
    };
    for (const corpus::Case& each : corpus::loadCorpus(corpus).cases) {
        std::string suite = each.file.substr(0, each.file.rfind('.'));
        std::ranges::replace_if(suite, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
        const std::string group = each.group == 0 ? "" : fmt::format("_group{}", each.group);
        add(suite, fmt::format("{}_problem{}{}", each.target->name, each.problem, group), each.id());
    }
    add("baselines", "HaveNoOrphans", "");
}

} // namespace kernelpin
