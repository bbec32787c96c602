#pragma once

#include "generator/kernel/output_tile.hpp"

namespace kernelpin::kernel {

enum class Tensors { All, Inputs };

/// Where the tensors are arrays with a pointer for each batch, this overwrites the arguments with the pointers of the
/// tile's batch, and with batch strides of 0. So it is for arguments that were just loaded.
void pointAtBatch(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                  Tensors tensors = Tensors::All);

} // namespace kernelpin::kernel
