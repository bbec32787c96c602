#include "harness/run/array.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <fmt/format.h>
#include <limits>

namespace kernelpin::run {
namespace {

using enum ElementType::Kind;

static_assert(std::numeric_limits<Number>::digits >= 64);
static_assert(std::endian::native == std::endian::little);

ElementType floatType(NumberType type, bool isInNumPy) {
    const NumberFormat& format = formatOf(type);
    return {format.name, Float, format.bytes, &format, isInNumPy};
}

} // namespace

Number ElementType::least() const {
    return kind == Float ? -greatest() : kind == Signed ? -greatest() - 1 : 0;
}

Number ElementType::greatest() const {
    if (kind == Float) {
        return format->largest;
    }
    return kind == Boolean ? 1 : UINT64_MAX >> (64 - 8 * bytes + (kind == Signed ? 1 : 0));
}

Number ElementType::round(Number value) const {
    if (!isFloat() || value == 0) {
        return value;
    }
    return std::copysign(format->round(static_cast<double>(value)), static_cast<double>(value));
}

bool ElementType::holds(Number value) const {
    if (!isFloat()) {
        return value >= least() && value <= greatest() && value == std::floor(value);
    }
    return std::isfinite(value) ? round(value) == value
                                : std::isnan(value) || format->family == NumberFormat::Family::Ieee;
}

Number ElementType::read(const std::byte* element) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, element, bytes);
    const unsigned unused = 64 - 8 * bytes;
    switch (kind) {
    case Float: return format->decode(bits);
    case Signed: return static_cast<std::int64_t>(bits << unused) >> unused;
    default: return bits;
    }
}

void ElementType::write(Number value, std::byte* element) const {
    const std::uint64_t bits = isFloat()   ? format->encode(static_cast<double>(value))
                               : value < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value))
                                           : static_cast<std::uint64_t>(value);
    std::memcpy(element, &bits, bytes);
}

std::span<const ElementType> elementTypes() {
    static const std::array types{
        floatType(NumberType::F16, true),      floatType(NumberType::F32, true),      floatType(NumberType::F64, true),
        floatType(NumberType::Bf16, false),    floatType(NumberType::Fp8, false),     floatType(NumberType::Bf8, false),
        floatType(NumberType::Fp8Fnuz, false), floatType(NumberType::Bf8Fnuz, false), ElementType{"i8", Signed, 1},
        ElementType{"i16", Signed, 2},         ElementType{"i32", Signed, 4},         ElementType{"i64", Signed, 8},
        ElementType{"u8", Unsigned, 1},        ElementType{"u16", Unsigned, 2},       ElementType{"u32", Unsigned, 4},
        ElementType{"u64", Unsigned, 8},       ElementType{"bool", Boolean, 1}};
    return types;
}

const ElementType* elementTypeNamed(std::string_view name) {
    const auto found = std::ranges::find(elementTypes(), name, &ElementType::name);
    return found == elementTypes().end() ? nullptr : &*found;
}

std::string textOf(Number value, const ElementType& type) {
    if (!type.isFloat()) {
        return fmt::format("{:.0f}", value);
    }
    return type.bytes == sizeof(double) ? fmt::to_string(static_cast<double>(value))
                                        : fmt::to_string(static_cast<float>(value));
}

std::uint64_t elementsOf(const Shape& shape) {
    constexpr Number most = 0x1p56;
    Number count = 1;
    for (const std::uint64_t length : shape) {
        count = std::min(count * length, most);
    }
    return static_cast<std::uint64_t>(count);
}

std::string textOf(const Shape& shape) {
    return fmt::format("[{}]", fmt::join(shape, ", "));
}

std::string placeOf(std::uint64_t element, const Shape& shape) {
    Shape indices(shape.size());
    for (std::size_t axis = shape.size(); axis-- > 0; element /= shape[axis]) {
        indices[axis] = element % shape[axis];
    }
    return textOf(indices);
}

} // namespace kernelpin::run
