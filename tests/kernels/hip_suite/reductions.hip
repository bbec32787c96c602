// Kernels whose threads combine their values.
#include "device.hpp"

static __device__ float waveSum(float value) {
    for (int distance = warpSize / 2; distance > 0; distance /= 2) {
        value += __shfl_down(value, distance);
    }
    return value;
}

/// Only the first thread gets it.
static __device__ float blockSum(float value) {
    __shared__ float ofWave[32];
    value = waveSum(value);
    if (threadIdx.x % warpSize == 0) {
        ofWave[threadIdx.x / warpSize] = value;
    }
    __syncthreads();
    return waveSum(threadIdx.x < blockDim.x / warpSize ? ofWave[threadIdx.x] : 0);
}

KERNEL sum_by_shuffle(const float* x, float* total, int n) {
    float sum = 0;
    for (int i = globalIndex(); i < n; i += gridDim.x * blockDim.x) {
        sum += x[i];
    }
    sum = blockSum(sum);
    if (threadIdx.x == 0) {
        atomicAdd(total, sum);
    }
}

KERNEL sum_in_dynamic_lds(const double* x, double* sums, int n) {
    extern __shared__ double tree[];
    tree[threadIdx.x] = globalIndex() < n ? x[globalIndex()] : 0;
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) {
            tree[threadIdx.x] += tree[threadIdx.x + half];
        }
    }
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = tree[0];
    }
}

KERNEL last_block_sums(const float* x, float* partial, unsigned* arrived, float* total, int n) {
    __shared__ bool isLast;
    const float sum = blockSum(globalIndex() < n ? x[globalIndex()] : 0);
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sum;
        __threadfence();
        isLast = atomicAdd(arrived, 1U) == gridDim.x - 1;
    }
    __syncthreads();
    if (isLast) {
        __threadfence();
        const float all = blockSum(threadIdx.x < gridDim.x ? partial[threadIdx.x] : 0);
        if (threadIdx.x == 0) {
            *total = all;
            *arrived = 0;
        }
    }
}

KERNEL row_sums_by_dpp(const int* x, int* sums) {
    int sum = x[globalIndex()];
    sum += __builtin_amdgcn_update_dpp(0, sum, 0x111, 0xf, 0xf, true); // row_shr:1
    sum += __builtin_amdgcn_update_dpp(0, sum, 0x112, 0xf, 0xf, true);
    sum += __builtin_amdgcn_update_dpp(0, sum, 0x114, 0xf, 0xe, false);
    sum += __builtin_amdgcn_update_dpp(0, sum, 0x118, 0xf, 0xc, false);
    sum += __builtin_amdgcn_ds_swizzle(sum, 0x401f); // From the lane 16 away.
    if (threadIdx.x % 32 == 31) {
        sums[globalIndex() / 32] = sum;
    }
}

static __device__ int blockScan(int value) {
    __shared__ int ofWave[32];
    const int lane = threadIdx.x % warpSize;
    const int wave = threadIdx.x / warpSize;
    for (int distance = 1; distance < warpSize; distance *= 2) {
        const int before = __shfl_up(value, distance);
        value += lane >= distance ? before : 0;
    }
    if (lane == warpSize - 1) {
        ofWave[wave] = value;
    }
    __syncthreads();
    for (int i = 0; i < wave; ++i) {
        value += ofWave[i];
    }
    return value;
}

/// Blocks take tickets, and each waits for the total of the one before.
KERNEL chained_scan(const int* x, int* y, int* tickets, int* totals, int* isReady, int n) {
    __shared__ int ticket, carry;
    if (threadIdx.x == 0) {
        ticket = atomicAdd(tickets, 1);
    }
    __syncthreads();
    const int i = ticket * blockDim.x + threadIdx.x;
    const int sum = blockScan(i < n ? x[i] : 0);
    if (threadIdx.x == blockDim.x - 1) {
        while (ticket > 0 && !__hip_atomic_load(isReady + ticket - 1, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT)) {
            __builtin_amdgcn_s_sleep(1);
        }
        carry = ticket > 0 ? totals[ticket - 1] : 0;
        totals[ticket] = carry + sum;
        __hip_atomic_store(isReady + ticket, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
    }
    __syncthreads();
    if (i < n) {
        y[i] = carry + sum;
    }
}

KERNEL compact_by_ballot(const short* x, short* kept, int* count) {
    __shared__ int ofWave[32];
    const short value = x[threadIdx.x];
    const unsigned long long votes = __ballot(value > 0);
    ofWave[threadIdx.x / warpSize] = __builtin_popcountll(votes);
    __syncthreads();
    int place = __builtin_popcountll(votes & ((1ULL << __lane_id()) - 1));
    for (unsigned wave = 0; wave < threadIdx.x / warpSize; ++wave) {
        place += ofWave[wave];
    }
    if (value > 0) {
        kept[place++] = value;
    }
    if (threadIdx.x == blockDim.x - 1) {
        *count = place;
    }
}

KERNEL bitonic_sort(float* x, int n) {
    __shared__ float keys[256];
    const int i = threadIdx.x;
    keys[i] = i < n ? x[blockIdx.x * n + i] : __builtin_inff();
    __syncthreads();
    for (int run = 2; run <= 256; run *= 2) {
        for (int gap = run / 2; gap > 0; gap /= 2) {
            const int other = i ^ gap;
            if (other > i && (keys[i] > keys[other]) == ((i & run) == 0)) {
                const float key = keys[i];
                keys[i] = keys[other];
                keys[other] = key;
            }
            __syncthreads();
        }
    }
    if (i < n) {
        x[blockIdx.x * n + i] = keys[i];
    }
}

KERNEL histogram(const unsigned char* x, const float* weights, unsigned* counts, float* masses, int n) {
    __shared__ unsigned count[64];
    __shared__ float mass[64];
    if (threadIdx.x < 64) {
        count[threadIdx.x] = 0;
        mass[threadIdx.x] = 0;
    }
    __syncthreads();
    for (int i = globalIndex(); i < n; i += gridDim.x * blockDim.x) {
        atomicAdd(&count[x[i] / 4], 1U);
        atomicAdd(&mass[x[i] / 4], weights[i]);
    }
    __syncthreads();
    if (threadIdx.x < 64) {
        atomicAdd(counts + threadIdx.x, count[threadIdx.x]);
        atomicAdd(masses + threadIdx.x, mass[threadIdx.x]);
    }
}

KERNEL statistics_by_atomics(const int* x, int* least, unsigned long long* seen, double* sum, float* most, int n) {
    const int i = globalIndex();
    if (i < n) {
        atomicMin(least, x[i]);
        atomicOr(seen + i % 5, 1ULL << (x[i] & 63));
        atomicAdd(sum + i % 3, double(x[i]));
        atomicMax(most + i % 7, float(x[i]));
    }
}

KERNEL product_by_cas(const unsigned* x, unsigned* products, int n) {
    const int i = globalIndex();
    if (i < n) {
        unsigned* product = products + i % 16;
        unsigned seen = *product;
        unsigned assumed;
        do {
            assumed = seen;
            seen = atomicCAS(product, assumed, assumed * x[i]);
        } while (seen != assumed);
    }
}

KERNEL softmax(const _Float16* x, _Float16* y, int n) {
    const _Float16* row = x + (blockIdx.x * blockDim.y + threadIdx.y) * n;
    float peak = -__builtin_inff();
    for (int i = threadIdx.x; i < n; i += 32) {
        peak = __builtin_fmaxf(peak, row[i]);
    }
    for (int mask = 16; mask > 0; mask /= 2) {
        peak = __builtin_fmaxf(peak, __shfl_xor(peak, mask, 32));
    }
    float mass = 0;
    for (int i = threadIdx.x; i < n; i += 32) {
        mass += __builtin_expf(row[i] - peak);
    }
    for (int mask = 16; mask > 0; mask /= 2) {
        mass += __shfl_xor(mass, mask, 32);
    }
    for (int i = threadIdx.x; i < n; i += 32) {
        y[row - x + i] = __builtin_expf(row[i] - peak) / mass;
    }
}
