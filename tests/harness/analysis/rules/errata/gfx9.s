; targets: gfx90a gfx942 gfx950
; Bugs that gfx90a, gfx942 and gfx950 share.
.include "kernel.inc"

kernel shift_count, vgprs=8, accum=8
  v_lshlrev_b64 v[0:1], v7, v[2:3]          ; expect hazard "64-bit shift"
  s_endpgm
done

kernel shift_count_right, vgprs=8, accum=8
  v_lshlrev_b64 v[0:1], v6, v[2:3]
  s_endpgm
done

kernel stale_vccz
  s_mov_b32 vcc_lo, s4
  s_cbranch_vccz 1f                         ; expect hazard "VCCZ"
  v_mov_b32 v1, 0
1:
  s_endpgm
done

kernel stale_vccz_right
  s_mov_b32 vcc_lo, s4
  s_mov_b64 vcc, vcc
  s_cbranch_vccz 1f
  v_mov_b32 v1, 0
1:
  s_endpgm
done

kernel scalar_store, strict=1
  s_store_dword s4, s[0:1], 0
  s_endpgm                                  ; expect hazard "s_dcache_wb"
done

kernel scalar_store_right, strict=1
  s_store_dword s4, s[0:1], 0
  s_dcache_wb
  s_endpgm
done

kernel replayed_scalar_clause, strict=1
  s_load_dword s4, s[0:1], 0
  s_load_dword s0, s[2:3], 0                ; expect hazard "XNACK replay"
  s_endpgm
done

kernel replayed_scalar_clause_right, strict=1
  s_load_dword s4, s[0:1], 0
  s_nop 0
  s_load_dword s0, s[2:3], 0
  s_endpgm
done

kernel replayed_clause, strict=1
  global_load_dword v1, v0, s[0:1]
  global_load_dword v0, v2, s[0:1]          ; expect hazard "XNACK replay"
  s_endpgm
done

kernel replayed_clause_right, strict=1
  global_load_dword v1, v0, s[0:1]
  s_nop 0
  global_load_dword v0, v2, s[0:1]
  s_endpgm
done
