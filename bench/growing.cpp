// How `accept` and `verify` grow with a kernel and with a file. Times are CPU times, with those of LLVM.
#include "bench/programs.hpp"
#include "bench/shapes.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/toolchain/llvm.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace kernelpin::bench {
namespace fs = std::filesystem;
namespace {

using enum Goal::Bound;

constexpr unsigned growth = 8;
constexpr Goal linear{AtMost, 10};
constexpr double mebibyte = 1 << 20;

struct Cost {
    double cpuSeconds = 0;
    double wallSeconds = 0;
    double peakBytes = 0; ///< Of the largest process.
};

/// `support::runProcess` does not tell what a program used.
Cost costOf(std::vector<std::string> arguments) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& each) { return each.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    int status = -1;
    rusage usage{};
    const double wallSeconds = secondsOf([&] {
        if (pid_t child = 0; posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ) == 0) {
            wait4(child, &status, 0, &usage);
        }
    });
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0) {
        throw support::InputError(fmt::format("this failed: {}", fmt::join(arguments, " ")));
    }
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
    };
    return {seconds(usage.ru_utime) + seconds(usage.ru_stime), wallSeconds,
            static_cast<double>(usage.ru_maxrss) * 1024};
}

/// A folder with one code object in it.
class Sample {
public:
    Sample(const Options& options, const std::string& assembly) : options_(options), llvm_(options.llvm) {
        const fs::path text = folder_.path() / "sample.txt";
        support::writeFile(text, assembly);
        costOf({llvm_.folder() / "llvm-mc", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-mattr=-xnack",
                "-filetype=obj", text, "-o", object()});
        fs::remove(text);
    }

    Cost dump() const { return costOf({llvm_.folder() / "llvm-objdump", "-d", object()}); }
    Cost accept(std::vector<std::string> flags = {"-j1"}) const {
        const support::TemporaryFolder baselines;
        flags.insert(flags.end(), {"--kernels", folder_.path(), "--baselines", baselines.path(), "--reason", "Size"});
        return run("accept", flags);
    }
    Cost verifyFirst() const { return run("verify", {object(), "--static", "--kernel", "k0", "-j1"}); }

private:
    fs::path object() const { return folder_.path() / "sample.o"; }

    Cost run(const std::string& command, const std::vector<std::string>& flags) const {
        const support::TemporaryFolder cache;
        Command arguments{command, "-q"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return costOf(kernelpinCommand(options_, cache.path(), arguments));
    }

    const Options& options_;
    toolchain::Llvm llvm_;
    support::TemporaryFolder folder_;
};

double medianCpu(const Options& options, const std::function<Cost()>& work) {
    std::vector<double> seconds(options.repeats);
    std::ranges::generate(seconds, [&] { return work().cpuSeconds; });
    return median(seconds);
}

void measureCalls(const Options& options, const Report& report) {
    const Sample sample(options, withCalls(options.calls));
    const double dump = medianCpu(options, [&] { return sample.dump(); });
    report({fmt::format("`accept --no-verify` of a kernel with {} calls, against `llvm-objdump -d`", options.calls),
            medianCpu(options, [&] { return sample.accept({"-j1", "--no-verify"}); }), dump, Goal{AtMost, 10}});
    report({"The same with the static checks", medianCpu(options, [&] { return sample.accept(); }), dump,
            Goal{AtMost, 10}});
    report({"Its memory, against 300 MiB", sample.accept().peakBytes, 300 * mebibyte, Goal{AtMost, 1}, Unit::Bytes});
}

void measureLibrary(const Options& options, const Report& report) {
    const Sample library(options, withKernels(options.calls));
    const Sample alone(options, withKernels(1));
    report({fmt::format("`accept` of a file of {} kernels, two cores against one, by the clock", options.calls),
            library.accept({"-j2"}).wallSeconds, library.accept().wallSeconds, Goal{AtLeast, 1.8}});
    report({"`verify --static --kernel` of one of them, against a file of its own",
            medianCpu(options, [&] { return library.verifyFirst(); }),
            medianCpu(options, [&] { return alone.verifyFirst(); }), Goal{AtMost, 2}});
}

} // namespace

void measureGrowing(const Options& options, const Report& report) {
    measureCalls(options, report);
    for (const Shape& shape : shapes()) {
        const unsigned count = std::max(options.calls / shape.divisor, 1U);
        const Cost small = Sample(options, shape.assemblyOf(count)).accept();
        const Cost large = Sample(options, shape.assemblyOf(growth * count)).accept();
        report({fmt::format("`accept` of {} {}, against {}", growth * count, shape.name, count), large.cpuSeconds,
                small.cpuSeconds, linear});
        report({"Its memory", large.peakBytes, small.peakBytes, linear, Unit::Bytes});
    }
    measureLibrary(options, report);
}

} // namespace kernelpin::bench
