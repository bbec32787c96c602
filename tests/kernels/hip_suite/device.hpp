#pragma once

#include <hip/hip_runtime.h>

#define KERNEL extern "C" __global__ void
#define CALLED static __device__ __attribute__((noinline))

template <class T, int Size>
using Vector = T __attribute__((ext_vector_type(Size)));

static inline __device__ int globalIndex() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}
