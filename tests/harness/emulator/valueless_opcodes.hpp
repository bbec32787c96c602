#pragma once

#include <algorithm>
#include <string_view>

namespace kernelpin::emulator::testing {

/// The starts of the mnemonics that change no register and no memory, and so have no value to test.
inline constexpr std::string_view valuelessOpcodes[] = {
    // They order other instructions. The tests of missing waits, hazards and races depend on them.
    "s_wait", "s_barrier", "s_nop", "v_nop", "ds_nop",
    // Hints about timing, power and tracing.
    "s_clause", "s_delay_alu", "s_setprio", "s_sleep", "s_monitor_sleep", "s_wakeup", "s_version", "s_incperflevel",
    "s_decperflevel", "s_ttracedata", "s_set_inst_prefetch_distance", "s_singleuse_vdst", "v_pipeflush",
    // Without a debugger they are never taken.
    "s_cbranch_cdbg",
    // Prefetches and cache control.
    "s_prefetch_", "s_buffer_prefetch_", "global_prefetch_", "flat_prefetch_", "s_atc_probe", "s_icache_inv",
    "s_dcache_", "s_gl1_inv", "buffer_wb", "buffer_inv", "buffer_gl0_inv", "buffer_gl1_inv", "global_inv", "global_wb",
    // On gfx11 they write only EXEC, and leave each of its bits as it was.
    "v_cmpx_t_f",
    // They end the wave, or report that it must not get there.
    "s_endpgm", "s_code_end", "s_trap", "s_sethalt", "s_setkill", "s_sendmsg", "v_illegal"};

/// Members of those families that do give a result.
inline constexpr std::string_view valuedOpcodes[] = {"s_barrier_signal_isfirst", "s_sendmsg_rtn_"};

inline bool hasNoValues(std::string_view mnemonic) {
    const auto starts = [&](std::string_view start) { return mnemonic.starts_with(start); };
    return std::ranges::any_of(valuelessOpcodes, starts) && std::ranges::none_of(valuedOpcodes, starts);
}

} // namespace kernelpin::emulator::testing
