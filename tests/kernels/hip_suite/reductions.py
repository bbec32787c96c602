import numpy as np
from launches import ULP, In, InOut, Launch, Out, folded, normal, whole


def _block_sums(x, size):
    return np.add.reduceat(x, np.arange(0, len(x), size))


def sum_by_shuffle(rng):
    for n, threads in (2500, 256), (70, 1024):
        x = whole(rng, 1000, n)
        yield Launch([3], [In("f32", x), InOut("f32", [5], [x.sum() + 5]), n], [threads])


def sum_in_dynamic_lds(rng):
    for threads in 256, 16:
        x = whole(rng, 2**40, 2 * threads + 5)
        yield Launch([3], [In("f64", x), Out("f64", _block_sums(x, threads)), len(x)], [threads], 8 * threads)


def last_block_sums(rng):
    x = whole(rng, 1000, 1300)
    args = [In("f32", x), Out("f32", _block_sums(x, 128)), InOut("u32", [0], [0]), Out("f32", [x.sum()]), 1300]
    yield Launch([11], args, [128])


def row_sums_by_dpp(rng):
    x = whole(rng, 10**6, 256)
    yield Launch([2], [In("i32", x), Out("i32", _block_sums(x, 32))], [128])


def chained_scan(rng):
    x = whole(rng, 1000, 700)
    yield Launch([6], [In("i32", x), Out("i32", x.cumsum()), InOut("i32", [0], [6]),
                       Out("i32", _block_sums(x, 128).cumsum()), InOut("i32", [0] * 6, [1] * 6), 700], [128])


def compact_by_ballot(rng):
    x = whole(rng, 1000, 200)
    yield Launch([1], [In("i16", x), Out("i16", x[x > 0]), Out("i32", [(x > 0).sum()])], [200])


def bitonic_sort(rng):
    x = normal(rng, "f32", 2, 241)
    yield Launch([2], [InOut("f32", x, np.sort(x)), 241], [256])


def histogram(rng):
    x, weights = rng.integers(0, 256, 1000), whole(rng, 100, 1000)
    yield Launch([3], [In("u8", x), In("f32", weights), InOut("u32", [0] * 64, np.bincount(x // 4)),
                       InOut("f32", [0] * 64, np.bincount(x // 4, weights)), 1000], [128])


def statistics_by_atomics(rng):
    x, i = whole(rng, 10**6, 150), np.arange(150)
    seen = folded(np.bitwise_or, np.zeros(5, int), i % 5, 1 << (x & 63))
    yield Launch([2], [In("i32", x), InOut("i32", [0], [x.min()]), InOut("u64", [0] * 5, seen),
                       InOut("f64", [0] * 3, np.bincount(i % 3, x)),
                       InOut("f32", [0] * 7, folded(np.maximum, [0] * 7, i % 7, x)), 150], [128])


def product_by_cas(rng):
    x = rng.integers(0, 2**31, 200) * 2 + 1
    products = folded(np.multiply, [1] * 16, np.arange(200) % 16, x)
    yield Launch([2], [In("u32", x), InOut("u32", [1] * 16, products), 200], [128])


def softmax(rng):
    for n in 77, 5:
        x = normal(rng, "f16", 6, n)
        y = np.exp(x) / np.exp(x).sum(1, keepdims=True)
        yield Launch([2], [In("f16", x), Out("f16", y, rtol=ULP["f16"]), n], [32, 3])
