// A batched f32 GEMM with one lane for each element of an 8 x 8 tile. The tests break it in known ways.
.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
.amdhsa_code_object_version 5
.text
.globl plain_gemm
.p2align 8
.type plain_gemm,@function
plain_gemm:
    s_load_dwordx4 s[8:11], s[0:1], 16          // M, N, batch, K
    s_load_dwordx8 s[12:19], s[0:1], 32         // D, C, A, B
    s_load_dwordx8 s[20:27], s[0:1], 64         // their strides
    s_load_dwordx2 s[28:29], s[0:1], 96         // alpha, beta
    s_waitcnt lgkmcnt(0)

    // Step from tile to tile as far as this workgroup's: s4 is m, s5 is n and s6 the batch.
    s_mov_b32 s4, 0
    s_mov_b32 s5, 0
    s_mov_b32 s6, 0
.Lstep:
    s_sub_u32 s2, s2, 1
    s_cbranch_scc1 .Lfound
    s_add_u32 s4, s4, 8
    s_cmp_lt_u32 s4, s8
    s_cbranch_scc1 .Lstep
    s_mov_b32 s4, 0
    s_add_u32 s5, s5, 8
    s_cmp_lt_u32 s5, s9
    s_cbranch_scc1 .Lstep
    s_mov_b32 s5, 0
    s_add_u32 s6, s6, 1
    s_branch .Lstep
.Lfound:
    v_and_b32 v2, 7, v0
    v_add_u32 v2, s4, v2
    v_mov_b32 v3, 0
    v_lshrrev_b32 v4, 3, v0
    v_add_u32 v4, s5, v4
    v_mov_b32 v5, s6
    v_cmp_gt_u32 vcc, s8, v2
    v_cmp_gt_u32 s[30:31], s9, v4
    s_and_b64 exec, vcc, s[30:31]

    v_mov_b32 v1, 0
    s_cmp_eq_u32 s28, 0
    s_cbranch_scc1 .Lscale                      // alpha is 0
    s_cmp_eq_u32 s11, 0
    s_cbranch_scc1 .Lscale                      // K is 0
    v_mad_u64_u32 v[6:7], vcc, s25, v5, v[2:3]
    v_lshl_add_u64 v[6:7], v[6:7], 2, s[16:17]
    v_mad_u64_u32 v[8:9], vcc, s27, v5, 0
    v_mad_u64_u32 v[8:9], vcc, s26, v4, v[8:9]
    v_lshl_add_u64 v[8:9], v[8:9], 2, s[18:19]
    s_mov_b32 s25, 0
.Lsum:
    global_load_dword v10, v[6:7], off
    global_load_dword v11, v[8:9], off
    s_waitcnt vmcnt(0)                          // A and B
    v_fma_f32 v1, v10, v11, v1
    v_lshl_add_u64 v[6:7], s[24:25], 2, v[6:7]
    v_lshl_add_u64 v[8:9], v[8:9], 0, 4
    s_sub_u32 s11, s11, 1
    s_cmp_eq_u32 s11, 0
    s_cbranch_scc0 .Lsum

.Lscale:
    v_mul_f32 v1, s28, v1
    s_cmp_eq_u32 s29, 0
    s_cbranch_scc1 .Lstore                      // beta is 0
    v_mad_u64_u32 v[6:7], vcc, s23, v5, v[2:3]
    v_mad_u64_u32 v[6:7], vcc, s22, v4, v[6:7]
    v_lshl_add_u64 v[6:7], v[6:7], 2, s[14:15]
    global_load_dword v10, v[6:7], off
    s_waitcnt vmcnt(0)                          // C
    v_fma_f32 v1, s29, v10, v1
.Lstore:
    v_mad_u64_u32 v[6:7], vcc, s21, v5, v[2:3]
    v_mad_u64_u32 v[6:7], vcc, s20, v4, v[6:7]
    v_lshl_add_u64 v[6:7], v[6:7], 2, s[12:13]
    global_store_dword v[6:7], v1, off
    s_endpgm

.rodata
.p2align 6
.amdhsa_kernel plain_gemm
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_next_free_vgpr 12
    .amdhsa_next_free_sgpr 32
    .amdhsa_accum_offset 12
    .amdhsa_float_denorm_mode_32 3
.end_amdhsa_kernel

.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: plain_gemm
    .symbol: plain_gemm.kd
    .kernarg_segment_size: 104
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 32
    .vgpr_count: 12
    .max_flat_workgroup_size: 64
    .kernelpin:
      format: 1
      type_a: f32
      type_b: f32
      type_d: f32
      type_compute: f32
      transpose_a: false
      transpose_b: false
      batched: true
      use_beta: true
      bias: 0
      bias_types: []
      scale_alpha_vec: 0
      activation: none
      macro_tile: [8, 8]
      depth_u: 4
      size_multiples: [1, 1, 1]
      strict: false
      launches:
        - {work_group_mapping: 8, stagger_u: 0, stagger_shift: 0, stagger_mapping: 0}
.end_amdgpu_metadata
