// `kernelpin check`, run as users run it, on baselines and a cache of its own.
#include "bench/bench.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/generation.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/toolchain/llvm.hpp"

#include <fmt/format.h>
#include <set>
#include <sys/resource.h>

namespace kernelpin::bench {
namespace fs = std::filesystem;
namespace {

using enum Goal::Bound;

constexpr int copies = 10;
constexpr double gibibyte = 1 << 30;

void requireSuccess(const support::ProcessResult& run, std::string_view what) {
    if (!run.succeeded()) {
        throw support::InputError(fmt::format("{} ended with status {}\n{}{}", what, run.exitCode, run.out, run.err));
    }
}

/// A corpus with fresh baselines, so that the benchmark also runs between a change and its `accept`.
class PinnedCorpus {
public:
    PinnedCorpus(const Options& options, fs::path corpus) : options_(options), corpus_(std::move(corpus)) {
        run("accept", {"--no-verify", "--allow-empty", "--reason", "Benchmark"});
    }

    double check(int cores, const fs::path& cache, std::vector<std::string> flags = {}) const {
        flags.insert(flags.end(), {"-j", std::to_string(cores)});
        return secondsOf([&] { run("check", flags, cache); });
    }

private:
    void run(const std::string& command, const std::vector<std::string>& flags, const fs::path& cache = {}) const {
        std::vector<std::string> arguments{"env", "KERNELPIN_CACHE=" + cache.string(), options_.program, command, "-q"};
        arguments.insert(arguments.end(), {"--corpus", corpus_, "--baselines", baselines_.path()});
        if (!options_.llvm.empty()) {
            arguments.insert(arguments.end(), {"--llvm", options_.llvm});
        }
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        requireSuccess(support::runProcess(arguments, {.timeLimit = std::chrono::hours(1)}), "kernelpin " + command);
    }

    const Options& options_;
    fs::path corpus_;
    support::TemporaryFolder baselines_;
};

/// Each distinct file counts once, as it does in `check`.
double timeAssembler(const Options& options) {
    const toolchain::Llvm llvm(options.llvm);
    const support::TemporaryFolder folder;
    const std::vector<corpus::Case> cases = corpus::loadCorpus(options.corpus).cases;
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
            const std::vector<std::string> arguments{"-triple=amdgcn-amd-amdhsa", "-filetype=obj",
                                                     fmt::format("-mcpu={}", cases[index].target->name), "kernel.s",
                                                     "-o=kernel.o"};
            seconds += secondsOf(
                [&] { requireSuccess(llvm.run("llvm-mc", arguments, {.folder = folder.path()}), "llvm-mc"); });
        }
    }
    return seconds;
}

/// Of the largest program that this one has run so far.
double peakBytesOfChildren() {
    constexpr double bytesInUnit = 1024;
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_maxrss) * bytesInUnit;
}

} // namespace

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
    for (int turn = 0; turn < repeats; ++turn) {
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
    const double assembler = timeAssembler(options);

    report({"`check`, nothing changed, against `--no-verify`", median(cached), median(unverified), Goal{AtMost, 1.5}});
    report({"`check`, empty cache, against `llvm-mc` on each kernel in turn", cold, assembler, Goal{AtMost, 2}});
    report({"The same on one core", coldOnOne, assembler});
    report({"Two cores against one, nothing changed", median(cached), median(cachedOnOne), Goal{AtLeast, 1.8}});
    report({"Two cores against one, empty cache", cold, coldOnOne, Goal{AtLeast, 1.8}});
    report({"Ten copies of the corpus against one, nothing changed", tenfold, median(cached), Goal{AtMost, 11}});
    report({"The corpus against a tenth of it, empty cache", cold, coldTenth, Goal{AtMost, 11}});
    report({"Peak memory of all these runs, against 1 GiB", peakBytes, gibibyte, Goal{AtMost, 1}, Unit::Bytes});
}

} // namespace kernelpin::bench
