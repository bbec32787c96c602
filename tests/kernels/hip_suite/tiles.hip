// Matrices and grids.
#include "device.hpp"

KERNEL tiled_matmul(const float* a, const float* b, float* c, int m, int n, int k) {
    __shared__ float left[16][16], right[16][16];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
    float sum = 0;
    for (int start = 0; start < k; start += 16) {
        left[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        right[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0;
        __syncthreads();
        for (int i = 0; i < 16; ++i) {
            sum += left[y][i] * right[i][x];
        }
        __syncthreads();
    }
    if (row < m && col < n) {
        c[row * n + col] = sum;
    }
}

template <int Size>
static __device__ Vector<_Float16, Size> fragment(const _Float16* from) {
    return *reinterpret_cast<const Vector<_Float16, Size>*>(from);
}

/// Each wave computes tiles of 16 x 16. The rows of both factors run along K.
KERNEL matrix_cores(const _Float16* a, const _Float16* b, float* c, int n, int k) {
#if defined(__GFX9__) || defined(WAVE64)
    constexpr int sums = 4;
#else
    constexpr int sums = 8;
#endif
    const int line = __lane_id() % 16, part = __lane_id() / 16;
    const _Float16* left = a + (blockIdx.x * 16 + line) * k;
    for (int col = threadIdx.x / warpSize * 16 + line; col < n; col += blockDim.x / warpSize * 16) {
        const _Float16* right = b + col * k;
        Vector<float, sums> sum = 0;
#if defined(__GFX9__)
        for (int i = part * 4; i < k; i += 16) {
            sum = __builtin_amdgcn_mfma_f32_16x16x16f16(fragment<4>(left + i), fragment<4>(right + i), sum, 0, 0, 0);
        }
        const int first = part * 4, step = 1;
#elif defined(__GFX11__)
        for (int i = 0; i < k; i += 16) {
#ifdef WAVE64
            sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w64(fragment<16>(left + i), fragment<16>(right + i), sum);
#else
            sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(fragment<16>(left + i), fragment<16>(right + i), sum);
#endif
        }
        const int first = part, step = 16 / sums;
#elif defined(__gfx1250__)
        for (int i = 0; i < k; i += 32) {
            sum = __builtin_amdgcn_wmma_f32_16x16x32_f16(false, fragment<16>(left + i + part * 16), false,
                                                         fragment<16>(right + i + part * 16), 0, sum, false, false);
        }
        const int first = part * 8, step = 1;
#elif defined(WAVE64)
        for (int i = 0; i < k; i += 16) {
            const int at = i + part * 4;
            sum =
                __builtin_amdgcn_wmma_f32_16x16x16_f16_w64_gfx12(fragment<4>(left + at), fragment<4>(right + at), sum);
        }
        const int first = part % 2 * 8 + part / 2 * 4, step = 1;
#else
        for (int i = 0; i < k; i += 16) {
            const int at = i + part * 8;
            sum =
                __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(fragment<8>(left + at), fragment<8>(right + at), sum);
        }
        const int first = part * 8, step = 1;
#endif
        for (int i = 0; i < sums; ++i) {
            c[(blockIdx.x * 16 + first + i * step) * n + col] = sum[i];
        }
    }
}

KERNEL transpose(const short* x, short* y, int m, int n) {
    __shared__ short tile[32][33];
    const int top = blockIdx.y * 32, left = blockIdx.x * 32, lane = threadIdx.x;
    for (int i = threadIdx.y; i < 32; i += blockDim.y) {
        if (top + i < m && left + lane < n) {
            tile[i][lane] = x[(top + i) * n + left + lane];
        }
    }
    __syncthreads();
    for (int i = threadIdx.y; i < 32; i += blockDim.y) {
        if (left + i < n && top + lane < m) {
            y[(left + i) * m + top + lane] = tile[lane][i];
        }
    }
}

__constant__ float taps[5] = {1, -4, 6, 3, 2};

/// Static and dynamic LDS in one kernel.
KERNEL stencil_with_halo(const float* x, float* y, int n) {
    __shared__ float weights[5];
    extern __shared__ float window[];
    if (threadIdx.x < 5) {
        weights[threadIdx.x] = taps[threadIdx.x];
    }
    for (int i = threadIdx.x; i < int(blockDim.x) + 4; i += blockDim.x) {
        const int from = blockIdx.x * blockDim.x + i - 2;
        window[i] = from >= 0 && from < n ? x[from] : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < 5; ++i) {
        sum += weights[i] * window[threadIdx.x + i];
    }
    if (globalIndex() < n) {
        y[globalIndex()] = sum;
    }
}

KERNEL laplacian_3d(const double* u, double* v, int nx, int ny, int nz) {
    const int x = globalIndex(), y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= nx || y >= ny || z >= nz) {
        return;
    }
    const auto at = [&](int i, int j, int k) { return u[((k + nz) % nz * ny + (j + ny) % ny) * nx + (i + nx) % nx]; };
    v[(z * ny + y) * nx + x] = at(x - 1, y, z) + at(x + 1, y, z) + at(x, y - 1, z) + at(x, y + 1, z) + at(x, y, z - 1) +
                               at(x, y, z + 1) - 6 * at(x, y, z);
}

/// Eight lanes share a row.
KERNEL sparse_matrix_vector(const int* starts, const int* cols, const float* values, const float* x, float* y, int m) {
    const int row = globalIndex() / 8;
    if (row >= m) {
        return;
    }
    float sum = 0;
    for (int i = starts[row] + threadIdx.x % 8; i < starts[row + 1]; i += 8) {
        sum += __builtin_nontemporal_load(values + i) * x[cols[i]];
    }
    for (int distance = 4; distance > 0; distance /= 2) {
        sum += __shfl_down(sum, distance, 8);
    }
    if (threadIdx.x % 8 == 0) {
        y[row] = sum;
    }
}

/// Whole waves end before the barrier, which on AMD's GPUs then no longer waits for them.
KERNEL reverse_after_early_return(const int* x, int* y, int n) {
    __shared__ int staged[256];
    if (int(threadIdx.x) >= n) {
        return;
    }
    staged[threadIdx.x] = x[blockIdx.x * n + threadIdx.x];
    __syncthreads();
    y[blockIdx.x * n + threadIdx.x] = staged[n - 1 - threadIdx.x];
}

/// The waves of one block pass values through global memory.
KERNEL diffuse_in_place(int* x, int steps) {
    int* ring = x + blockIdx.x * blockDim.x;
    for (int step = 0; step < steps; ++step) {
        const int next = ring[threadIdx.x] + 2 * ring[(threadIdx.x + 67) % blockDim.x];
        __syncthreads();
        ring[threadIdx.x] = next;
        __syncthreads();
    }
}

KERNEL launch_geometry(unsigned* out) {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const auto* packet = (const unsigned short*)__builtin_amdgcn_dispatch_ptr();
    out[2 * thread] = threadIdx.x | threadIdx.y << 4 | threadIdx.z << 8 | blockIdx.x << 12 | blockIdx.y << 16 |
                      blockIdx.z << 20 | gridDim.z << 24;
    out[2 * thread + 1] = packet[2 + thread % 3] | __builtin_amdgcn_grid_size_y() << 8;
}
