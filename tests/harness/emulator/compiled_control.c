// Control flow that compiled code has and hand-written kernels seldom do. Each thread writes one dword.

typedef unsigned U32;
typedef unsigned long long U64;
typedef U32 Array __attribute__((ext_vector_type(32)));

enum { threads = 192 };

#define GLOBAL __attribute__((address_space(1)))
#define KERNEL(name)                                                                                                   \
    static U32 name##Of(const GLOBAL U32* in, U32 thread);                                                             \
    __attribute__((amdgpu_kernel, visibility("default"))) void name(const GLOBAL U32* restrict in, U64 inLimit,        \
                                                                    GLOBAL U32* restrict out, U64 outLimit) {          \
        const U32 thread = __builtin_amdgcn_workitem_id_x();                                                           \
        out[thread] = name##Of(in, thread);                                                                            \
    }                                                                                                                  \
    static U32 name##Of(const GLOBAL U32* in, U32 thread)

static __attribute__((address_space(3), loader_uninitialized)) U32 shared[threads];

static void synchronise(void) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

static void clearShared(U32 thread) {
    shared[thread] = 0;
    synchronise();
}

KERNEL(earlyReturn) {
    if (thread >= 128) {
        return thread;
    }
    shared[thread] = in[thread];
    synchronise();
    return shared[127 - thread];
}

// The array stays in registers. One index is the same in all lanes, and the other is not.
KERNEL(indexing) {
    Array array;
    for (U32 index = 0; index < 32; ++index) {
        array[index] = in[thread + index];
    }
    array[in[5] % 32] = 0;
    return array[in[thread] % 32];
}

static __attribute__((noinline)) U32 twice(U32 value) {
    return 2 * value;
}

static __attribute__((noinline)) U32 sumUpTo(U32 value) {
    return value == 0 ? 0 : value + sumUpTo(value - 1);
}

KERNEL(functionTable) {
    static U32 (*const table[])(U32) = {twice, sumUpTo, sumUpTo};
    return table[in[thread] % 3](thread % 8);
}

// The compiler sums the lanes in whole-wave mode, and one of them does the atomic.
KERNEL(partialSum) {
    clearShared(thread);
    if (thread % 3 == 0) {
        __scoped_atomic_fetch_add(&shared[0], in[thread], __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
    }
    synchronise();
    return shared[0];
}

// The waves take turns, from the last.
KERNEL(turns) {
    clearShared(thread);
    if (thread % 64 == 0) {
        const U32 turn = 2 - thread / 64;
        while (__scoped_atomic_load_n(&shared[0], __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP) != turn) {
        }
        shared[1] = 10 * shared[1] + turn + 1;
        __scoped_atomic_store_n(&shared[0], turn + 1, __ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP);
    }
    synchronise();
    return shared[1];
}

// Every lane tries for the lock until it has had it. The ballot keeps the winner in the loop while it holds the lock.
KERNEL(spinLock) {
    clearShared(thread);
    for (_Bool isDone = 0; __builtin_amdgcn_ballot_w64(!isDone) != 0;) {
        U32 expected = 0;
        if (!isDone && __scoped_atomic_compare_exchange_n(&shared[0], &expected, 1, 0, __ATOMIC_ACQUIRE,
                                                          __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP)) {
            shared[1] += in[thread];
            __scoped_atomic_store_n(&shared[0], 0, __ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP);
            isDone = 1;
        }
    }
    synchronise();
    return shared[1];
}

KERNEL(assertion) {
    if (in[thread] > 1000) {
        __builtin_trap();
    }
    return thread;
}
