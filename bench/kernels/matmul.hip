#include <hip/hip_runtime.h>

constexpr int tile = 16;

/// C = A B, for square row-major matrices whose size is a multiple of the tile. A thread computes one element.
extern "C" __global__ __launch_bounds__(256) void matmul(const float* a, const float* b, float* c, int size) {
    __shared__ float tileOfA[tile][tile];
    __shared__ float tileOfB[tile][tile];
    const int x = threadIdx.x % tile;
    const int y = threadIdx.x / tile;
    const int column = blockIdx.x * tile + x;
    const int row = blockIdx.y * tile + y;
    float sum = 0;
    for (int start = 0; start < size; start += tile) {
        tileOfA[y][x] = a[row * size + start + x];
        tileOfB[y][x] = b[(start + y) * size + column];
        __syncthreads();
        for (int k = 0; k < tile; ++k) {
            sum += tileOfA[y][k] * tileOfB[k][x];
        }
        __syncthreads();
    }
    c[row * size + column] = sum;
}
