#pragma once

#include "generator/kernel/loop/data_path.hpp"

namespace kernelpin::kernel {

/// Emits `trips` whole trips, at least one, starting at `firstTrip` and wrapping around. `writesFollow` tells whether
/// a tail will use the LDS write addresses afterwards. The code falls through or branches to `done`.
void emitPipeline(Builder& b, const Solution& solution, DataPath& path, Reg trips, Reg firstTrip, bool writesFollow,
                  Label done);

} // namespace kernelpin::kernel
