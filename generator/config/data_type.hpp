#pragma once

#include <optional>
#include <string_view>

namespace kernelpin::config {

/// The element types that kernels are built for, in TensileLite's order, which names rely on.
/// F8B8 and B8F8 describe a pair of inputs: A has the first type and B the second.
enum class DataType { F32, F64, F16, I32, Bf16, I8, F8, B8, F8B8, B8F8 };

int bytesOf(DataType type);

/// TensileLite's letters for the type, as in kernel names: "S", "H", "I8", "F8B8".
std::string_view lettersOf(DataType type);

/// Reads any of TensileLite's spellings, in either case.
std::optional<DataType> parseDataType(std::string_view text);

} // namespace kernelpin::config
