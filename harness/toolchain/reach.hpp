#pragma once

#include "harness/toolchain/listing.hpp"

#include <string_view>

namespace kernelpin::toolchain {

/// Gives each kernel of the object its instructions, those of the functions that it can reach, and the data that it can
/// reach, with its digest. `file` is what the object was read from. Throws InputError if a kernel has no instructions.
void distributeListing(const Listing& listing, CodeObject& object, std::string_view file = {});

} // namespace kernelpin::toolchain
