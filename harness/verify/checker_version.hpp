#pragma once

#include <string_view>

namespace kernelpin::verify {

/// A digest of the sources of the toolchain, the emulator and the verifier. The build writes its definition.
std::string_view checkerVersion();

} // namespace kernelpin::verify
