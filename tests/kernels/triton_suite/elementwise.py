"""Kernels that move or map elements."""

import math

import numpy as np
import triton
import triton.language as tl
from launches import ULP, In, InOut, Launch, Out, Scalar, bits, ceil_div, normal, rounded
from triton.language.extra import libdevice

from .case import case


@triton.jit
def embedding(table, tokens, out, n, width, R: tl.constexpr, B: tl.constexpr):
    rows, cols = tl.program_id(0) * R + tl.arange(0, R), tl.arange(0, B)[None, :]
    token = tl.load(tokens + rows, rows < n, -1)[:, None]
    vectors = tl.load(table + token * width + cols, (token >= 0) & (cols < width), 0)
    tl.store(out + rows[:, None] * width + cols, vectors, (rows[:, None] < n) & (cols < width))


@case(embedding, R=16, B=128, small_tensors=False)
def _(rng):
    table, tokens = normal(rng, "bf16", 20, 112), rng.integers(-3, 20, 37)
    out = np.where(tokens[:, None] >= 0, table[tokens], 0)
    yield Launch([3], [In("bf16", table), In("i64", tokens), Out("bf16", out), 37, 112])


@triton.jit
def take_along_rows(x, places, y, R: tl.constexpr, B: tl.constexpr):
    at = (tl.program_id(0) * R + tl.arange(0, R)[:, None]) * B + tl.arange(0, B)[None, :]
    tl.store(y + at, tl.flip(tl.gather(tl.load(x + at), tl.load(places + at), 1), 0))


@case(take_along_rows, R=4, B=128)
def _(rng):
    x, places = normal(rng, "f32", 2, 4, 128), rng.integers(0, 128, (2, 4, 128))
    yield Launch([2], [In("f32", x), In("i32", places), Out("f32", np.take_along_axis(x, places, 2)[:, ::-1])])


@triton.jit
def transpose(x, y, m, n, B: tl.constexpr):
    rows, cols = tl.program_id(0) * B + tl.arange(0, B), tl.program_id(1) * B + tl.arange(0, B)
    tile = tl.load(x + rows[:, None] * n + cols[None, :], (rows[:, None] < m) & (cols[None, :] < n))
    tl.store(y + cols[:, None] * m + rows[None, :], tile.T, (cols[:, None] < n) & (rows[None, :] < m))


@case(transpose, "transpose_i16", given=["i16", 80, 112, 64], B=64)
@case(transpose, "transpose_i8", given=["i8", 45, 37, 32], B=32, num_warps=2, small_tensors=False)
def _(rng, type_, m, n, tile):
    x = rounded(type_, rng.integers(0, 2**16, (m, n)))
    yield Launch([ceil_div(m, tile), ceil_div(n, tile)], [In(type_, x), Out(type_, x.T), m, n])


def philox_uniform(seed, n):
    """The first two of Philox 4x32-10's words for the counters below n, scaled as tl.rand does."""
    low, high = np.uint64(2**32 - 1), np.uint64(32)
    words = [np.arange(n, dtype=np.uint64)] + [np.zeros(n, np.uint64)] * 3
    for i in range(10):
        keys = np.uint64((seed + i * 0x9E3779B9) % 2**32), np.uint64(((seed >> 32) + i * 0xBB67AE85) % 2**32)
        first, second = words[2] * np.uint64(0xCD9E8D57), words[0] * np.uint64(0xD2511F53)
        words = [first >> high ^ words[1] ^ keys[0], first & low, second >> high ^ words[3] ^ keys[1], second & low]
    signed = np.array(words[:2]).astype(np.int32)
    return np.maximum(signed, ~signed).astype(np.float32) * np.float32(4.6566127342e-10)


@triton.jit
def dropout(x, y, mask, n, share, seed, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    is_kept = tl.rand(seed, at) >= share
    tl.store(mask + at, is_kept, at < n)
    tl.store(y + at, tl.where(is_kept, tl.load(x + at, at < n) / (1 - share), 0), at < n)


@case(dropout, B=256, num_warps=2)
def _(rng):
    n, seed = 700, 0x1234567_89ABCDEF
    x, is_kept = normal(rng, "f32", n), philox_uniform(seed, n)[0] >= 0.375
    yield Launch([3], [In("f32", x), Out("f32", np.where(is_kept, x / 0.625, 0)), Out("bool", is_kept), n, 0.375,
                       Scalar("i64", seed)])


@triton.jit
def gaussian_noise(y, n, seed, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(y + at, tl.randn(seed, at), at < n)


@case(gaussian_noise, B=256)
def _(rng):
    u, v = philox_uniform(2027, 700)
    noise = np.sqrt(-2 * np.log(u.astype(float))) * np.cos((np.float32(2 * np.pi) * v).astype(float))
    yield Launch([3], [Out("f32", noise, rtol=1e-6), 700, 2027])


@triton.jit
def gated_gelu(x, gate, y, n, negates, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    g = tl.load(gate + at, at < n).to(tl.float32)
    g = tl.where(negates, -g, g)
    tl.store(y + at, tl.load(x + at, at < n) * g * (0.5 + 0.5 * tl.erf(g * 0.7071067811865476)), at < n)


@case(gated_gelu, B=256, num_warps=2)
def _(rng):
    x, gate = normal(rng, "f16", 720), normal(rng, "f16", 720)
    y = Out("f32", x * gate * (0.5 + 0.5 * np.vectorize(math.erf)(gate / math.sqrt(2))), rtol=5e-7, atol=3e-7)
    for sign in 1, -1:
        yield Launch([3], [In("f16", x), In("f16", sign * gate), y, 720, Scalar("bool", sign < 0)])


@triton.jit
def library_math(x, y, out, n, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    a, b = tl.load(x + at, at < n, 1), tl.load(y + at, at < n, 1)
    results = (libdevice.tanh(b), libdevice.pow(tl.abs(a), b), libdevice.atan2(a, b), libdevice.log1p(tl.abs(a)),
               libdevice.expm1(b), tl.sin(a), libdevice.fmod(a, b), tl.floor(a))
    for i in tl.static_range(8):
        tl.store(out + i * n + at, results[i], at < n)


# By default Triton fuses products into sums within the device library too. That spoils its sums of two floats: pow is
# then 80 ULP out, and the sine of a large double right to only five digits.
@case(library_math, "library_math_f32", given=["f32"], B=128, num_warps=2, enable_fp_fusion=False)
@case(library_math, "library_math_f64", given=["f64"], B=256, enable_fp_fusion=False)
def _(rng, type_):
    a = rounded(type_, normal(rng, type_, 380) * np.exp2(rng.integers(-8, 36, 380))).astype(float)
    b = rounded(type_, rng.uniform(-3, 3, 380)).astype(float)
    out = [np.tanh(b), abs(a)**b, np.arctan2(a, b), np.log1p(abs(a)), np.expm1(b), np.sin(a), np.fmod(a, b), a // 1]
    yield Launch([3], [In(type_, a), In(type_, b), Out(type_, out, rtol=3 * ULP[type_]), 380])


@triton.jit
def divide(x, y, quotients, remainders, n, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    a, b = tl.load(x + at, at < n, 0), tl.load(y + at, at < n, 1)
    tl.store(quotients + at, a // b, at < n)
    tl.store(remainders + at, a % b, at < n)


@case(divide, "divide_i64", given=["i64"], B=256)
@case(divide, "divide_u32", given=["u32"], B=256, num_warps=2)
@case(divide, "divide_i8", given=["i8"], B=256, num_warps=1)
def _(rng, type_):
    a, b = bits(rng, type_, 700), bits(rng, type_, 700)
    b[(b == 0) | (b == -1)] = 3
    remainders = np.fmod(a, b)
    yield Launch([3], [In(type_, a), In(type_, b), Out(type_, (a - remainders) // b), Out(type_, remainders), 700])


@triton.jit
def quantise(x, codes, scales, n, B: tl.constexpr, MOST: tl.constexpr):
    cols = tl.arange(0, B)
    values = tl.load(x + tl.program_id(0) * n + cols, cols < n, 0)
    scale = tl.div_rn(tl.max(tl.abs(values)), MOST)
    tl.store(scales + tl.program_id(0), scale)
    tl.store(codes + tl.program_id(0) * n + cols, tl.clamp(tl.div_rn(values, scale), -MOST, MOST), cols < n)


@case(quantise, "quantise_fp8", given=["fp8", 448], B=512, MOST=448.0, num_warps=2)
@case(quantise, "quantise_fp8_fnuz", given=["fp8_fnuz", 240], B=512, MOST=240.0, only_for=("gfx942",))
def _(rng, type_, most):
    x = rounded("f32", normal(rng, "f32", 4, 496) * np.exp2(rng.integers(-18, 1, (4, 496))))
    scales = abs(x).max(1, keepdims=True) / np.float32(most)
    yield Launch([4], [In("f32", x), Out(type_, x / scales), Out("f32", scales), 496])


@triton.jit
def adam(weights, gradient, mean, square, n, rate, B: tl.constexpr):
    at = tl.program_id(0) * B + tl.arange(0, B)
    g = tl.load(gradient + at, at < n, cache_modifier=".cg").to(tl.float32)
    m = 0.875 * tl.load(mean + at, at < n) + 0.125 * g
    v = 0.96875 * tl.load(square + at, at < n) + 0.03125 * g * g
    tl.store(mean + at, m, at < n)
    tl.store(square + at, v, at < n, cache_modifier=".cs")
    tl.store(weights + at, tl.load(weights + at, at < n) - rate * m / (tl.sqrt_rn(v) + 0.001), at < n)


@case(adam, B=512)
def _(rng):
    w, g, m, v = (normal(rng, type_, 1200) for type_ in ("f32", "bf16", "f32", "f32"))
    mean, square, near = 0.875 * m + 0.125 * g, 0.96875 * abs(v) + 0.03125 * g * g, dict(rtol=3e-7, atol=2e-7)
    yield Launch([3], [InOut("f32", w, w - 0.25 * mean / (np.sqrt(square) + 0.001), **near), In("bf16", g),
                       InOut("f32", m, mean, **near), InOut("f32", abs(v), square, **near), 1200, 0.25])
