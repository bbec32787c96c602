// Ways of writing that are right on a GPU, but that a checker could take for faults.
#include "device.hpp"

/// The last steps rely on the lanes of a wave keeping in step.
KERNEL sum_in_lockstep(const int* x, int* sums) {
    __shared__ int tree[128];
    const int i = threadIdx.x;
    tree[i] = x[globalIndex()];
    __syncthreads();
    if (i < 64) {
        tree[i] += tree[i + 64];
    }
    __syncthreads();
    if (i < 32) {
        volatile int* shared = tree;
        for (int gap = 32; gap > 0; gap /= 2) {
            shared[i] = shared[i] + shared[i + gap];
        }
    }
    if (i == 0) {
        sums[blockIdx.x] = tree[0];
    }
}

/// Lanes compute with LDS that nobody wrote, and drop the result.
KERNEL differences_of_a_partial_tile(const float* x, float* y, int n) {
    __shared__ float tile[129];
    const int i = threadIdx.x;
    if (i < n) {
        tile[i] = x[i];
    }
    __syncthreads();
    const float difference = tile[i + 1] - tile[i];
    if (i + 1 < n) {
        y[i] = difference;
    }
}

struct Entry {
    char tag;
    int value; // After three bytes of padding.
};

/// Copies padding that was never written, through LDS and into memory.
KERNEL copy_with_padding(const int* x, Entry* staged, int* y) {
    __shared__ Entry entries[64];
    entries[threadIdx.x].tag = threadIdx.x;
    entries[threadIdx.x].value = x[threadIdx.x];
    __syncthreads();
    staged[threadIdx.x] = entries[63 - threadIdx.x];
    __syncthreads();
    y[threadIdx.x] = staged[threadIdx.x ^ 1].tag + staged[threadIdx.x ^ 1].value;
}

/// Any number of threads store the same value.
KERNEL flag_any(const int* x, int* ofBlock, int* ofGrid) {
    __shared__ int isFound;
    if (threadIdx.x == 0) {
        isFound = 0;
    }
    __syncthreads();
    if (x[globalIndex()] < 0) {
        isFound = 1;
        *ofGrid = 1;
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        ofBlock[blockIdx.x] = isFound;
    }
}

KERNEL grid_barrier(const int* x, int* staged, unsigned* arrived, int* y) {
    const int n = gridDim.x * blockDim.x;
    staged[globalIndex()] = x[globalIndex()] * 3;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrived, 1U);
        while (*static_cast<volatile unsigned*>(arrived) < gridDim.x) {
        }
        __threadfence();
    }
    __syncthreads();
    y[globalIndex()] = staged[n - 1 - globalIndex()];
}

KERNEL sum_under_a_lock(const int* x, int* lock, int* total) {
    if (threadIdx.x % 64 == 0) {
        while (atomicCAS(lock, 0, 1) != 0) {
        }
        __threadfence();
        *total += x[globalIndex() / 64];
        __threadfence();
        atomicExch(lock, 0);
    }
}

KERNEL work_queue(const int* x, int* next, int* y, int n) {
    for (int i = atomicAdd(next, 1); i < n; i = atomicAdd(next, 1)) {
        y[i] = x[i] * x[i];
    }
}

KERNEL checked_gather(const int* x, const int* places, int* y, int n) {
    const int place = places[threadIdx.x];
    if (place >= n) {
        __builtin_trap();
    }
    y[threadIdx.x] = x[place];
}

KERNEL backs_off_by_the_clock(const int* x, int* y) {
    const unsigned long start = __builtin_readcyclecounter();
    while (__builtin_readcyclecounter() - start < 200) {
        __builtin_amdgcn_s_sleep(1);
    }
    y[threadIdx.x] = x[threadIdx.x];
}

KERNEL grows_the_stack(const int* x, int* y, int n) {
    int* sums = static_cast<int*>(__builtin_alloca(n * sizeof(int)));
    __builtin_memset(sums, 0, n * sizeof(int));
    for (int i = 0; i < 20; ++i) {
        sums[x[threadIdx.x + i] % n] += i;
    }
    __builtin_memcpy(y + threadIdx.x * n, sums, n * sizeof(int));
}
