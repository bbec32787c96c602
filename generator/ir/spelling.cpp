#include "generator/ir/spelling.hpp"

#include <fmt/core.h>

namespace kernelpin::ir {
namespace {

using target::Arch;
using target::Family;

/// The name that an opcode has from a family on. LLVM still takes the old one, but AMD's manuals do not list it.
struct Renaming {
    Op op;
    Family since;
    std::string_view mnemonic;
};

// clang-format off
constexpr Renaming renamings[]{
    {Op::SLoadDword,            Family::Gfx11, "s_load_b32"},
    {Op::SLoadDwordx2,          Family::Gfx11, "s_load_b64"},
    {Op::SLoadDwordx4,          Family::Gfx11, "s_load_b128"},
    {Op::SLoadDwordx8,          Family::Gfx11, "s_load_b256"},
    {Op::SFlbitI32B32,          Family::Gfx11, "s_clz_i32_u32"},
    {Op::VAddU32,               Family::Gfx11, "v_add_nc_u32"},
    {Op::VCvtPkrtzF16F32,       Family::Gfx11, "v_cvt_pk_rtz_f16_f32"},
    {Op::VDot4I32I8,            Family::Gfx11, "v_dot4_i32_iu8"},
    {Op::VSubU32,               Family::Gfx11, "v_sub_nc_u32"},
    {Op::VSubrevU32,            Family::Gfx11, "v_subrev_nc_u32"},
    {Op::BufferLoadUbyte,       Family::Gfx11, "buffer_load_u8"},
    {Op::BufferLoadUshort,      Family::Gfx11, "buffer_load_u16"},
    {Op::BufferLoadDword,       Family::Gfx11, "buffer_load_b32"},
    {Op::BufferLoadDwordx2,     Family::Gfx11, "buffer_load_b64"},
    {Op::BufferLoadDwordx4,     Family::Gfx11, "buffer_load_b128"},
    {Op::BufferStoreByte,       Family::Gfx11, "buffer_store_b8"},
    {Op::BufferStoreByteHi,     Family::Gfx11, "buffer_store_d16_hi_b8"},
    {Op::BufferStoreShort,      Family::Gfx11, "buffer_store_b16"},
    {Op::BufferStoreShortHi,    Family::Gfx11, "buffer_store_d16_hi_b16"},
    {Op::BufferStoreDword,      Family::Gfx11, "buffer_store_b32"},
    {Op::BufferStoreDwordx2,    Family::Gfx11, "buffer_store_b64"},
    {Op::BufferStoreDwordx4,    Family::Gfx11, "buffer_store_b128"},
    {Op::BufferAtomicAddU32,    Family::Gfx11, "buffer_atomic_add_u32"},
    {Op::BufferFetchAddU32,     Family::Gfx11, "buffer_atomic_add_u32"},
    {Op::DsReadU8,              Family::Gfx11, "ds_load_u8"},
    {Op::DsReadU8Hi,            Family::Gfx11, "ds_load_u8_d16_hi"},
    {Op::DsReadU16,             Family::Gfx11, "ds_load_u16"},
    {Op::DsReadU16Hi,           Family::Gfx11, "ds_load_u16_d16_hi"},
    {Op::DsReadB32,             Family::Gfx11, "ds_load_b32"},
    {Op::DsReadB64,             Family::Gfx11, "ds_load_b64"},
    {Op::DsReadB128,            Family::Gfx11, "ds_load_b128"},
    {Op::DsWriteB8,             Family::Gfx11, "ds_store_b8"},
    {Op::DsWriteB8Hi,           Family::Gfx11, "ds_store_b8_d16_hi"},
    {Op::DsWriteB16,            Family::Gfx11, "ds_store_b16"},
    {Op::DsWriteB16Hi,          Family::Gfx11, "ds_store_b16_d16_hi"},
    {Op::DsWriteB32,            Family::Gfx11, "ds_store_b32"},
    {Op::DsWriteB64,            Family::Gfx11, "ds_store_b64"},
    {Op::DsWriteB128,           Family::Gfx11, "ds_store_b128"},
    {Op::DsReadB64TrB4,         Family::Gfx12, "ds_load_tr4_b64"},
    {Op::DsReadB64TrB8,         Family::Gfx12, "ds_load_tr8_b64"},
    {Op::SAddU32,               Family::Gfx12, "s_add_co_u32"},
    {Op::SAddcU32,              Family::Gfx12, "s_add_co_ci_u32"},
    {Op::SSubU32,               Family::Gfx12, "s_sub_co_u32"},
    {Op::SSubbU32,              Family::Gfx12, "s_sub_co_ci_u32"},
    {Op::SWaitScalarWrites,     Family::Gfx12, "s_wait_alu depctr_sa_sdst(0)"},
    {Op::SWaitMaskWrites,       Family::Gfx12, "s_wait_alu depctr_va_sdst(0)"},
    {Op::VMax3F32,              Family::Gfx12, "v_max3_num_f32"},
    {Op::VMaxF32,               Family::Gfx12, "v_max_num_f32"},
    {Op::VMaxF64,               Family::Gfx12, "v_max_num_f64"},
    {Op::VMed3F32,              Family::Gfx12, "v_med3_num_f32"},
    {Op::VMinF32,               Family::Gfx12, "v_min_num_f32"},
    {Op::VMinF64,               Family::Gfx12, "v_min_num_f64"},
};
// clang-format on

using Mnemonics = std::array<std::string_view, std::size(opTable)>;

constexpr Mnemonics mnemonicsOf(Family family) {
    Mnemonics mnemonics;
    for (std::size_t index = 0; index < mnemonics.size(); ++index) {
        mnemonics[index] = opTable[index].mnemonic;
    }
    for (const Renaming& renaming : renamings) {
        if (renaming.since <= family) {
            mnemonics[static_cast<int>(renaming.op)] = renaming.mnemonic;
        }
    }
    return mnemonics;
}

constexpr std::array mnemonicsByFamily{mnemonicsOf(Family::Gfx9), mnemonicsOf(Family::Gfx11),
                                       mnemonicsOf(Family::Gfx12)};

// TensileLite's NonTemporal bits. On an atomic, the first asks for the old value.
constexpr int firstBit = 1;
constexpr int secondBit = 2;
constexpr int streamingBit = 4;

/// gfx90a and gfx1100 write through to the shared cache, so only a load needs a bit to be coherent.
std::string flagModifiers(const Instruction& access, Arch arch) {
    const bool namesScopes = arch == Arch::Gfx942 || arch == Arch::Gfx950;
    const bool returns = access.unit() == Unit::BufferLoad;
    int bits = access.cache.hints;
    if (access.has(Atomic)) {
        bits = returns ? firstBit : 0;
    } else if (access.cache.coherent) {
        bits |= namesScopes ? secondBit : (returns ? firstBit : 0);
    }
    const auto flag = [&](int bit, const char* name) { return std::string((bits & bit) != 0 ? name : ""); };
    if (namesScopes) {
        return flag(firstBit, " sc0") + flag(streamingBit, " nt") + flag(secondBit, " sc1");
    }
    return flag(firstBit, " glc") + flag(secondBit, " slc") + flag(streamingBit, arch == Arch::Gfx1100 ? " dlc" : "");
}

std::string scopeModifiers(const Instruction& access) {
    constexpr std::array scopes{"", " scope:SCOPE_SE", " scope:SCOPE_DEV", " scope:SCOPE_SYS"};
    const bool returns = access.unit() == Unit::BufferLoad;
    if (access.has(Atomic)) {
        return std::string(returns ? " th:TH_ATOMIC_RETURN" : "") + scopes[static_cast<int>(Scope::Device)];
    }
    const char* streaming = returns ? " th:TH_LOAD_NT" : " th:TH_STORE_NT";
    return std::string((access.cache.hints & streamingBit) != 0 ? streaming : "") +
           scopes.at(static_cast<int>(access.cache.scope()));
}

} // namespace

std::string_view mnemonicOf(const Instruction& instruction, const target::Target& target) {
    if (instruction.matrix != nullptr) {
        return instruction.matrix->mnemonic;
    }
    return mnemonicsByFamily[static_cast<int>(target.family)][static_cast<int>(instruction.op)];
}

std::string cacheModifiers(const Instruction& instruction, const target::Target& target) {
    if (instruction.cache.hints == 0 && !instruction.cache.coherent && !instruction.has(Atomic)) {
        return "";
    }
    return target.family == Family::Gfx12 ? scopeModifiers(instruction) : flagModifiers(instruction, target.arch);
}

std::string_view packedModifiers(Op op, const target::Target& target) {
    switch (op) {
    case Op::VFmaMixLowHalves: return " op_sel_hi:[1,1,0]";
    case Op::VFmaMixHighHalves: return " op_sel:[1,1,0] op_sel_hi:[1,1,0]";
    // The negation bits say that the inputs are signed.
    case Op::VDot4I32I8: return target.family == Family::Gfx9 ? "" : " neg_lo:[1,1,0]";
    default: return "";
    }
}

std::string matrixModifiers(const Instruction& instruction, const target::Target& target) {
    const target::MatrixInstruction& matrix = *instruction.matrix;
    if (instruction.scales().empty()) {
        return matrix.modifiers;
    }
    // Each input takes the first scale of its register.
    if (target.family == Family::Gfx9) {
        return fmt::format(" op_sel:[0,0,0] op_sel_hi:[0,0,0]{}", matrix.modifiers);
    }
    return fmt::format("{}{}", matrix.modifiers, matrix.scaleFormats);
}

} // namespace kernelpin::ir
