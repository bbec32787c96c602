#pragma once

namespace kernelpin::emulator {

enum class Vectors { Plain, Avx2, Avx512 };

/// The widest that this processor has. All that have AVX2 and FMA have F16C too.
inline Vectors hostVectors() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
        const bool hasAvx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                               __builtin_cpu_supports("avx512vl");
        return hasAvx512 ? Vectors::Avx512 : Vectors::Avx2;
    }
#endif
    return Vectors::Plain;
}

namespace detail {

template <auto Function, class Signature>
struct Versions;

template <auto Function, class Result, class... Arguments>
struct Versions<Function, Result (*)(Arguments...)> {
    using Pointer = Result (*)(Arguments...);

#ifdef __x86_64__
    [[gnu::flatten, gnu::target("avx512f,avx512bw,avx512dq,avx512vl,fma,f16c,bmi,bmi2")]]
    static Result avx512(Arguments... arguments) {
        return Function(arguments...);
    }

    [[gnu::flatten, gnu::target("avx2,fma,f16c,bmi,bmi2")]]
    static Result avx2(Arguments... arguments) {
        return Function(arguments...);
    }
#endif

    static Pointer best() {
#ifdef __x86_64__
        if (hostVectors() != Vectors::Plain) {
            return hostVectors() == Vectors::Avx512 ? avx512 : avx2;
        }
#endif
        return Function;
    }
};

} // namespace detail

/// `Function`, compiled with all that it calls for the widest vectors that this processor has.
/// Every version computes the same bits.
template <auto Function>
auto vectorised() {
    return detail::Versions<Function, decltype(Function)>::best();
}

} // namespace kernelpin::emulator
