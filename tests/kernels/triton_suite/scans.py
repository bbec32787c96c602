"""Scans, sorts and searches."""

import numpy as np
import triton
import triton.language as tl
from launches import In, InOut, Launch, Out, bits, ceil_div, normal, rounded, whole

from .case import case


@triton.jit
def cumsum(x, y, n, B: tl.constexpr):
    carry = tl.zeros((), y.dtype.element_ty)
    for start in range(0, n, B):
        cols = start + tl.arange(0, B)
        part = tl.load(x + tl.program_id(0) * n + cols, cols < n, 0)
        tl.store(y + tl.program_id(0) * n + cols, carry + tl.cumsum(part), cols < n)
        carry += tl.sum(part)


@case(cumsum, "cumsum_f32", given=["f32", 1000], B=512)
@case(cumsum, "cumsum_i64", given=["i64", 2**50], B=256, num_warps=2, small_tensors=False)
def _(rng, type_, most):
    x = whole(rng, most, 2, 1101)
    yield Launch([2], [In(type_, x), Out(type_, x.cumsum(1)), 1101])


@triton.jit
def compose(gain_a, offset_a, gain_b, offset_b):
    return gain_a * gain_b, offset_a * gain_b + offset_b


@triton.jit
def recurrence(gains, inputs, states, steps, T: tl.constexpr, C: tl.constexpr):
    """state = gain * state + input, down the columns."""
    times = tl.arange(0, T)[:, None]
    at = (tl.program_id(0) * steps + times) * C + tl.arange(0, C)[None, :]
    pairs = tl.load(gains + at, times < steps, 1), tl.load(inputs + at, times < steps, 0)
    tl.store(states + at, tl.associative_scan(pairs, 0, compose)[1], times < steps)


@case(recurrence, T=64, C=16)
def _(rng):
    gains, inputs = rounded("f32", rng.uniform(0.9, 1, (2, 61, 16))), normal(rng, "f32", 2, 61, 16)
    states = inputs.copy()
    for t in range(1, 61):
        states[:, t] += gains[:, t] * states[:, t - 1]
    yield Launch([2], [In("f32", gains), In("f32", inputs), Out("f32", states, rtol=1e-6, atol=2e-6), 61])


@triton.jit
def greater(a, b):
    return tl.maximum(a, b)


@triton.jit
def suffix_maximum(x, y, n, B: tl.constexpr):
    at, inside = tl.program_id(0) * n + tl.arange(0, B), tl.arange(0, B) < n
    tl.store(y + at, tl.associative_scan(tl.load(x + at, inside, -2**31), 0, greater, reverse=True), inside)


@case(suffix_maximum, B=256, num_warps=2)
def _(rng):
    x = whole(rng, 40, 6, 250) - 3 * np.arange(250) * np.arange(6)[:, None]
    yield Launch([6], [In("i32", x), Out("i32", np.maximum.accumulate(x[:, ::-1], 1)[:, ::-1]), 250])


@triton.jit
def sort(x, y, n, B: tl.constexpr, DESCENDING: tl.constexpr, LAST: tl.constexpr):
    at, inside = tl.program_id(0) * n + tl.arange(0, B), tl.arange(0, B) < n
    tl.store(y + at, tl.sort(tl.load(x + at, inside, LAST), descending=DESCENDING), inside)


@case(sort, "sort_f32", B=256, DESCENDING=False, LAST=float("inf"), num_warps=2)
def _(rng):
    x = normal(rng, "f32", 3, 250)
    yield Launch([3], [In("f32", x), Out("f32", np.sort(x)), 250])


@case(sort, "sort_i16", B=64, DESCENDING=True, LAST=-2**15, num_warps=1)
def _(rng):
    x = bits(rng, "i16", 4, 61)
    yield Launch([4], [In("i16", x), Out("i16", np.sort(x)[:, ::-1]), 61])


@triton.jit
def top_k(x, y, m, R: tl.constexpr, B: tl.constexpr, K: tl.constexpr):
    rows = tl.program_id(0) * R + tl.arange(0, R)[:, None]
    best = tl.topk(tl.load(x + rows * B + tl.arange(0, B)[None, :], rows < m, 0), K)
    tl.store(y + rows * K + tl.arange(0, K)[None, :], best, rows < m)


@case(top_k, R=8, B=32, K=4, num_warps=2)
def _(rng):
    x = normal(rng, "f16", 21, 32)
    yield Launch([3], [In("f16", x), Out("f16", np.sort(x)[:, :-5:-1]), 21])


@triton.jit
def argmax(x, peaks, places, m, n, R: tl.constexpr, B: tl.constexpr):
    rows, cols = tl.program_id(0) * R + tl.arange(0, R), tl.arange(0, B)[None, :]
    values = tl.load(x + rows[:, None] * n + cols, (rows[:, None] < m) & (cols < n), -float("inf"))
    peak, place = tl.max(values, 1, return_indices=True)
    tl.store(peaks + rows, peak, rows < m)
    tl.store(places + rows, place, rows < m)


@case(argmax, R=2, B=256)
def _(rng):
    x = whole(rng, 60, 41, 250)  # Most rows have a tie, which the first wins.
    yield Launch([21], [In("f32", x), Out("f32", x.max(1)), Out("i64", x.argmax(1)), 41, 250])


@triton.jit
def compact(x, kept, counts, n, B: tl.constexpr):
    row, cols = tl.program_id(0), tl.arange(0, B)
    values = tl.load(x + row * n + cols, cols < n, 0)
    is_kept = (values > 0).to(tl.int32)
    tl.store(kept + row * n + tl.cumsum(is_kept) - 1, values, values > 0)
    tl.store(counts + row, tl.sum(is_kept))


@case(compact, B=512, num_warps=8)
def _(rng):
    x = whole(rng, 100, 3, 505)
    kept = [np.pad(row[row > 0], (0, (row <= 0).sum()), constant_values=-1) for row in x]
    yield Launch([3], [In("i8", x), InOut("i8", 0 * x - 1, kept), Out("i32", (x > 0).sum(1)), 505])


@triton.jit
def search_sorted(edges, x, places, count, n, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    values = tl.load(x + at, at < n, 0)
    low, high = tl.zeros((B,), tl.int32), tl.full((B,), count, tl.int32)
    while tl.max(high - low) > 0:
        middle = (low + high) // 2
        is_open = low < high
        is_above = is_open & (tl.load(edges + middle, is_open) < values)
        low, high = tl.where(is_above, middle + 1, low), tl.where(is_open & ~is_above, middle, high)
    tl.store(places + at, low, at < n)


@case(search_sorted, B=256, num_warps=2)
def _(rng):
    edges, x = np.sort(normal(rng, "f32", 77)), normal(rng, "f32", 600)
    x[:20] = edges[::4]
    yield Launch([ceil_div(600, 256)], [In("f32", edges), In("f32", x), Out("i32", edges.searchsorted(x)), 77, 600])
