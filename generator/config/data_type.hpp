#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace kernelpin::config {

/// The element types that kernels are built for, in TensileLite's order, which names rely on.
/// F8B8 and B8F8 describe a pair of inputs: A has the first type and B the second.
/// C32 and C64 are complex: a real part of f32 or f64, and then an imaginary one.
enum class DataType { F32, F64, F16, I32, Bf16, I8, F8, B8, F8B8, B8F8, F6, B6, F4, C32, C64 };

/// Rounded up for the floats of 4 and 6 bits, which are packed with no gaps.
int bytesOf(DataType type);
int bitsOf(DataType type);

/// The floats of at most 8 bits, which one matrix instruction multiplies in any pairing.
bool isNarrowFloat(DataType type);

bool isComplex(DataType type);
/// The type of a complex number's parts. Any other type is its own.
DataType partOf(DataType type);

/// TensileLite's letters for the type, as in kernel names: "S", "H", "I8", "F8B8".
std::string_view lettersOf(DataType type);

/// A type that TensileLite knows, built here or not.
struct DataTypeName {
    std::string_view letters;
    std::string_view name;
    std::optional<DataType> built;
    bool needsFnuz = false; ///< It names the FNUZ encoding outright, where F8 and B8 mean the target's own.
};

/// Every type, at the index that TensileLite also takes as its name.
std::span<const DataTypeName> dataTypeNames();

/// The type with these letters, this name or this index, in either case; or null.
const DataTypeName* findDataType(std::string_view text);

} // namespace kernelpin::config
