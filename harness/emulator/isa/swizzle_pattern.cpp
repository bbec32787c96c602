#include "harness/emulator/isa/swizzle_pattern.hpp"

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/isa/tokens.hpp"

namespace kernelpin::emulator {
namespace {

// The offset's top bits choose the mode. Every mode treats each 32 lanes alike.
constexpr unsigned quadMode = 0x8000;
constexpr unsigned rotateMode = 0xC000;
constexpr unsigned fftMode = 0xE000;
constexpr unsigned swizzledLaneBits = halfWave - 1;

constexpr unsigned bitMode(unsigned kept, unsigned set, unsigned flipped) {
    return (kept & swizzledLaneBits) | (set & swizzledLaneBits) << 5 | (flipped & swizzledLaneBits) << 10;
}

unsigned sourceOf(unsigned lane, unsigned offset) {
    const unsigned mask = offset & swizzledLaneBits;
    const unsigned second = offset >> 5 & swizzledLaneBits;
    if (offset >= fftMode) {
        return reverseBits(lane) >> 27 >> std::popcount(mask) | (lane & mask);
    }
    if (offset >= rotateMode) {
        const unsigned rotated = (offset >> 10 & 1) != 0 ? lane - second : lane + second;
        return (lane & mask) | (rotated & ~mask & swizzledLaneBits);
    }
    if (offset >= quadMode) {
        return (lane & ~3U) | (offset >> 2 * (lane & 3) & 3);
    }
    return ((lane & mask) | second) ^ (offset >> 10 & swizzledLaneBits);
}

/// A letter for each bit of the lane's number, from the top: 0, 1, p to preserve it or i to invert it.
unsigned offsetOfLetters(std::string_view letters) {
    const auto bitsOf = [&](std::string_view wanted) {
        unsigned bits = 0;
        for (const char letter : letters) {
            bits = letter == '"' ? bits : bits << 1 | (wanted.find(letter) != std::string_view::npos ? 1 : 0);
        }
        return bits;
    };
    return bitMode(bitsOf("pi"), bitsOf("1"), bitsOf("i"));
}

std::optional<std::int64_t> offsetOfMacro(std::string_view arguments) {
    const std::string_view mode = isa::takeToken(arguments).text;
    if (mode == "BITMASK_PERM") {
        return offsetOfLetters(isa::takeToken(arguments).text);
    }
    std::array<unsigned, 4> numbers{};
    for (unsigned& number : numbers) {
        number = isa::parseInteger(isa::takeToken(arguments).text).value_or(0);
    }
    const auto& [a, b, c, d] = numbers;
    const std::pair<std::string_view, unsigned> macros[] = {
        {"QUAD_PERM", quadMode | a | b << 2 | c << 4 | d << 6},
        {"SWAP", bitMode(swizzledLaneBits, 0, a)},
        {"REVERSE", bitMode(swizzledLaneBits, 0, a - 1)},
        {"BROADCAST", bitMode(0 - a, b, 0)},
        {"ROTATE", rotateMode | a << 10 | b << 5},
        {"FFT", fftMode | a},
    };
    for (const auto& [name, offset] : macros) {
        if (name == mode) {
            return offset;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<LaneMap> swizzlePattern(std::string_view offset) {
    constexpr std::string_view macro = "swizzle(";
    const std::optional<std::int64_t> bits =
        offset.starts_with(macro) ? offsetOfMacro(offset.substr(macro.size(), offset.size() - macro.size() - 1))
                                  : isa::parseInteger(offset);
    if (!bits) {
        return std::nullopt;
    }
    LaneMap map;
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        map[lane] = (lane & halfWave) | sourceOf(lane & swizzledLaneBits, static_cast<U16>(*bits));
    }
    return map;
}

} // namespace kernelpin::emulator
