; targets: gfx1250
; The entry sequence, and writes to MODE.
.include "kernel.inc"

kernel entry, strict=1
  v_mov_b32 v1, 0                           ; expect hazard "entry sequence"
  s_endpgm
done

kernel entry_right, strict=1
  s_mov_b64 s[64:65], 0
  v_nop
  global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE
  v_mov_b32 v1, 0
  s_endpgm
done

kernel dropped_bank_switch
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  s_set_vgpr_msb 0                          ; expect hazard "is dropped"
  s_endpgm
done

kernel dropped_bank_switch_right
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  s_nop 0
  s_set_vgpr_msb 0
  s_endpgm
done

kernel early_mode_write, strict=1
  s_mov_b64 s[64:65], 0
  v_nop
  global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE
  v_mov_b32 v1, 0
  v_nop
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 2), 1 ; expect hazard "two v_nop"
  s_endpgm
done

kernel early_mode_write_right, strict=1
  s_mov_b64 s[64:65], 0
  v_nop
  global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE
  v_mov_b32 v1, 0
  v_nop
  v_nop
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 2), 1
  s_endpgm
done

kernel wide_conversion, strict=1
  s_mov_b64 s[64:65], 0
  v_nop
  global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE
  v_cvt_scalef32_pk8_fp8_f32 v[8:9], v[8:15], v4 ; expect hazard "eight values"
  s_endpgm
done

kernel wide_conversion_right, strict=1
  s_mov_b64 s[64:65], 0
  v_nop
  global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE
  v_cvt_scalef32_pk8_fp8_f32 v[16:17], v[8:15], v4
  s_endpgm
done

kernel long_clause
  s_clause 63                               ; expect hazard "63"
  .rept 64
    global_store_b32 v0, v1, s[0:1]
  .endr
  s_endpgm
done

kernel long_clause_right
  s_clause 62
  .rept 64
    global_store_b32 v0, v1, s[0:1]
  .endr
  s_endpgm
done

kernel status_register
  v_mov_b32 v1, 0
  s_getreg_b32 s4, hwreg(HW_REG_WAVE_STATUS) ; expect hazard "status"
  s_endpgm
done

kernel status_register_right
  v_mov_b32 v1, 0
  s_wait_alu 0
  s_getreg_b32 s4, hwreg(HW_REG_WAVE_STATUS)
  s_endpgm
done

kernel barrier_in_lds
  s_wait_alu depctr_vm_vsrc(0)
  ds_atomic_async_barrier_arrive_b64 v0     ; expect hazard "both sides"
  s_endpgm
done

kernel barrier_in_lds_right
  s_wait_alu depctr_vm_vsrc(0)
  ds_atomic_async_barrier_arrive_b64 v0
  s_wait_alu depctr_vm_vsrc(0)
  s_endpgm
done

kernel dual_f64, vgprs=16
  v_dual_add_f64 v[0:1], v[4:5], v[8:9] :: v_dual_mov_b32 v2, v15 ; expect hazard "dual"
  s_endpgm
done

kernel dual_f64_right, vgprs=16
  v_dual_add_f64 v[0:1], v[4:5], v[8:9] :: v_dual_mov_b32 v2, v11
  s_endpgm
done

kernel inline_half
  v_s_exp_f16 s4, 1.0                       ; expect hazard "inline constant"
  v_s_exp_f32 s5, 1.0
  s_endpgm
done

kernel wide_scratch_base
  s_lshl_b64 s[4:5], s[6:7], src_flat_scratch_base_hi ; expect hazard "64-bit scalar result"
  s_mov_b32 s8, src_flat_scratch_base_hi
  s_endpgm
done
