#include "bench/programs.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/toolchain/batch.hpp"
#include "harness/toolchain/llvm.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

namespace kernelpin::bench {
namespace {

constexpr std::chrono::hours longestRun(4);

rusage usageOfChildren() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage;
}

} // namespace

std::string runToEnd(const Command& command, const std::filesystem::path& folder) {
    const support::ProcessResult run =
        support::runProcess(command, {.folder = folder, .timeLimit = longestRun, .startsOthers = true});
    if (!run.succeeded()) {
        throw support::InputError(
            fmt::format("`{}` ended with status {}\n{}{}", fmt::join(command, " "), run.exitCode, run.out, run.err));
    }
    return run.out;
}

Command kernelpinCommand(const Options& options, const std::filesystem::path& cache, const Command& arguments) {
    Command command{"env", "KERNELPIN_CACHE=" + cache.string(), options.program};
    command.insert(command.end(), arguments.begin(), arguments.end());
    command.insert(command.end(), {"--llvm", toolchain::Llvm(options.llvm).folder()});
    return command;
}

Command assemblerCommand(const Options& options, std::string_view target, const std::filesystem::path& source,
                         const std::filesystem::path& object) {
    Command command{toolchain::Llvm(options.llvm).folder() / "llvm-mc",
                    "-triple=amdgcn-amd-amdhsa",
                    "-filetype=obj",
                    fmt::format("-mcpu={}", target),
                    source,
                    "-o=" + object.string()};
    if (toolchain::asksForWideWaves(support::readFile(source))) {
        command.emplace_back("-mattr=+wavefrontsize64");
    }
    return command;
}

support::ProcessResult runPeer(const std::string& command, const std::filesystem::path& file) {
    return support::runProcess({"sh", "-c", command + ' ' + support::shellWord(file.string())},
                               {.timeLimit = longestRun, .startsOthers = true});
}

double cpuSecondsOf(const std::function<void()>& work) {
    const auto total = [] {
        const rusage usage = usageOfChildren();
        return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
    };
    const double before = total();
    work();
    return total() - before;
}

double peakBytesOfChildren() {
    constexpr double bytesInUnit = 1024;
    return static_cast<double>(usageOfChildren().ru_maxrss) * bytesInUnit;
}

} // namespace kernelpin::bench
