format: 1
kernels:
  - name: matmul
    launches:
      - name: ragged    # Partial tiles on both sides, and a partial last trip along K.
        grid: [2, 2]
        args:
          - {in: f16, file: out/arrays/ragged_a.npy}
          - {in: f16, file: out/arrays/ragged_b.npy}
          - {out: f16, expect: out/arrays/ragged_c.npy, rtol: 5.0e-4, atol: 2.0e-5}
          - {i32: 70}
          - {i32: 80}
          - {i32: 112}
      - name: small     # Less than one trip, so the pipelined loop is skipped.
        grid: [1, 1]
        args:
          - {in: f16, file: out/arrays/small_a.npy}
          - {in: f16, file: out/arrays/small_b.npy}
          - {out: f16, expect: out/arrays/small_c.npy, rtol: 5.0e-4, atol: 2.0e-5}
          - {i32: 3}
          - {i32: 16}
          - {i32: 16}
