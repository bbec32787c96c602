#include "harness/emulator/machine/mode.hpp"

namespace kernelpin::emulator {
namespace {

constexpr std::uint32_t roundingBits = 0xF;
constexpr std::uint32_t keepsF16AndF64Denormals = 0xC0;
constexpr std::uint32_t dx10Clamp = 1U << 8;
constexpr std::uint32_t ieee = 1U << 9;
constexpr std::uint32_t f16Overflow = 1U << 23;

} // namespace

Mode modeOf(const Descriptor& descriptor) {
    return {descriptor.floatMode | (descriptor.clampsNanToZero ? dx10Clamp : 0) | (descriptor.ieeeMode ? ieee : 0) |
            (descriptor.clampsF16Overflow ? f16Overflow : 0)};
}

std::string_view unmodelledPartOf(Mode mode) {
    if ((mode.bits & roundingBits) != 0) {
        return "a rounding mode other than nearest even";
    }
    if ((mode.bits & keepsF16AndF64Denormals) != keepsF16AndF64Denormals) {
        return "flushing of f16 and f64 denormals";
    }
    return (mode.bits & f16Overflow) != 0 ? "the fp16_overflow mode" : "";
}

} // namespace kernelpin::emulator
