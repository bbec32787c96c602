#include <hip/hip_runtime.h>

constexpr int threads = 256;

/// Combines one value from each thread of the block, and gives the result to all of them.
template <class Operation>
__device__ float reduce(float value, Operation combine) {
    __shared__ float ofWave[threads / 32];
    for (int mask = warpSize / 2; mask > 0; mask /= 2) {
        value = combine(value, __shfl_xor(value, mask));
    }
    if (threadIdx.x % warpSize == 0) {
        ofWave[threadIdx.x / warpSize] = value;
    }
    __syncthreads();
    value = ofWave[0];
    for (int wave = 1; wave < threads / warpSize; ++wave) {
        value = combine(value, ofWave[wave]);
    }
    return value;
}

/// A block for each row.
__global__ __launch_bounds__(threads) void softmax(const float* x, float* y, int columns) {
    x += blockIdx.x * columns;
    y += blockIdx.x * columns;
    float peak = x[0];
    for (int i = threadIdx.x; i < columns; i += threads) {
        peak = fmaxf(peak, x[i]);
    }
    peak = reduce(peak, [](float a, float b) { return fmaxf(a, b); });
    float sum = 0;
    for (int i = threadIdx.x; i < columns; i += threads) {
        sum += expf(x[i] - peak);
    }
    sum = reduce(sum, [](float a, float b) { return a + b; });
    for (int i = threadIdx.x; i < columns; i += threads) {
        y[i] = expf(x[i] - peak) / sum;
    }
}
