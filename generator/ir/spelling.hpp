#pragma once

#include "generator/ir/program.hpp"

#include <string>

// The words of an instruction that differ from target to target.
namespace kernelpin::ir {

std::string_view mnemonicOf(const Instruction& instruction, const target::Target& target);

/// Of a buffer access. Each modifier has a space in front.
std::string cacheModifiers(const Instruction& instruction, const target::Target& target);

/// Of a matrix instruction: the formats of its inputs and scales.
std::string matrixModifiers(const Instruction& instruction, const target::Target& target);

/// Which halves or bytes an instruction on packed inputs takes, and how. Empty for any other.
std::string_view packedModifiers(Op op, const target::Target& target);

} // namespace kernelpin::ir
