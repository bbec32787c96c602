#include "tests/harness/emulator/matrices.hpp"

#include <fmt/core.h>

namespace kernelpin::emulator::testing {

std::vector<Matrix> everyMatrix() {
    std::vector<Matrix> all;
    const auto add = [&](Target target, Format format, const std::string& suffix,
                         std::initializer_list<std::array<unsigned, 3>> shapes, std::optional<Format> b = {},
                         const std::string& modifiers = "") {
        for (const auto& [size, depth, blocks] : shapes) {
            const std::string separator =
                target == Target::Gfx90a ? "" : (blocks > 1 ? fmt::format("_{}b_", blocks) : "_");
            const char* result = format.bits == 64 ? "f64" : (format.bias == 0 ? "i32" : "f32");
            all.push_back({target, fmt::format("v_mfma_{0}_{1}x{1}x{2}{3}{4}", result, size, depth, separator, suffix),
                           size, depth, blocks, format, b.value_or(format), modifiers});
        }
    };
    for (const Target target : allTargets) {
        const bool isOld = target == Target::Gfx90a;
        add(target, format::f64, "f64", {{16, 4, 1}, {4, 4, 4}});
        add(target, format::f32, "f32", {{32, 1, 2}, {16, 1, 4}, {4, 1, 16}, {32, 2, 1}, {16, 4, 1}});
        add(target, format::f16, "f16", {{32, 4, 2}, {16, 4, 4}, {4, 4, 16}, {32, 8, 1}, {16, 16, 1}});
        add(target, format::bf16, isOld ? "bf16_1k" : "bf16",
            {{32, 4, 2}, {16, 4, 4}, {4, 4, 16}, {32, 8, 1}, {16, 16, 1}});
        add(target, format::i8, "i8",
            {{32, 4, 2}, {16, 4, 4}, {4, 4, 16}, {32, isOld ? 8U : 16U, 1}, {16, isOld ? 16U : 32U, 1}});
        const std::array eightBits = target == Target::Gfx942 ? std::array{format::fp8Fnuz, format::bf8Fnuz}
                                                              : std::array{format::fp8Ocp, format::bf8Ocp};
        for (unsigned pair = 0; !isOld && pair < 4; ++pair) {
            const unsigned a = pair / 2;
            const unsigned b = pair % 2;
            add(target, eightBits[a], fmt::format("{}_{}", a == 0 ? "fp8" : "bf8", b == 0 ? "fp8" : "bf8"),
                {{32, 16, 1}, {16, 32, 1}}, eightBits[b]);
            if (target == Target::Gfx950) {
                add(target, eightBits[a], "f8f6f4", {{32, 64, 1}, {16, 128, 1}}, eightBits[b],
                    fmt::format("cbsz:{} blgp:{}", a, b));
            }
        }
    }
    add(Target::Gfx90a, format::bf16, "bf16", {{32, 2, 2}, {16, 2, 4}, {4, 2, 16}, {32, 4, 1}, {16, 8, 1}});
    add(Target::Gfx942, format::f32, "xf32", {{32, 4, 1}, {16, 8, 1}});
    add(Target::Gfx950, format::f16, "f16", {{32, 16, 1}, {16, 32, 1}});
    add(Target::Gfx950, format::bf16, "bf16", {{32, 16, 1}, {16, 32, 1}});
    add(Target::Gfx950, format::i8, "i8", {{32, 32, 1}, {16, 64, 1}});
    return all;
}

} // namespace kernelpin::emulator::testing
