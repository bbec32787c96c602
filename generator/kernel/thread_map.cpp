#include "generator/kernel/thread_map.hpp"

namespace kernelpin::kernel {
namespace {

Reg extractBits(Builder& b, Reg threadId, int first, int count, int threadBits) {
    if (first == 0) {
        return count == threadBits ? threadId : b.vector(Op::VAndB32, {(1 << count) - 1, threadId});
    }
    return first + count == threadBits ? b.vector(Op::VLshrrevB32, {first, threadId})
                                       : b.vector(Op::VBfeU32, {threadId, first, count});
}

Reg scale(Builder& b, Reg value, int weight) {
    if (weight == 1) {
        return value;
    }
    return isPowerOfTwo(weight) ? b.vector(Op::VLshlrevB32, {log2Of(weight), value})
                                : b.vector(Op::VMulU32U24, {weight, value});
}

Reg scaleAndAdd(Builder& b, Reg value, int weight, Reg sum) {
    return isPowerOfTwo(weight) ? b.vector(Op::VLshlAddU32, {value, log2Of(weight), sum})
                                : b.vector(Op::VMadU32U24, {value, weight, sum});
}

} // namespace

ThreadMap ThreadMap::field(int first, int values) {
    ThreadMap map;
    for (int bit = 0; bit < log2Of(values); ++bit) {
        map.weights_.at(first + bit) = 1 << bit;
    }
    return map;
}

ThreadMap ThreadMap::operator+(const ThreadMap& other) const {
    ThreadMap sum;
    std::ranges::transform(weights_, other.weights_, sum.weights_.begin(), std::plus());
    return sum;
}

ThreadMap ThreadMap::operator*(int factor) const {
    ThreadMap product;
    std::ranges::transform(weights_, product.weights_.begin(), [&](int weight) { return weight * factor; });
    return product;
}

ThreadMap ThreadMap::through(const std::function<int(int)>& function) const {
    ThreadMap image;
    std::ranges::transform(weights_, image.weights_.begin(), function);
    return image;
}

int ThreadMap::at(int thread) const {
    int value = 0;
    for (int bit = 0; thread >> bit != 0; ++bit) {
        value += (thread >> bit & 1) * weights_[bit];
    }
    return value;
}

Reg ThreadMap::emit(Builder& b, Reg threadId, int threads) const {
    // A run of bits whose weights double is one bit field, times its first weight.
    const int threadBits = log2Of(threads);
    std::optional<Reg> sum;
    for (int first = 0, end = 1; first < threadBits; first = end++) {
        while (end < threadBits && weights_[end] == 2 * weights_[end - 1]) {
            ++end;
        }
        if (weights_[first] != 0) {
            const Reg bits = extractBits(b, threadId, first, end - first, threadBits);
            sum = sum ? scaleAndAdd(b, bits, weights_[first], *sum) : scale(b, bits, weights_[first]);
        }
    }
    return sum && *sum != threadId ? *sum : b.vector(Op::VMovB32, {sum ? Operand(threadId) : 0});
}

} // namespace kernelpin::kernel
