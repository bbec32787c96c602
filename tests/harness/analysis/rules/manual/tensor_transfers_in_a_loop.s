; targets: gfx1250
; At most 10 transfers may be pending when another starts (docs/kernel-authors/hardware-bugs.md, needs-tdm-drain). The twelfth trip
; starts with 11.
.include "kernel.inc"

kernel in_a_loop
1:
  s_wait_tensorcnt 11
  tensor_load_to_lds s[4:7], s[8:15]        ; expect missing-wait "tensorcnt"
  s_add_u32 s20, s20, 1
  s_cmp_lg_u32 s20, s21
  s_cbranch_scc1 1b
  s_endpgm
done

kernel in_a_loop_right
1:
  s_wait_tensorcnt 10
  tensor_load_to_lds s[4:7], s[8:15]
  s_add_u32 s20, s20, 1
  s_cmp_lg_u32 s20, s21
  s_cbranch_scc1 1b
  s_endpgm
done

kernel no_wait
1:
  tensor_load_to_lds s[4:7], s[8:15]        ; expect missing-wait "tensorcnt"
  s_add_u32 s20, s20, 1
  s_cmp_lg_u32 s20, s21
  s_cbranch_scc1 1b
  s_endpgm
done

kernel no_wait_right
1:
  s_wait_tensorcnt 10
  tensor_load_to_lds s[4:7], s[8:15]
  s_add_u32 s20, s20, 1
  s_cmp_lg_u32 s20, s21
  s_cbranch_scc1 1b
  s_endpgm
done
