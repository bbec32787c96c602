#include "tests/harness/emulator/test_kernel.hpp"

#include "harness/emulator/loaded_data.hpp"
#include "harness/toolchain/loader.hpp"

#include <fmt/core.h>

#include <numeric>
#include <stdexcept>

namespace kernelpin::emulator::testing {
namespace {

// The input lies across a 4 GiB line, so that every test sees address carries.
constexpr std::uint64_t inputAddress = 0x1'FFFF'FFF0;
constexpr std::uint64_t outputAddress = 0x5'0000'0000;
constexpr std::uint64_t kernargAddress = 0x7'0000'0000;
constexpr std::uint32_t rawBuffer = 0x20000;

/// Loads the arguments, and gives every target the registers that a body expects.
std::string prologueFor(Target target) {
    const std::string start = "s_load_dwordx8 s[4:11], s[0:1], 0\nv_lshlrev_b32 v1, 2, v0\n";
    if (waveSizeOf(target) == 64) {
        return start + "s_waitcnt lgkmcnt(0)";
    }
    const std::string rawBuffers = "s_mov_b32 s7, 0x30004000\ns_mov_b32 s11, s7";
    if (nameOf(target).starts_with("gfx11")) {
        return start + "s_waitcnt lgkmcnt(0)\ns_mov_b32 s2, s15\n" + rawBuffers;
    }
    const std::string gfx12Start = start + "s_wait_kmcnt 0\ns_mov_b32 s2, ttmp9\n";
    if (target != Target::Gfx1250) {
        return gfx12Start + rawBuffers;
    }
    // The size starts at bit 57.
    return gfx12Start + "s_lshl_b64 s[6:7], s[6:7], 25\ns_or_b32 s5, s5, s6\ns_mov_b32 s6, s7\ns_mov_b32 s7, 0\n"
                        "s_lshl_b64 s[10:11], s[10:11], 25\ns_or_b32 s9, s9, s10\ns_mov_b32 s10, s11\ns_mov_b32 s11, 0";
}

std::string sourceOf(const TestKernel& kernel) {
    std::string directives = kernel.directives + "\n";
    for (const std::string usual :
         {".amdhsa_user_sgpr_kernarg_segment_ptr 1", ".amdhsa_next_free_vgpr 128",
          waveSizeOf(kernel.target) == 64 ? ".amdhsa_accum_offset 64" : ".amdhsa_wavefront_size32 1",
          ".amdhsa_next_free_sgpr 32", ".amdhsa_group_segment_fixed_size 4096", ".amdhsa_float_denorm_mode_32 3"}) {
        if (kernel.directives.find(usual.substr(0, usual.find(' '))) == std::string::npos) {
            directives += usual + "\n";
        }
    }
    // Some of gfx11 must start with 16 SGPRs. The last is the workgroup's id.
    if (nameOf(kernel.target).starts_with("gfx11") && directives.find("user_sgpr_count") == std::string::npos) {
        directives += ".amdhsa_user_sgpr_count 15\n";
    }
    return fmt::format(R"(.amdgcn_target "amdgcn-amd-amdhsa--{}"
.text
.globl test
.p2align 8
.type test,@function
test: {}
{}
{}
s_endpgm
.rodata
.p2align 6
.amdhsa_kernel test
{}.end_amdhsa_kernel
)",
                       nameOf(kernel.target), kernel.entry, prologueFor(kernel.target), kernel.body, directives);
}

void mapAndFill(DeviceMemory& memory, const char* name, std::uint64_t address,
                const std::vector<std::uint32_t>& dwords) {
    memory.map(name, address, 4 * dwords.size(), Access::ReadOnly);
    memory.write(address, std::as_bytes(std::span(dwords)));
}

} // namespace

std::vector<Program> assemble(const std::vector<TestKernel>& kernels) {
    static const toolchain::Llvm llvm;
    std::vector<toolchain::Source> sources;
    sources.reserve(kernels.size());
    for (const TestKernel& kernel : kernels) {
        sources.push_back({"test.s", sourceOf(kernel)});
    }
    std::vector<Program> programs;
    for (const toolchain::LoadResult& loaded : toolchain::loadKernels(llvm, sources)) {
        if (!loaded.error.empty()) {
            throw std::runtime_error(loaded.error + "\n" + kernels[programs.size()].body);
        }
        programs.emplace_back(*loaded.kernels.front().image());
    }
    return programs;
}

Program assemble(const TestKernel& kernel) {
    return assemble(std::vector{kernel}).front();
}

std::vector<FindingKind> Result::kinds() const {
    std::vector<FindingKind> kinds;
    kinds.reserve(outcome.findings.size());
    for (const Finding& finding : outcome.findings) {
        kinds.push_back(finding.kind);
    }
    return kinds;
}

std::string Result::findings() const {
    std::string text;
    for (const Finding& finding : outcome.findings) {
        text += describe(finding) + "\n";
    }
    return text;
}

Result run(const Program& program, const Launch& launch) {
    const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
    Result result{.output = std::vector<std::uint32_t>(launch.outputDwords)};
    DeviceMemory memory;
    mapData(program.image(), memory);
    mapAndFill(memory, "input", inputAddress, launch.input);
    mapAndFill(memory, "arguments", kernargAddress,
               {low(inputAddress), inputAddress >> 32, low(4 * launch.input.size()), rawBuffer, low(outputAddress),
                outputAddress >> 32, 4 * launch.outputDwords, rawBuffer});
    memory.map("output", outputAddress, 4 * result.output.size(), Access::ReadWrite);
    if (launch.zeroesOutput) {
        memory.write(outputAddress, std::as_bytes(std::span(result.output)));
    }
    result.outcome = program.run({.workgroups = {launch.workgroups, 1, 1},
                                  .workgroupSize = {launch.threads, 1, 1},
                                  .cluster = {launch.cluster, 1, 1},
                                  .dynamicLdsBytes = launch.dynamicLdsBytes,
                                  .kernargAddress = kernargAddress,
                                  .firmwarePreloads = launch.firmwarePreloads,
                                  .stepLimit = launch.stepLimit,
                                  .policy = launch.policy,
                                  .interleaving = launch.interleaving},
                                 memory);
    memory.read(outputAddress, std::as_writable_bytes(std::span(result.output)));
    return result;
}

Result run(const TestKernel& kernel, const Launch& launch) {
    return run(assemble(kernel), launch);
}

std::vector<std::uint32_t> counting(unsigned count) {
    std::vector<std::uint32_t> values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

} // namespace kernelpin::emulator::testing
