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

/// Loads of under four bytes are zero-extended.
void loadBuffer(Builder& b, Reg destination, int bytes, Reg descriptor, Address address);
void storeBuffer(Builder& b, Bytes source, Reg descriptor, Address address);
void readLds(Builder& b, Reg destination, int bytes, Address address, int alignment);
void writeLds(Builder& b, Bytes source, Address address, int alignment);

/// Joins zero-extended bytes or halves, the lowest first, into one register.
void joinNarrow(Builder& b, Reg destination, std::span<const Reg> parts, int partBytes);

} // namespace kernelpin::kernel
