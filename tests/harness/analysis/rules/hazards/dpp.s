; targets: gfx90a gfx942 gfx950
; DPP reads VGPRs and EXEC early.
.include "kernel.inc"

kernel source
  v_mov_b32 v1, 0                           ; @first
  s_nop 0
  v_mov_b32_dpp v2, v1 row_shr:1            ; expect hazard "1 of the 2 " after=first
  s_endpgm
done

kernel source_right
  v_mov_b32 v1, 0
  s_nop 1
  v_mov_b32_dpp v2, v1 row_shr:1
  s_endpgm
done

kernel exec
  v_cmpx_eq_u32 vcc, 0, v0                  ; @first
  s_nop 3
  v_mov_b32_dpp v2, v1 row_shr:1            ; expect hazard "4 of the 5 " after=first
  s_endpgm
done

kernel exec_right
  v_cmpx_eq_u32 vcc, 0, v0
  s_nop 4
  v_mov_b32_dpp v2, v1 row_shr:1
  s_endpgm
done

kernel chain
  v_add_f32_dpp v1, v1, v1 row_shr:1        ; @first
  s_nop 0
  v_add_f32_dpp v1, v1, v1 row_shr:2        ; expect hazard "1 of the 2 " after=first
  s_endpgm
done

kernel chain_right
  v_add_f32_dpp v1, v1, v1 row_shr:1
  s_nop 1
  v_add_f32_dpp v1, v1, v1 row_shr:2
  s_endpgm
done

kernel only_the_first_source
  v_mov_b32 v3, 0
  v_add_f32_dpp v2, v1, v3 row_shr:1
  s_endpgm
done

kernel scalar_exec
  s_mov_b64 exec, -1
  v_mov_b32_dpp v2, v1 row_shr:1
  s_endpgm
done

kernel any_instruction_counts
  v_mov_b32 v1, 0                           ; @first
  s_mov_b32 s4, 0
  v_mov_b32_dpp v2, v1 row_shr:1            ; expect hazard "1 of the 2 " after=first
  s_endpgm
done

kernel any_instruction_counts_right
  v_mov_b32 v1, 0
  s_mov_b32 s4, 0
  v_mov_b32 v3, 0
  v_mov_b32_dpp v2, v1 row_shr:1
  s_endpgm
done

kernel a_reversed_shift_shuffles_its_second_source
  v_mov_b32 v3, 0                           ; @first
  v_lshlrev_b32_dpp v2, v1, v3 row_shr:1    ; expect hazard "0 of the 2 " after=first
  v_mov_b32 v1, 0
  v_lshlrev_b32_dpp v2, v1, v3 row_shr:1
  s_endpgm
done
