// LLVM gives the fields that an instruction does not use a fixed value, and decodes no other. The kernels that AMD
// ships for gfx1250 in AITER leave some of them 0.
#pragma once

#include "harness/toolchain/listing.hpp"

#include <string>

namespace kernelpin::toolchain {

/// Gives those fields LLVM's values, in each instruction of the listing that was not decoded for want of them. `file`
/// is a copy of what the object was read from. Returns whether that changed, and is worth decoding again.
bool fillUnusedFields(const Listing& listing, const CodeObject& object, std::string& file);

} // namespace kernelpin::toolchain
