import numpy as np
from launches import In, InOut, Launch, Out, Scalar, Struct, whole


def sort_in_scratch(rng):
    x = whole(rng, 30000, 150, 13)
    yield Launch([2], [In("i16", x), Out("i16", np.sort(x)), 13, 150], [96])


def indexed_registers(rng):
    x, places = whole(rng, 1000, 70, 16), rng.integers(0, 16, 70)
    y = x.copy()
    for place in places[:5]:
        y[:, place] += y[np.arange(70), places]
    yield Launch([1], [In("i32", x), In("i32", places), Out("i32", y), 5], [70])


def spills(rng):
    x = rng.integers(0, 2**32, (70, 64))
    y = x.copy()
    for step, j in np.ndindex(3, 64):
        y[:, j] += y[:, (j + 13) % 64] ^ step
    yield Launch([1], [In("u32", x), Out("u32", y), 3], [70])


def calls_with_structs(rng):
    x, i = whole(rng, 9, 150), np.arange(150)
    yield Launch([2], [In("i32", x), Out("i64", np.where(i % 3, x ** (i % 20), -1)), 150], [128])


def recursion(rng):
    x, ways = rng.integers(0, 8, 150), [1, 1]
    while len(ways) < 8:
        ways.append(ways[-1] * 2 ^ ways[-2])
    yield Launch([2], [In("i32", x), Out("i32", np.array(ways)[x]), 150], [128])


def function_pointers(rng):
    def apply(which, a, b):
        return np.choose(which, [a + b, a * b, np.maximum(a, b)])

    x, which, i = whole(rng, 1000, 250), rng.integers(0, 3, 250), np.arange(250)
    yield Launch([3], [In("i32", x), In("u8", which), Out("i32", apply(i // 96, apply(which, x, i), 5)), 250], [96])


def virtual_calls(rng):
    x = rng.integers(0, 1000, 100)
    yield Launch([1], [In("i32", x), Out("i32", np.where(x % 2, x * (x + 1) // 2, x * x))], [100])


def switches(rng):
    program = np.append(rng.permutation(7), rng.permutation(7))
    x = v = whole(rng, 1000, 100)
    for i in range(11):
        code = program[i + np.arange(100) % 4]
        v = np.choose(code, [v + 7, v * 3, (v ^ 0x55) >> 1, v >> 1, v - i, -v, v - i])
        v = v + (code != 5) * np.array([1009, 2003, 307, 4001, 53, 601, 11, 11])[v & 7]
    yield Launch([1], [In("u8", program), InOut("i32", x, v), 11], [100])


def data_of_the_file(rng):
    i = np.arange(128)
    letters = [ord(["wave", "lane"][j % 2][j // 2 % 4]) for j in i]
    y = np.resize([2, 3, 5, 7, 11, 13, 17, 19], 128) * np.resize([0.5, -1.25, 8], 128) + letters + 127 - i
    yield Launch([1], [Out("f64", y)], [128])


def struct_by_value(rng):
    x, terms = whole(rng, 1000, 100), [300, -20, 1]
    affine = Struct([Scalar("i8", -7), Scalar("f64", 0.375), In("f32", x), *(Scalar("i16", t) for t in terms), 100])
    y = x * 0.375 - 7 + np.resize(terms, 100)
    yield Launch([2], [Scalar("bool", False), affine, Out("f64", y), None], [64])
    yield Launch([2], [Scalar("bool", True), affine, Out("f64", -(y + x[::-1])), In("f32", x[::-1])], [64])


def generic_pointers(rng):
    x, i = whole(rng, 1000, 129), np.arange(128)
    own, shared, after = (np.where(i % 3 == k, 2 * start + 1000, start) for k, start in enumerate([i, 2 * i, x[:128]]))
    yield Launch([1], [InOut("i32", x, np.append(after, x[128] + i[::2].sum())),
                       Out("i32", own + shared[::-1] + i[1::2].sum())], [128])
