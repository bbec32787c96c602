// NumPy's .npy files, versions 1 to 3.
#pragma once

#include "harness/run/array.hpp"

namespace kernelpin::launch_file {

/// A complex array gets a last axis of 2. Elements with no meaning to NumPy, as ml_dtypes saves bf16, are unsigned
/// integers. Throws InputError with the cause, to which the caller adds the file's name.
run::Array readNpy(std::string_view bytes);

/// A type that NumPy lacks is written as float32, which holds its values exactly.
std::string writeNpy(const run::Array& array);

} // namespace kernelpin::launch_file
