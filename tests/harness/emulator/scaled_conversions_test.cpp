// Each scaled conversion runs on random bits, beside a reference that searches a list of the format's numbers.
#include "tests/harness/emulator/register_dump.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

namespace kernelpin::emulator::testing {
namespace {

struct Type {
    std::string_view name;
    unsigned bits;
    int mantissaBits;
    int bias;
    std::uint32_t largest; ///< The code after it is infinity or NaN, if there is one.

    std::uint32_t sign() const { return 1U << (bits - 1); }

    /// It carries on evenly past the largest number.
    double magnitudeOf(std::uint32_t code) const {
        const int exponent = static_cast<int>(code >> mantissaBits);
        const double fraction = std::ldexp(code % (1U << mantissaBits), -mantissaBits);
        return exponent == 0 ? std::ldexp(fraction, 1 - bias) : std::ldexp(1 + fraction, exponent - bias);
    }

    double valueOf(std::uint32_t code) const {
        const std::uint32_t rest = code % sign();
        const double magnitude =
            rest <= largest ? magnitudeOf(rest) : (rest == largest + 1 && name != "fp8" ? INFINITY : NAN);
        return std::copysign(magnitude, code >= sign() ? -1 : 1);
    }

    /// `noise` is from 0 to 1 for stochastic rounding, and has only `noiseBits` bits.
    std::uint32_t codeOf(double value, bool saturates, std::optional<double> noise, int noiseBits) const {
        const double magnitude = std::abs(value);
        std::uint32_t code = 0;
        for (std::uint32_t step = sign() / 2; step != 0; step /= 2) {
            code += code + step <= largest && !(magnitudeOf(code + step) > magnitude) ? step : 0;
        }
        const double part = (magnitude - magnitudeOf(code)) / (magnitudeOf(code + 1) - magnitudeOf(code));
        const auto cut = [&](double fraction) {
            return std::ldexp(std::floor(std::ldexp(fraction, noiseBits)), -noiseBits);
        };
        code += (noise ? cut(part) + cut(*noise) >= 1 : part > 0.5 || (part == 0.5 && code % 2 == 1)) ? 1 : 0;
        return (saturates || bits < 8 ? std::min(code, largest) : code) + (std::signbit(value) ? sign() : 0);
    }
};

constexpr Type f32Type{"f32", 32, 23, 127, 0x7F7F'FFFF};
constexpr Type f16Type{"f16", 16, 10, 15, 0x7BFF};
constexpr Type bf16Type{"bf16", 16, 7, 127, 0x7F7F};
constexpr Type fp8Type{"fp8", 8, 3, 7, 0x7E};
constexpr Type bf8Type{"bf8", 8, 2, 15, 0x7B};
constexpr Type fp6{"fp6", 6, 3, 1, 0x1F};
constexpr Type bf6{"bf6", 6, 2, 3, 0x1F};
constexpr Type fp4Type{"fp4", 4, 1, 1, 7};

constexpr unsigned dataRegister = 8;
constexpr unsigned secondDataRegister = 24;
constexpr unsigned randomRegister = 40;
constexpr unsigned scaleRegister = 41;
constexpr unsigned resultRegister = 42;

struct ConversionCase {
    Target target;
    std::string stem; ///< Of the mnemonic, between `v_cvt_` and the types.
    Type to;
    Type from;
    unsigned count;
    std::string modifiers;
    unsigned sourceBit = 0;
    unsigned resultBit = 0;
    /// For `v_cvt_scale_`: the first lane with scales, and the byte for each half of the wave.
    std::optional<std::array<unsigned, 3>> shared;
    bool saturates = false;

    unsigned lanes() const { return target == Target::Gfx950 ? 64 : 32; }
    bool isStochastic() const { return stem.starts_with("scalef32_sr"); }
    bool narrows() const { return to.bits < from.bits; }
    unsigned sources() const { return target == Target::Gfx950 && from.bits == 32 && !isStochastic() ? 2 : 1; }
    RegisterDump results() const { return {resultRegister, (count * to.bits + 31) / 32, lanes()}; }

    std::string text() const {
        const unsigned dwords = (count * from.bits / sources() + 31) / 32;
        return fmt::format("v_cvt_{}_{}_{} {}, {}{}{}, v{} {}", stem, to.name, from.name,
                           vgprs(resultRegister, results().count), vgprs(dataRegister, dwords),
                           sources() == 2 ? ", " + vgprs(secondDataRegister, dwords) : "",
                           isStochastic() ? ", " + vgprs(randomRegister, 1) : "", scaleRegister, modifiers);
    }

    /// Most values land within the range of the narrow format, and many on a tie.
    RegisterDump inputs() const {
        std::mt19937 random(count + to.bits);
        RegisterDump dump{dataRegister, resultRegister + results().count - dataRegister, lanes()};
        std::ranges::generate(dump.dwords, random);
        for (unsigned lane = 8; lane < lanes(); ++lane) {
            for (const unsigned bit : shared ? std::vector{0U, 8U, 16U, 24U} : std::vector{23U}) {
                dump.put(scaleRegister, lane, bit, 8, 124 + random() % 7);
            }
            for (unsigned bit = 0; narrows() && bit < 32 * (randomRegister - dataRegister); bit += from.bits) {
                const unsigned exponent = from.bias - to.bias - 3 + random() % (2 * to.bias + 7);
                dump.put(dataRegister, lane, bit + from.mantissaBits, from.bits - from.mantissaBits - 1, exponent);
                dump.put(dataRegister, lane, bit, lane % 2 * (from.mantissaBits - to.mantissaBits - 1), 0);
            }
        }
        dump.put(scaleRegister, 0, 0, 32, 0x7F80'FFFF);
        dump.put(scaleRegister, 1, 0, 32, 0);
        dump.put(dataRegister, 8, sourceBit, from.bits, from.largest + 1);
        dump.put(dataRegister, 9, sourceBit, from.bits, ~0U);
        return dump;
    }

    TestKernel kernel() const {
        const std::string mode = saturates ? "s_setreg_imm32_b32 hwreg(1, 23, 1), 1\ns_nop 3\n" : "";
        return kernelAround(target, inputs(), mode + text(), results());
    }

    /// A NaN is taken from `actual`, if that is one too.
    Dwords expected(const RegisterDump& input, const RegisterDump& actual) const {
        RegisterDump output = results();
        std::copy(input.dwords.end() - std::ssize(output.dwords), input.dwords.end(), output.dwords.begin());
        for (unsigned lane = 0; lane < lanes(); ++lane) {
            const int exponent = static_cast<int>(
                shared ? input.get(scaleRegister, (*shared)[0] + lane % 16, 8 * (*shared)[1 + lane / 16], 8)
                       : input.get(scaleRegister, lane, 23, 8));
            std::uint32_t random = input.get(randomRegister, lane, 0, 32);
            for (unsigned element = 0; element < count; ++element) {
                const double given =
                    from.valueOf(input.get(element % sources() == 0 ? dataRegister : secondDataRegister, lane,
                                           sourceBit + element / sources() * from.bits, from.bits));
                const double value = exponent == 255 ? std::copysign(NAN, given)
                                                     : std::ldexp(given, narrows() ? 127 - exponent : exponent - 127);
                const unsigned bit = resultBit + element * to.bits;
                const std::uint32_t found = actual.get(resultRegister, lane, bit, to.bits);
                const bool isClamped = saturates && to.bits < 32 && (narrows() || std::isfinite(value));
                const std::optional noise = isStochastic() ? std::optional(std::ldexp(random, -32)) : std::nullopt;
                output.put(resultRegister, lane, bit, to.bits,
                           std::isnan(value) && to.bits >= 8
                               ? (std::isnan(to.valueOf(found)) ? found : ~found)
                               : to.codeOf(value, isClamped, noise, from.mantissaBits - to.mantissaBits));
                random = 2 * random ^ random / 0x8000'0000 * 197;
            }
        }
        return output.dwords;
    }
};

void addGfx950Cases(std::vector<ConversionCase>& cases, const Type& wide, const Type& narrow) {
    const Target target = Target::Gfx950;
    const bool isF32 = wide.bits == 32;
    if (narrow.bits == 6) {
        cases.push_back({target, "scalef32_pk32", wide, narrow, 32});
        cases.push_back({target, isF32 ? "scalef32_2xpk16" : "scalef32_pk32", narrow, wide, 32});
        cases.push_back({target, "scalef32_sr_pk32", narrow, wide, 32});
    } else if (narrow.bits == 4) {
        cases.push_back({target, "scalef32_pk", wide, narrow, 2, "op_sel:[0,1,0]", 16});
        cases.push_back({target, "scalef32_pk", narrow, wide, 2, "op_sel:[0,0,1,0]", 0, 8});
        cases.push_back({target, "scalef32_sr_pk", narrow, wide, 2, "op_sel:[0,0,1,1]", 0, 24});
    } else {
        cases.push_back({target, "scalef32_pk", wide, narrow, 2, "op_sel:[1,0,0]", 16});
        cases.push_back({target, "scalef32_pk", narrow, wide, 2, isF32 ? "op_sel:[0,0,0,1]" : "op_sel:[0,0,1]", 0, 16});
        cases.push_back({target, "scalef32_sr", narrow, wide, 1, "op_sel:[0,0,0,1]", 0, 16});
        if (wide.name != "bf16") {
            cases.push_back({target, "scalef32", wide, narrow, 1, isF32 ? "op_sel:[1,0,0]" : "op_sel:[1,0,1]", 8,
                             isF32 ? 0U : 16U});
        }
    }
}

std::vector<ConversionCase> everyCase() {
    // By scale_sel, as composable_kernel's tests have them. Triton's source gives the last for 8 bits.
    using Places = std::vector<std::array<unsigned, 3>>;
    const Places ofBytes{{0, 0, 0},  {16, 0, 0}, {0, 2, 2},  {16, 2, 2}, {0, 1, 1},
                         {16, 1, 1}, {0, 3, 3},  {16, 3, 3}, {0, 0, 1}};
    const Places ofOthers{{0, 0, 1}, {16, 0, 1}, {0, 2, 3}, {16, 2, 3}, {0, 0, 2}, {16, 0, 2}, {0, 1, 3}, {16, 1, 3}};
    std::vector<ConversionCase> cases;
    std::array<unsigned, 2> turns{};
    for (const Type& wide : {f32Type, f16Type, bf16Type}) {
        for (const Type& narrow : {fp8Type, bf8Type, fp6, bf6, fp4Type}) {
            addGfx950Cases(cases, wide, narrow);
            const unsigned count = narrow.bits == 6 ? 16 : 8;
            cases.push_back({Target::Gfx1250, fmt::format("scalef32_pk{}", count), narrow, wide, count});
            cases.push_back({Target::Gfx1250, fmt::format("scalef32_sr_pk{}", count), narrow, wide, count});
            const Places& places = narrow.bits == 8 ? ofBytes : ofOthers;
            for (unsigned repeat = 0; repeat < (narrow.bits == 8 ? 2 : 1); ++repeat) {
                const unsigned choice = turns[narrow.bits / 8]++ % places.size();
                cases.push_back({Target::Gfx1250, fmt::format("scale_pk{}", count), wide, narrow, count,
                                 fmt::format("scale_sel:{}", choice), 0, 0, places[choice]});
            }
        }
    }
    return cases;
}

void expectValues(const std::vector<ConversionCase>& cases) {
    std::vector<TestKernel> kernels;
    std::ranges::transform(cases, std::back_inserter(kernels), &ConversionCase::kernel);
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < cases.size(); ++index) {
        SCOPED_TRACE(cases[index].text());
        const RegisterDump input = cases[index].inputs();
        RegisterDump actual = cases[index].results();
        const Launch launch = launchFor(input, actual);
        actual.dwords = run(programs[index], launch).output;
        expectOutput(programs[index], launch, cases[index].expected(input, actual));
    }
}

VALUE_TEST(EmulatorScaledConversions, EveryOneRoundsAndPlacesItsElements) {
    expectValues(everyCase());
}

VALUE_TEST(EmulatorScaledConversions, TheOverflowModeSaturates) {
    std::vector<ConversionCase> cases = everyCase();
    std::erase_if(cases, [](const ConversionCase& each) { return each.to.bits < 8 || each.count != 2; });
    for (ConversionCase& each : cases) {
        each.saturates = true;
    }
    expectValues(cases);
}

VALUE_TEST(EmulatorScaledConversions, TakeConstantsScalarsAndSigns) {
    expectOutput({R"(s_mov_b32 s12, 0x40600000
                     v_mov_b32 v4, 0x11111111
                     v_mov_b32 v5, -3.0
                     v_cvt_scalef32_pk_fp8_f32 v4, -s12, |v5|, 2.0
                     v_mov_b32 v5, 0x4200
                     v_cvt_scalef32_sr_fp8_f16 v4, -v5, 0, 2.0 op_sel:[0,0,1,1]
                     v_mov_b32 v5, 0xc040
                     v_cvt_scalef32_sr_fp8_bf16 v4, |v5|, 0, 2.0 op_sel:[0,0,0,1]
                     s_nop 1
                     buffer_store_dword v4, off, s[8:11], 0)",
                  Target::Gfx950},
                 {.threads = 1, .outputDwords = 1}, {0xBC3C'3CBE});
}

TEST(EmulatorScaledConversions, PoisonStaysInItsElementUnlessTheScaleHasIt) {
    // The high half of v5 and all of v6 are undefined.
    const auto kindsAfter = [](const char* operands, const char* store) {
        return run({fmt::format("v_and_b32 v5, 0xffff0000, v6\nv_cvt_scalef32_pk_fp8_f16 v4, {}\ns_nop 1\n"
                                "buffer_store_{} v4, v1, s[8:11], 0 offen",
                                operands, store),
                    Target::Gfx950})
            .kinds();
    };
    EXPECT_THAT(kindsAfter("v5, 1.0", "byte"), ::testing::IsEmpty());
    EXPECT_THAT(kindsAfter("v5, 1.0", "short"), ::testing::ElementsAre(FindingKind::Poison));
    EXPECT_THAT(kindsAfter("v0, v6", "byte"), ::testing::ElementsAre(FindingKind::Poison));
    EXPECT_THAT(kindsAfter("v0, 1.0", "dword"), ::testing::ElementsAre(FindingKind::Poison));
}

} // namespace
} // namespace kernelpin::emulator::testing
