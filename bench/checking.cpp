// `kernelpin check`, run as users run it, on baselines and a cache of its own.
#include "bench/programs.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/generation.hpp"
#include "harness/support/files.hpp"

#include <fmt/format.h>
#include <set>

namespace kernelpin::bench {
namespace fs = std::filesystem;
namespace {

using enum Goal::Bound;

constexpr int copies = 10;
constexpr double gibibyte = 1 << 30;

/// A corpus with fresh baselines, so that the benchmark also runs between a change and its `accept`.
class PinnedCorpus {
public:
    PinnedCorpus(const Options& options, fs::path corpus, unsigned every = 1)
        : options_(options), corpus_(std::move(corpus)) {
        run("accept", {"--no-verify", "--allow-empty", "--reason", "Benchmark", "--shard", fmt::format("1/{}", every)});
    }

    double check(int cores, const fs::path& cache, std::vector<std::string> flags = {}) const {
        flags.insert(flags.end(), {"-j", std::to_string(cores)});
        return secondsOf([&] { run("check", flags, cache); });
    }

private:
    void run(const std::string& command, const std::vector<std::string>& flags, const fs::path& cache = {}) const {
        Command arguments{command, "-q", "--corpus", corpus_, "--baselines", baselines_.path()};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        runToEnd(kernelpinCommand(options_, cache, arguments));
    }

    const Options& options_;
    fs::path corpus_;
    support::TemporaryFolder baselines_;
};

/// Each distinct file counts once, as it does in `check`.
double timeAssembler(const Options& options) {
    const support::TemporaryFolder folder;
    std::vector<corpus::Case> cases = corpus::loadCorpus(options.corpus).cases;
    std::size_t place = 0;
    std::erase_if(cases, [&](const corpus::Case&) { return place++ % options.every != 0; });
    const std::vector<corpus::CaseResult> results = corpus::generateCases(cases, {});
    std::set<std::string> seen;
    double seconds = 0;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        for (const corpus::DistinctKernel& kernel : results[index].kernels) {
            const auto [text, isNew] = seen.insert(kernel.assembly());
            if (!isNew) {
                continue;
            }
            support::writeFile(folder.path() / "kernel.s", *text);
            const Command assemble =
                assemblerCommand(options, cases[index].target->name, folder.path() / "kernel.s", "kernel.o");
            seconds += secondsOf([&] { runToEnd(assemble, folder.path()); });
        }
    }
    return seconds;
}

} // namespace

void measureColdCheck(const Options& options, const Report& report) {
    const support::TemporaryFolder cache;
    const std::string shard = fmt::format("1/{}", options.every);
    const double cold = PinnedCorpus(options, options.corpus, options.every).check(2, cache.path(), {"--shard", shard});
    report({fmt::format("`check{}`, empty cache, two cores, against `llvm-mc` on each kernel",
                        options.every == 1 ? "" : " --shard " + shard),
            cold, timeAssembler(options), Goal{AtMost, 0.5}});
}

void measureChecking(const Options& options, const Report& report) {
    const support::TemporaryFolder scratch;
    const fs::path cache = scratch.path() / "cache";
    const PinnedCorpus whole(options, options.corpus);
    const double coldOnOne = whole.check(1, scratch.path() / "cache of one core");
    const double cold = whole.check(2, cache);
    const double coldTenth =
        whole.check(2, scratch.path() / "cache of a tenth", {"--shard", fmt::format("1/{}", copies)});

    std::vector<double> cached;
    std::vector<double> unverified;
    std::vector<double> cachedOnOne;
    for (unsigned turn = 0; turn < options.repeats; ++turn) {
        cached.push_back(whole.check(2, cache));
        unverified.push_back(whole.check(2, cache, {"--no-verify"}));
        cachedOnOne.push_back(whole.check(1, cache));
    }

    const fs::path large = scratch.path() / "large";
    fs::create_directory(large);
    for (int copy = 0; copy < copies; ++copy) {
        fs::copy(options.corpus, large / std::to_string(copy), fs::copy_options::recursive);
    }
    const double tenfold = PinnedCorpus(options, large).check(2, cache);
    const double peakBytes = peakBytesOfChildren();

    report({"`check`, nothing changed, against `--no-verify`", median(cached), median(unverified), Goal{AtMost, 1.5}});
    report({"Two cores against one, nothing changed", median(cached), median(cachedOnOne), Goal{AtLeast, 1.8}});
    report({"Two cores against one, empty cache", cold, coldOnOne, Goal{AtLeast, 1.8}});
    report({"Ten copies of the corpus against one, nothing changed", tenfold, median(cached), Goal{AtMost, 11}});
    report({"The corpus against a tenth of it, empty cache", cold, coldTenth, Goal{AtMost, 11}});
    report({"Peak memory of all these runs, against 1 GiB", peakBytes, gibibyte, Goal{AtMost, 1}, Unit::Bytes});
}

} // namespace kernelpin::bench
