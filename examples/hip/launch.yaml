format: 1
kernels:
  - name: softmax
    launches:
      - name: ragged    # Some threads make four trips, and the others three.
        grid: [4]
        args:
          - {in: f32, file: out/arrays/ragged_x.npy}
          - {out: f32, expect: out/arrays/ragged_y.npy, rtol: 2.0e-6}
          - {i32: 1000}
      - name: short     # Most waves have no column.
        grid: [2]
        args:
          - {in: f32, file: out/arrays/short_x.npy}
          - {out: f32, expect: out/arrays/short_y.npy, rtol: 2.0e-6}
          - {i32: 3}
