#include "harness/emulator/emulator.hpp"
#include "harness/emulator/loaded_data.hpp"
#include "tests/harness/toolchain/compiling.hpp"

namespace kernelpin::tests {
namespace {

using emulator::Access;
using testing::ElementsAre;
using testing::HasSubstr;
using toolchain::Kernel;

const std::string sourceWithData = R"(
constant int table[5] = {2, 3, 5, 7, 11};
global int counter = 40;
global int zeroed[3];
constant int* global chosen[2] = {&table[3], &table[1]};
kernel void plain(global int* p) { p[0] = 1; }
kernel void look_up(global int* p) { p[0] = table[p[0]]; }
kernel void count(global int* p) { p[0] = ++counter + zeroed[p[0]]; }
kernel void follow(global int* p) { p[0] = *chosen[p[0]]; }
kernel void choose(global int* p) {
    switch (p[0]) {
    case 0: p[0] = 19; break;
    case 1: p[0] = 4000; break;
    case 2: p[0] = -6; break;
    case 3: p[0] = 123456; break;
    default: p[0] = 9;
    }
}
kernel void scribble(global int* p) { *(global int*)(unsigned long)&table[p[0]] = 1; }
extern global int elsewhere __attribute__((visibility("default")));
kernel void foreign(global int* p) { p[0] = elsewhere; }
)";

/// Memory in which kernels of one pointer run, as a single thread.
class Device {
public:
    Device() {
        memory_.map("arguments", arguments, 512, Access::ReadOnly);
        memory_.write(arguments, std::as_bytes(std::span<const std::uint64_t>(std::array<std::uint64_t, 64>{buffer})));
        memory_.map("p", buffer, 4, Access::ReadWrite);
    }

    /// The kernel's answer, or its first finding.
    std::string run(const Kernel& kernel, std::int32_t value) {
        const emulator::Program program(*kernel.image());
        emulator::mapData(program.image(), memory_);
        memory_.write(buffer, std::as_bytes(std::span(&value, 1)));
        const emulator::Outcome outcome =
            program.run({.workgroupSize = {1, 1, 1}, .kernargAddress = arguments}, memory_);
        memory_.read(buffer, std::as_writable_bytes(std::span(&value, 1)));
        return outcome.passed() ? std::to_string(value) : outcome.findings.front().message;
    }

private:
    static constexpr std::uint64_t arguments = 0x1000'0000;
    static constexpr std::uint64_t buffer = 0x2000'0000;
    emulator::DeviceMemory memory_;
};

struct Build {
    const char* name;
    std::vector<std::string> flags;
};

class LoadedData : public testing::TestWithParam<Build> {};

TEST_P(LoadedData, KernelsSeeTheirFilesConstantsVariablesAndPointers) {
    const support::TemporaryFolder folder;
    support::writeFile(folder.path() / "data.cl", sourceWithData);
    std::vector<std::string> command{
        "clang-22", "-cl-std=CL2.0", "--target=amdgcn-amd-amdhsa", "-nogpulib", "-O2", "data.cl", "-o", "data"};
    command.insert(command.end(), GetParam().flags.begin(), GetParam().flags.end());
    runIn(folder.path(), command);
    const toolchain::LoadResult loaded = decode(toolchain::readSource(folder.path() / "data"));
    ASSERT_EQ(loaded.error, "");
    const auto named = [&](std::string_view name) { return *std::ranges::find(loaded.kernels, name, &Kernel::name); };

    Device device;
    EXPECT_EQ(device.run(named("look_up"), 4), "11");
    EXPECT_EQ(device.run(named("count"), 2), "41");
    EXPECT_EQ(device.run(named("count"), 0), "42");
    EXPECT_EQ(device.run(named("follow"), 0), "7");
    EXPECT_EQ(device.run(named("choose"), 3), "123456");
    EXPECT_THAT(device.run(named("look_up"), 200), HasSubstr(".rodata"));
    EXPECT_THAT(device.run(named("scribble"), 0), HasSubstr(".rodata"));

    EXPECT_TRUE(named("plain").data.empty());
    EXPECT_EQ(named("look_up").data, named("count").data);
    EXPECT_EQ(named("look_up").obstacleToLoad, "");
    EXPECT_EQ(named("foreign").obstacleToLoad, "it uses the symbol elsewhere, which its file does not define");
}

INSTANTIATE_TEST_SUITE_P(Files, LoadedData,
                         testing::Values(Build{"Linked", {"-mcpu=gfx942", "-Wl,-z,undefs"}},
                                         Build{"Relocatable", {"-mcpu=gfx1100", "-c"}},
                                         Build{"Assembly", {"-mcpu=gfx1201", "-S"}}),
                         [](const auto& each) { return std::string(each.param.name); });

std::string assemblyOf(std::string_view code) {
    return fmt::format(R"(.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
.text
.globl k
.p2align 8
k:
s_load_dwordx2 s[0:1], s[0:1], 0
s_getpc_b64 s[2:3]
{}
.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr 8
  .amdhsa_next_free_sgpr 8
  .amdhsa_accum_offset 8
.end_amdhsa_kernel
)",
                       code);
}

const std::string storeS4 = R"(
s_waitcnt lgkmcnt(0)
v_mov_b32 v1, s4
v_mov_b32 v0, 0
global_store_dword v0, v1, s[0:1]
s_endpgm
)";

TEST(LoadedCode, HoldsTheTablesOfHandWrittenKernels) {
    const toolchain::LoadResult loaded = decode({"k.s", assemblyOf(R"(.Lhere:
s_add_u32 s2, s2, .Ltable - .Lhere
s_addc_u32 s3, s3, 0
s_load_dword s4, s[2:3], 4)" + storeS4 + ".Ltable: .long 1, 77")});
    ASSERT_EQ(loaded.error, "");
    EXPECT_EQ(Device().run(loaded.kernels.at(0), 0), "77");
}

TEST(LoadedCode, IsReachedThroughPointersInData) {
    const toolchain::LoadResult loaded = decode({"k.s", assemblyOf(R"(
s_add_u32 s2, s2, pointer@rel32@lo+4
s_addc_u32 s3, s3, pointer@rel32@hi+12
s_load_dwordx2 s[2:3], s[2:3], 0
s_waitcnt lgkmcnt(0)
s_swappc_b64 s[6:7], s[2:3])" + storeS4 + R"(
.type callee,@function
callee: s_mov_b32 s4, 55
s_setpc_b64 s[6:7]
.data
.p2align 3
pointer: .quad callee)")});
    ASSERT_EQ(loaded.error, "");
    EXPECT_EQ(Device().run(loaded.kernels.at(0), 0), "55");
}

TEST(LoadedCode, AMisspeltSymbolIsStillAnError) {
    EXPECT_THAT(decode({"k.s", assemblyOf("s_mov_b32 s4, widht" + storeS4)}).error, HasSubstr("widht"));
}

TEST(LoadedCode, TooMuchDataIsAReasonNotToRun) {
    const toolchain::LoadResult loaded = decode({"k.s", assemblyOf(R"(
s_add_u32 s2, s2, huge@rel32@lo+4
s_addc_u32 s3, s3, huge@rel32@hi+12
s_endpgm
.local huge
.comm huge, 1 << 30, 4)")});
    ASSERT_EQ(loaded.error, "");
    EXPECT_THAT(loaded.kernels.at(0).obstacleToLoad, HasSubstr("over 256 MiB"));
    EXPECT_THAT(loaded.kernels.at(0).data, ElementsAre());
}

} // namespace
} // namespace kernelpin::tests
