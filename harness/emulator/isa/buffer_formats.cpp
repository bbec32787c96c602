#include "harness/emulator/isa/buffer_formats.hpp"

#include "harness/emulator/code/lanes.hpp"
#include "harness/emulator/isa/number_formats.hpp"

#include <algorithm>
#include <cmath>

namespace kernelpin::emulator {
namespace {

using Number = BufferFormat::Number;

struct Layout {
    std::string_view name; ///< It lists the widths from the highest bits.
    std::array<U8, 4> widths;
    U8 numbers; ///< A bit for each that it has since gfx11.
};

constexpr U8 notFloat = 0b011'1111;
constexpr U8 anyNumber = 0b111'1111;
constexpr U8 notConverted = 0b111'0000;
constexpr U8 onlyFloat = 0b100'0000;

/// In the order of gfx9's data formats, from 1. gfx11 counts through each layout's numbers in turn.
constexpr Layout layouts[] = {
    {"8", {8}, notFloat},
    {"16", {16}, anyNumber},
    {"8_8", {8, 8}, notFloat},
    {"32", {32}, notConverted},
    {"16_16", {16, 16}, anyNumber},
    {"10_11_11", {11, 11, 10}, onlyFloat},
    {"11_11_10", {10, 11, 11}, onlyFloat},
    {"10_10_10_2", {2, 10, 10, 10}, 0b011'0011},
    {"2_10_10_10", {10, 10, 10, 2}, notFloat},
    {"8_8_8_8", {8, 8, 8, 8}, notFloat},
    {"32_32", {32, 32}, notConverted},
    {"16_16_16_16", {16, 16, 16, 16}, anyNumber},
    {"32_32_32", {32, 32, 32}, notConverted},
    {"32_32_32_32", {32, 32, 32, 32}, notConverted},
};

constexpr std::array<std::string_view, 7> numberNames{"UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "FLOAT"};

/// gfx9 can spell more pairs than later targets kept. Those are not modelled.
std::optional<BufferFormat> formatOf(const Layout& layout, unsigned number) {
    return hasLane(layout.numbers, number) ? std::optional(BufferFormat{layout.widths, static_cast<Number>(number)})
                                           : std::nullopt;
}

/// Floats of 10 and 11 bits are an f16 with no sign and less precision.
unsigned shiftInHalf(unsigned width) {
    return width == 16 ? 0 : 15 - width;
}

} // namespace

U32 BufferFormat::unpack(U32 bits, unsigned width) const {
    const I32 withSign = signExtend(bits, width);
    switch (number) {
    case Number::Unorm: return bitsOf(static_cast<float>(bits) / static_cast<float>(lowBits(width)));
    case Number::Snorm:
        return bitsOf(std::max(static_cast<float>(withSign) / static_cast<float>(lowBits(width - 1)), -1.0F));
    case Number::Uscaled: return bitsOf(static_cast<float>(bits));
    case Number::Sscaled: return bitsOf(static_cast<float>(withSign));
    case Number::Uint: return bits;
    case Number::Sint: return withSign;
    default: return width == 32 ? bits : bitsOf(widen<f16>(bits << shiftInHalf(width)));
    }
}

std::optional<U32> BufferFormat::pack(U32 value, unsigned width) const {
    const double real = std::isnan(floatOf(value)) ? 0 : floatOf(value);
    if (number == Number::Unorm || number == Number::Snorm) {
        const bool hasSign = number == Number::Snorm;
        const auto scale = static_cast<double>(lowBits(hasSign ? width - 1 : width));
        return std::lrint(std::clamp(real, hasSign ? -1.0 : 0.0, 1.0) * scale) & lowBits(width);
    }
    U32 bits = value;
    if (number == Number::Uscaled || number == Number::Sscaled) {
        constexpr double beyondAnyWidth = 1 << 20;
        bits = static_cast<I32>(std::clamp(real, -beyondAnyWidth, beyondAnyWidth));
    } else if (number == Number::Float && width != 32) {
        bits = narrow<f16>(floatOf(value)) >> shiftInHalf(width);
    }
    bits &= lowBits(width);
    return unpack(bits, width) == value ? std::optional(bits) : std::nullopt;
}

std::optional<BufferFormat> bufferFormatOf(Target target, U32 code) {
    if (isIn(target, gfx9)) {
        constexpr unsigned reservedNumber = 6;
        const unsigned layout = code % 16 - 1;
        const unsigned number = code / 16;
        return layout < std::size(layouts) && number != reservedNumber
                   ? formatOf(layouts[layout], std::min(number, reservedNumber))
                   : std::nullopt;
    }
    for (const Layout& layout : layouts) {
        for (unsigned number = 0; number < numberNames.size(); ++number) {
            if (hasLane(layout.numbers, number) && --code == 0) {
                return formatOf(layout, number);
            }
        }
    }
    return std::nullopt;
}

std::optional<BufferFormat> bufferFormatNamed(std::string_view text) {
    // LLVM prints [BUF_FMT_8_UINT], or on gfx9 [BUF_DATA_FORMAT_8,BUF_NUM_FORMAT_UINT]. It leaves out 8 and UNORM.
    const auto number = std::ranges::find_if(numberNames, [&](std::string_view name) {
        return text.size() > name.size() && text.substr(0, text.size() - 1).ends_with(name);
    });
    const std::size_t first = text.find_first_of("123456789");
    const std::string_view widths =
        first == std::string_view::npos ? "8" : text.substr(first, text.find_last_of("0123456789") + 1 - first);
    const Layout* layout = std::ranges::find(layouts, widths, &Layout::name);
    const bool hasName = text.empty() || (text.starts_with('[') && text.find("INVALID") == std::string_view::npos);
    if (layout == std::end(layouts) || !hasName ||
        (number == numberNames.end() && text.find("NUM") != std::string_view::npos)) {
        return std::nullopt;
    }
    return formatOf(*layout, number == numberNames.end() ? 0 : number - numberNames.begin());
}

} // namespace kernelpin::emulator
