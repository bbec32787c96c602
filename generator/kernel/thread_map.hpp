#pragma once

#include "generator/kernel/vocabulary.hpp"

#include <functional>

namespace kernelpin::kernel {

/// A per-thread number, as a weight for each bit of the thread id. Lane layouts, wave grids and load patterns all come
/// in powers of two, so every coordinate and offset has this form. It can be evaluated here as well as emitted.
class ThreadMap {
public:
    /// Bits [first, first + log2(values)) of the thread id.
    static ThreadMap field(int first, int values);

    ThreadMap operator+(const ThreadMap& other) const;
    ThreadMap operator*(int factor) const;

    /// With each weight put through a function that is additive over terms with no bit in common.
    ThreadMap through(const std::function<int(int)>& function) const;

    int at(int thread) const;
    /// The result is a new register.
    Reg emit(Builder& b, Reg threadId, int threads) const;

private:
    std::array<int, 10> weights_{};
};

} // namespace kernelpin::kernel
