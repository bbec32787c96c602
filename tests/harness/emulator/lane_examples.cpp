#include "tests/harness/emulator/lane_examples.hpp"

#include <fmt/core.h>

namespace kernelpin::emulator::testing {
namespace {

std::string spelledOut(std::string code, Target target, unsigned lanes) {
    const std::pair<std::string, std::string> spellings[] = {
        {";", isIn(target, gfx9) ? "\ns_nop 4\n" : "\nv_nop\nv_nop\ns_waitcnt_depctr 0\n"},
        {"s_mov EXEC", lanes == 64 ? "s_mov_b64 exec" : "s_mov_b32 exec_lo"},
        {"VCC", lanes == 64 ? "vcc" : "vcc_lo"},
    };
    for (const auto& [word, spelling] : spellings) {
        for (std::size_t at = code.find(word); at != std::string::npos; at = code.find(word, at)) {
            code.replace(at, word.size(), spelling);
        }
    }
    return code;
}

std::string storing(const std::string& code, unsigned offset) {
    return fmt::format("v_mov_b32 v2, {:#x};v_mov_b32 v3, v2;{};s_mov_b32 s20, {};"
                       "buffer_store_dword v2, v1, s[8:11], s20 offen;",
                       unwritten, code, offset);
}

} // namespace

LaneExample::LaneExample(std::string text, std::function<std::uint32_t(int)> ofLane)
    : code(std::move(text)), answer(std::move(ofLane)) {}

LaneExample::LaneExample(std::string text, std::uint32_t bits)
    : LaneExample(std::move(text), [bits](int) { return bits; }) {}

void expectLanes(Target target, const std::vector<LaneExample>& examples, const std::string& directives) {
    const unsigned lanes = directives.find("wavefront_size32 0") == std::string::npos ? waveSizeOf(target) : 64;
    std::string body;
    unsigned dwords = 0;
    for (const LaneExample& example : examples) {
        body += storing(example.code + ";s_mov EXEC, -1", 4 * dwords);
        dwords += lanes;
    }
    const TestKernel kernel{spelledOut(body, target, lanes), target, directives};
    checkOutput(kernel, {.threads = lanes, .outputDwords = dwords}, [&](const Dwords& output) {
        for (unsigned index = 0; index < dwords; ++index) {
            const LaneExample& example = examples[index / lanes];
            const std::uint32_t answer = example.answer(static_cast<int>(index % lanes));
            if (output[index] != answer) {
                ADD_FAILURE() << fmt::format("{} on {}: lane {} has {:#x}, not {:#x}", example.code, nameOf(target),
                                             index % lanes, output[index], answer);
                index |= lanes - 1;
            }
        }
    });
}

std::string findingsOfLanes(Target target, const std::string& code) {
    const unsigned lanes = waveSizeOf(target);
    return run({spelledOut(storing(code, 0), target, lanes), target}, {.threads = lanes}).findings();
}

} // namespace kernelpin::emulator::testing
