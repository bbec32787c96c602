"""Atomics, with answers that do not depend on their order."""

import numpy as np
import triton
import triton.language as tl
from launches import In, InOut, Launch, Out, bits, folded, normal, rounded, whole

from .case import case


@triton.jit
def histogram(x, counts, n, B: tl.constexpr, BINS: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    tl.atomic_add(counts + tl.arange(0, BINS), tl.histogram(tl.load(x + at, at < n, 0), BINS, at < n))


@case(histogram, B=512, BINS=64)
def _(rng):
    x = rng.integers(0, 64, 1300)
    yield Launch([3], [In("i32", x), InOut("i32", np.zeros(64), np.bincount(x, minlength=64)), 1300])


@triton.jit
def scatter_add(x, places, sums, n, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    tl.atomic_add(sums + tl.load(places + at, at < n), tl.load(x + at, at < n), at < n, sem="relaxed")


@case(scatter_add, "scatter_add_f32", given=["f32"], B=256)
@case(scatter_add, "scatter_add_f16", given=["f16"], B=256, num_warps=2)
@case(scatter_add, "scatter_add_bf16", given=["bf16"], B=256, num_warps=2, small_tensors=False)
@case(scatter_add, "scatter_add_f64", given=["f64"], B=256, small_tensors=False)
def _(rng, type_):
    x, places, start = whole(rng, 5, 700), rng.integers(0, 50, 700), whole(rng, 5, 50)
    yield Launch([3], [In(type_, x), In("i32", places), InOut(type_, start, folded(np.add, start, places, x)), 700])


@triton.jit
def segment_extremes(x, places, highs, lows, n, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    values, place = tl.load(x + at, at < n), tl.load(places + at, at < n)
    tl.atomic_max(highs + place, values, at < n)
    tl.atomic_min(lows + place, values, at < n)


@case(segment_extremes, "extremes_f32", given=["f32"], B=128, num_warps=2)
@case(segment_extremes, "extremes_i64", given=["i64"], B=256, small_tensors=False)
def _(rng, type_):
    x, start = (normal(rng, type_, n) if type_ == "f32" else bits(rng, type_, n) for n in (300, 90))
    places = rng.integers(0, 90, 300)
    results = [InOut(type_, start, folded(operation, start, places, x)) for operation in (np.maximum, np.minimum)]
    yield Launch([3], [In(type_, x), In("i32", places), *results, 300])


@triton.jit
def bit_sets(x, places, any_, all_, odd, n, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    values, place = tl.load(x + at, at < n), tl.load(places + at, at < n)
    tl.atomic_or(any_ + place, values, at < n, sem="relaxed")
    tl.atomic_and(all_ + place, values, at < n, sem="release")
    tl.atomic_xor(odd + place, values, at < n, scope="sys")


@case(bit_sets, B=128, num_warps=2)
def _(rng):
    x, start, places = bits(rng, "i32", 300), bits(rng, "i32", 128), rng.integers(0, 128, 300)
    operations = np.bitwise_or, np.bitwise_and, np.bitwise_xor
    yield Launch([3], [In("i32", x), In("u8", places),
                       *(InOut("i32", start, folded(operation, start, places, x)) for operation in operations), 300])


@triton.jit
def claim_slots(keys, table, claimed, B: tl.constexpr):
    """Puts each key in its slot if that is free, and counts the slots so filled."""
    key = tl.load(keys + tl.program_id(0) * B + tl.arange(0, B))
    before = tl.atomic_cas(table + key // 3, tl.full((B,), -1, tl.int32), key)
    tl.atomic_add(claimed, tl.sum((before == -1).to(tl.int32)))


@case(claim_slots, B=128, num_warps=2)
def _(rng):
    slots, start = rng.integers(0, 300, 384), rng.choice([-1, -1, 7], 300)
    is_claimed = np.isin(np.arange(300), slots) & (start == -1)
    table = InOut("i32", start, np.where(is_claimed, 3 * np.arange(300) + 1, start))
    yield Launch([3], [In("i32", 3 * slots + 1), table, InOut("i32", [0], [is_claimed.sum()])])


@triton.jit
def last_program_sums(x, partial, arrived, total, n, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(partial + tl.program_id(0), tl.sum(tl.load(x + at, at < n, 0)))
    tl.debug_barrier()
    if tl.atomic_add(arrived, 1) == tl.num_programs(0) - 1:
        programs = tl.arange(0, 8)
        tl.store(total, tl.sum(tl.load(partial + programs, programs < tl.num_programs(0), 0)))


@case(last_program_sums, B=256)
def _(rng):
    x = rounded("f32", whole(rng, 1000, 1700))
    partial = np.add.reduceat(x, np.arange(0, 1700, 256))
    yield Launch([7], [In("f32", x), Out("f32", partial), InOut("i32", [0], [7]), Out("f32", [x.sum()]), 1700])
