import numpy as np
from launches import In, InOut, Launch, Out, whole


def tiled_matmul(rng):
    m, n, k = 19, 21, 37
    a, b = whole(rng, 50, m, k), whole(rng, 50, k, n)
    yield Launch([2, 2], [In("f32", a), In("f32", b), Out("f32", a @ b), m, n, k], [16, 16])


def matrix_cores(rng):
    a, b = whole(rng, 7, 32, 96), whole(rng, 7, 80, 96)
    yield Launch([2], [In("f16", a), In("f16", b), Out("f32", a @ b.T), 80, 96], [128])


def transpose(rng):
    x = whole(rng, 30000, 45, 70)
    yield Launch([3, 2], [In("i16", x), Out("i16", x.T), 45, 70], [32, 4])


def stencil_with_halo(rng):
    x = whole(rng, 1000, 250)
    yield Launch([3], [In("f32", x), Out("f32", np.correlate(x, [1, -4, 6, 3, 2], "same")), 250], [100], 4 * 104)


def laplacian_3d(rng):
    u = whole(rng, 2**40, 5, 6, 11)
    v = sum(np.roll(u, by, axis) for by in (-1, 1) for axis in range(3)) - 6 * u
    yield Launch([2, 2, 2], [In("f64", u), Out("f64", v), 11, 6, 5], [8, 4, 3])


def sparse_matrix_vector(rng):
    a = whole(rng, 50, 37, 60) * (rng.random((37, 60)) < rng.random((37, 1)) - 0.2)
    x, starts = whole(rng, 50, 60), np.append(0, (a != 0).sum(1).cumsum())
    args = [In("i32", starts), In("i32", a.nonzero()[1]), In("f32", a[a != 0]), In("f32", x), Out("f32", a @ x), 37]
    yield Launch([3], args, [128])


def reverse_after_early_return(rng):
    for n in 250, 100:
        x = whole(rng, 1000, 2, n)
        yield Launch([2], [In("i32", x), Out("i32", x[:, ::-1]), n], [256])


def diffuse_in_place(rng):
    x = y = whole(rng, 1000, 2, 192)
    for _ in range(3):
        y = y + 2 * np.roll(y, -67, 1)
    yield Launch([2], [InOut("i32", x, y), 3], [192])


def launch_geometry(rng):
    grid, block = [2, 3, 2], [5, 3, 7]
    bz, by, bx, z, y, x = np.indices(grid[::-1] + block[::-1]).reshape(6, -1)
    ids = x | y << 4 | z << 8 | bx << 12 | by << 16 | bz << 20 | grid[2] << 24
    yield Launch(grid, [Out("u32", np.stack([ids, np.resize(block, len(x)) | grid[1] * block[1] << 8], 1))], block)
