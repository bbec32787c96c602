#include "generator/config/data_type.hpp"

#include "generator/config/value.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace kernelpin::config {
namespace {

using enum DataType;

constexpr auto typeSpellings = std::to_array<DataTypeName>({
    {"S", "Float", F32},
    {"D", "Double", F64},
    {"C", "ComplexFloat", C32},
    {"Z", "ComplexDouble", C64},
    {"H", "Half", F16},
    {"4xi8", "Int8x4"},
    {"I", "Int32", I32},
    {"B", "BFloat16", Bf16},
    {"I8", "Int8", I8},
    {"I64", "Int64"},
    {"X", "XFloat32"},
    {"F8N", "Float8_fnuz", F8, true},
    {"B8N", "BFloat8_fnuz", B8, true},
    {"F8B8N", "Float8BFloat8_fnuz", F8B8, true},
    {"B8F8N", "BFloat8Float8_fnuz", B8F8, true},
    {"F8", "Float8", F8},
    {"B8", "BFloat8", B8},
    {"F8B8", "Float8BFloat8", F8B8},
    {"B8F8", "BFloat8Float8", B8F8},
    {"F6", "Float6", F6},
    {"B6", "BFloat6", B6},
    {"F4", "Float4", F4},
    {"E8", "E8"},
    {"E5M3", "E5M3"},
    {"I4", "Int4"},
});

/// Names that releases of 2024 also took.
constexpr auto formerNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Single", "Float"},
    {"ComplexSingle", "ComplexFloat"},
});

} // namespace

int bytesOf(DataType type) {
    switch (type) {
    case C64: return 16;
    case C32:
    case F64: return 8;
    case F32:
    case I32: return 4;
    case F16:
    case Bf16: return 2;
    default: return 1;
    }
}

int bitsOf(DataType type) {
    switch (type) {
    case F6:
    case B6: return 6;
    case F4: return 4;
    default: return 8 * bytesOf(type);
    }
}

bool isNarrowFloat(DataType type) {
    return bytesOf(type) == 1 && type != I8;
}

bool isComplex(DataType type) {
    return partOf(type) != type;
}

DataType partOf(DataType type) {
    switch (type) {
    case C32: return F32;
    case C64: return F64;
    default: return type;
    }
}

std::string_view lettersOf(DataType type) {
    const auto isPlain = [&](const DataTypeName& row) { return row.built == type && !row.needsFnuz; };
    return std::ranges::find_if(typeSpellings, isPlain)->letters;
}

std::span<const DataTypeName> dataTypeNames() {
    return typeSpellings;
}

const DataTypeName* findDataType(std::string_view text) {
    for (const auto& [former, current] : formerNames) {
        text = equalsIgnoringCase(text, former) ? current : text;
    }
    const std::span<const DataTypeName> rows = dataTypeNames();
    const auto found = std::ranges::find_if(rows, [&](const DataTypeName& row) {
        return equalsIgnoringCase(text, row.letters) || equalsIgnoringCase(text, row.name) ||
               text == std::to_string(&row - rows.data());
    });
    return found == rows.end() ? nullptr : &*found;
}

} // namespace kernelpin::config
