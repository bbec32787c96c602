#include "harness/support/files.hpp"
#include "harness/toolchain/loader.hpp"
#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>

namespace kernelpin::emulator::testing {
namespace {

constexpr unsigned controlThreads = 192; // As in compiled_control.c.

/// What each kernel's threads write when the input counts up from zero.
const std::map<std::string, std::uint32_t (*)(unsigned)> controlAnswers{
    {"earlyReturn", [](unsigned thread) { return thread < 128 ? 127 - thread : thread; }},
    {"indexing", [](unsigned thread) { return thread % 32 == 5 ? 0 : thread + thread % 32; }},
    {"functionTable", [](unsigned thread) { return thread % 8 * (thread % 3 == 0 ? 4 : thread % 8 + 1) / 2; }},
    {"partialSum", [](unsigned /*thread*/) { return 3U * 63 * 64 / 2; }},
    {"turns", [](unsigned /*thread*/) { return 123U; }},
    {"spinLock", [](unsigned /*thread*/) { return controlThreads * (controlThreads - 1) / 2; }},
    {"assertion", [](unsigned thread) { return thread; }},
};

std::vector<toolchain::Kernel> compile(Target target, unsigned lanes) {
    const support::TemporaryFolder folder;
    const std::filesystem::path object = folder.path() / "device.o";
    const toolchain::Llvm llvm;
    EXPECT_EQ(
        llvm.run("clang",
                 {"-O2", "-c", "--target=amdgcn-amd-amdhsa", "-nogpulib", "-o", object,
                  fmt::format("-mcpu={}", nameOf(target)), lanes == 64 ? "-mwavefrontsize64" : "-mno-wavefrontsize64",
                  "-mllvm=-amdgpu-atomic-optimizer-strategy=DPP", "tests/harness/emulator/compiled_control.c"})
            .err,
        "");
    return toolchain::loadKernels(llvm, std::vector{toolchain::readSource(object)}).front().kernels;
}

void expectAnswers(const toolchain::Kernel& kernel) {
    const Program program(*kernel.image());
    Launch launch{.input = counting(256), .threads = controlThreads, .outputDwords = controlThreads};
    std::vector<std::uint32_t> expected = counting(controlThreads);
    std::ranges::transform(expected, expected.begin(), controlAnswers.at(kernel.name));
    for (const Interleaving interleaving : {Interleaving::InOrder, Interleaving::Alternating}) {
        launch.interleaving = interleaving;
        const Result result = run(program, launch);
        EXPECT_EQ(result.findings(), "");
        EXPECT_EQ(result.output, expected);
    }
    if (kernel.name == "assertion") {
        launch.input[100] = 1001;
        EXPECT_THAT(run(program, launch).kinds(), ::testing::ElementsAre(FindingKind::Trap));
    }
}

TEST(CompiledControl, GivesTheAnswerWithNoFinding) {
    std::vector<std::pair<Target, unsigned>> builds{{Target::Gfx1100, 64}, {Target::Gfx1201, 64}};
    for (const Target target : mainTargets) {
        builds.emplace_back(target, waveSizeOf(target));
    }
    for (const auto& [target, lanes] : builds) {
        const std::vector<toolchain::Kernel> kernels = compile(target, lanes);
        EXPECT_EQ(kernels.size(), controlAnswers.size());
        for (const toolchain::Kernel& kernel : kernels) {
            SCOPED_TRACE(fmt::format("{} on {} with {} lanes", kernel.name, nameOf(target), lanes));
            expectAnswers(kernel);
        }
    }
}

} // namespace
} // namespace kernelpin::emulator::testing
