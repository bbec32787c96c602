; targets: gfx942 gfx950
; A negative offset is safe only without an SGPR.
.include "kernel.inc"

kernel negative_scratch_offset, scratch=64
  scratch_load_dword v1, off, s4 offset:-4  ; expect hazard "page fault"
  scratch_load_dword v2, v0, off offset:-4
  scratch_load_dword v3, off, s4 offset:4
  s_endpgm
done
