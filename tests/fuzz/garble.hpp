#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kernelpin::fuzz {

/// The input with one fault, which the seed chooses: it is cut short, or a byte, number, word or line is changed.
/// Words and lines come from `donor`. Unlike random bytes, most such faults get past a parser to the code behind it.
std::string garbled(std::string_view input, std::string_view donor, std::uint32_t seed);

} // namespace kernelpin::fuzz
