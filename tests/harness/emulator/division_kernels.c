// Divisions and square roots, for which clang emits Newton iterations. A thread takes two operands and gives two
// results.

#define GLOBAL __attribute__((address_space(1)))
#define KERNEL(name, Real, root)                                                                                       \
    __attribute__((amdgpu_kernel, visibility("default"))) void name(const GLOBAL Real* in, long inLimit,               \
                                                                    GLOBAL Real* out, long outLimit) {                 \
        const unsigned first = 2 * (64 * __builtin_amdgcn_workgroup_id_x() + __builtin_amdgcn_workitem_id_x());        \
        out[first] = in[first] / in[first + 1];                                                                        \
        out[first + 1] = root(in[first + 1]);                                                                          \
    }

KERNEL(singles, float, __builtin_sqrtf)
KERNEL(doubles, double, __builtin_sqrt)
