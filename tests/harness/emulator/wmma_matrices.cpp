#include "tests/harness/emulator/wmma_matrices.hpp"

#include <fmt/core.h>

namespace kernelpin::emulator::testing {

std::vector<Wmma> everyWmma() {
    using namespace format;
    constexpr Format i4{4, 0, 0};
    constexpr Format i32{32, 0, 0};
    std::vector<Wmma> all{
        {Target::Gfx1100, "v_wmma_i32_16x16x16_iu4", 16, i4, i4, i32},
        {Target::Gfx1201, "v_wmma_i32_16x16x16_iu4", 16, i4, i4, i32},
        {Target::Gfx1201, "v_wmma_i32_16x16x32_iu4", 32, i4, i4, i32},
        {Target::Gfx1250, "v_wmma_f32_16x16x4_f32", 4, f32, f32, f32},
        {Target::Gfx1250, "v_wmma_bf16f32_16x16x32_bf16", 32, bf16, bf16, f32, bf16},
    };
    for (const Target target : wave32Targets) {
        const unsigned depth = target == Target::Gfx1250 ? 32 : 16;
        for (const auto& [name, type] : {std::pair{"f16", f16}, std::pair{"bf16", bf16}}) {
            all.push_back({target, fmt::format("v_wmma_f32_16x16x{}_{}", depth, name), depth, type, type, f32});
            all.push_back({target, fmt::format("v_wmma_{1}_16x16x{0}_{1}", depth, name), depth, type, type, type});
        }
        const unsigned byteDepth = target == Target::Gfx1250 ? 64 : 16;
        all.push_back({target, fmt::format("v_wmma_i32_16x16x{}_iu8", byteDepth), byteDepth, i8, i8, i32});
    }
    for (const auto& [nameA, a] : {std::pair{"fp8", fp8Ocp}, std::pair{"bf8", bf8Ocp}}) {
        for (const auto& [nameB, b] : {std::pair{"fp8", fp8Ocp}, std::pair{"bf8", bf8Ocp}}) {
            const std::string types = fmt::format("{}_{}", nameA, nameB);
            all.push_back({Target::Gfx1201, "v_wmma_f32_16x16x16_" + types, 16, a, b, f32});
            for (const unsigned depth : {64, 128}) {
                all.push_back({Target::Gfx1250, fmt::format("v_wmma_f32_16x16x{}_{}", depth, types), depth, a, b, f32});
                all.push_back({Target::Gfx1250, fmt::format("v_wmma_f16_16x16x{}_{}", depth, types), depth, a, b, f16});
            }
        }
    }
    return all;
}

} // namespace kernelpin::emulator::testing
