; targets: gfx1100
; Bugs that an instruction's form or the descriptor decides.
.include "kernel.inc"

kernel mad_overlap
  v_mad_u64_u32 v[2:3], null, v2, v5, v[6:7] ; expect hazard "multiply-add"
  s_endpgm
done

kernel mad_overlap_right
  v_mad_u64_u32 v[2:3], null, v4, v5, v[6:7]
  s_endpgm
done

kernel long_clause
  s_clause 32                               ; expect hazard "32 instructions"
  .rept 33
    global_load_b32 v1, v0, s[0:1]
  .endr
  s_endpgm
done

kernel long_clause_right
  s_clause 31
  .rept 33
    global_load_b32 v1, v0, s[0:1]
  .endr
  s_endpgm
done

kernel giving_vgprs_back
  v_mov_b32 v1, 0
  s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)      ; expect hazard "given back"
  s_endpgm
done

kernel giving_vgprs_back_right
  v_mov_b32 v1, 0
  s_nop 0
  s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
  s_endpgm
done

kernel wmma_over_factor
  v_wmma_f32_16x16x16_f16 v[8:15], v[0:7], v[8:15], v[16:23] ; expect hazard "overlaps a factor"
  s_endpgm
done

kernel wmma_over_factor_right
  v_wmma_f32_16x16x16_f16 v[16:23], v[0:7], v[8:15], v[16:23]
  s_endpgm
done

kernel few_user_sgprs, strict=1, user_sgprs=2
  s_endpgm                                  ; expect hazard "16 user and system SGPRs"
done

kernel few_user_sgprs_right, strict=1, user_sgprs=15
  s_endpgm
done

kernel selected_factors, strict=1
  v_dot2_f32_f16 v1, v2, v3, v4 op_sel:[1,0,0] ; expect hazard "op_sel"
  v_dot2_f32_f16 v5, v2, v3, v4
  v_dot2_f16_f16 v6.h, v2, v3, v4.l
  s_endpgm
done
