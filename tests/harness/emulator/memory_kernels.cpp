#include "tests/harness/emulator/memory_kernels.hpp"

#include <fmt/format.h>

namespace kernelpin::emulator::testing {

TestKernel memoryKernel(Target target, std::string body, const std::string& directives) {
    const bool isGfx12 = isIn(target, sinceGfx12);
    const bool isGfx9 = isIn(target, gfx9);
    const std::pair<std::string_view, std::string_view> words[] = {
        {"WAIT", isGfx12  ? "s_wait_loadcnt_dscnt 0\ns_wait_storecnt 0\ns_wait_kmcnt 0"
                 : isGfx9 ? "s_waitcnt 0"
                          : "s_waitcnt 0\ns_waitcnt_vscnt null, 0"},
        {"BARRIER", isGfx12 ? "s_barrier_signal -1\ns_barrier_wait -1" : "s_barrier"},
        {"ZERO", isGfx9 ? "0" : "null"},
        {"VCC", isGfx9 ? "vcc" : "vcc_lo"},
        {"CARRY", isGfx9 ? "s[16:17]" : "null"},
    };
    for (const auto& [word, spelling] : words) {
        for (std::size_t at = body.find(word); at != std::string::npos; at = body.find(word, at)) {
            body.replace(at, word.size(), spelling);
        }
    }
    const std::string scratch = target == Target::Gfx90a || directives.find("private_segment") != std::string::npos
                                    ? ""
                                    : ".amdhsa_private_segment_fixed_size 64\n.amdhsa_enable_private_segment 1\n";
    return {fmt::format(R"(v_readfirstlane_b32 s3, v0
                           s_mov_b32 s12, s4
                           s_and_b32 s13, s5, 0xffff
                           s_mov_b32 s14, s8
                           s_and_b32 s15, s9, 0xffff
                           s_lshr_b32 s3, s3, {}
                           {})",
                        isGfx9 ? 6 : 5, body),
            target, scratch + directives};
}

Dwords scrambled(unsigned count) {
    Dwords dwords = counting(count);
    std::ranges::transform(dwords, dwords.begin(), [](std::uint32_t n) { return (n * n + n + 1) * 0x9E37'79B1; });
    return dwords;
}

void expectOutputs(const std::vector<ValueCase>& cases) {
    std::vector<TestKernel> kernels;
    std::ranges::transform(cases, std::back_inserter(kernels), &ValueCase::kernel);
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < cases.size(); ++index) {
        SCOPED_TRACE(fmt::format("{}: {}", nameOf(kernels[index].target), kernels[index].body));
        Launch launch = cases[index].launch;
        launch.outputDwords = cases[index].expected.size();
        expectOutput(programs[index], launch, cases[index].expected);
    }
}

} // namespace kernelpin::emulator::testing
