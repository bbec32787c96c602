; targets: gfx1250
; A reuse hint keeps a factor for the next matrix instruction, which must have the same opcode and the same factor.
.include "kernel.inc"

kernel other_factor
  v_wmma_f32_16x16x32_f16 v[32:39], v[0:7], v[8:15], 0 matrix_a_reuse ; @first
  v_wmma_f32_16x16x32_f16 v[40:47], v[16:23], v[8:15], 0 ; expect hazard "names other registers" after=first
  s_endpgm
done

kernel other_factor_right
  v_wmma_f32_16x16x32_f16 v[32:39], v[0:7], v[8:15], 0 matrix_b_reuse
  v_wmma_f32_16x16x32_f16 v[40:47], v[16:23], v[8:15], 0 matrix_a_reuse
  v_wmma_f32_16x16x32_f16 v[48:55], v[16:23], v[24:31], 0
  v_wmma_f32_16x16x32_f16 v[56:63], v[0:7], v[8:15], 0 matrix_a_reuse
  s_endpgm
done

kernel other_opcode
  v_wmma_f32_16x16x32_f16 v[32:39], v[0:7], v[8:15], 0 matrix_b_reuse ; @first
  v_wmma_f32_16x16x32_bf16 v[40:47], v[16:23], v[8:15], 0 ; expect hazard "another opcode" after=first
  s_endpgm
done

kernel reloaded
  v_wmma_f32_16x16x32_f16 v[32:39], v[0:7], v[8:15], 0 matrix_a_reuse ; @first
  ds_load_b128 v[4:7], v64
  s_wait_dscnt 0
  v_wmma_f32_16x16x32_f16 v[40:47], v[0:7], v[16:23], 0 ; expect hazard "written since" after=first
  s_endpgm
done

kernel reloaded_right
  v_wmma_f32_16x16x32_f16 v[32:39], v[0:7], v[8:15], 0 matrix_a_reuse
  ds_load_b128 v[16:19], v64
  s_wait_dscnt 0
  v_wmma_f32_16x16x32_f16 v[40:47], v[0:7], v[16:23], 0
  s_endpgm
done
