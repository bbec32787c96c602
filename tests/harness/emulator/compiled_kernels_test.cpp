#include "harness/support/files.hpp"
#include "harness/toolchain/loader.hpp"
#include "tests/harness/emulator/test_kernel.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

namespace kernelpin::emulator::testing {
namespace {

// As in compiled_kernels.c.
constexpr unsigned kernelThreads = 192;
constexpr unsigned resultsPerThread = 8;
constexpr std::size_t kernelCount = 12;

std::filesystem::path compile(const std::filesystem::path& output, std::vector<std::string> options) {
    options.insert(options.end(), {"-O2", "-ffp-contract=off", "-fno-strict-aliasing", "-o", output,
                                   "tests/harness/emulator/compiled_kernels.c"});
    EXPECT_EQ(toolchain::Llvm().run("clang", options).err, "");
    return output;
}

std::vector<std::uint32_t> inputFor(unsigned seed) {
    std::vector<std::uint32_t> input{0,          0x80000000, 1,          0xFFFFFFFF, 0x7F800000,
                                     0xFF800000, 0x7FC00000, 0x7F800001, 0x807FFFFF, 0x3F800000,
                                     0x7FFFFFFF, 0x00800000, 0x7FF00000, 0x477FF000};
    std::mt19937 random(seed);
    std::ranges::shuffle(input, random);
    std::generate_n(std::back_inserter(input), 512, std::ref(random));
    return input;
}

TEST(EmulatorCompiledKernels, AgreeWithTheHostOnEveryTarget) {
    const support::TemporaryFolder folder;
    const auto library = compile(folder.path() / "host.so", {"-shared", "-fPIC", "-lm"});
    const std::unique_ptr<void, int (*)(void*)> host(dlopen(library.c_str(), RTLD_NOW), dlclose);
    ASSERT_NE(host, nullptr) << dlerror();

    const std::string expert = "-mllvm=-amdgpu-expert-scheduling-mode";
    const std::string wide = "-mwavefrontsize64";
    std::vector<std::pair<Target, std::string>> builds{
        {Target::Gfx1201, expert}, {Target::Gfx1250, expert}, {Target::Gfx1100, wide}, {Target::Gfx1201, wide}};
    for (const Target target : mainTargets) {
        builds.emplace_back(target, "-O2");
    }
    for (const auto& [target, option] : builds) {
        SCOPED_TRACE(option);
        const auto object = compile(folder.path() / "device.o", {"-c", "--target=amdgcn-amd-amdhsa", "-nogpulib",
                                                                 fmt::format("-mcpu={}", nameOf(target)), option});
        const toolchain::LoadResult loaded =
            toolchain::loadKernels(toolchain::Llvm(), std::vector{toolchain::readSource(object)}).front();
        ASSERT_EQ(loaded.kernels.size(), kernelCount) << loaded.error;
        for (const toolchain::Kernel& kernel : loaded.kernels) {
            const Program program(*kernel.image());
            const auto onHost = reinterpret_cast<void (*)(const std::uint32_t*, std::uint32_t*)>(
                dlsym(host.get(), kernel.name.c_str()));
            for (unsigned seed = 0; seed < 4; ++seed) {
                SCOPED_TRACE(fmt::format("{} on {}, seed {}", kernel.name, nameOf(target), seed));
                const Launch launch{.input = inputFor(seed),
                                    .threads = kernelThreads,
                                    .outputDwords = kernelThreads * resultsPerThread,
                                    .policy = {.workarounds = rules::Strictness::CompilerCautions}};
                std::vector<std::uint32_t> expected(launch.outputDwords);
                onHost(launch.input.data(), expected.data());
                const Result result = run(program, launch);
                const std::size_t agreed = std::ranges::mismatch(expected, result.output).in1 - expected.begin();
                EXPECT_EQ(result.findings(), "");
                if (agreed != expected.size()) {
                    ADD_FAILURE() << fmt::format("thread {} has {:#x} for result {}, and the host {:#x}",
                                                 agreed / resultsPerThread, result.output[agreed],
                                                 agreed % resultsPerThread, expected[agreed]);
                    break;
                }
            }
        }
    }
}

} // namespace
} // namespace kernelpin::emulator::testing
