import numpy as np
from launches import In, InOut, Launch, Out, Workspace, whole


def sum_in_lockstep(rng):
    x = whole(rng, 1000, 2, 128)
    yield Launch([2], [In("i32", x), Out("i32", x.sum(1))], [128])


def differences_of_a_partial_tile(rng):
    x = whole(rng, 1000, 77)
    yield Launch([1], [In("f32", x), Out("f32", np.diff(x)), 77], [128])


def copy_with_padding(rng):
    x, i = whole(rng, 1000, 64), np.arange(64)
    yield Launch([1], [In("i32", x), Workspace("u8", 8 * 64), Out("i32", (x + i)[63 - (i ^ 1)])], [64])


def flag_any(rng):
    x = whole(rng, 1000, 3, 192) + [[900], [1000], [0]]
    yield Launch([3], [In("i32", x), Out("i32", (x < 0).any(1)), InOut("i32", [0], [1])], [192])


def grid_barrier(rng):
    x = whole(rng, 1000, 5 * 128)
    yield Launch([5], [In("i32", x), Out("i32", 3 * x), InOut("u32", [0], [5]), Out("i32", 3 * x[::-1])], [128])


def sum_under_a_lock(rng):
    x = whole(rng, 1000, 12)
    yield Launch([4], [In("i32", x), InOut("i32", [0], [0]), InOut("i32", [0], [x.sum()])], [192])


def work_queue(rng):
    x = whole(rng, 1000, 500)
    yield Launch([2], [In("i32", x), InOut("i32", [0], [500 + 2 * 96]), Out("i32", x * x), 500], [96])


def checked_gather(rng):
    x, places = whole(rng, 1000, 30), rng.integers(0, 30, 100)
    yield Launch([1], [In("i32", x), In("i32", places), Out("i32", x[places]), 30], [100])


def backs_off_by_the_clock(rng):
    x = whole(rng, 1000, 100)
    yield Launch([1], [In("i32", x), Out("i32", x)], [100])


def grows_the_stack(rng):
    x = rng.integers(0, 1000, 90)
    y = [np.bincount(x[i:i + 20] % 7, np.arange(20), 7) for i in range(70)]
    yield Launch([1], [In("i32", x), Out("i32", y), 7], [70])
