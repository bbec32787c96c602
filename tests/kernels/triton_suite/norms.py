"""Reductions along rows: softmax, norms and losses."""

import numpy as np
import triton
import triton.language as tl
from launches import ULP, In, InOut, Launch, Out, normal, rounded

from .case import case


def softmax_of(x):
    return np.exp(x) / np.exp(x).sum(-1, keepdims=True)


@triton.jit
def softmax(x, y, n, B: tl.constexpr):
    cols = tl.arange(0, B)
    row = tl.load(x + tl.program_id(0) * n + cols, cols < n, -float("inf")).to(tl.float32)
    weights = tl.exp(row - tl.max(row))
    tl.store(y + tl.program_id(0) * n + cols, weights / tl.sum(weights), cols < n)


@triton.jit
def online_softmax(x, y, n, B: tl.constexpr):
    x, y = x + tl.program_id(0) * n, y + tl.program_id(0) * n
    peak, mass = -float("inf"), 0.0
    for start in tl.range(0, n, B, num_stages=2):
        cols = start + tl.arange(0, B)
        part = tl.load(x + cols, cols < n, -float("inf")).to(tl.float32)
        higher = tl.maximum(peak, tl.max(part))
        peak, mass = higher, mass * tl.exp(peak - higher) + tl.sum(tl.exp(part - higher))
    for start in range(0, n, B):
        cols = start + tl.arange(0, B)
        tl.store(y + cols, tl.exp(tl.load(x + cols, cols < n).to(tl.float32) - peak) / mass, cols < n)


@case(softmax, "softmax_f32", given=["f32", (1021, 600, 3)], B=1024)
@case(softmax, "softmax_f16", given=["f16", (2032, 48)], B=2048, num_warps=8, small_tensors=False)
@case(online_softmax, given=["bf16", (901, 77)], B=256, num_warps=2)
def _(rng, type_, widths):
    for n in widths:
        x = normal(rng, type_, 4, n)
        x[3] = rounded(type_, x[3] - 200)  # Every exponential underflows unless the greatest is taken off.
        y = Out(type_, softmax_of(x), rtol=max(ULP[type_], 2e-6), atol=2.0**-24 if type_ == "f16" else 0)
        yield Launch([4], [In(type_, x), y, n])


@triton.jit
def cross_entropy(logits, labels, losses, gradient, n, B: tl.constexpr):
    row, cols = tl.program_id(0), tl.arange(0, B)
    label = tl.load(labels + row)
    if label < 0:
        tl.store(losses + row, 0.0)
        tl.store(gradient + row * n + cols, 0.0, cols < n)
        return
    x = tl.load(logits + row * n + cols, cols < n, -float("inf")).to(tl.float32)
    peak = tl.max(x)
    log_sum = peak + tl.log(tl.sum(tl.exp(x - peak)))
    tl.store(losses + row, log_sum - tl.load(logits + row * n + label))
    tl.store(gradient + row * n + cols, tl.exp(x - log_sum) - (cols == label), cols < n)


@case(cross_entropy, B=512)
def _(rng):
    n, labels = 501, np.array([3, -100, 500, 0, 277])
    x = normal(rng, "f16", 5, n)
    p, chosen, counts = softmax_of(x), np.arange(n) == labels[:, None], labels[:, None] >= 0
    yield Launch([5], [In("f16", x), In("i64", labels), Out("f32", -(np.log(p) * chosen).sum(1), rtol=5e-7),
                       Out("f32", (p - chosen) * counts, rtol=3e-6), n])


@triton.jit
def layer_norm(x, gain, bias, y, means, scales, n, epsilon, B: tl.constexpr):
    row, cols = tl.program_id(0), tl.arange(0, B)
    values = tl.load(x + row * n + cols, cols < n, 0).to(tl.float32)
    mean = tl.sum(values) / n
    centred = tl.where(cols < n, values - mean, 0)
    scale = 1 / tl.sqrt(tl.sum(centred * centred) / n + epsilon)
    tl.store(means + row, mean)
    tl.store(scales + row, scale)
    result = centred * scale * tl.load(gain + cols, cols < n) + tl.load(bias + cols, cols < n)
    tl.store(y + row * n + cols, result, cols < n)


@case(layer_norm, B=1024)
def _(rng):
    for n in 1008, 48:
        x, gain, bias = normal(rng, "f16", 3, n), normal(rng, "f16", n), normal(rng, "f16", n)
        mean, scale = x.mean(1), 1 / np.sqrt(x.var(1) + 2.0**-7)
        y = Out("f16", (x - mean[:, None]) * scale[:, None] * gain + bias, rtol=ULP["f16"], atol=1e-6)
        yield Launch([3], [In("f16", x), In("f16", gain), In("f16", bias), y, Out("f32", mean, atol=5e-8),
                           Out("f32", scale, rtol=5e-7), n, 2.0**-7])


@triton.jit
def layer_norm_backward(x, dy, gain, means, scales, dx, d_gain, d_bias, locks, n, B: tl.constexpr,
                        GROUPS: tl.constexpr):
    """The rows of a group add to one row of the parameters' gradients, under a spin lock."""
    row, cols = tl.program_id(0), tl.arange(0, B)
    inside, scale = cols < n, tl.load(scales + row)
    unit = tl.where(inside, (tl.load(x + row * n + cols, inside, 0) - tl.load(means + row)) * scale, 0)
    slope = tl.load(dy + row * n + cols, inside, 0)
    pull = slope * tl.load(gain + cols, inside, 0)
    tl.store(dx + row * n + cols, (pull - (unit * tl.sum(unit * pull) + tl.sum(pull)) / n) * scale, inside)
    group = row % GROUPS
    while tl.atomic_cas(locks + group, 0, 1) != 0:
        pass
    at = group * n + cols
    tl.store(d_gain + at, tl.load(d_gain + at, inside) + slope * unit, inside)
    tl.store(d_bias + at, tl.load(d_bias + at, inside) + slope, inside)
    tl.debug_barrier()
    tl.atomic_xchg(locks + group, 0)


# For gfx1250, Triton 3.6 follows a scalar compare-and-swap with an s_waitcnt that does not assemble.
@case(layer_norm_backward, B=512, GROUPS=2, not_for=("gfx1250",))
def _(rng):
    n = 500
    x, dy, gain = normal(rng, "f32", 6, n), normal(rng, "f32", 6, n), normal(rng, "f32", n)
    mean, scale = x.mean(1, keepdims=True), 1 / x.std(1, keepdims=True)
    unit, pull, near = (x - mean) * scale, dy * gain, dict(rtol=1e-6, atol=1e-6)
    dx = (pull - unit * (unit * pull).mean(1, keepdims=True) - pull.mean(1, keepdims=True)) * scale
    sums = [InOut("f32", np.zeros((2, n)), part.reshape(3, 2, n).sum(0), **near) for part in (dy * unit, dy)]
    yield Launch([6], [*(In("f32", a) for a in (x, dy, gain, mean, scale)), Out("f32", dx, **near), *sums,
                       InOut("i32", [0, 0], [0, 0]), n])


@triton.jit
def rms_norm(x, residual, gain, y, n, B: tl.constexpr):
    """Adds to the residual in place first."""
    cols = tl.arange(0, B)
    at = tl.program_id(0) * n + cols
    values = tl.load(x + at, cols < n, 0).to(tl.float32) + tl.load(residual + at, cols < n, 0)
    tl.store(residual + at, values, cols < n)
    tl.store(y + at, values * tl.rsqrt(tl.sum(values * values) / n + 0.01) * tl.load(gain + cols, cols < n), cols < n)


@case(rms_norm, B=512, num_warps=2)
def _(rng):
    for n in 496, 32:
        x, residual, gain = normal(rng, "bf16", 3, n), normal(rng, "bf16", 3, n), normal(rng, "bf16", n)
        total = x + residual
        y = total / np.sqrt((total**2).mean(1, keepdims=True) + 0.01) * gain
        yield Launch([3], [In("bf16", x), InOut("bf16", residual, total), In("bf16", gain),
                           Out("bf16", y, rtol=ULP["bf16"]), n])


@triton.jit
def rms_norm_backward(x, dy, gain, dx, d_gain, m, n, R: tl.constexpr, B: tl.constexpr):
    rows, cols = tl.program_id(0) * R + tl.arange(0, R), tl.arange(0, B)
    at, inside = rows[:, None] * n + cols[None, :], (rows[:, None] < m) & (cols[None, :] < n)
    values, slope = tl.load(x + at, inside, 0), tl.load(dy + at, inside, 0)
    scale = tl.rsqrt(tl.sum(values * values, 1, keep_dims=True) / n + 0.01)
    unit, pull = values * scale, slope * tl.load(gain + cols, cols < n, 0)[None, :]
    tl.store(dx + at, (pull - unit * tl.sum(unit * pull, 1, keep_dims=True) / n) * scale, inside)
    tl.atomic_add(d_gain + cols, tl.sum(slope * unit, 0), cols < n)


@case(rms_norm_backward, R=8, B=128)
def _(rng):
    m, n = 21, 112
    x, dy, gain = normal(rng, "f32", m, n), normal(rng, "f32", m, n), normal(rng, "f32", n)
    scale = 1 / np.sqrt((x**2).mean(1, keepdims=True) + 0.01)
    unit, pull = x * scale, dy * gain
    dx = (pull - unit * (unit * pull).mean(1, keepdims=True)) * scale
    yield Launch([3], [In("f32", x), In("f32", dy), In("f32", gain), Out("f32", dx, rtol=1e-6, atol=5e-7),
                       InOut("f32", np.zeros(n), (dy * unit).sum(0), rtol=1e-6, atol=3e-6), m, n])


@triton.jit
def merge_moments(count_a, mean_a, spread_a, count_b, mean_b, spread_b):
    count, gap = count_a + count_b, mean_b - mean_a
    share = tl.where(count == 0, 0, count_b / count)
    return count, mean_a + gap * share, spread_a + spread_b + gap * gap * count_a * share


@triton.jit
def welford(x, moments, n, B: tl.constexpr):
    cols = tl.arange(0, B)
    values = tl.load(x + tl.program_id(0) * n + cols, cols < n, 0)
    count, mean, spread = tl.reduce(((cols < n).to(tl.float64), values, tl.zeros_like(values)), 0, merge_moments)
    tl.store(moments + 2 * tl.program_id(0), mean)
    tl.store(moments + 2 * tl.program_id(0) + 1, tl.sqrt(spread / count))


@case(welford, B=256, num_warps=2)
def _(rng):
    for n in 251, 9:
        x = normal(rng, "f64", 3, n) + 3
        yield Launch([3], [In("f64", x), Out("f64", np.stack([x.mean(1), x.std(1)], 1), rtol=2e-15), n])
