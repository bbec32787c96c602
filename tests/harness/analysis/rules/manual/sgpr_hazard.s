; targets: gfx1200 gfx1201
; Once a VALU has read a pair of SGPRs, a write to it must be waited for. Only strict kernels are held to this.
.include "kernel.inc"

kernel salu_write, strict=1
  v_mov_b32 v1, s4
  s_mov_b32 s4, 0                           ; @first
  v_mov_b32 v2, s4                          ; expect hazard "sa_sdst" after=first
  s_endpgm
done

kernel salu_write_right, strict=1
  v_mov_b32 v1, s4
  s_mov_b32 s4, 0
  s_wait_alu depctr_sa_sdst(0)
  v_mov_b32 v2, s4
  s_endpgm
done

kernel valu_write, strict=1
  v_mov_b32 v1, s5
  v_readfirstlane_b32 s4, v0                ; @first
  v_mov_b32 v2, s4                          ; expect hazard "va_sdst" after=first
  s_endpgm
done

kernel valu_write_right, strict=1
  v_mov_b32 v1, s5
  v_readfirstlane_b32 s4, v0
  s_wait_alu depctr_va_sdst(0)
  v_mov_b32 v2, s4
  s_endpgm
done

kernel vcc, strict=1
  v_cndmask_b32 v1, v2, v3, vcc_lo
  v_cmp_eq_u32 vcc_lo, 0, v0                ; @first
  v_cndmask_b32 v4, v2, v3, vcc_lo          ; expect hazard "va_vcc" after=first
  s_endpgm
done

kernel vcc_right, strict=1
  v_cndmask_b32 v1, v2, v3, vcc_lo
  v_cmp_eq_u32 vcc_lo, 0, v0
  s_wait_alu depctr_va_vcc(0)
  v_cndmask_b32 v4, v2, v3, vcc_lo
  s_endpgm
done

kernel other_pair, strict=1
  v_mov_b32 v1, s5
  s_mov_b32 s4, 0                           ; @first
  v_mov_b32 v2, s4                          ; expect hazard "sa_sdst" after=first
  s_endpgm
done

kernel other_pair_right, strict=1
  v_mov_b32 v1, s6
  s_mov_b32 s4, 0
  v_mov_b32 v2, s4
  s_endpgm
done

kernel read_in_an_earlier_trip, strict=1
1:
  s_add_co_u32 s4, s4, 1                    ; @first
  v_mov_b32 v2, s4                          ; expect hazard "sa_sdst" after=first
  s_cbranch_scc0 1b
  s_endpgm
done

kernel read_in_an_earlier_trip_right, strict=1
1:
  s_add_co_u32 s4, s4, 1
  s_wait_alu depctr_sa_sdst(0)
  v_mov_b32 v2, s4
  s_cbranch_scc0 1b
  s_endpgm
done

kernel not_strict
  v_mov_b32 v1, s4
  s_mov_b32 s4, 0
  v_mov_b32 v2, s4
  s_endpgm
done

kernel any_scalar_read_waits_for_the_valu, strict=1
  v_mov_b32 v1, s4
  v_readfirstlane_b32 s4, v1
  s_mov_b32 s8, s10
  v_mov_b32 v2, s4
  s_endpgm
done
