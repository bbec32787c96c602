// Operations that the compiler expands into long sequences, and narrow types.
#include "device.hpp"

template <class T>
static __device__ void divideAndRoot(const T* x, const T* y, T* quotients, T* roots, int n) {
    const int i = globalIndex();
    if (i < n) {
        quotients[i] = x[i] / y[i];
        roots[i] = __builtin_elementwise_sqrt(__builtin_elementwise_abs(x[i]));
    }
}

KERNEL divide_f64(const double* x, const double* y, double* quotients, double* roots, int n) {
    divideAndRoot(x, y, quotients, roots, n);
}

KERNEL divide_f32(const float* x, const float* y, float* quotients, float* roots, int n) {
    divideAndRoot(x, y, quotients, roots, n);
}

KERNEL divide_f16(const _Float16* x, const _Float16* y, _Float16* quotients, _Float16* roots, int n) {
    divideAndRoot(x, y, quotients, roots, n);
}

KERNEL divide_i64(const long* x, const long* y, long* out, long uniform, int n) {
    const int i = globalIndex();
    if (i < n) {
        out[i] = x[i] / y[i];
        out[n + i] = (unsigned long)x[i] % (unsigned long)y[i];
        out[2 * n + i] = x[i] / 1000003 + uniform / n;
        out[3 * n + i] = (__int128)x[i] * y[i] >> 64;
    }
}

KERNEL bit_tricks(const unsigned* x, unsigned* out, int n) {
    const int i = globalIndex();
    if (i < n) {
        const unsigned v = x[i], w = x[n - 1 - i];
        out[i] = __builtin_clzg(v, 32) | __builtin_ctzg(v, 32) << 8 | __builtin_popcount(v) << 16;
        out[n + i] = __builtin_bitreverse32(v);
        out[2 * n + i] = __builtin_bswap32(v) ^ __builtin_rotateleft32(v, w);
        out[3 * n + i] = __builtin_elementwise_add_sat(v, w);
        out[4 * n + i] = v / (w | 1);
    }
}

KERNEL convert(const double* x, long* whole, float* back, _Float16* halves, __bf16* brains, signed char* bytes, int n) {
    const int i = globalIndex();
    if (i < n) {
        const float single = x[i];
        whole[i] = x[i] * 0x1p40;
        back[i] = whole[i];
        halves[i] = single;
        brains[i] = single;
        bytes[i] = __builtin_fminf(__builtin_fmaxf(__builtin_rintf(single), -128), 127);
    }
}

KERNEL packed_types(const Vector<_Float16, 4>* x, const Vector<short, 4>* s, const Vector<signed char, 4>* bytes,
                    Vector<_Float16, 4>* y, Vector<short, 4>* t, int* dots, _Float16 scale, char shift, int n) {
    const int i = globalIndex();
    if (i < n) {
        y[i] = __builtin_elementwise_max(x[i] * scale + x[i].wzyx, x[i].yxwz);
        t[i] = __builtin_elementwise_min(s[i] * s[i].yzwx, s[i] >> short(shift));
        using Wide = Vector<int, 4>;
        dots[i] = __builtin_reduce_add(__builtin_convertvector(bytes[i], Wide) *
                                       __builtin_convertvector(bytes[n - 1 - i], Wide));
    }
}

KERNEL transcendentals(const float* x, float* out, float* waves, int n) {
    const int i = globalIndex();
    if (i < n) {
        int exponent;
        out[i] = __builtin_expf(x[i]);
        out[n + i] = __builtin_logf(__builtin_fabsf(x[i]));
        out[2 * n + i] = __builtin_frexpf(x[i], &exponent);
        out[3 * n + i] = __builtin_ldexpf(x[i], exponent);
        waves[i] = __builtin_amdgcn_sinf(x[i]); // In turns.
        waves[n + i] = __builtin_amdgcn_cosf(x[i]);
    }
}

KERNEL collatz(const unsigned* x, unsigned short* lengths, int n) {
    const int i = globalIndex();
    if (i < n) {
        int steps = 0;
        for (unsigned long value = x[i]; value != 1 && steps < 40; ++steps) {
            value = value % 2 ? 3 * value + 1 : value / 2;
        }
        lengths[i] = steps;
    }
}
