"""Matrix products. Most have whole numbers for factors, so that the answer is exact."""

import numpy as np
import triton
import triton.language as tl
from launches import ULP, In, InOut, Launch, Out, ceil_div, normal, whole

from .case import case


@triton.jit
def tile_product(a, b, rows, cols, m, n, k, first, step, BK: tl.constexpr, B_IS_TRANSPOSED: tl.constexpr,
                 SUM: tl.constexpr):
    total = tl.zeros((rows.shape[0], cols.shape[0]), SUM)
    for start in range(first, k, step):
        ks = start + tl.arange(0, BK)
        left = tl.load(a + rows[:, None] * k + ks[None, :], (rows[:, None] < m) & (ks[None, :] < k), 0.0)
        at = ks[:, None] + cols[None, :] * k if B_IS_TRANSPOSED else ks[:, None] * n + cols[None, :]
        right = tl.load(b + at, (ks[:, None] < k) & (cols[None, :] < n), 0.0)
        total = tl.dot(left, right, total, out_dtype=SUM)
    return total


@triton.jit
def store_tile(c, rows, cols, m, n, tile):
    tl.store(c + rows[:, None] * n + cols[None, :], tile, (rows[:, None] < m) & (cols[None, :] < n))


@triton.jit
def matmul(a, b, c, m, n, k, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr, TB: tl.constexpr,
           SUM: tl.constexpr):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    cols = tl.program_id(1) * BN + tl.arange(0, BN)
    store_tile(c, rows, cols, m, n, tile_product(a, b, rows, cols, m, n, k, 0, BK, BK, TB, SUM))


def matmul_case(name, factor, result, bm, bn, bk, transposed=False, aligned=True, **settings):
    total = {"i8": tl.int32, "f64": tl.float64}.get(factor, tl.float32)

    @case(matmul, name, BM=bm, BN=bn, BK=bk, TB=transposed, SUM=total, **settings)
    def _(rng):
        for m, n, k in (bm + 5, bn + 16, 4 * bk + 16), (3, 16, 16):
            n, k = (n, k) if aligned else (n - 5, k - 3)
            a, b = (whole(rng, 127 if factor == "i8" else 7, *shape) for shape in [(m, k), (k, n)])
            args = [In(factor, a), In(factor, b.T if transposed else b), Out(result, a @ b), m, n, k]
            yield Launch([ceil_div(m, bm), ceil_div(n, bn)], args)


matmul_case("matmul_f16", "f16", "f16", 64, 64, 32, num_stages=2)
matmul_case("matmul_f16_large", "f16", "f32", 128, 128, 64, True, num_warps=8, matrix_instr_nonkdim=16)
matmul_case("matmul_pingpong", "f16", "f16", 256, 128, 64, True, num_warps=8, only_for=("gfx942", "gfx950"))
matmul_case("matmul_f16_unaligned", "f16", "f32", 32, 32, 16, aligned=False, num_warps=2, num_stages=1)
matmul_case("matmul_bf16", "bf16", "bf16", 32, 64, 32, True, num_stages=3, small_tensors=False)
matmul_case("matmul_f32", "f32", "f32", 32, 32, 16)
matmul_case("matmul_f64", "f64", "f64", 32, 32, 16, True, not_for=("gfx942",))  # There it crashes Triton 3.6.
matmul_case("matmul_i8", "i8", "i32", 32, 32, 64, True, num_warps=2)
matmul_case("matmul_fp8", "fp8", "f32", 32, 32, 64, True)
matmul_case("matmul_bf8", "bf8", "f16", 32, 32, 32, num_warps=1)
matmul_case("matmul_fp8_fnuz", "fp8_fnuz", "f32", 32, 32, 64, True, only_for=("gfx942",))


@triton.jit
def grouped_linear(a, b, bias, c, m, n, k, B: tl.constexpr, GROUP: tl.constexpr):
    """Takes the tiles in bands of GROUP rows, and applies a bias and SiLU."""
    band_size = GROUP * tl.cdiv(n, B)
    top = tl.program_id(0) // band_size * GROUP
    height = tl.minimum(GROUP, tl.cdiv(m, B) - top)
    place = tl.program_id(0) % band_size
    rows = (top + place % height) * B + tl.arange(0, B)
    cols = place // height * B + tl.arange(0, B)
    x = tile_product(a, b, rows, cols, m, n, k, 0, B, B, False, tl.float32) + tl.load(bias + cols, cols < n)[None, :]
    store_tile(c, rows, cols, m, n, x * tl.sigmoid(x))


@case(grouped_linear, B=32, GROUP=3)
def _(rng):
    m, n, k = 150, 80, 112
    a, b, bias = normal(rng, "f16", m, k), normal(rng, "f16", k, n), normal(rng, "f32", n)
    x = a @ b + bias
    y = Out("f16", x / (1 + np.exp(-x)), rtol=ULP["f16"], atol=1e-5)
    yield Launch([15], [In("f16", a), In("f16", b), In("f32", bias), y, m, n, k])


@triton.jit
def split_k(a, b, c, m, n, k, B: tl.constexpr):
    rows = tl.program_id(0) * B + tl.arange(0, B)
    cols = tl.program_id(1) * B + tl.arange(0, B)
    tile = tile_product(a, b, rows, cols, m, n, k, tl.program_id(2) * B, tl.num_programs(2) * B, B, True, tl.float32)
    tl.atomic_add(c + rows[:, None] * n + cols[None, :], tile.to(c.dtype.element_ty),
                  (rows[:, None] < m) & (cols[None, :] < n), sem="relaxed")


@case(split_k, "split_k_f32", given=["f32"], B=32)
@case(split_k, "split_k_f16", given=["f16"], B=32, num_warps=2)
def _(rng, result):
    for m, n, k in (37, 48, 272), (5, 16, 48):
        a, b, c = whole(rng, 2, m, k), whole(rng, 3, n, k), whole(rng, 9, m, n)
        yield Launch([ceil_div(m, 32), ceil_div(n, 32), 3],
                     [In("f16", a), In("f16", b), InOut(result, c, c + a @ b.T), m, n, k])


@triton.jit
def persistent_matmul(a, b, c, m, n, k, B: tl.constexpr):
    across = tl.cdiv(n, B)
    for tile in tl.range(tl.program_id(0), tl.cdiv(m, B) * across, tl.num_programs(0)):
        rows = tile // across * B + tl.arange(0, B)
        cols = tile % across * B + tl.arange(0, B)
        store_tile(c, rows, cols, m, n, tile_product(a, b, rows, cols, m, n, k, 0, B, B, False, tl.float32))


@case(persistent_matmul, B=32)
def _(rng):
    for m, n, k in (70, 80, 112), (9, 16, 16):
        a, b = whole(rng, 7, m, k), whole(rng, 7, k, n)
        yield Launch([4], [In("bf16", a), In("bf16", b), Out("f32", a @ b), m, n, k])


@triton.jit
def block_pointer_bmm(a, b, c, m, n, k, B: tl.constexpr):
    top, left, batch = tl.program_id(0) * B, tl.program_id(1) * B, tl.program_id(2)
    from_a = tl.make_block_ptr(a + batch * m * k, (m, k), (k, 1), (top, 0), (B, B), (1, 0))
    from_b = tl.make_block_ptr(b + batch * k * n, (k, n), (n, 1), (0, left), (B, B), (1, 0))
    total = tl.zeros((B, B), tl.float32)
    for _ in range(tl.cdiv(k, B)):
        total += tl.dot(tl.load(from_a, boundary_check=(0, 1), padding_option="zero"),
                        tl.load(from_b, boundary_check=(0, 1), padding_option="zero"))
        from_a, from_b = tl.advance(from_a, (0, B)), tl.advance(from_b, (B, 0))
    to = tl.make_block_ptr(c + batch * m * n, (m, n), (n, 1), (top, left), (B, B), (1, 0))
    tl.store(to, total.to(tl.float16), boundary_check=(0, 1))


@triton.jit
def descriptor_bmm(a, b, c, m, n, k, B: tl.constexpr):
    top, left, batch = tl.program_id(0) * B, tl.program_id(1) * B, tl.program_id(2)
    from_a = tl.make_tensor_descriptor(a + batch * m * k, [m, k], [k, 1], [B, B])
    from_b = tl.make_tensor_descriptor(b + batch * k * n, [k, n], [n, 1], [B, B])
    total = tl.zeros((B, B), tl.float32)
    for start in range(0, k, B):
        total = tl.dot(from_a.load([top, start]), from_b.load([start, left]), total)
    tl.make_tensor_descriptor(c + batch * m * n, [m, n], [n, 1], [B, B]).store([top, left], total.to(tl.float16))


@case(block_pointer_bmm, B=32)
@case(descriptor_bmm, B=32, num_warps=2)
def _(rng):
    m, n, k = 45, 48, 112
    a, b = whole(rng, 7, 2, m, k), whole(rng, 7, 2, k, n)
    yield Launch([2, 2, 2], [In("f16", a), In("f16", b), Out("f16", a @ b), m, n, k])


@triton.jit
def int4_weights(a, packed, scales, c, m, n, k, B: tl.constexpr):
    """A word holds eight weights along K, and each B of them share a scale."""
    rows, cols, ks = tl.arange(0, 16), tl.program_id(0) * B + tl.arange(0, B), tl.arange(0, B)
    total = tl.zeros((16, B), tl.float32)
    for group in range(k // B):
        at = group * B + ks
        words = tl.load(packed + (at // 8)[:, None] * n + cols[None, :], cols[None, :] < n, 0)
        weights = ((words >> (ks % 8 * 4)[:, None] & 15) - 8).to(tl.float16)
        weights *= tl.load(scales + group * n + cols, cols < n, 0)[None, :]
        total = tl.dot(tl.load(a + rows[:, None] * k + at[None, :], rows[:, None] < m, 0), weights, total)
    store_tile(c, rows, cols, m, n, total)


@case(int4_weights, B=32, num_warps=2)
def _(rng):
    m, n, k = 13, 48, 128
    a, codes, scales = whole(rng, 7, m, k), rng.integers(0, 16, (k, n)), rng.integers(1, 9, (k // 32, n)) / 8
    packed = (codes.reshape(-1, 8, n) << 4 * np.arange(8)[:, None]).sum(1)
    c = a @ ((codes - 8) * scales.repeat(32, 0))
    yield Launch([2], [In("f16", a), In("i32", packed), In("f16", scales), Out("f32", c), m, n, k])


@triton.jit
def mxfp4_matmul(a, a_scales, b, b_scales, c, k, B: tl.constexpr, BK: tl.constexpr):
    lines, pairs, blocks = tl.arange(0, B), tl.arange(0, BK // 2), tl.arange(0, BK // 32)
    rows = tl.program_id(0) * B + lines
    total = tl.zeros((B, B), tl.float32)
    for start in range(0, k, BK):
        left = tl.load(a + rows[:, None] * (k // 2) + start // 2 + pairs[None, :])
        right = tl.load(b + lines[None, :] * (k // 2) + start // 2 + pairs[:, None])
        left_scales = tl.load(a_scales + rows[:, None] * (k // 32) + start // 32 + blocks[None, :])
        right_scales = tl.load(b_scales + lines[:, None] * (k // 32) + start // 32 + blocks[None, :])
        total = tl.dot_scaled(left, left_scales, "e2m1", right, right_scales, "e2m1", total)
    tl.store(c + rows[:, None] * B + lines[None, :], total)


@case(mxfp4_matmul, B=32, BK=128, only_for=("gfx950", "gfx1250"))
def _(rng):
    k, magnitudes = 384, np.array([0, 0.5, 1, 1.5, 2, 3, 4, 6])
    args, factors = [], []
    for rows in 64, 32:
        codes, scales = rng.integers(0, 16, (rows, k)), rng.integers(126, 129, (rows, k // 32))
        args += [In("u8", codes[:, ::2] | codes[:, 1::2] << 4), In("u8", scales)]
        factors.append(np.append(magnitudes, -magnitudes)[codes] * np.exp2(scales - 127).repeat(32, 1))
    yield Launch([2], [*args, Out("f32", factors[0] @ factors[1].T), k])


@triton.jit
def convolution(image, filters, out, height, width, C: tl.constexpr, B: tl.constexpr):
    """3 x 3 with zeros around, channels last, as an implicit product."""
    pixels, channels = tl.program_id(0) * B + tl.arange(0, B), tl.arange(0, C)
    total = tl.zeros((B, C), tl.float32)
    for tap in range(9):
        y, x = pixels // width + tap // 3 - 1, pixels % width + tap % 3 - 1
        inside = (y >= 0) & (y < height) & (x >= 0) & (x < width)
        patch = tl.load(image + (y * width + x)[:, None] * C + channels[None, :], inside[:, None], 0)
        total = tl.dot(patch, tl.load(filters + (tap * C + channels[:, None]) * C + channels[None, :]), total)
    store_tile(out, pixels, channels, height * width, C, tl.maximum(total, 0))


@case(convolution, C=16, B=64, num_warps=2)
def _(rng):
    h, w = 11, 13
    image, filters = whole(rng, 5, h, w, 16), whole(rng, 5, 3, 3, 16, 16)
    padded = np.pad(image, [(1, 1), (1, 1), (0, 0)])
    out = sum(padded[y:y + h, x:x + w] @ filters[y, x] for y in range(3) for x in range(3))
    yield Launch([3], [In("f16", image), In("f16", filters), Out("f16", np.maximum(out, 0)), h, w])
