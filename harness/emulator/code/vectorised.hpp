#pragma once

namespace kernelpin::emulator {
namespace detail {

template <auto Function, class Signature>
struct Versions;

template <auto Function, class Result, class... Arguments>
struct Versions<Function, Result (*)(Arguments...)> {
    using Pointer = Result (*)(Arguments...);

#ifdef __x86_64__
    [[gnu::flatten, gnu::target("avx512f,avx512bw,avx512dq,avx512vl,fma,bmi,bmi2")]]
    static Result avx512(Arguments... arguments) {
        return Function(arguments...);
    }

    [[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2")]]
    static Result avx2(Arguments... arguments) {
        return Function(arguments...);
    }
#endif

    static Pointer best() {
#ifdef __x86_64__
        if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
            __builtin_cpu_supports("avx512vl")) {
            return avx512;
        }
        if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
            return avx2;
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
