#pragma once

#include <cstdint>
#include <string_view>

namespace kernelpin::ir {

/// The part of the machine that runs an instruction. Waits, hazards and scheduling all follow from it.
enum class Unit : std::uint8_t {
    Scalar,
    ScalarLoad,
    Vector,
    Transcendental,
    Matrix,
    BufferLoad,
    BufferStore,
    LdsRead,
    LdsWrite,
    Tensor,
    WriteBack,  ///< Of a cache. It is counted like a store.
    Invalidate, ///< Of a cache. It is counted like a load.
    Control,
    Marker, ///< Not an instruction: it takes no issue slot.
};

enum Trait : std::uint16_t {
    Plain = 0,
    NoResult = 1, ///< Otherwise the first operand is the result.
    ReadsScc = 2,
    WritesScc = 4,
    NoLiteral = 8,      ///< Needs the 64-bit encoding, which before gfx1100 has no room for a literal.
    ReadsResult = 16,   ///< The first operand is a source too.
    Merges = 32,        ///< Loads half a register. See `Target::mergesHalfLoads` for what becomes of the other half.
    ToLds = 64,         ///< Writes LDS some time after it issues. A buffer load takes the place from M0.
    Atomic = 128,       ///< Coherent across the device.
    OrdersMemory = 256, ///< No buffer access is scheduled across it.
    SelectsByte = 512,  ///< It reads the byte of its source that `Instruction::sourceByte` names.
};

// clang-format off
#define KERNELPIN_OPCODES(X) \
    X(Label,               "",                          Marker,         NoResult) \
    X(Align,               ".p2align",                  Marker,         NoResult) \
    X(LdsFence,            "",                          Marker,         NoResult) \
    X(WaitForLoads,        "",                          Marker,         NoResult | OrdersMemory) \
    X(WaitForStores,       "",                          Marker,         NoResult | OrdersMemory) \
    X(WaitForScalars,      "",                          Marker,         NoResult) \
    X(ReleaseFence,        "",                          Marker,         NoResult | OrdersMemory) \
    X(AcquireFence,        "",                          Marker,         NoResult | OrdersMemory) \
    X(SBarrier,            "s_barrier",                 Control,        NoResult) \
    X(SBarrierSignal,      "s_barrier_signal -1",       Control,        NoResult) \
    X(SBarrierWait,        "s_barrier_wait -1",         Control,        NoResult) \
    X(SBranch,             "s_branch",                  Control,        NoResult) \
    X(SCbranchScc0,        "s_cbranch_scc0",            Control,        NoResult | ReadsScc) \
    X(SCbranchScc1,        "s_cbranch_scc1",            Control,        NoResult | ReadsScc) \
    X(SEndpgm,             "s_endpgm",                  Control,        NoResult) \
    X(SNop,                "s_nop",                     Control,        NoResult) \
    X(SSetprio,            "s_setprio",                 Control,        NoResult) \
    X(SSetVgprMsb,         "s_set_vgpr_msb",            Control,        NoResult) \
    X(SSleep,              "s_sleep",                   Control,        NoResult) \
    X(SWaitcnt,            "s_waitcnt",                 Control,        NoResult) \
    X(SWaitcntVscnt,       "s_waitcnt_vscnt",           Control,        NoResult) \
    X(SWaitLoadcnt,        "s_wait_loadcnt",            Control,        NoResult) \
    X(SWaitStorecnt,       "s_wait_storecnt",           Control,        NoResult) \
    X(SWaitDscnt,          "s_wait_dscnt",              Control,        NoResult) \
    X(SWaitKmcnt,          "s_wait_kmcnt",              Control,        NoResult) \
    X(SWaitTensorcnt,      "s_wait_tensorcnt",          Control,        NoResult) \
    X(SWaitXcnt,           "s_wait_xcnt",               Control,        NoResult) \
    X(SWaitVectorResults,  "s_waitcnt_depctr depctr_va_vdst(0)", Control,        NoResult) \
    X(SWaitScalarWrites,   "s_waitcnt_depctr depctr_sa_sdst(0)", Control,        NoResult) \
    X(SWaitMaskWrites,     "s_waitcnt_depctr depctr_va_sdst(0)", Control,        NoResult) \
    X(BufferWbl2,          "buffer_wbl2 sc1",           WriteBack,      NoResult) \
    X(GlobalWb,            "global_wb scope:SCOPE_DEV", WriteBack,      NoResult) \
    X(BufferWbinvl1Vol,    "buffer_wbinvl1_vol",        Control,        NoResult) \
    X(BufferInv,           "buffer_inv sc1",            Control,        NoResult) \
    X(BufferGl0Inv,        "buffer_gl0_inv",            Control,        NoResult) \
    X(BufferGl1Inv,        "buffer_gl1_inv",            Control,        NoResult) \
    X(GlobalInv,           "global_inv scope:SCOPE_DEV",Invalidate,     NoResult) \
    X(GlobalPrefetch,      "global_prefetch_b8",        Control,        NoResult) \
    X(SLoadDword,          "s_load_dword",              ScalarLoad,     Plain) \
    X(SLoadDwordx2,        "s_load_dwordx2",            ScalarLoad,     Plain) \
    X(SLoadDwordx4,        "s_load_dwordx4",            ScalarLoad,     Plain) \
    X(SLoadDwordx8,        "s_load_dwordx8",            ScalarLoad,     Plain) \
    X(SAbsI32,             "s_abs_i32",                 Scalar,         WritesScc) \
    X(SAddU32,             "s_add_u32",                 Scalar,         WritesScc) \
    X(SAddcU32,            "s_addc_u32",                Scalar,         ReadsScc | WritesScc) \
    X(SAndB32,             "s_and_b32",                 Scalar,         WritesScc) \
    X(SBfeU32,             "s_bfe_u32",                 Scalar,         WritesScc) \
    X(SCmpEqU32,           "s_cmp_eq_u32",              Scalar,         NoResult | WritesScc) \
    X(SCmpGtI32,           "s_cmp_gt_i32",              Scalar,         NoResult | WritesScc) \
    X(SCmpLeI32,           "s_cmp_le_i32",              Scalar,         NoResult | WritesScc) \
    X(SCmpLeU32,           "s_cmp_le_u32",              Scalar,         NoResult | WritesScc) \
    X(SCmpLgU32,           "s_cmp_lg_u32",              Scalar,         NoResult | WritesScc) \
    X(SCmpLtI32,           "s_cmp_lt_i32",              Scalar,         NoResult | WritesScc) \
    X(SCmpLtU32,           "s_cmp_lt_u32",              Scalar,         NoResult | WritesScc) \
    X(SCselectB32,         "s_cselect_b32",             Scalar,         ReadsScc) \
    X(SCselectB64,         "s_cselect_b64",             Scalar,         ReadsScc) \
    X(SFlbitI32B32,        "s_flbit_i32_b32",           Scalar,         Plain) \
    X(SLshlB32,            "s_lshl_b32",                Scalar,         WritesScc) \
    X(SLshlB64,            "s_lshl_b64",                Scalar,         WritesScc) \
    X(SLshrB32,            "s_lshr_b32",                Scalar,         WritesScc) \
    X(SMaxI32,             "s_max_i32",                 Scalar,         WritesScc) \
    X(SMinU32,             "s_min_u32",                 Scalar,         WritesScc) \
    X(SMovB32,             "s_mov_b32",                 Scalar,         Plain) \
    X(SMovB64,             "s_mov_b64",                 Scalar,         Plain) \
    X(SMulHiU32,           "s_mul_hi_u32",              Scalar,         Plain) \
    X(SMulI32,             "s_mul_i32",                 Scalar,         Plain) \
    X(SOrB32,              "s_or_b32",                  Scalar,         WritesScc) \
    X(SSextI32I16,         "s_sext_i32_i16",            Scalar,         Plain) \
    X(SSubU32,             "s_sub_u32",                 Scalar,         WritesScc) \
    X(SSubbU32,            "s_subb_u32",                Scalar,         ReadsScc | WritesScc) \
    X(VAccvgprRead,        "v_accvgpr_read_b32",        Vector,         NoLiteral) \
    X(VAccvgprWrite,       "v_accvgpr_write_b32",       Vector,         NoLiteral) \
    X(VAdd3U32,            "v_add3_u32",                Vector,         NoLiteral) \
    X(VAddF32,             "v_add_f32",                 Vector,         Plain) \
    X(VAddF64,             "v_add_f64",                 Vector,         NoLiteral) \
    X(VAddU32,             "v_add_u32",                 Vector,         Plain) \
    X(VAndB32,             "v_and_b32",                 Vector,         Plain) \
    X(VBfeI32,             "v_bfe_i32",                 Vector,         NoLiteral) \
    X(VBfeU32,             "v_bfe_u32",                 Vector,         NoLiteral) \
    X(VCmpGtF32,           "v_cmp_gt_f32",              Vector,         NoLiteral) \
    X(VCmpGtF64,           "v_cmp_gt_f64",              Vector,         NoLiteral) \
    X(VCmpGtI32,           "v_cmp_gt_i32",              Vector,         NoLiteral) \
    X(VCmpGtU32,           "v_cmp_gt_u32",              Vector,         NoLiteral) \
    X(VCmpUF32,            "v_cmp_u_f32",               Vector,         NoLiteral) \
    X(VCndmaskB32,         "v_cndmask_b32",             Vector,         NoLiteral) \
    X(VCvtF16F32,          "v_cvt_f16_f32",             Vector,         Plain) \
    X(VCvtF32Bf8,          "v_cvt_f32_bf8",             Vector,         Plain) \
    X(VCvtF32Bf8Sdwa,      "v_cvt_f32_bf8_sdwa",        Vector,         NoLiteral | SelectsByte) \
    X(VCvtF32F16,          "v_cvt_f32_f16",             Vector,         Plain) \
    X(VCvtF32Fp8,          "v_cvt_f32_fp8",             Vector,         Plain) \
    X(VCvtF32Fp8Sdwa,      "v_cvt_f32_fp8_sdwa",        Vector,         NoLiteral | SelectsByte) \
    X(VCvtF32I32,          "v_cvt_f32_i32",             Vector,         Plain) \
    X(VCvtF64U32,          "v_cvt_f64_u32",             Vector,         Plain) \
    X(VCvtI32F32,          "v_cvt_i32_f32",             Vector,         Plain) \
    X(VCvtPkBf16F32,       "v_cvt_pk_bf16_f32",         Vector,         NoLiteral) \
    X(VCvtPkBf8F32,        "v_cvt_pk_bf8_f32",          Vector,         NoLiteral) \
    X(VCvtPkF32Bf8,        "v_cvt_pk_f32_bf8",          Vector,         Plain) \
    X(VCvtPkF32Fp8,        "v_cvt_pk_f32_fp8",          Vector,         Plain) \
    X(VCvtPkFp8F32,        "v_cvt_pk_fp8_f32",          Vector,         NoLiteral) \
    X(VCvtPkrtzF16F32,     "v_cvt_pkrtz_f16_f32",       Vector,         NoLiteral) \
    X(VCvtSrBf8F32,        "v_cvt_sr_bf8_f32",          Vector,         NoLiteral) \
    X(VCvtSrFp8F32,        "v_cvt_sr_fp8_f32",          Vector,         NoLiteral) \
    X(VCvtU32F64,          "v_cvt_u32_f64",             Vector,         Plain) \
    X(VDot2F32F16,         "v_dot2_f32_f16",            Vector,         NoLiteral) \
    X(VDot4I32I8,          "v_dot4_i32_i8",             Vector,         NoLiteral) \
    X(VFmaMixHighHalves,   "v_fma_mix_f32",             Vector,         NoLiteral) \
    X(VFmaMixLowHalves,    "v_fma_mix_f32",             Vector,         NoLiteral) \
    X(VPkFmaF16,           "v_pk_fma_f16",              Vector,         NoLiteral) \
    X(VFmaF32,             "v_fma_f32",                 Vector,         NoLiteral) \
    X(VFmaF64,             "v_fma_f64",                 Vector,         NoLiteral) \
    X(VFmaMixF32,          "v_fma_mix_f32",             Vector,         NoLiteral) \
    X(VFmacF32,            "v_fmac_f32",                Vector,         ReadsResult) \
    X(VLshlAddU32,         "v_lshl_add_u32",            Vector,         NoLiteral) \
    X(VLshlOrB32,          "v_lshl_or_b32",             Vector,         NoLiteral) \
    X(VLshlrevB32,         "v_lshlrev_b32",             Vector,         Plain) \
    X(VLshrrevB32,         "v_lshrrev_b32",             Vector,         Plain) \
    X(VMadU32U24,          "v_mad_u32_u24",             Vector,         NoLiteral) \
    X(VMax3F32,            "v_max3_f32",                Vector,         NoLiteral) \
    X(VMaxF32,             "v_max_f32",                 Vector,         Plain) \
    X(VMaxF64,             "v_max_f64",                 Vector,         NoLiteral) \
    X(VMaxI32,             "v_max_i32",                 Vector,         Plain) \
    X(VMed3F32,            "v_med3_f32",                Vector,         NoLiteral) \
    X(VMed3I32,            "v_med3_i32",                Vector,         NoLiteral) \
    X(VMinF32,             "v_min_f32",                 Vector,         Plain) \
    X(VMinF64,             "v_min_f64",                 Vector,         NoLiteral) \
    X(VMinI32,             "v_min_i32",                 Vector,         Plain) \
    X(VMovB32,             "v_mov_b32",                 Vector,         Plain) \
    X(VMulF32,             "v_mul_f32",                 Vector,         Plain) \
    X(VMulF64,             "v_mul_f64",                 Vector,         NoLiteral) \
    X(VMulHiU32,           "v_mul_hi_u32",              Vector,         NoLiteral) \
    X(VMulLoU32,           "v_mul_lo_u32",              Vector,         NoLiteral) \
    X(VMulU32U24,          "v_mul_u32_u24",             Vector,         Plain) \
    X(VNop,                "v_nop",                     Vector,         NoResult) \
    X(VPermB32,            "v_perm_b32",                Vector,         NoLiteral) \
    X(VReadfirstlaneB32,   "v_readfirstlane_b32",       Vector,         Plain) \
    X(VRndneF32,           "v_rndne_f32",               Vector,         Plain) \
    X(VSubF32,             "v_sub_f32",                 Vector,         Plain) \
    X(VSubU32,             "v_sub_u32",                 Vector,         Plain) \
    X(VSubrevU32,          "v_subrev_u32",              Vector,         Plain) \
    X(VXorB32,             "v_xor_b32",                 Vector,         Plain) \
    X(VExpF32,             "v_exp_f32",                 Transcendental, Plain) \
    X(VRcpF32,             "v_rcp_f32",                 Transcendental, Plain) \
    X(VRcpF64,             "v_rcp_f64",                 Transcendental, Plain) \
    X(Mfma,                "",                          Matrix,         NoLiteral) \
    X(SparseMfma,          "",                          Matrix,         NoLiteral | ReadsResult) \
    X(BufferLoadUbyte,     "buffer_load_ubyte",         BufferLoad,     Plain) \
    X(BufferLoadUshort,    "buffer_load_ushort",        BufferLoad,     Plain) \
    X(BufferLoadDword,     "buffer_load_dword",         BufferLoad,     Plain) \
    X(BufferLoadDwordx2,   "buffer_load_dwordx2",       BufferLoad,     Plain) \
    X(BufferLoadDwordx4,   "buffer_load_dwordx4",       BufferLoad,     Plain) \
    X(BufferDwordToLds,    "buffer_load_dword",         BufferLoad,     NoResult | ToLds) \
    X(BufferDwordx4ToLds,  "buffer_load_dwordx4",       BufferLoad,     NoResult | ToLds) \
    X(TensorLoadToLds,     "tensor_load_to_lds",        Tensor,         NoResult | ToLds) \
    X(BufferFetchAddU32,   "buffer_atomic_add",         BufferLoad,     ReadsResult | Atomic) \
    X(BufferAtomicAddU32,  "buffer_atomic_add",         BufferStore,    NoResult | Atomic) \
    X(BufferAtomicAddF32,  "buffer_atomic_add_f32",     BufferStore,    NoResult | Atomic) \
    X(BufferAtomicAddF64,  "buffer_atomic_add_f64",     BufferStore,    NoResult | Atomic) \
    X(BufferStoreByte,     "buffer_store_byte",         BufferStore,    NoResult) \
    X(BufferStoreByteHi,   "buffer_store_byte_d16_hi",  BufferStore,    NoResult) \
    X(BufferStoreShort,    "buffer_store_short",        BufferStore,    NoResult) \
    X(BufferStoreShortHi,  "buffer_store_short_d16_hi", BufferStore,    NoResult) \
    X(BufferStoreDword,    "buffer_store_dword",        BufferStore,    NoResult) \
    X(BufferStoreDwordx2,  "buffer_store_dwordx2",      BufferStore,    NoResult) \
    X(BufferStoreDwordx4,  "buffer_store_dwordx4",      BufferStore,    NoResult) \
    X(DsReadU8,            "ds_read_u8",                LdsRead,        Plain) \
    X(DsReadU16,           "ds_read_u16",               LdsRead,        Plain) \
    X(DsReadU8Hi,          "ds_read_u8_d16_hi",         LdsRead,        Merges) \
    X(DsReadU16Hi,         "ds_read_u16_d16_hi",        LdsRead,        Merges) \
    X(DsReadB32,           "ds_read_b32",               LdsRead,        Plain) \
    X(DsReadB64,           "ds_read_b64",               LdsRead,        Plain) \
    X(DsReadB128,          "ds_read_b128",              LdsRead,        Plain) \
    X(DsReadB64TrB4,       "ds_read_b64_tr_b4",         LdsRead,        Plain) \
    X(DsReadB64TrB8,       "ds_read_b64_tr_b8",         LdsRead,        Plain) \
    X(DsReadB64TrB16,      "ds_read_b64_tr_b16",        LdsRead,        Plain) \
    X(DsLoadTr16B128,      "ds_load_tr16_b128",         LdsRead,        Plain) \
    X(DsWriteB8,           "ds_write_b8",               LdsWrite,       NoResult) \
    X(DsWriteB8Hi,         "ds_write_b8_d16_hi",        LdsWrite,       NoResult) \
    X(DsWriteB16,          "ds_write_b16",              LdsWrite,       NoResult) \
    X(DsWriteB16Hi,        "ds_write_b16_d16_hi",       LdsWrite,       NoResult) \
    X(DsWriteB32,          "ds_write_b32",              LdsWrite,       NoResult) \
    X(DsWriteB64,          "ds_write_b64",              LdsWrite,       NoResult) \
    X(DsWriteB128,         "ds_write_b128",             LdsWrite,       NoResult)
// clang-format on

/// The table has gfx942's mnemonics, and spelling.cpp has the later ones. Some opcodes need a word more:
/// - `Mfma` is any matrix instruction, and takes its mnemonic from `Instruction::matrix`. Its operands are the result,
///   two inputs and the addend, and then a scale for each input if it takes scales.
/// - `SparseMfma` takes the sum, the sparse input, the dense one and the index.
/// - A buffer access takes data (unless it loads to LDS), a vector offset, a descriptor, and perhaps a scalar offset.
/// - `VFmaMixF32` takes its first source as the f16 that starts at `Instruction::sourceByte`, and the others as f32.
/// - `GlobalPrefetch` takes a vector offset and a base. It cannot fault, and no counter waits for it.
/// - `SBarrier` publishes LDS: every earlier access has finished by then, loads to LDS included.
/// - `LdsFence` does the same where one wave has no need of a barrier.
/// - `ReleaseFence` goes between stores and the coherent store or atomic that signals them to other workgroups, and
///   `AcquireFence` between the coherent load that sees the signal and the loads that rely on it.
enum class Op : std::uint16_t {
#define KERNELPIN_ENUMERATOR(name, mnemonic, unit, traits) name,
    KERNELPIN_OPCODES(KERNELPIN_ENUMERATOR)
#undef KERNELPIN_ENUMERATOR
};

struct OpInfo {
    std::string_view mnemonic;
    Unit unit;
    int traits;
};

inline constexpr OpInfo opTable[]{
#define KERNELPIN_ROW(name, mnemonic, unit, traits) {mnemonic, Unit::unit, traits},
    KERNELPIN_OPCODES(KERNELPIN_ROW)
#undef KERNELPIN_ROW
};

constexpr const OpInfo& infoOf(Op op) {
    return opTable[static_cast<int>(op)];
}

} // namespace kernelpin::ir
