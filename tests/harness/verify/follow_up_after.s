// The output of kernelpin 0.4 for an f32 TN GEMM with GlobalSplitU 2 and MultipleBuffer, under a shorter name.
.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
.amdhsa_code_object_version 5

.text
.protected gemm
.globl gemm
.p2align 8
.type gemm,@function
gemm:
  // For firmware that does not preload arguments
  s_load_dwordx2 s[2:3], s[0:1], 0
  s_load_dwordx8 s[4:11], s[0:1], 8
  s_waitcnt lgkmcnt(0)
  s_branch .Lpreloaded_0
  .p2align 8
.Lpreloaded_0:
  // Arguments
  s_load_dwordx8 s[16:23], s[0:1], 44
  s_load_dwordx4 s[24:27], s[0:1], 0x4c
  s_load_dwordx2 s[14:15], s[0:1], 0x5c
  // Clear the accumulators
  v_accvgpr_write_b32 a0, 0
  v_accvgpr_write_b32 a1, 0
  v_accvgpr_write_b32 a2, 0
  v_accvgpr_write_b32 a3, 0
  // The tile of this workgroup
  s_sub_u32 s0, s6, 1
  s_lshr_b32 s1, s0, 4
  s_add_u32 s0, s1, 1
  s_sub_u32 s1, s7, 1
  s_lshr_b32 s28, s1, 4
  s_add_u32 s1, s28, 1
  s_bfe_u32 s28, s3, 0xe0000
  s_mul_i32 s29, s0, s1
  s_mul_i32 s30, s29, s28
  v_cvt_f64_u32 v[2:3], s30
  v_rcp_f64 v[4:5], v[2:3]
  v_cvt_f64_u32 v[6:7], s13
  v_add_f64 v[8:9], v[6:7], 0.5
  v_fma_f64 v[6:7], -v[2:3], v[4:5], 2.0
  v_mul_f64 v[2:3], v[8:9], v[4:5]
  v_mul_f64 v[4:5], v[2:3], v[6:7]
  v_cvt_u32_f64 v1, v[4:5]
  s_nop 0
  v_readfirstlane_b32 s29, v1
  s_mul_i32 s31, s29, s30
  s_sub_u32 s30, s13, s31
  v_cvt_f64_u32 v[2:3], s0
  v_rcp_f64 v[4:5], v[2:3]
  v_cvt_f64_u32 v[6:7], s30
  v_add_f64 v[8:9], v[6:7], 0.5
  v_fma_f64 v[6:7], -v[2:3], v[4:5], 2.0
  v_mul_f64 v[2:3], v[8:9], v[4:5]
  v_mul_f64 v[4:5], v[2:3], v[6:7]
  v_cvt_u32_f64 v1, v[4:5]
  s_nop 0
  v_readfirstlane_b32 s13, v1
  s_mul_i32 s31, s13, s0
  s_sub_u32 s32, s30, s31
  s_bfe_u32 s30, s3, 0x1000e
  s_cmp_lg_u32 s30, 0
  s_cselect_b32 s30, s1, s28
  v_cvt_f64_u32 v[2:3], s30
  v_rcp_f64 v[4:5], v[2:3]
  v_cvt_f64_u32 v[6:7], s13
  v_add_f64 v[8:9], v[6:7], 0.5
  v_fma_f64 v[6:7], -v[2:3], v[4:5], 2.0
  v_mul_f64 v[2:3], v[8:9], v[4:5]
  v_mul_f64 v[4:5], v[2:3], v[6:7]
  v_cvt_u32_f64 v1, v[4:5]
  s_nop 0
  v_readfirstlane_b32 s28, v1
  s_mul_i32 s31, s28, s30
  s_sub_u32 s30, s13, s31
  s_bfe_u32 s13, s3, 0x1000e
  s_cmp_lg_u32 s13, 0
  s_cselect_b32 s13, s28, s30
  s_cselect_b32 s31, s30, s28
  s_mul_i32 s28, s31, s0
  s_add_u32 s30, s28, s32
  s_sext_i32_i16 s28, s4
  s_abs_i32 s31, s28
  s_max_i32 s32, s31, 1
  s_cmp_lt_i32 s28, 0
  s_cselect_b32 s31, s1, s0
  s_cselect_b32 s33, s0, s1
  s_min_u32 s34, s32, s33
  s_mul_i32 s32, s34, s31
  v_cvt_f64_u32 v[2:3], s32
  v_rcp_f64 v[4:5], v[2:3]
  v_cvt_f64_u32 v[6:7], s30
  v_add_f64 v[8:9], v[6:7], 0.5
  v_fma_f64 v[6:7], -v[2:3], v[4:5], 2.0
  v_mul_f64 v[2:3], v[8:9], v[4:5]
  v_mul_f64 v[4:5], v[2:3], v[6:7]
  v_cvt_u32_f64 v1, v[4:5]
  s_nop 0
  v_readfirstlane_b32 s31, v1
  s_mul_i32 s35, s31, s32
  s_sub_u32 s32, s30, s35
  s_mul_i32 s30, s31, s34
  s_sub_u32 s31, s33, s30
  s_min_u32 s33, s34, s31
  v_cvt_f64_u32 v[2:3], s33
  v_rcp_f64 v[4:5], v[2:3]
  v_cvt_f64_u32 v[6:7], s32
  v_add_f64 v[8:9], v[6:7], 0.5
  v_fma_f64 v[6:7], -v[2:3], v[4:5], 2.0
  v_mul_f64 v[2:3], v[8:9], v[4:5]
  v_mul_f64 v[4:5], v[2:3], v[6:7]
  v_cvt_u32_f64 v1, v[4:5]
  s_nop 0
  v_readfirstlane_b32 s31, v1
  s_mul_i32 s34, s31, s33
  s_sub_u32 s33, s32, s34
  s_add_u32 s32, s30, s33
  s_cmp_lt_i32 s28, 0
  s_cselect_b32 s28, s32, s31
  s_cselect_b32 s30, s31, s32
  s_mul_i32 s31, s28, 16
  s_sub_u32 s32, s6, s31
  s_min_u32 s33, s32, 16
  s_mul_i32 s32, s30, 16
  s_sub_u32 s34, s7, s32
  s_min_u32 s35, s34, 16
  // This slice of K
  s_bfe_u32 s34, s3, 0xe0000
  s_lshr_b32 s36, s9, 3
  s_and_b32 s37, s9, 7
  v_cvt_f64_u32 v[2:3], s34
  v_rcp_f64 v[4:5], v[2:3]
  v_cvt_f64_u32 v[6:7], s36
  v_add_f64 v[8:9], v[6:7], 0.5
  v_fma_f64 v[6:7], -v[2:3], v[4:5], 2.0
  v_mul_f64 v[2:3], v[8:9], v[4:5]
  v_mul_f64 v[4:5], v[2:3], v[6:7]
  v_cvt_u32_f64 v1, v[4:5]
  s_nop 0
  v_readfirstlane_b32 s38, v1
  s_mul_i32 s39, s38, s34
  s_sub_u32 s40, s36, s39
  s_min_u32 s36, s13, s40
  s_mul_i32 s39, s13, s38
  s_add_u32 s41, s39, s36
  s_cmp_lt_i32 s13, s40
  s_addc_u32 s36, s38, 0
  s_sub_u32 s38, s34, 1
  s_bfe_u32 s39, s3, 0x1000f
  s_cmp_lg_u32 s39, 0
  s_cselect_b32 s39, s41, s13
  s_cselect_b32 s41, 1, s34
  s_cselect_b32 s34, s38, s40
  s_cmp_eq_u32 s13, s34
  s_cselect_b32 s34, s37, 0
  s_mul_i32 s37, s39, 8
  s_mul_i32 s38, s36, 8
  s_add_u32 s36, s38, s34
  s_waitcnt lgkmcnt(0)
  // With alpha zero, A and B need not exist
  s_and_b32 s34, s15, 0x7fffffff
  s_cmp_eq_u32 s34, 0
  s_cbranch_scc1 .Lsummed_1
  s_lshr_b32 s34, s37, 3
  // Global addresses of A
  s_mul_i32 s38, s31, s25
  s_mul_hi_u32 s39, s31, s25
  s_mul_i32 s42, s29, s26
  s_mul_hi_u32 s43, s29, s26
  s_add_u32 s42, s42, s38
  s_addc_u32 s43, s43, s39
  s_lshl_b64 s[38:39], s[42:43], 2
  s_add_u32 s42, s17, s38
  s_addc_u32 s43, s18, s39
  s_lshl_b32 s31, s25, 2
  s_mov_b32 s47, 0x20000
  s_mul_i32 s38, s41, 32
  s_mov_b32 s39, 0
  v_lshrrev_b32 v1, 3, v0
  v_mul_lo_u32 v2, s31, v1
  v_and_b32 v1, 7, v0
  v_lshlrev_b32 v3, 2, v1
  v_add_u32 v1, v2, v3
  s_lshl_b32 s37, s31, 3
  v_add_u32 v2, s37, v1
  // LDS write addresses of A
  v_lshlrev_b32 v3, 2, v0
  v_lshrrev_b32 v4, 7, v3
  v_mad_u32_u24 v3, v4, 8, v3
  // LDS read addresses of A
  v_and_b32 v4, 15, v0
  v_lshlrev_b32 v5, 5, v4
  v_lshrrev_b32 v4, 4, v0
  v_lshl_add_u32 v6, v4, 2, v5
  v_lshrrev_b32 v4, 7, v6
  v_mad_u32_u24 v6, v4, 8, v6
  // Global addresses of B
  s_mul_i32 s48, s32, s27
  s_mul_hi_u32 s49, s32, s27
  s_mul_i32 s50, s29, s14
  s_mul_hi_u32 s51, s29, s14
  s_add_u32 s50, s50, s48
  s_addc_u32 s51, s51, s49
  s_lshl_b64 s[14:15], s[50:51], 2
  s_add_u32 s48, s19, s14
  s_addc_u32 s49, s20, s15
  s_lshl_b32 s14, s27, 2
  s_mov_b32 s19, 0x20000
  s_mul_i32 s20, s41, 32
  s_mov_b32 s21, 0
  v_lshrrev_b32 v4, 3, v0
  v_mul_lo_u32 v5, s14, v4
  v_and_b32 v4, 7, v0
  v_lshlrev_b32 v7, 2, v4
  v_add_u32 v4, v5, v7
  s_lshl_b32 s15, s14, 3
  v_add_u32 v5, s15, v4
  // LDS write addresses of B
  v_lshlrev_b32 v7, 2, v0
  v_lshrrev_b32 v8, 7, v7
  v_mad_u32_u24 v7, v8, 8, v7
  // LDS read addresses of B
  v_and_b32 v8, 15, v0
  v_lshlrev_b32 v9, 5, v8
  v_lshrrev_b32 v8, 4, v0
  v_lshl_add_u32 v10, v8, 2, v9
  v_lshrrev_b32 v8, 7, v10
  v_mad_u32_u24 v10, v8, 8, v10
  // Whole trips
  s_lshr_b32 s15, s36, 3
  s_mul_i32 s22, s15, s38
  s_add_u32 s24, s42, s22
  s_addc_u32 s25, s43, 0
  s_mul_i32 s23, s34, 32
  s_add_u32 s24, s24, s23
  s_addc_u32 s25, s25, 0
  s_mul_i32 s23, s15, s20
  s_add_u32 s26, s48, s23
  s_addc_u32 s27, s49, 0
  s_mul_i32 s32, s34, 32
  s_add_u32 s26, s26, s32
  s_addc_u32 s27, s27, 0
  s_cmp_eq_u32 s15, 0
  s_cbranch_scc1 .Ltail_2
  // Stagger
  s_bfe_u32 s32, s3, 0x50018
  s_bfe_u32 s34, s3, 0x80010
  s_lshr_b32 s37, s15, s32
  s_min_u32 s40, s34, s37
  s_flbit_i32_b32 s34, s40
  s_lshr_b32 s37, 0x7fffffff, s34
  s_mul_i32 s34, s29, s1
  s_add_u32 s40, s34, s30
  s_mul_i32 s34, s40, s0
  s_add_u32 s40, s34, s28
  s_lshr_b32 s34, s3, 29
  s_cmp_eq_u32 s34, 0
  s_cselect_b32 s41, s28, -1
  s_cmp_eq_u32 s34, 1
  s_cselect_b32 s42, s30, s41
  s_cmp_eq_u32 s34, 2
  s_cselect_b32 s41, s29, s42
  s_cmp_eq_u32 s34, 3
  s_cselect_b32 s34, s40, s41
  s_and_b32 s40, s34, s37
  s_lshl_b32 s34, s40, s32
  s_sub_u32 s32, s15, s34
  s_mul_i32 s37, s32, s38
  s_sub_u32 s44, s24, s37
  s_subb_u32 s45, s25, 0
  s_sub_u32 s40, s38, s22
  s_subb_u32 s41, s39, 0
  s_sub_u32 s22, s33, 1
  s_mul_i32 s32, s22, s31
  s_add_u32 s46, s32, 32
  s_sub_u32 s22, s15, s34
  s_mul_i32 s32, s22, s20
  s_sub_u32 s16, s26, s32
  s_subb_u32 s17, s27, 0
  s_sub_u32 s42, s20, s23
  s_subb_u32 s43, s21, 0
  s_sub_u32 s22, s35, 1
  s_mul_i32 s23, s22, s14
  s_add_u32 s18, s23, 32
  s_sub_u32 s22, s15, 1
  s_sub_u32 s15, s22, s34
.Lmain_loop_3:
  buffer_load_dword v8, v1, s[44:47], 0 offen
  buffer_load_dword v9, v2, s[44:47], 0 offen
  buffer_load_dword v11, v4, s[16:19], 0 offen
  buffer_load_dword v12, v5, s[16:19], 0 offen
  s_sub_u32 s15, s15, 1
  s_cselect_b64 s[48:49], s[40:41], s[38:39]
  s_cselect_b64 s[50:51], s[42:43], s[20:21]
  s_add_u32 s44, s44, s48
  s_addc_u32 s45, s45, s49
  s_add_u32 s16, s16, s50
  s_addc_u32 s17, s17, s51
  s_waitcnt vmcnt(3)
  ds_write_b32 v3, v8
  s_waitcnt vmcnt(2)
  ds_write_b32 v3, v9 offset:272
  s_waitcnt vmcnt(1)
  ds_write_b32 v7, v11 offset:544
  s_waitcnt vmcnt(0)
  ds_write_b32 v7, v12 offset:816
  ds_read_b32 v8, v10 offset:544
  ds_read_b32 v9, v6
  ds_read_b32 v11, v10 offset:560
  ds_read_b32 v12, v6 offset:16
  s_waitcnt lgkmcnt(2)
  v_mfma_f32_16x16x4_f32 a[0:3], v9, v8, a[0:3]
  s_waitcnt lgkmcnt(0)
  v_mfma_f32_16x16x4_f32 a[0:3], v12, v11, a[0:3]
  s_sub_u32 s22, s22, 1
  s_cbranch_scc0 .Lmain_loop_3
.Ltail_2:
  // The tail of K
  s_and_b32 s15, s36, 7
  s_cmp_eq_u32 s15, 0
  s_cbranch_scc1 .Lsummed_1
  s_mov_b32 s44, s24
  s_mov_b32 s45, s25
  s_mov_b32 s16, s26
  s_mov_b32 s17, s27
  v_and_b32 v8, 7, v0
  v_sub_u32 v9, s15, v8
  v_mov_b32 v8, 0xffff0000
  v_cmp_gt_i32 s[20:21], v9, 0
  s_sub_u32 s22, s33, 1
  s_lshl_b32 s23, s15, 2
  s_mul_i32 s24, s22, s31
  s_add_u32 s46, s24, s23
  v_cndmask_b32 v9, v8, v1, s[20:21]
  buffer_load_dword v1, v9, s[44:47], 0 offen
  v_cndmask_b32 v9, v8, v2, s[20:21]
  buffer_load_dword v2, v9, s[44:47], 0 offen
  s_waitcnt vmcnt(1)
  ds_write_b32 v3, v1
  s_waitcnt vmcnt(0)
  ds_write_b32 v3, v2 offset:272
  v_and_b32 v1, 7, v0
  v_sub_u32 v2, s15, v1
  v_mov_b32 v1, 0xffff0000
  v_cmp_gt_i32 s[20:21], v2, 0
  s_sub_u32 s22, s35, 1
  s_lshl_b32 s23, s15, 2
  s_mul_i32 s24, s22, s14
  s_add_u32 s18, s24, s23
  v_cndmask_b32 v2, v1, v4, s[20:21]
  buffer_load_dword v3, v2, s[16:19], 0 offen
  v_cndmask_b32 v2, v1, v5, s[20:21]
  buffer_load_dword v1, v2, s[16:19], 0 offen
  s_waitcnt vmcnt(1)
  ds_write_b32 v7, v3 offset:544
  s_waitcnt vmcnt(0)
  ds_write_b32 v7, v1 offset:816
  ds_read_b32 v1, v10 offset:544
  ds_read_b32 v2, v6
  s_waitcnt lgkmcnt(0)
  v_mfma_f32_16x16x4_f32 a[0:3], v2, v1, a[0:3]
  s_cmp_le_i32 s15, 4
  s_cbranch_scc1 .Lsummed_1
  ds_read_b32 v1, v10 offset:560
  ds_read_b32 v2, v6 offset:16
  s_waitcnt lgkmcnt(0)
  v_mfma_f32_16x16x4_f32 a[0:3], v2, v1, a[0:3]
.Lsummed_1:
  // The partial sums go to the workspace
  v_and_b32 v1, 63, v0
  s_mul_i32 s14, s29, s1
  s_add_u32 s1, s14, s30
  s_mul_i32 s14, s1, s0
  s_add_u32 s0, s14, s28
  s_bfe_u32 s1, s3, 0xe0000
  s_mul_i32 s14, s0, s1
  s_add_u32 s0, s14, s13
  s_mov_b32 s19, 0x20000
  s_mul_i32 s14, s0, 0x400
  s_mul_hi_u32 s15, s0, 0x400
  s_add_u32 s16, s10, s14
  s_addc_u32 s17, s11, s15
  s_mov_b32 s18, 0x400
  v_lshlrev_b32 v0, 4, v1
  buffer_store_dwordx4 a[0:3], v0, s[16:19], 0 offen
.Lend_5:
  s_endpgm
.Lend:
.size gemm, .Lend-gemm

.rodata
.p2align 6
.amdhsa_kernel gemm
  .amdhsa_group_segment_fixed_size 1088
  .amdhsa_kernarg_size 104
  .amdhsa_user_sgpr_count 13
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_user_sgpr_kernarg_preload_length 11
  .amdhsa_system_sgpr_workgroup_id_x 1
  .amdhsa_next_free_sgpr 52
  .amdhsa_next_free_vgpr 20
  .amdhsa_accum_offset 16
  .amdhsa_float_denorm_mode_32 3
  .amdhsa_float_denorm_mode_16_64 3
.end_amdhsa_kernel

.text
.protected gemm_reduce
.globl gemm_reduce
.p2align 8
.type gemm_reduce,@function
gemm_reduce:
  // For firmware that does not preload arguments
  s_load_dwordx2 s[2:3], s[0:1], 0
  s_load_dwordx8 s[4:11], s[0:1], 8
  s_load_dword s12, s[0:1], 40
  s_waitcnt lgkmcnt(0)
  s_branch .Lafter_preloaded_0
  .p2align 8
.Lafter_preloaded_0:
  // Arguments
  s_load_dwordx8 s[16:23], s[0:1], 44
  s_load_dwordx8 s[24:31], s[0:1], 0x4c
  s_load_dword s14, s[0:1], 0x6c
  // Clear the accumulators
  v_accvgpr_write_b32 a0, 0
  v_accvgpr_write_b32 a1, 0
  v_accvgpr_write_b32 a2, 0
  v_accvgpr_write_b32 a3, 0
  // The tile of this workgroup
  s_sub_u32 s0, s6, 1
  s_lshr_b32 s1, s0, 4
  s_add_u32 s0, s1, 1
  s_sub_u32 s1, s7, 1
  s_lshr_b32 s15, s1, 4
  s_add_u32 s1, s15, 1
  s_mul_i32 s15, s0, s1
  v_cvt_f64_u32 v[2:3], s15
  v_rcp_f64 v[4:5], v[2:3]
  v_cvt_f64_u32 v[6:7], s13
  v_add_f64 v[8:9], v[6:7], 0.5
  v_fma_f64 v[6:7], -v[2:3], v[4:5], 2.0
  v_mul_f64 v[2:3], v[8:9], v[4:5]
  v_mul_f64 v[4:5], v[2:3], v[6:7]
  v_cvt_u32_f64 v1, v[4:5]
  s_nop 0
  v_readfirstlane_b32 s1, v1
  s_mul_i32 s32, s1, s15
  s_sub_u32 s15, s13, s32
  v_cvt_f64_u32 v[2:3], s0
  v_rcp_f64 v[4:5], v[2:3]
  v_cvt_f64_u32 v[6:7], s15
  v_add_f64 v[8:9], v[6:7], 0.5
  v_fma_f64 v[6:7], -v[2:3], v[4:5], 2.0
  v_mul_f64 v[2:3], v[8:9], v[4:5]
  v_mul_f64 v[4:5], v[2:3], v[6:7]
  v_cvt_u32_f64 v1, v[4:5]
  s_nop 0
  v_readfirstlane_b32 s32, v1
  s_mul_i32 s33, s32, s0
  s_sub_u32 s0, s15, s33
  s_mul_i32 s15, s0, 16
  s_sub_u32 s0, s6, s15
  s_mul_i32 s33, s32, 16
  s_sub_u32 s32, s7, s33
  s_min_u32 s34, s32, 16
  v_and_b32 v1, 63, v0
  // Add up the slices
  s_bfe_u32 s32, s3, 0xe0000
  s_mul_i32 s35, s13, s32
  s_mov_b32 s39, 0x20000
  s_mul_i32 s40, s35, 0x400
  s_mul_hi_u32 s41, s35, 0x400
  s_waitcnt lgkmcnt(0)
  s_add_u32 s36, s31, s40
  s_addc_u32 s37, s14, s41
  s_mov_b32 s38, 0x400
.Lafter_next_slice_1:
  v_lshlrev_b32 v2, 4, v1
  buffer_load_dwordx4 v[4:7], v2, s[36:39], 0 offen
  v_accvgpr_read_b32 v2, a0
  s_waitcnt vmcnt(0)
  v_add_f32 v2, v4, v2
  v_accvgpr_write_b32 a0, v2
  v_accvgpr_read_b32 v2, a1
  v_add_f32 v2, v5, v2
  v_accvgpr_write_b32 a1, v2
  v_accvgpr_read_b32 v2, a2
  v_add_f32 v2, v6, v2
  v_accvgpr_write_b32 a2, v2
  v_accvgpr_read_b32 v2, a3
  v_add_f32 v2, v7, v2
  v_accvgpr_write_b32 a3, v2
  s_add_u32 s36, s36, 0x400
  s_addc_u32 s37, s37, 0
  s_sub_u32 s32, s32, 1
  s_cmp_gt_i32 s32, 0
  s_cbranch_scc1 .Lafter_next_slice_1
  // Epilogue
  s_mov_b32 s39, 0x20000
  s_lshl_b32 s13, s21, 2
  s_mul_i32 s40, s33, s21
  s_mul_hi_u32 s41, s33, s21
  s_mul_i32 s42, s1, s22
  s_mul_hi_u32 s43, s1, s22
  s_add_u32 s42, s42, s40
  s_addc_u32 s43, s43, s41
  s_add_u32 s42, s42, s15
  s_addc_u32 s43, s43, 0
  s_lshl_b64 s[40:41], s[42:43], 2
  s_add_u32 s36, s10, s40
  s_addc_u32 s37, s11, s41
  s_lshl_b32 s14, s0, 2
  s_sub_u32 s32, s34, 1
  s_mul_i32 s35, s32, s13
  s_add_u32 s38, s35, s14
  v_lshrrev_b32 v1, 4, v0
  v_lshlrev_b32 v2, 2, v1
  v_and_b32 v1, 15, v0
  s_mov_b32 s43, 0x20000
  s_lshl_b32 s14, s23, 2
  s_mul_i32 s44, s33, s23
  s_mul_hi_u32 s45, s33, s23
  s_mul_i32 s32, s1, s24
  s_mul_hi_u32 s33, s1, s24
  s_add_u32 s32, s32, s44
  s_addc_u32 s33, s33, s45
  s_add_u32 s32, s32, s15
  s_addc_u32 s33, s33, 0
  s_lshl_b64 s[44:45], s[32:33], 2
  s_add_u32 s40, s12, s44
  s_addc_u32 s41, s16, s45
  s_lshl_b32 s1, s0, 2
  s_sub_u32 s2, s34, 1
  s_mul_i32 s3, s2, s14
  s_add_u32 s42, s3, s1
  v_accvgpr_read_b32 v4, a0
  v_accvgpr_read_b32 v5, a1
  v_accvgpr_read_b32 v6, a2
  v_accvgpr_read_b32 v7, a3
  // Alpha
  v_mul_f32 v4, s29, v4
  v_mul_f32 v5, s29, v5
  v_mul_f32 v6, s29, v6
  v_mul_f32 v7, s29, v7
  s_and_b32 s1, s0, 3
  s_cselect_b32 s1, 4, 0
  v_sub_u32 v0, s0, v2
  v_mov_b32 v3, 0xffff0000
  v_cmp_gt_i32 s[2:3], v0, 0
  v_cmp_gt_u32 s[4:5], s1, v0
  // With beta zero, C may hold NaN or not exist
  s_and_b32 s0, s30, 0x7fffffff
  s_cmp_eq_u32 s0, 0
  s_cbranch_scc1 .Lafter_c_added_2
  v_mul_lo_u32 v8, s14, v1
  v_lshl_add_u32 v9, v2, 2, v8
  s_or_b32 s0, s4, s5
  s_cbranch_scc1 .Lafter_ragged_3
  v_cndmask_b32 v8, v3, v9, s[2:3]
  buffer_load_dwordx4 v[10:13], v8, s[40:43], 0 offen
  s_waitcnt vmcnt(0)
  v_fma_f32 v4, s30, v10, v4
  v_fma_f32 v5, s30, v11, v5
  v_fma_f32 v6, s30, v12, v6
  v_fma_f32 v7, s30, v13, v7
  s_branch .Lafter_joined_4
.Lafter_ragged_3:
  v_cmp_gt_i32 s[0:1], v0, 1
  v_cndmask_b32 v8, v3, v9, s[2:3]
  buffer_load_dword v10, v8, s[40:43], 0 offen
  v_cmp_gt_i32 s[6:7], v0, 2
  v_cndmask_b32 v8, v3, v9, s[0:1]
  buffer_load_dword v11, v8, s[40:43], 0 offen offset:4
  v_cmp_gt_i32 s[0:1], v0, 3
  v_cndmask_b32 v8, v3, v9, s[6:7]
  buffer_load_dword v12, v8, s[40:43], 0 offen offset:8
  v_cndmask_b32 v8, v3, v9, s[0:1]
  buffer_load_dword v9, v8, s[40:43], 0 offen offset:12
  s_waitcnt vmcnt(3)
  v_fma_f32 v4, s30, v10, v4
  s_waitcnt vmcnt(2)
  v_fma_f32 v5, s30, v11, v5
  s_waitcnt vmcnt(1)
  v_fma_f32 v6, s30, v12, v6
  s_waitcnt vmcnt(0)
  v_fma_f32 v7, s30, v9, v7
.Lafter_joined_4:
.Lafter_c_added_2:
  // D
  v_mul_lo_u32 v8, s13, v1
  v_lshl_add_u32 v1, v2, 2, v8
  s_or_b32 s0, s4, s5
  s_cbranch_scc1 .Lafter_ragged_5
  v_cndmask_b32 v2, v3, v1, s[2:3]
  buffer_store_dwordx4 v[4:7], v2, s[36:39], 0 offen
  s_branch .Lafter_joined_6
.Lafter_ragged_5:
  v_cmp_gt_i32 s[0:1], v0, 1
  v_cndmask_b32 v2, v3, v1, s[2:3]
  buffer_store_dword v4, v2, s[36:39], 0 offen
  v_cmp_gt_i32 s[2:3], v0, 2
  v_cndmask_b32 v2, v3, v1, s[0:1]
  buffer_store_dword v5, v2, s[36:39], 0 offen offset:4
  v_cmp_gt_i32 s[0:1], v0, 3
  v_cndmask_b32 v0, v3, v1, s[2:3]
  buffer_store_dword v6, v0, s[36:39], 0 offen offset:8
  v_cndmask_b32 v0, v3, v1, s[0:1]
  buffer_store_dword v7, v0, s[36:39], 0 offen offset:12
.Lafter_joined_6:
  s_endpgm
.Lafter_end:
.size gemm_reduce, .Lafter_end-gemm_reduce
.p2alignl 6, 0xbf800000
.fill 256, 4, 0xbf800000

.rodata
.p2align 6
.amdhsa_kernel gemm_reduce
  .amdhsa_group_segment_fixed_size 0
  .amdhsa_kernarg_size 112
  .amdhsa_user_sgpr_count 13
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_user_sgpr_kernarg_preload_length 11
  .amdhsa_system_sgpr_workgroup_id_x 1
  .amdhsa_next_free_sgpr 46
  .amdhsa_next_free_vgpr 20
  .amdhsa_accum_offset 16
  .amdhsa_float_denorm_mode_32 3
  .amdhsa_float_denorm_mode_16_64 3
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: gemm_reduce
    .symbol: gemm_reduce.kd
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .kernarg_segment_size: 112
    .kernarg_segment_align: 8
    .max_flat_workgroup_size: 64
    .wavefront_size: 64
    .sgpr_count: 46
    .vgpr_count: 20
    .agpr_count: 4
    .args:
      - {.name: gemm_count, .offset: 0, .size: 4, .value_kind: by_value}
      - {.name: split_and_stagger, .offset: 4, .size: 4, .value_kind: by_value}
      - {.name: workgroup_mapping, .offset: 8, .size: 4, .value_kind: by_value}
      - {.name: workgroups, .offset: 12, .size: 4, .value_kind: by_value}
      - {.name: size_m, .offset: 16, .size: 4, .value_kind: by_value}
      - {.name: size_n, .offset: 20, .size: 4, .value_kind: by_value}
      - {.name: batches, .offset: 24, .size: 4, .value_kind: by_value}
      - {.name: size_k, .offset: 28, .size: 4, .value_kind: by_value}
      - {.name: D, .offset: 32, .size: 8, .value_kind: global_buffer, .address_space: generic}
      - {.name: C, .offset: 40, .size: 8, .value_kind: global_buffer, .address_space: generic}
      - {.name: A, .offset: 48, .size: 8, .value_kind: global_buffer, .address_space: generic}
      - {.name: B, .offset: 56, .size: 8, .value_kind: global_buffer, .address_space: generic}
      - {.name: leading_d, .offset: 64, .size: 4, .value_kind: by_value}
      - {.name: batch_stride_d, .offset: 68, .size: 4, .value_kind: by_value}
      - {.name: leading_c, .offset: 72, .size: 4, .value_kind: by_value}
      - {.name: batch_stride_c, .offset: 76, .size: 4, .value_kind: by_value}
      - {.name: leading_a, .offset: 80, .size: 4, .value_kind: by_value}
      - {.name: batch_stride_a, .offset: 84, .size: 4, .value_kind: by_value}
      - {.name: leading_b, .offset: 88, .size: 4, .value_kind: by_value}
      - {.name: batch_stride_b, .offset: 92, .size: 4, .value_kind: by_value}
      - {.name: alpha, .offset: 96, .size: 4, .value_kind: by_value}
      - {.name: beta, .offset: 100, .size: 4, .value_kind: by_value}
      - {.name: workspace, .offset: 104, .size: 8, .value_kind: global_buffer, .address_space: generic}
    .kernelpin: {format: 1, follows: gemm}
  - .name: gemm
    .symbol: gemm.kd
    .group_segment_fixed_size: 1088
    .private_segment_fixed_size: 0
    .kernarg_segment_size: 104
    .kernarg_segment_align: 8
    .max_flat_workgroup_size: 64
    .wavefront_size: 64
    .sgpr_count: 52
    .vgpr_count: 20
    .agpr_count: 4
    .args:
      - {.name: gemm_count, .offset: 0, .size: 4, .value_kind: by_value}
      - {.name: split_and_stagger, .offset: 4, .size: 4, .value_kind: by_value}
      - {.name: workgroup_mapping, .offset: 8, .size: 4, .value_kind: by_value}
      - {.name: workgroups, .offset: 12, .size: 4, .value_kind: by_value}
      - {.name: size_m, .offset: 16, .size: 4, .value_kind: by_value}
      - {.name: size_n, .offset: 20, .size: 4, .value_kind: by_value}
      - {.name: batches, .offset: 24, .size: 4, .value_kind: by_value}
      - {.name: size_k, .offset: 28, .size: 4, .value_kind: by_value}
      - {.name: D, .offset: 32, .size: 8, .value_kind: global_buffer, .address_space: generic}
      - {.name: C, .offset: 40, .size: 8, .value_kind: global_buffer, .address_space: generic}
      - {.name: A, .offset: 48, .size: 8, .value_kind: global_buffer, .address_space: generic}
      - {.name: B, .offset: 56, .size: 8, .value_kind: global_buffer, .address_space: generic}
      - {.name: leading_d, .offset: 64, .size: 4, .value_kind: by_value}
      - {.name: batch_stride_d, .offset: 68, .size: 4, .value_kind: by_value}
      - {.name: leading_c, .offset: 72, .size: 4, .value_kind: by_value}
      - {.name: batch_stride_c, .offset: 76, .size: 4, .value_kind: by_value}
      - {.name: leading_a, .offset: 80, .size: 4, .value_kind: by_value}
      - {.name: batch_stride_a, .offset: 84, .size: 4, .value_kind: by_value}
      - {.name: leading_b, .offset: 88, .size: 4, .value_kind: by_value}
      - {.name: batch_stride_b, .offset: 92, .size: 4, .value_kind: by_value}
      - {.name: alpha, .offset: 96, .size: 4, .value_kind: by_value}
      - {.name: beta, .offset: 100, .size: 4, .value_kind: by_value}
    .kernelpin:
      format: 1
      type_a: f32
      type_b: f32
      type_d: f32
      type_compute: f32
      transpose_a: true
      transpose_b: false
      batched: true
      use_beta: true
      bias: 0
      bias_types: []
      scale_alpha_vec: 0
      activation: none
      macro_tile: [16, 16]
      depth_u: 8
      size_multiples: [1, 1, 1]
      limits:
        sizes: [67108863, 4294967295, 4294967295, 67108863]
        workgroups: 67108863
        tile_span: [4294967296, 4294967296, 4294967296]
      global_split_u: {algorithm: multiple_buffer, workspace: tiles}
      follow_ups:
        - {kernel: gemm_reduce, when: after}
      launches:
        - {work_group_mapping: 8, stagger_u: 32, stagger_shift: 3, stagger_mapping: 0, split: 2}
...
.end_amdgpu_metadata
