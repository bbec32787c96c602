#include "harness/isa/opcode.hpp"

#include "harness/isa/statement.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/patterns.hpp"

#include <map>
#include <mutex>
#include <unordered_map>

namespace kernelpin::isa {
namespace {

using support::PatternRule;

// An opcode has the bits of every rule that matches it.
const std::vector<PatternRule<Traits>>& traitRules() {
    using namespace trait;
    static const std::vector<std::string_view> scalarMemory{"s_load_*",     "s_store_*",   "s_buffer_*", "s_scratch_*",
                                                            "s_atomic_*",   "s_dcache_*",  "s_gl1_inv",  "s_mem*time",
                                                            "s_prefetch_*", "s_atc_probe*"};
    static const std::vector<std::string_view> matrices{"v_mfma_*", "v_smfmac_*", "v_wmma_*", "v_swmmac_*"};
    static const std::vector<PatternRule<Traits>> rules{
        // Units.
        {salu, {"s_*"}, scalarMemory},
        {smem, scalarMemory},
        {valu, {"v_*"}, matrices},
        {valu, {"v_*_ld_scale*"}},
        {vmem, {"buffer_*", "tbuffer_*", "global_*", "flat_*", "scratch_*", "image_*", "tensor_*", "cluster_*"}},
        {lds, {"ds_*", "lds_*"}},
        {xdl, {"v_mfma_*", "v_smfmac_*"}, {"*[!x]f32", "*f64", "*_ld_scale_*"}},
        {sgemm, {"v_mfma_*[!x]f32", "v_wmma_*_f32"}},
        {dgemm, {"v_mfma_*f64"}},
        {wmma, {"v_wmma_*", "v_swmmac_*"}, {"*_ld_scale*"}},
        {sparse, {"v_smfmac_*", "v_swmmac_*"}},

        // Control.
        {branch, {"s_branch", "s_cbranch_*", "s_call_*", "s_subvector_loop_*"}, {"*_g_fork", "*_join"}},
        {indirectJump, {"s_cbranch_g_fork", "s_cbranch_join"}},
        {indirectJump, {"s_setpc_*", "s_set_pc_*", "s_swappc_*", "s_swap_pc_*", "s_add_pc_*", "s_rfe_*"}},
        {call, {"s_call_*", "s_swappc_*", "s_swap_pc_*"}},
        {noFallThrough, {"s_branch", "s_endpgm*", "s_setpc_*", "s_set_pc_*", "s_add_pc_*", "s_rfe_*"}},
        {endsWave, {"s_endpgm*"}},
        {testsVccz, {"s_cbranch_vcc*"}},
        {wait | fence, {"s_wait*"}},
        {nop | fence, {"s_nop", "v_nop"}},
        {barrier, {"s_barrier*"}},
        {signalsBarrier, {"s_barrier", "s_barrier_signal*"}},
        {awaitsBarrier, {"s_barrier", "s_barrier_wait"}},
        {fence,
         {"s_barrier*", "s_sleep*", "s_set*", "s_sendmsg*", "s_clause", "s_delay_alu", "s_trap", "s_?cache_*",
          "s_denorm_mode", "s_round_mode", "buffer_wb*", "buffer_inv*", "buffer_gl?_inv", "global_wb*", "global_inv",
          "s_getreg_*", "s_getpc_*", "s_get_pc_*", "s_mem*time"},
         {"s_set_vgpr_msb"}},
        {setsBanks, {"s_set_vgpr_msb"}},
        {setsHardwareRegister, {"s_setreg_*", "s_setvskip"}},
        {getsHardwareRegister, {"s_getreg_*"}},
        {hidesRegisters, {"s_set_gpr_idx_on", "?_movrel*", "v_swaprel_*", "s_cbranch_?_fork", "s_cbranch_join"}},
        {undecoded | hidesRegisters | fence, {undecodedWord, ".byte"}},
        {readsM0Early, {"s_movrel*", "s_sendmsg", "s_sendmsghalt", "s_ttracedata", "ds_*_addtid_*", "ds_gws_*"}},

        // Vector arithmetic.
        {dot, {"v_dot*", "v_dual_dot*"}},
        {transcendental,
         {"v_exp_*", "v_log_*", "v_rcp_*", "v_rsq_*", "v_sqrt_*", "v_sin_*", "v_cos_*", "v_tanh_*", "v_s_*"}},
        {doublePrecision, {"v_*_f64"}, {"v_cmp*", "v_cvt_*", "v_frexp_exp_*", "v_mfma_*"}},
        {doublePrecision, {"v_cvt_f64_*"}},
        {fmaF64, {"v_fma_f64", "v_fmac_f64"}},
        {dividingFma, {"v_div_fmas_*"}},
        {partialResult, {"v_cvt_scalef32_sr_pk_fp4_*"}},
        {readsLane, {"v_readlane_*", "v_readfirstlane_*"}},
        {writesLane, {"v_writelane_*"}},
        {swapsLanes, {"v_permlane*_swap_*"}},
        {permutesLanes, {"v_permlane*"}, {"*_swap_*"}},
        {vectorNop, {"v_nop"}},

        // Memory.
        {readsLds,
         {"ds_*", "lds_*", "*_from_lds*"},
         {"ds_write*", "ds_store_*", "ds_*permute*", "ds_swizzle_*", "ds_nop", "ds_gws_init"}},
        {writesLds,
         {"ds_*", "*_load_lds_*", "*_to_lds*"},
         {"ds_read*", "ds_load*", "ds_*_load", "ds_*permute*", "ds_swizzle_*", "ds_nop"}},
        {readsLds, {"flat_load*", "flat_atomic*"}},
        {writesLds, {"flat_store*", "flat_atomic*"}},
        {readsMemory,
         {"*_load*", "*_atomic_*", "image_sample*", "image_gather*", "image_bvh*"},
         {"ds_*", "lds_*", "s_wait*"}},
        {writesMemory, {"*_store*", "*_atomic_*", "tensor_save", "tensor_stop"}, {"ds_*", "s_wait*"}},
        {buffer, {"buffer_*", "tbuffer_*"}, {"buffer_wb*", "buffer_inv*", "buffer_gl?_inv"}},
        {flat, {"flat_*"}, {"*_prefetch*"}},
        {scratch, {"scratch_*", "s_scratch_*"}},
        {loadsToLds, {"*_load_lds_*", "*_to_lds*", "*_from_lds*"}},
        {atomic, {"*_atomic_*"}, {"ds_*"}},
        {comparesAndSwaps, {"*_atomic_*cmpswap*"}},
        {controlsCaches,
         {"buffer_wb*", "buffer_inv*", "buffer_gl?_inv", "global_wb*", "global_inv", "s_dcache_*", "s_gl1_inv"}},
        {writesBackScalars, {"s_dcache_wb*"}},
        {writesBackDevice, {"global_wb*"}},
        {invalidatesDevice, {"global_inv", "global_wbinv"}},
    };
    return rules;
}

const std::vector<PatternRule<Form>>& formRules() {
    using namespace form;
    static const std::vector<PatternRule<Form>> rules{
        // Control.
        {writesNoOperand,
         {"s_branch",     "s_cbranch_*",   "s_endpgm*", "s_wait*",      "s_barrier*", "s_sleep*",     "s_set*",
          "s_sendmsg",    "s_sendmsghalt", "s_clause",  "s_delay_alu",  "s_trap",     "s_?cache_*",   "s_denorm_mode",
          "s_round_mode", "s_add_pc_*",    "s_rfe_*",   "s_atc_probe*", "s_wakeup*",  "s_alloc_vgpr", undecodedWord}},
        {readsVcc, {"s_cbranch_vcc*", "v_div_fmas_*", "v_dual_cndmask_*"}},
        {readsM0, {"s_sendmsg*", "?_movrel*", "ds_*_addtid_*", "ds_gws_*", "ds_append", "ds_consume", "*_load_lds_*"}},
        {readsM0, {"s_ttracedata", "v_swaprel_*", "ds_ordered_count", "*ds_param_load", "*ds_direct_load", "*_block"}},
        {readsM0, {"cluster_load_*"}},
        {readsM0 | writesM0, {"s_set_gpr_idx_idx", "s_set_gpr_idx_mode"}},
        {readsDestination | readsExec | writesExec, {"s_subvector_loop_*"}},

        // Scalar ALU.
        {writesNoOperand | writesScc, {"s_cmp*", "s_bitcmp*"}},
        {writesScc,
         {"s_add*", "s_sub*", "s_min_*", "s_max_*", "s_and*", "s_or*", "s_xor*", "s_nand*", "s_nor*", "s_xnor*",
          "s_not_*", "s_lsh*", "s_ashr_*", "s_bfe_*", "s_abs*", "s_bcnt*", "s_wqm_*", "s_quadmask_*"},
         {"*_f16", "*_f32", "*_nc_u64", "s_add_pc_*", "s_subvector_*"}},
        {writesScc, {"s_barrier_signal_isfirst", "s_barrier_leave", "s_alloc_vgpr"}},
        {readsScc, {"s_addc_*", "s_subb_*", "s_*_co_ci_*", "s_cselect_*", "s_cmov*", "s_cbranch_scc?"}},
        {readsDestination, {"s_addk_*", "s_mulk_*", "s_cmov*", "s_bitset*", "s_fmac_*"}},
        {readsExec | writesExec, {"s_*_saveexec_*", "s_*_wrexec_*", "v_cmpx_*"}},

        // Vector ALU.
        {readsExec, {"v_*", "ds_*", "lds_*", "exp", "export", "s_cbranch_exec*"}, {"v_readlane_*", "v_writelane_*"}},
        {writesNoOperand, {"v_*_ld_scale*"}},
        {writesTwoOperands, {"v_*_co_*", "v_div_scale_*", "v_mad_?64_?32", "v_swap*", "v_permlane*_swap_*"}},
        {readsDestination,
         {"v_*mac_*", "v_dot?c_*", "v_dot2acc_*", "v_dual_dot2acc_*", "v_swap*", "v_permlane*_swap_*"}},
        {keepsDestination,
         {"v_permlane*", "v_writelane_*", "v_*_mixlo_*", "v_*_mixhi_*", "v_cvt_pk_[fb][pf]8_*", "v_cvt_sr_*",
          "v_cvt_scalef32_pk_[fb][pf][48]_*", "v_cvt_scalef32_sr_*", "*_d16", "*_d16_*", "*_load_block"},
         {"*_xy", "*_xyzw"}},
        {compares, {"v_cmp*"}},
        {selectsLast, {"v_cndmask_*", "v_dual_cndmask_*", "v_addc_*", "v_subb*", "v_*_co_ci_*"}},

        // Memory.
        {readsExec, {"buffer_*", "tbuffer_*", "global_*", "flat_*", "scratch_*", "image_*", "tensor_*", "cluster_*"}},
        {writesNoOperand,
         {"ds_*", "*_load_lds_*", "*_to_lds*"},
         {"ds_read*", "ds_load*", "ds_*permute*", "ds_swizzle_*", "ds_*_rtn*", "ds_append", "ds_consume",
          "ds_ordered_count", "ds_param_load", "ds_direct_load"}},
        {writesNoOperand, {"*_store*", "*_atomic_*"}, {"ds_*", "s_wait*"}},
        {writesNoOperand, {"*_prefetch*", "exp", "export", "tensor_save"}},
    };
    return rules;
}

/// The first rule that matches decides.
Queue queueOf(const Opcode& opcode) {
    using enum Queue;
    static const std::vector<PatternRule<Queue>> rules{
        {None, {"*_prefetch*", "buffer_gl?_inv", "s_atc_probe*"}},
        {Tensor, {"tensor_*_lds"}},
        {Async, {"*_async_*"}},
        {Export, {"exp", "export", "*ds_param_load", "*ds_direct_load"}},
        {Sample, {"image_sample*", "image_gather*", "image_get_lod", "image_msaa_load"}},
        {Bvh, {"image_bvh*"}},
        {VectorStore, {"global_wb*"}},
        {ScalarMemory, {"s_sendmsg_rtn_*", "s_get_barrier_state", "s_barrier_signal_isfirst"}},
    };
    for (const PatternRule<Queue>& rule : rules) {
        if (rule.matches(opcode.name)) {
            return rule.value;
        }
    }
    if (opcode.is(trait::vmem)) {
        return opcode.is(trait::writesMemory) ? VectorStore : VectorMemory;
    }
    return opcode.is(trait::lds) ? Lds : opcode.is(trait::smem) ? ScalarMemory : None;
}

Opcode describe(std::string_view name) {
    Opcode opcode{std::string(name), support::hash64(name), support::bitsOfMatches(traitRules(), name),
                  support::bitsOfMatches(formRules(), name)};
    opcode.queue = queueOf(opcode);
    return opcode;
}

} // namespace

const Opcode& opcodeOf(std::string_view mnemonic) {
    // Matching the rules is slow, so each opcode is described once. Each thread has an index that needs no lock.
    thread_local std::unordered_map<std::string_view, const Opcode*> index;
    thread_local const Opcode* last = nullptr; // One statement is often asked about several times.
    if (last != nullptr && last->name == mnemonic) {
        return *last;
    }
    const std::string_view name = mnemonicOf(mnemonic);
    if (const auto known = index.find(name); known != index.end()) {
        last = known->second;
        return *last;
    }
    static std::mutex mutex;
    static std::map<std::string, Opcode, std::less<>> described;
    const std::lock_guard lock(mutex);
    auto entry = described.find(name);
    if (entry == described.end()) {
        entry = described.emplace(name, describe(name)).first;
    }
    index.emplace(entry->first, &entry->second);
    return entry->second;
}

} // namespace kernelpin::isa
