// `verify` and `accept` of kernels in files, on one core, against the LLVM program that reads the same files.
#include "bench/programs.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/toolchain/loader.hpp"

#include <fmt/format.h>

namespace kernelpin::bench {
namespace fs = std::filesystem;
namespace {

/// Times the work and the yardstick's commands in turn.
Row rowOfPrograms(std::string name, const std::function<void()>& work, const std::vector<Command>& yardstick,
                  double goal, const Options& options) {
    std::vector<double> ours;
    std::vector<double> theirs;
    for (unsigned turn = 0; turn < options.repeats; ++turn) {
        ours.push_back(cpuSecondsOf(work));
        theirs.push_back(cpuSecondsOf([&] {
            for (const Command& command : yardstick) {
                runToEnd(command);
            }
        }));
    }
    return {std::move(name), median(ours), median(theirs), Goal{Goal::Bound::AtMost, goal}};
}

} // namespace

void measureVerifying(const Options& options, const Report& report) {
    const support::TemporaryFolder scratch;
    const fs::path kernels = scratch.path() / "kernels";
    runToEnd({options.program, "generate", options.verifiedConfig, "--arch", options.arch, "--sample",
              std::to_string(options.sample), "-o", kernels});
    std::vector<Command> assembler;
    for (const fs::path& file : toolchain::kernelFilesIn(kernels)) {
        assembler.push_back(assemblerCommand(options, options.arch, file, scratch.path() / "kernel.o"));
    }
    const Command verify = kernelpinCommand(options, scratch.path(), {"verify", kernels, "--no-cache", "-j1"});
    report(rowOfPrograms(
        fmt::format("`verify` of the kernels of {} ({}), one core, against `llvm-mc` on each",
                    options.verifiedConfig.stem().string(), assembler.size()),
        [&] { runToEnd(verify); }, assembler, 2.5, options));
}

void measurePinning(const Options& options, const Report& report) {
    const fs::path objdump = toolchain::Llvm(options.llvm).folder() / "llvm-objdump";
    std::vector<Command> disassembler;
    for (const fs::path& file : toolchain::kernelFilesIn(options.codeObjects)) {
        if (!toolchain::readSource(file).isCodeObject()) {
            throw support::InputError(file.string() + ": not a code object");
        }
        disassembler.push_back({objdump, "-d", file});
    }
    const auto accept = [&] {
        const support::TemporaryFolder scratch;
        runToEnd(kernelpinCommand(options, scratch.path() / "cache",
                                  {"accept", "--kernels", options.codeObjects, "--baselines",
                                   scratch.path() / "baselines", "--allow-findings", "--reason", "Benchmark", "-j1"}));
    };
    report(rowOfPrograms(fmt::format("Pin and check code objects ({}), one core, against `llvm-objdump -d` on each",
                                     disassembler.size()),
                         accept, disassembler, 2, options));
}

} // namespace kernelpin::bench
