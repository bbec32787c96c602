// D = alpha * A * B in f32, with neither input transposed. One wave makes a tile of 16 by 16, straight from memory.
.amdgcn_target "amdgcn-amd-amdhsa--gfx942"

// base += 4 * (stride * batch + lead * line), in 64 bits.
.macro advance low, high, stride, lead, line
    s_mul_i32 s30, \stride, s4
    s_mul_hi_u32 s31, \stride, s4
    s_mul_i32 s32, \lead, \line
    s_mul_hi_u32 s33, \lead, \line
    s_add_u32 s30, s30, s32
    s_addc_u32 s31, s31, s33
    s_lshl_b64 s[30:31], s[30:31], 2
    s_add_u32 \low, \low, s30
    s_addc_u32 \high, \high, s31
.endm

.text
.globl Custom_Plain
.p2align 8
.type Custom_Plain,@function
Custom_Plain:
    s_load_dwordx16 s[8:23], s[0:1], 0   // Four sizes, D, C, A, B, and the strides of D and C.
    s_load_dwordx4 s[24:27], s[0:1], 64  // The strides of A and B.
    s_load_dword s28, s[0:1], 80         // Alpha.
    s_lshl_b32 s2, s2, 4
    s_lshl_b32 s3, s3, 4
    v_and_b32 v1, 15, v0
    v_lshrrev_b32 v2, 4, v0
    s_waitcnt lgkmcnt(0)
    advance s12, s13, s21, s20, s3
    advance s16, s17, s25, s24, 0
    advance s18, s19, s27, s26, s3
    v_mul_lo_u32 v3, v2, s24
    v_add3_u32 v3, v3, v1, s2
    v_lshlrev_b32 v3, 2, v3
    v_mul_lo_u32 v4, v1, s26
    v_add_lshl_u32 v4, v4, v2, 2
    s_lshl_b32 s24, s24, 4
    v_mov_b32 v8, 0
    v_mov_b32 v9, 0
    v_mov_b32 v10, 0
    v_mov_b32 v11, 0
    s_and_b32 s29, s28, 0x7fffffff       // With an alpha of 0, A and B may be null.
    s_cselect_b32 s11, s11, 0
    s_cmp_eq_u32 s11, 0
    s_cbranch_scc1 store
loop:
    global_load_dword v5, v3, s[16:17]
    global_load_dword v6, v4, s[18:19]
    s_waitcnt vmcnt(0)
    v_mfma_f32_16x16x4_f32 v[8:11], v5, v6, v[8:11]
    s_add_u32 s16, s16, s24
    s_addc_u32 s17, s17, 0
    s_add_u32 s18, s18, 16
    s_addc_u32 s19, s19, 0
    s_sub_u32 s11, s11, 4
    s_cmp_lg_u32 s11, 0
    s_cbranch_scc1 loop
store:
    s_nop 7
    v_mul_lo_u32 v7, v1, s20
    v_lshl_add_u32 v7, v2, 2, v7
    v_add_lshl_u32 v7, v7, s2, 2
    v_mul_f32 v8, s28, v8
    v_mul_f32 v9, s28, v9
    v_mul_f32 v10, s28, v10
    v_mul_f32 v11, s28, v11
    global_store_dwordx4 v7, v[8:11], s[12:13]
    s_endpgm
.size Custom_Plain, . - Custom_Plain

.rodata
.p2align 6
.amdhsa_kernel Custom_Plain
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_system_sgpr_workgroup_id_y 1
    .amdhsa_system_sgpr_workgroup_id_z 1
    .amdhsa_kernarg_size 88
    .amdhsa_next_free_vgpr 12
    .amdhsa_next_free_sgpr 34
    .amdhsa_accum_offset 12
    .amdhsa_float_denorm_mode_32 3
.end_amdhsa_kernel

.amdgpu_metadata
---
custom.config:
  ProblemType: {OperationType: GEMM, DataType: s, TransposeA: False, TransposeB: False, UseBeta: False, Batched: True}
  MatrixInstruction: [16, 16, 4, 1, 1, 1, 1, 1, 1]
  DepthU: 4
  StaggerU: 0
  AssertFree0ElementMultiple: 16
  AssertFree1ElementMultiple: 16
  AssertSummationElementMultiple: 4
  GlobalReadVectorWidthA: 1
  GlobalReadVectorWidthB: 1
  InternalSupportParams:
    KernArgsVersion: 0
    UseUniversalArgs: False
    SupportUserGSU: False
    SupportCustomWGM: False
    SupportCustomStaggerU: False
amdhsa.version:
  - 1
  - 1
amdhsa.kernels:
  - .name: Custom_Plain
    .symbol: Custom_Plain.kd
    .kernarg_segment_size: 88
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .max_flat_workgroup_size: 64
    .sgpr_count: 40
    .vgpr_count: 12
    .args:
      - {.name: SizesFree0, .offset: 0, .size: 4, .value_kind: by_value}
      - {.name: SizesFree1, .offset: 4, .size: 4, .value_kind: by_value}
      - {.name: SizesFree2, .offset: 8, .size: 4, .value_kind: by_value}
      - {.name: SizesSum0, .offset: 12, .size: 4, .value_kind: by_value}
      - {.name: D, .offset: 16, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: C, .offset: 24, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: A, .offset: 32, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: B, .offset: 40, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: strideD0, .offset: 48, .size: 4, .value_kind: by_value}
      - {.name: strideD1, .offset: 52, .size: 4, .value_kind: by_value}
      - {.name: strideC0, .offset: 56, .size: 4, .value_kind: by_value}
      - {.name: strideC1, .offset: 60, .size: 4, .value_kind: by_value}
      - {.name: strideA0, .offset: 64, .size: 4, .value_kind: by_value}
      - {.name: strideA1, .offset: 68, .size: 4, .value_kind: by_value}
      - {.name: strideB0, .offset: 72, .size: 4, .value_kind: by_value}
      - {.name: strideB1, .offset: 76, .size: 4, .value_kind: by_value}
      - {.name: alpha, .offset: 80, .size: 4, .value_kind: by_value}
      - {.name: internalArgs, .offset: 84, .size: 4, .value_kind: by_value}
...
.end_amdgpu_metadata
