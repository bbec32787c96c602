import numpy as np
from launches import ULP, In, Launch, Out, Scalar, bits, normal, rounded, whole

N = 250


def _launch(*args):
    return Launch([2], [*args, N], [128])


def _divide(rng, type_, exponents, **roots):
    """Correctly rounded, over the whole range: quotients overflow, and are denormal."""
    x, y = (rounded(type_, rng.uniform(-2, 2, N) * np.exp2(rng.uniform(*exponents, N))) for _ in range(2))
    x[:4], y[:4] = [0, np.inf, 1, -3], [2, -2, 0, np.inf]
    y[(x == 0) & (y == 0)] = 1
    with np.errstate(all="ignore"):
        return _launch(In(type_, x), In(type_, y), Out(type_, x / y), Out(type_, np.sqrt(abs(x)), **roots))


def divide_f64(rng):
    return [_divide(rng, "f64", exponents) for exponents in [(-9, 9), (-1070, 1022)]]


def divide_f32(rng):
    return [_divide(rng, "f32", exponents) for exponents in [(-9, 9), (-145, 126)]]


def divide_f16(rng):
    yield _divide(rng, "f16", (-16, 14), rtol=ULP["f16"])  # The root is one v_sqrt_f16, which may be 1 ULP out.


def divide_i64(rng):
    x, y, uniform = bits(rng, "i64", N), bits(rng, "i64", N), 2**61 + 12345
    y[(y == 0) | (y == -1)] = 3
    out = [(x - np.fmod(x, y)) // y, (x.view("u8") % y.view("u8")).view("i8"),
           (x - np.fmod(x, 1000003)) // 1000003 + uniform // N, [int(a) * int(b) >> 64 for a, b in zip(x, y)]]
    yield _launch(In("i64", x), In("i64", y), Out("i64", out), Scalar("i64", uniform))


def bit_tricks(rng):
    x = bits(rng, "u32", N)
    v, w, texts = x.astype(int), x[::-1].astype(int), [f"{value:032b}" for value in x]
    counts = [(t + "1").index("1") | (t[::-1] + "1").index("1") << 8 | t.count("1") << 16 for t in texts]
    out = [counts, [int(t[::-1], 2) for t in texts], x.byteswap() ^ (v << w % 32 | v >> 32 - w % 32),
           np.minimum(v + w, 2**32 - 1), v // (w | 1)]
    yield _launch(In("u32", x), Out("u32", out))


def convert(rng):
    x = normal(rng, "f64", N) * np.exp2(rng.integers(-20, 12, N))
    x[:8] = np.arange(8) - 3.5
    single, integer = rounded("f32", x), (x * 2**40).astype(int)
    yield _launch(In("f64", x), Out("i64", integer), Out("f32", integer), Out("f16", single), Out("bf16", single),
                  Out("i8", np.rint(single).clip(-128, 127)))


def packed_types(rng):
    x, s, b = whole(rng, 200, N, 4), whole(rng, 180, N, 4), whole(rng, 127, N, 4)
    y, t = np.maximum(x * 1.5 + x[:, ::-1], x[:, [1, 0, 3, 2]]), np.minimum(s * np.roll(s, -1, 1), s >> 3)
    yield _launch(In("f16", x), In("i16", s), In("i8", b), Out("f16", y), Out("i16", t),
                  Out("i32", (b * b[::-1]).sum(1)), Scalar("f16", 1.5), Scalar("i8", 3))


def transcendentals(rng):
    x = rounded("f32", 8 * normal(rng, "f32", N)).astype(float)
    fraction, exponent = np.frexp(x)
    out = Out("f32", [np.exp(x), np.log(abs(x)), fraction, np.ldexp(x, exponent)], rtol=3 * ULP["f32"])
    yield _launch(In("f32", x), out, Out("f32", [np.sin(2 * np.pi * x), np.cos(2 * np.pi * x)], atol=1e-6))


def collatz(rng):
    x = value = rng.integers(1, 300, N)
    lengths = np.zeros(N, int)
    for _ in range(40):
        lengths += value != 1
        value = np.where(value == 1, 1, np.where(value % 2, 3 * value + 1, value // 2))
    yield _launch(In("u32", x), Out("u16", lengths))
