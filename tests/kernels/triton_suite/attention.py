"""Attention. Probabilities are rounded to the factors' type, so answers have an error of about one unit of that."""

import numpy as np
import triton
import triton.language as tl
from launches import ULP, In, InOut, Launch, Out, ceil_div, normal, rounded

from .case import case


@triton.jit
def load_rows(base, rows, length, D: tl.constexpr):
    return tl.load(base + rows[:, None] * D + tl.arange(0, D)[None, :], rows[:, None] < length, 0)


@triton.jit
def store_rows(base, rows, length, values, D: tl.constexpr):
    tl.store(base + rows[:, None] * D + tl.arange(0, D)[None, :], values, rows[:, None] < length)


def probabilities(q, k, scale, causal):
    """With the logarithm of each row's sum."""
    scores = q @ k.swapaxes(-1, -2) * scale
    weights = np.exp(scores) * (np.tri(scores.shape[-1]) if causal else 1)
    return weights / weights.sum(-1, keepdims=True), np.log(weights.sum(-1))


@triton.jit
def flash_attention(q, k, v, out, log_sums, length, scale, BM: tl.constexpr, BN: tl.constexpr, D: tl.constexpr,
                    CAUSAL: tl.constexpr):
    head = tl.program_id(1) * length
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    queries = load_rows(q + head * D, rows, length, D)
    peak, mass = tl.full((BM,), -float("inf"), tl.float32), tl.zeros((BM,), tl.float32)
    total = tl.zeros((BM, D), tl.float32)
    end = tl.minimum(length, (tl.program_id(0) + 1) * BM) if CAUSAL else length
    for start in range(0, end, BN):
        cols = start + tl.arange(0, BN)
        scores = tl.dot(queries, load_rows(k + head * D, cols, length, D).T) * (scale * 1.4426950408889634)
        is_seen = cols[None, :] <= rows[:, None] if CAUSAL else cols[None, :] < length
        scores = tl.where(is_seen, scores, -float("inf"))
        higher = tl.maximum(peak, tl.max(scores, 1))
        weights, decay = tl.exp2(scores - higher[:, None]), tl.exp2(peak - higher)
        values = load_rows(v + head * D, cols, length, D)
        total = tl.dot(weights.to(values.dtype), values, total * decay[:, None])
        peak, mass = higher, mass * decay + tl.sum(weights, 1)
    store_rows(out + head * D, rows, length, total / mass[:, None], D)
    tl.store(log_sums + head + rows, (peak + tl.log2(mass)) * 0.6931471805599453, rows < length)


@case(flash_attention, "attention_causal", given=["f16", 64, 32, True], BM=64, BN=32, D=32, CAUSAL=True, num_stages=1)
@case(flash_attention, "attention_bf16", given=["bf16", 32, 64, False], BM=32, BN=32, D=64, CAUSAL=False, num_warps=2)
@case(flash_attention, "attention_large", given=["f16", 128, 64, True], BM=128, BN=64, D=64, CAUSAL=True,
      small_tensors=False)
def _(rng, type_, bm, d, causal):
    for heads, length in (2, max(bm + 37, 101)), (1, 7):
        q, k, v = (normal(rng, type_, heads, length, d) for _ in range(3))
        p, log_sums = probabilities(q, k, 0.125, causal)
        out = Out(type_, p @ v, rtol=ULP[type_], atol=ULP[type_] / 2)
        yield Launch([ceil_div(length, bm), heads], [In(type_, q), In(type_, k), In(type_, v), out,
                                                     Out("f32", log_sums, rtol=1e-6, atol=1e-6), length, 0.125])


@triton.jit
def attention_backward(q, k, v, d_out, log_sums, deltas, dq, dk, dv, length, scale, B: tl.constexpr, D: tl.constexpr):
    """Causal. A program owns B keys, and adds its share to the gradient of each later query."""
    cols = tl.program_id(0) * B + tl.arange(0, B)
    keys, values = load_rows(k, cols, length, D), load_rows(v, cols, length, D)
    key_total, value_total = tl.zeros((B, D), tl.float32), tl.zeros((B, D), tl.float32)
    for start in range(tl.program_id(0) * B, length, B):
        rows = start + tl.arange(0, B)
        queries, slopes = load_rows(q, rows, length, D), load_rows(d_out, rows, length, D)
        p = tl.exp(tl.dot(queries, keys.T) * scale - tl.load(log_sums + rows, rows < length, 0)[:, None])
        p = tl.where(cols[None, :] <= rows[:, None], p, 0)
        ds = p * (tl.dot(slopes, values.T) - tl.load(deltas + rows, rows < length, 0)[:, None]) * scale
        value_total = tl.dot(p.to(tl.float16).T, slopes, value_total)
        key_total = tl.dot(ds.to(tl.float16).T, queries, key_total)
        tl.atomic_add(dq + rows[:, None] * D + tl.arange(0, D)[None, :], tl.dot(ds.to(tl.float16), keys),
                      rows[:, None] < length, sem="relaxed")
    store_rows(dk, cols, length, key_total, D)
    store_rows(dv, cols, length, value_total, D)


@case(attention_backward, B=32, D=32, num_stages=1)
def _(rng):
    length, scale = 83, 0.125
    q, k, v, d_out = (normal(rng, "f16", length, 32) for _ in range(4))
    p, log_sums = probabilities(q, k, scale, True)
    deltas = (p @ v * d_out).sum(1)
    ds = p * (d_out @ v.T - deltas[:, None]) * scale
    near = dict(rtol=ULP["f16"], atol=ULP["f16"])
    yield Launch([3], [*(In("f16", x) for x in (q, k, v, d_out)), In("f32", log_sums), In("f32", deltas),
                       InOut("f32", 0 * q, ds @ k, **near), Out("f16", ds.T @ q, **near),
                       Out("f16", p.T @ d_out, **near), length, scale])


@triton.jit
def paged_decode(q, k, v, pages, lengths, out, most_pages, PAGE: tl.constexpr, D: tl.constexpr):
    """One query for each sequence, whose keys and values lie in scattered pages."""
    sequence, dims, slots = tl.program_id(0), tl.arange(0, D), tl.arange(0, PAGE)
    length = tl.load(lengths + sequence)
    query = tl.load(q + sequence * D + dims).to(tl.float32) * 0.125
    peak, mass, total = -float("inf"), 0.0, tl.zeros((D,), tl.float32)
    for i in range(tl.cdiv(length, PAGE)):
        page = tl.load(pages + sequence * most_pages + i).to(tl.int64) * PAGE * D
        left = length - i * PAGE
        scores = tl.where(slots < left, tl.sum(load_rows(k + page, slots, left, D) * query[None, :], 1), -float("inf"))
        higher = tl.maximum(peak, tl.max(scores))
        weights, decay = tl.exp(scores - higher), tl.exp(peak - higher)
        total = total * decay + tl.sum(weights[:, None] * load_rows(v + page, slots, left, D), 0)
        peak, mass = higher, mass * decay + tl.sum(weights)
    tl.store(out + sequence * D + dims, total / mass)


@case(paged_decode, PAGE=16, D=64, small_tensors=False)
def _(rng):
    lengths, pages = [53, 1, 32], rng.permutation(12).reshape(3, 4)
    q, k, v = normal(rng, "f16", 3, 64), normal(rng, "f16", 12, 16, 64), normal(rng, "f16", 12, 16, 64)
    out = [probabilities(q[[i]], k[pages[i]].reshape(-1, 64)[:n], 0.125, False)[0][0] @ v[pages[i]].reshape(-1, 64)[:n]
           for i, n in enumerate(lengths)]
    yield Launch([3], [In("f16", q), In("f16", k), In("f16", v), In("i32", pages), In("i32", lengths),
                       Out("f32", out, rtol=1e-6, atol=5e-7), 4])


@triton.jit
def rope(x, cosines, sines, positions, heads, H: tl.constexpr, D: tl.constexpr):
    """Turns each pair of neighbours, in place."""
    token, hs = tl.program_id(0), tl.arange(0, H)
    angle = tl.load(positions + token) * (D // 2) + tl.arange(0, D // 2)
    cos, sin = tl.load(cosines + angle)[None, :], tl.load(sines + angle)[None, :]
    even, odd = tl.split(load_rows(x + token * heads * D, hs, heads, D).to(tl.float32).reshape(H, D // 2, 2))
    store_rows(x + token * heads * D, hs, heads, tl.interleave(even * cos - odd * sin, odd * cos + even * sin), D)


@case(rope, H=8, D=64, num_warps=2)
def _(rng):
    x, positions = normal(rng, "bf16", 5, 7, 64), rng.integers(0, 20, 5)
    angles = np.arange(20)[:, None] * 1e4 ** -(np.arange(32) / 32)
    cos, sin = rounded("f32", np.cos(angles)), rounded("f32", np.sin(angles))
    turned = (x.view(complex) * (cos + 1j * sin)[positions, None]).view(float)
    yield Launch([5], [InOut("bf16", x, turned, rtol=ULP["bf16"], atol=2e-7), In("f32", cos), In("f32", sin),
                       In("i64", positions), 7])
