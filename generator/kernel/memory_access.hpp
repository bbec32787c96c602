#pragma once

#include "generator/kernel/vocabulary.hpp"

// Loads and stores of any power-of-two size. Those wider than the hardware's, or than the alignment, are split.
namespace kernelpin::kernel {

/// A per-lane byte offset and a constant one.
struct Address {
    Reg base;
    int offset;
    Reg scalar; ///< A buffer access may add a scalar register too. See `Target::rangeChecksScalarOffset`.
};

/// Bytes [first, first + count) of a register tuple.
struct Bytes {
    Reg data;
    int first;
    int count;
};

/// Loads of under four bytes are zero-extended.
void loadBuffer(Builder& b, Reg destination, int bytes, Reg descriptor, Address address, ir::CachePolicy cache = {});
void storeBuffer(Builder& b, Bytes source, Reg descriptor, Address address, ir::CachePolicy cache = {});
void readLds(Builder& b, Reg destination, int bytes, Address address, int alignment);
void writeLds(Builder& b, Bytes source, Address address, int alignment);

/// Every wave's LDS accesses so far end before any wave's next. One wave alone needs no barrier for that.
void meetOtherWaves(Builder& b, const Solution& solution);

/// One buffer instruction of any kind, such as an atomic. A load to LDS has empty `data`; lane i's bytes land at
/// M0 + `address.offset` + i x their size.
void accessBuffer(Builder& b, Op op, Reg data, Reg descriptor, Address address, ir::CachePolicy cache = {});

/// Adds one f32, f64 or i32 a lane, atomically across the device.
void addToBuffer(Builder& b, DataType type, Reg value, Reg descriptor, Address address);

/// Joins zero-extended bytes or halves, the lowest first, into one register.
void joinNarrow(Builder& b, Reg destination, std::span<const Reg> parts, int partBytes);

} // namespace kernelpin::kernel
