# mypy: allow-untyped-decorators
import triton  # type: ignore[import]
import triton.language as tl  # type: ignore[import]


@triton.jit
def matmul(a: tl.tensor, b: tl.tensor, c: tl.tensor, m: tl.tensor, n: tl.tensor, k: tl.tensor,
           TILE: tl.constexpr, DEPTH: tl.constexpr) -> None:
    """C = A B, all in rows. A program computes one tile of C."""
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, k, DEPTH):
        ks = start + tl.arange(0, DEPTH)
        left = tl.load(a + rows * k + ks[None, :], (rows < m) & (ks[None, :] < k), other=0.0)
        right = tl.load(b + ks[:, None] * n + columns, (ks[:, None] < k) & (columns < n), other=0.0)
        total = tl.dot(left, right, total)
    tl.store(c + rows * n + columns, total.to(tl.float16), (rows < m) & (columns < n))
