// Conversions that AMD's pseudocode does not describe, or only in the usual mode. Each is one worked example.
#include "harness/emulator/isa/float_encoding.hpp"
#include "tests/harness/emulator/register_dump.hpp"

#include <fmt/core.h>

#include <cmath>

namespace kernelpin::emulator::testing {
namespace {

constexpr std::uint32_t quietNan = 0x7FC0'0000;
constexpr std::uint32_t infinity = 0x7F80'0000;
constexpr const char* overflowMode = "s_setreg_imm32_b32 hwreg(1, 23, 1), 1";

/// v4 starts as 0xAAAAAAAA and takes the result. The sources are in v5 to v7.
struct ConversionExample {
    Target target;
    std::string instruction;
    std::array<std::uint32_t, 3> sources;
    std::uint32_t result;
    const char* mode = "";
};

void expectResults(const std::vector<ConversionExample>& examples) {
    std::vector<TestKernel> kernels;
    std::vector<Launch> launches;
    for (const ConversionExample& example : examples) {
        RegisterDump input{4, 4, isIn(example.target, isa::gfx9) ? 64U : 32U};
        const RegisterDump output{4, 1, input.lanes};
        for (unsigned index = 0; index < input.dwords.size(); ++index) {
            input.dwords[index] = index < input.lanes ? 0xAAAA'AAAA : example.sources[index / input.lanes - 1];
        }
        kernels.push_back(kernelAround(example.target, input,
                                       fmt::format("{}\ns_nop 3\n{}", example.mode, example.instruction), output));
        launches.push_back(launchFor(input, output));
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < examples.size(); ++index) {
        SCOPED_TRACE(examples[index].instruction);
        expectOutput(programs[index], launches[index], Dwords(launches[index].threads, examples[index].result));
    }
}

using enum Target;

VALUE_TEST(EmulatorConversions, Gfx1250HasThemForHalvesAndNibbles) {
    expectResults({
        {Gfx1250, "v_cvt_f16_fp8 v4, v5 byte_sel:2", {0x11BC'2233}, 0xAAAA'BE00},
        {Gfx1250, "v_cvt_f16_bf8 v4, v5 op_sel:[0,1] byte_sel:1", {0x11BC'4133}, 0x4100'AAAA},
        {Gfx1250, "v_cvt_pk_f16_fp8 v4, v5 op_sel:[1,0]", {0x7E01'2233}, 0x5F00'1800},
        {Gfx1250, "v_cvt_pk_f16_bf8 v4, v5", {0x2233'FC01}, 0xFC00'0100},
        // 1.0625 and 1.1875 are ties.
        {Gfx1250, "v_cvt_pk_fp8_f16 v4, -v5 op_sel:[0,1]", {0x3CC0'3C40}, 0xBAB8'AAAA},
        {Gfx1250, "v_cvt_pk_bf8_f16 v4, v5", {0x7BFF'3C81}, 0xAAAA'7C3D},
        {Gfx1250, "v_cvt_sr_fp8_f16 v4, v5, v6 byte_sel:1", {0x3C20, 0xC000'0000}, 0xAAAA'39AA},
        {Gfx1250, "v_cvt_sr_bf8_f16 v4, v5, v6 byte_sel:3", {0x3CC0, 0x3FFF'FFFF}, 0x3CAA'AAAA},
        {Gfx1250, "v_cvt_sr_pk_bf16_f32 v4, v5, v6, v7", {0x3F80'4000, 0xC000'4000, 0xBFFF'C000}, 0xC000'3F81},
        {Gfx1250, "v_cvt_sr_pk_f16_f32 v4, v5, v6, v7", {0x3F80'1FFF, 0xC000'2000, 0}, 0xC001'3C00},
        {Gfx1250, "v_sat_pk4_i4_i8 v4, v5", {0x80FD'0340}, 0xAAAA'8D37},
        {Gfx1250, "v_sat_pk4_u4_u8 v4, v5", {0x8010'0F03}, 0xAAAA'FFF3},
    });
}

VALUE_TEST(EmulatorConversions, Gfx1250TakesClampToMeanE5M3) {
    expectResults({
        {Gfx1250, "v_cvt_f32_fp8 v4, v5 byte_sel:1", {0xFE00}, bitsOf(-448)},
        {Gfx1250, "v_cvt_f32_fp8 v4, v5 byte_sel:1 clamp", {0xFE00}, bitsOf(114688)},
        {Gfx1250, "v_cvt_pk_f32_fp8 v[4:5], v5", {0x3C}, bitsOf(1.5)},
        {Gfx1250, "v_cvt_pk_fp8_f32 v4, v5, v6", {bitsOf(-1.5), bitsOf(1e6)}, 0xAAAA'7FBC},
        {Gfx1250, "v_cvt_pk_fp8_f32 v4, v5, v6 clamp", {bitsOf(-1.5), bitsOf(1e6)}, 0xAAAA'FF7C},
        {Gfx1250, "v_cvt_sr_fp8_f32 v4, v5, v6", {bitsOf(1.0625), 0x7FFF'FFFF}, 0xAAAA'AA38},
        {Gfx1250, "v_cvt_sr_fp8_f32 v4, v5, v6 clamp", {bitsOf(1.0625), 0x8000'0000}, 0xAAAA'AA79},
    });
}

VALUE_TEST(EmulatorConversions, StochasticRoundingAddsTheTopRandomBits) {
    expectResults({
        {Gfx950, "v_cvt_sr_f16_f32 v4, v5, v6", {0x3F80'0800, 0xC000'0000}, 0xAAAA'3C01},
        {Gfx950, "v_cvt_sr_f16_f32 v4, v5, v6", {0x3F80'0800, 0xBFFF'FFFF}, 0xAAAA'3C00},
        {Gfx950, "v_cvt_sr_bf16_f32 v4, -v5, v6 op_sel:[0,0,1]", {0x3FFF'0001, 0xFFFF'0000}, 0xC000'AAAA},
    });
}

VALUE_TEST(EmulatorConversions, HeedTheMode) {
    const std::array<std::uint32_t, 3> large{bitsOf(-1e9), infinity};
    expectResults({
        {Gfx942, "v_cvt_pk_fp8_f32 v4, v5, v6", large, 0xAAAA'8080},
        {Gfx942, "v_cvt_pk_fp8_f32 v4, v5, v6", large, 0xAAAA'80FF, overflowMode},
        {Gfx1201, "v_cvt_pk_fp8_f32 v4, v5, v6", large, 0xAAAA'7FFE, overflowMode},
        {Gfx1201, "v_cvt_pk_bf8_f32 v4, v5, v6", large, 0xAAAA'7CFB, overflowMode},
        {Gfx1201, "v_cvt_sr_bf8_f32 v4, v5, v6", large, 0xAAAA'AAFB, overflowMode},
        {Gfx1201, "v_cvt_pk_bf8_f32 v4, v5, v6", {quietNan, 0}, 0xAAAA'00FE, overflowMode},
        {Gfx950, "v_cvt_sr_f16_f32 v4, v5, v6", large, 0xAAAA'FBFF, overflowMode},
        {Gfx1201, "v_cvt_pk_u8_f32 v4, v5, 1, v4", {bitsOf(3.5)}, 0xAAAA'04AA},
        {Gfx1201, "v_cvt_pk_u8_f32 v4, v5, 1, v4", {bitsOf(3.5)}, 0xAAAA'03AA, "s_round_mode 3"},
        {Gfx1250, "v_cvt_pk_f16_f32 v4, v5, v5", {0x3F80'1FFF}, 0x3C01'3C01, "s_round_mode 15"},
    });
}

template <SmallFloat Format>
void expectAgreement() {
    for (std::uint32_t code = 0; code < 2 * Format.sign(); ++code) {
        const float value = widen<Format>(code);
        if (std::isnan(value)) {
            ASSERT_TRUE(std::isnan(decodeFloat(Format, code))) << code;
            continue;
        }
        ASSERT_EQ(bitsOf(static_cast<float>(decodeFloat(Format, code))), bitsOf(value)) << code;
        for (const std::uint32_t beyond : {0U, 1U << (Format.droppedBits() - 1), 1U << Format.droppedBits()}) {
            const float near = std::isinf(value) ? value : floatOf(bitsOf(value) + beyond);
            ASSERT_EQ(encodeFloat(Format, near), narrow<Format>(near)) << near;
        }
    }
}

TEST(EmulatorConversions, TheVectorisedAndTheGeneralEncodingsAgree) {
    expectAgreement<f16>();
    expectAgreement<fp8Ocp>();
    expectAgreement<bf8Ocp>();
    expectAgreement<bf8Fnuz>();
}

} // namespace
} // namespace kernelpin::emulator::testing
