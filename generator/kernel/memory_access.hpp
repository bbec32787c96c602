#pragma once

#include "generator/kernel/vocabulary.hpp"

// Loads and stores of any power-of-two size. Those wider than the hardware's, or than the alignment, are split.
namespace kernelpin::kernel {

/// A per-lane byte offset and a constant one.
struct Address {
    Reg base;
    int offset;
};

/// Bytes [first, first + count) of a register tuple.
struct Bytes {
    Reg data;
    int first;
    int count;
};

/// A buffer offset that every descriptor here rejects: a load gives zero and a store does nothing.
constexpr unsigned outOfRange = 0x80000000;

/// Loads of under four bytes are zero-extended.
void loadBuffer(Builder& b, Reg destination, int bytes, Reg descriptor, Address address);
void storeBuffer(Builder& b, Bytes source, Reg descriptor, Address address);
void readLds(Builder& b, Reg destination, int bytes, Address address, int alignment);
void writeLds(Builder& b, Bytes source, Address address, int alignment);

} // namespace kernelpin::kernel
