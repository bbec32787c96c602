// A small part of HIP's device API, made from Clang's builtins, so that kernels compile where ROCm is not installed.
#pragma once

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define BUILTIN static inline __device__ __attribute__((always_inline))

struct Dimensions {
    unsigned x, y, z;
};
#define DIMENSIONS(name) (Dimensions{name##_x(), name##_y(), name##_z()})
#define threadIdx DIMENSIONS(__builtin_amdgcn_workitem_id)
#define blockIdx DIMENSIONS(__builtin_amdgcn_workgroup_id)
#define blockDim DIMENSIONS(__builtin_amdgcn_workgroup_size)
#define gridDim gridDimensions()
#define warpSize int(__builtin_amdgcn_wavefrontsize())

BUILTIN Dimensions gridDimensions() {
#if CODE_OBJECT_VERSION == 4 // It has no hidden arguments for them.
    const Dimensions threads = DIMENSIONS(__builtin_amdgcn_grid_size);
    return {threads.x / blockDim.x, threads.y / blockDim.y, threads.z / blockDim.z};
#else
    const auto* counts = (const unsigned*)__builtin_amdgcn_implicitarg_ptr();
    return {counts[0], counts[1], counts[2]};
#endif
}

BUILTIN void __syncthreads() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

BUILTIN void __threadfence() {
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
}

BUILTIN unsigned __lane_id() {
    return __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
}

BUILTIN unsigned long long __ballot(bool vote) {
    return __builtin_amdgcn_ballot_w64(vote);
}

template <class T>
BUILTIN T __shfl(T value, int lane, int width = warpSize) {
    const int source = (lane & (width - 1)) + (__lane_id() & ~(width - 1));
    const int bits = __builtin_bit_cast(int, value);
    int result = __builtin_amdgcn_ds_bpermute(source * 4, bits);
#ifdef __GFX11__
    if (warpSize == 64) { // There that instruction stays within each half of the wave.
        const int across = __builtin_amdgcn_ds_bpermute(source * 4, __builtin_amdgcn_permlane64(bits));
        result = (source ^ __lane_id()) & 32 ? across : result;
    }
#endif
    return __builtin_bit_cast(T, result);
}

template <class T>
BUILTIN T __shfl_xor(T value, int mask, int width = warpSize) {
    return __shfl(value, __lane_id() ^ mask, width);
}

template <class T>
BUILTIN T __shfl_down(T value, int distance, int width = warpSize) {
    const int lane = __lane_id() & (width - 1);
    return __shfl(value, lane + distance < width ? lane + distance : lane, width);
}

template <class T>
BUILTIN T __shfl_up(T value, int distance, int width = warpSize) {
    const int lane = __lane_id() & (width - 1);
    return __shfl(value, lane >= distance ? lane - distance : lane, width);
}

BUILTIN float expf(float x) {
    return __builtin_expf(x);
}

BUILTIN float fmaxf(float a, float b) {
    return __builtin_fmaxf(a, b);
}

#define ATOMIC(name, operation)                                                                                        \
    template <class T>                                                                                                 \
    BUILTIN T name(T* place, T value) {                                                                                \
        return __hip_atomic_##operation(place, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);                     \
    }
ATOMIC(atomicAdd, fetch_add)
ATOMIC(atomicMax, fetch_max)
ATOMIC(atomicMin, fetch_min)
ATOMIC(atomicOr, fetch_or)
ATOMIC(atomicExch, exchange)

template <class T>
BUILTIN T atomicCAS(T* place, T expected, T value) {
    __hip_atomic_compare_exchange_strong(place, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                         __HIP_MEMORY_SCOPE_AGENT);
    return expected;
}
