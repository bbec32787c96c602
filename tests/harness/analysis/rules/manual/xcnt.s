; targets: gfx1250
; With bit 25 of MODE set, an access may be replayed, and needs its operands until then.
.include "kernel.inc"

kernel address
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v1, v0, s[0:1]            ; @load
  v_mov_b32 v0, 0                           ; expect missing-wait "xcnt" after=load
  s_endpgm
done

kernel address_right
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v1, v0, s[0:1]
  s_wait_xcnt 0
  v_mov_b32 v0, 0
  s_endpgm
done

kernel counted
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v1, v0, s[0:1]            ; @load
  global_load_b32 v3, v4, s[0:1]
  s_wait_xcnt 2
  v_mov_b32 v0, 0                           ; expect missing-wait "xcnt" after=load
  s_endpgm
done

kernel counted_right
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v1, v0, s[0:1]
  global_load_b32 v3, v4, s[0:1]
  s_wait_xcnt 1
  v_mov_b32 v0, 0
  s_endpgm
done

kernel scalar
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  s_load_b32 s4, s[0:1], 0                  ; @load
  s_load_b32 s5, s[2:3], 0
  s_wait_xcnt 1
  s_mov_b32 s0, 0                           ; expect missing-wait "xcnt" after=load
  s_endpgm
done

kernel scalar_right
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  s_load_b32 s4, s[0:1], 0
  s_load_b32 s5, s[2:3], 0
  s_wait_xcnt 0
  s_mov_b32 s0, 0
  s_endpgm
done

kernel exec
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v1, v0, s[0:1]            ; @load
  s_mov_b32 exec_lo, 1                      ; expect missing-wait "xcnt" after=load
  s_endpgm
done

kernel exec_right
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v1, v0, s[0:1]
  s_wait_xcnt 0
  s_mov_b32 exec_lo, 1
  s_endpgm
done

kernel stored_data
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_store_b32 v0, v1, s[0:1]           ; @store
  s_wait_loadcnt 0
  v_mov_b32 v1, 0                           ; expect missing-wait "xcnt" after=store
  s_endpgm
done

kernel stored_data_right
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_store_b32 v0, v1, s[0:1]
  s_wait_storecnt 0
  v_mov_b32 v1, 0
  s_endpgm
done

kernel atomic
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v1, v0, s[0:1]            ; @load
  global_atomic_add_u32 v4, v5, s[0:1]      ; expect missing-wait "xcnt" after=load
  s_endpgm
done

kernel atomic_right
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v1, v0, s[0:1]
  s_wait_xcnt 0
  global_atomic_add_u32 v4, v5, s[0:1]
  s_endpgm
done

kernel cache_control_is_not_replayed
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_inv scope:SCOPE_DEV
  s_mov_b32 exec_lo, 1
  s_endpgm
done
