// clang's divisions and square roots are correctly rounded, though the approximations that they start from are as bad
// as the ISA allows.

#include "harness/emulator/isa/float_operations.hpp"
#include "harness/support/files.hpp"
#include "harness/toolchain/loader.hpp"
#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstring>
#include <random>

namespace kernelpin::emulator::testing {
namespace {

constexpr unsigned dividingThreads = 64;

/// Pairs of a numerator and a denominator.
template <class Real>
std::vector<Real> operands() {
    using Bits = BitsOf<Real>;
    using Limits = std::numeric_limits<Real>;
    constexpr int mantissaBits = Limits::digits - 1;
    constexpr Bits ones = (Bits{1} << mantissaBits) - 1;
    constexpr Bits top = 2 * Limits::max_exponent - 1;
    constexpr Bits far = 3 * Limits::max_exponent / 4;
    std::vector<Real> pairs;
    std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat.
    // Mantissas at either end give quotients and roots that are nearly halfway between two numbers.
    const auto add = [&](Bits exponent) {
        const Bits near = random() % 2 == 0 ? random() % 4 : random() % 64;
        const std::array<Bits, 3> mantissas{near, ones - near, static_cast<Bits>(random() & ones)};
        const Real magnitude = std::bit_cast<Real>(exponent << mantissaBits | mantissas[random() % 3]);
        pairs.push_back(random() % 4 == 0 ? -magnitude : magnitude);
    };
    // The exponents at which the scaling changes.
    std::vector<Bits> edges;
    for (const Bits edge :
         {Bits{1}, Bits{Limits::digits}, far, top / 2 - far, top / 2, top / 2 + far, top - far, top - 2}) {
        edges.insert(edges.end(), {edge - 1, edge, edge + 1});
    }
    edges.push_back(top);
    for (unsigned draw = 0; draw < 12'000; ++draw) {
        add(edges[random() % edges.size()]);
        add(edges[random() % edges.size()]);
        add(random() % top);
        add(random() % top);
    }
    pairs.resize(pairs.size() / (2 * dividingThreads) * 2 * dividingThreads);
    return pairs;
}

template <class Real>
void expectCorrectRounding(const Program& program, bool flushes) {
    static const std::vector<Real> pairs = operands<Real>();
    const auto flushed = [=](Real value) {
        return flushes && std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(Real{0}, value) : value;
    };
    const auto dwords = static_cast<unsigned>(pairs.size() * sizeof(Real) / 4);
    Launch launch{.input = std::vector<std::uint32_t>(dwords),
                  .threads = dividingThreads,
                  .workgroups = static_cast<unsigned>(pairs.size() / 2 / dividingThreads),
                  .outputDwords = dwords};
    std::memcpy(launch.input.data(), pairs.data(), 4 * dwords);
    const Result result = run(program, launch);
    ASSERT_EQ(result.findings(), "");
    std::vector<Real> results(pairs.size());
    std::memcpy(results.data(), result.output.data(), 4 * dwords);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const Real a = flushed(pairs[index & ~1]);
        const Real b = flushed(pairs[index | 1]);
        const Real exact = flushed(index % 2 == 0 ? a / b : std::sqrt(b));
        const Real actual = results[index];
        if (std::isnan(exact) ? !std::isnan(actual) : actual != exact || std::signbit(actual) != std::signbit(exact)) {
            FAIL() << fmt::format("{} of {:a} and {:a} is {:a}, not {:a}", index % 2 == 0 ? "quotient" : "root", a, b,
                                  actual, exact);
        }
    }
}

TEST(EmulatorDivision, QuotientsAndRootsAreCorrectlyRounded) {
    const support::TemporaryFolder folder;
    const toolchain::Llvm llvm;
    const std::filesystem::path object = folder.path() / "device.o";
    for (const Target target : mainTargets) {
        // With denormals flushed, the code switches them on for the iterations.
        for (const bool flushes : {false, true}) {
            SCOPED_TRACE(fmt::format("{}, flushing: {}", nameOf(target), flushes));
            llvm.run("clang", {"-c", "-O2", "--target=amdgcn-amd-amdhsa", "-nogpulib", "-fno-math-errno",
                               fmt::format("-mcpu={}", nameOf(target)), "-Xclang",
                               fmt::format("-fdenormal-fp-math-f32={}", flushes ? "preserve-sign" : "ieee"), "-o",
                               object, "tests/harness/emulator/division_kernels.c"});
            const toolchain::LoadResult loaded =
                toolchain::loadKernels(llvm, std::vector{toolchain::readSource(object)}).front();
            ASSERT_EQ(loaded.kernels.size(), 2) << loaded.error;
            for (const toolchain::Kernel& kernel : loaded.kernels) {
                if (kernel.name == "singles") {
                    expectCorrectRounding<float>(Program(*kernel.image()), flushes);
                } else if (!flushes) {
                    expectCorrectRounding<double>(Program(*kernel.image()), false);
                }
            }
        }
    }
}

} // namespace
} // namespace kernelpin::emulator::testing
