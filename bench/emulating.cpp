// The emulator, with every check on, against a native loop that does the same multiplications.
#include "bench/bench.hpp"
#include "generator/config/read_config.hpp"
#include "generator/generate.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/emulator/code/vectorised.hpp"
#include "harness/gemm/launcher.hpp"
#include "harness/gemm/oracle/comparison.hpp"
#include "harness/support/error.hpp"
#include "harness/toolchain/loader.hpp"

#include <array>
#include <fmt/core.h>

namespace kernelpin::bench {
namespace {

constexpr gemm::Size size{.m = 128, .n = 128, .batch = 1, .k = 8192};
constexpr Goal goal{Goal::Bound::AtMost, 3};

/// One workgroup of four waves covers the whole of D.
constexpr std::string_view kernelConfig = R"(
BenchmarkProblems:
  - - {OperationType: GEMM, DataType: H, DestDataType: H, ComputeDataType: S, HighPrecisionAccumulate: True,
       TransposeA: True, TransposeB: False, UseBeta: True, Batched: True}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 4, 4, 2, 2]]
        - DepthU: [32]
)";

std::vector<toolchain::Kernel> loadKernel(const Options& options) {
    const config::Config config = config::readConfig(*config::parseDocument(std::string(kernelConfig)));
    const config::Problem& problem = config.problems.front();
    const target::Target& target = corpus::targetNamed("gfx942");
    const Outcome outcome =
        generate(config::problemType(config, problem, target), problem.groups.front().fork.at(0).parameters, target);
    const toolchain::Source source{"the benchmark's kernel",
                                   assemblyFile(outcome.kernel.value(), {&outcome.launch, 1})};
    toolchain::LoadResult loaded = toolchain::loadKernels(toolchain::Llvm(options.llvm), {&source, 1}).front();
    if (!loaded.error.empty()) {
        throw support::InputError(loaded.error);
    }
    return std::move(loaded.kernels);
}

/// B is transposed. A column of D stays in vector registers while a panel of A, small enough for the cache, goes by.
void multiply(const float* __restrict a, const float* __restrict b, float* __restrict d) {
    constexpr std::size_t panelDepth = 32;
    for (std::size_t panel = 0; panel < size.k; panel += panelDepth) {
        for (std::size_t n = 0; n < size.n; ++n) {
            std::array<float, size.m> column{};
            for (std::size_t k = panel; k < panel + panelDepth; ++k) {
#pragma GCC unroll 16
                for (std::size_t m = 0; m < size.m; ++m) {
                    column[m] += a[k * size.m + m] * b[k * size.n + n];
                }
            }
            for (std::size_t m = 0; m < size.m; ++m) {
                d[n * size.m + m] += column[m];
            }
        }
    }
}

double timeNative() {
    /// A vector load that straddles two cache lines would take twice as long.
    struct alignas(64) Matrices {
        std::array<float, size.m * size.k> a;
        std::array<float, size.k * size.n> b;
        std::array<float, size.m * size.n> d;
    };
    const auto matrices = std::make_unique<Matrices>();
    auto& [a, b, d] = *matrices;
    a.fill(1);
    b.fill(1);
    const double seconds = secondsOf([&] { emulator::vectorised<&multiply>()(a.data(), b.data(), d.data()); });
    if (std::ranges::count(d, static_cast<float>(size.k)) != std::ssize(d)) {
        throw support::InputError("the native loop gave a wrong result");
    }
    return seconds;
}

double timeEmulator(const gemm::Launcher& launcher, const gemm::DeviceCall& call) {
    run::Workload workload = launcher.workloadOf(call, call.upload());
    run::Execution execution;
    const double seconds = secondsOf([&] { execution = execute(launcher.programs(), std::move(workload)); });
    if (!execution.findings.empty() || !gemm::compare(call.first(), execution.memory).empty()) {
        throw support::InputError("the benchmark's kernel fails verification");
    }
    return seconds;
}

} // namespace

void measureEmulating(const Options& options, const Report& report) {
    const std::vector<toolchain::Kernel> file = loadKernel(options);
    const gemm::KernelGroup group = gemm::groupOf(file.front(), file, {});
    const gemm::Launcher launcher(group, {});
    const gemm::Launch launch = gemm::planLaunches(group.contract, size).front();
    const gemm::DeviceCall call(group.contract, launch);
    std::vector<double> emulated;
    std::vector<double> native;
    for (unsigned turn = 0; turn < options.repeats * options.repeats; ++turn) {
        emulated.push_back(timeEmulator(launcher, call));
        native.push_back(timeNative());
    }
    report({fmt::format("Emulate f16 {} x {} x {}, against a native f32 loop", size.m, size.n, size.k),
            median(emulated), median(native), goal});
}

} // namespace kernelpin::bench
