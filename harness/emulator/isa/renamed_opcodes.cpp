// The mnemonics that gfx11 and gfx12 gave to instructions of gfx9.

#include "harness/emulator/isa/decoder.hpp"

#include <algorithm>

namespace kernelpin::emulator {
namespace {

struct Renaming {
    std::string_view before;
    std::string_view after;
    Targets targets = sinceGfx11;
};

/// Parts of a mnemonic, for whole families. They are replaced in this order.
constexpr Renaming renamedParts[] = {
    {"_andn1_", "_and_not0_"},
    {"_orn1_", "_or_not0_"},
    {"_andn2_", "_and_not1_"},
    {"_orn2_", "_or_not1_"},
    {"ds_read", "ds_load"},
    {"ds_write", "ds_store"},
    {"2st64_", "_2addr_stride64_"},
    {"ds_load2_", "ds_load_2addr_"},
    {"ds_store2_", "ds_store_2addr_"},
    {"_dwordx16", "_b512"},
    {"_dwordx8", "_b256"},
    {"_dwordx4", "_b128"},
    {"_dwordx3", "_b96"},
    {"_dwordx2", "_b64"},
    {"_dword", "_b32"},
    {"_ubyte_d16_hi", "_d16_hi_u8"},
    {"_sbyte_d16_hi", "_d16_hi_i8"},
    {"_short_d16_hi", "_d16_hi_b16"},
    {"_byte_d16_hi", "_d16_hi_b8"},
    {"_ubyte_d16", "_d16_u8"},
    {"_sbyte_d16", "_d16_i8"},
    {"_short_d16", "_d16_b16"},
    {"load_ubyte", "load_u8"},
    {"load_sbyte", "load_i8"},
    {"load_ushort", "load_u16"},
    {"load_sshort", "load_i16"},
    {"store_byte", "store_b8"},
    {"store_short", "store_b16"},
    {"_flbit_i32_b", "_clz_i32_u"},
    {"_ff1_", "_ctz_"},
};

constexpr Renaming renamedMnemonics[] = {
    {"v_add_u32", "v_add_nc_u32"},
    {"v_add_i32", "v_add_nc_i32"},
    {"v_sub_u32", "v_sub_nc_u32"},
    {"v_sub_i32", "v_sub_nc_i32"},
    {"v_subrev_u32", "v_subrev_nc_u32"},
    {"v_add_u16", "v_add_nc_u16"},
    {"v_add_i16", "v_add_nc_i16"},
    {"v_sub_u16", "v_sub_nc_u16"},
    {"v_sub_i16", "v_sub_nc_i16"},
    {"v_addc_co_u32", "v_add_co_ci_u32"},
    {"v_subb_co_u32", "v_sub_co_ci_u32"},
    {"v_subbrev_co_u32", "v_subrev_co_ci_u32"},
    {"s_flbit_i32", "s_cls_i32"},
    {"s_flbit_i32_i64", "s_cls_i32_i64"},
    {"v_ffbh_u32", "v_clz_i32_u32"},
    {"v_ffbh_i32", "v_cls_i32"},
    {"v_ffbl_b32", "v_ctz_i32_b32"},
    {"v_cvt_pkrtz_f16_f32", "v_cvt_pk_rtz_f16_f32"},
    {"v_mad_u64_u32", "v_mad_co_u64_u32", sinceGfx12},
    {"v_mad_i64_i32", "v_mad_co_i64_i32", sinceGfx12},
    {"s_add_u32", "s_add_co_u32", sinceGfx12},
    {"s_sub_u32", "s_sub_co_u32", sinceGfx12},
    {"s_add_i32", "s_add_co_i32", sinceGfx12},
    {"s_sub_i32", "s_sub_co_i32", sinceGfx12},
    {"s_addc_u32", "s_add_co_ci_u32", sinceGfx12},
    {"s_subb_u32", "s_sub_co_ci_u32", sinceGfx12},
    {"s_addk_i32", "s_addk_co_i32", sinceGfx12},
    {"s_call_b64", "s_call_i64", gfx1250},
    {"s_getpc_b64", "s_get_pc_i64", gfx1250},
    {"s_setpc_b64", "s_set_pc_i64", gfx1250},
    {"s_swappc_b64", "s_swap_pc_i64", gfx1250},
};

std::string withPartsRenamed(std::string mnemonic) {
    for (const Renaming& part : renamedParts) {
        if (const std::size_t at = mnemonic.find(part.before); at != std::string::npos) {
            mnemonic.replace(at, part.before.size(), part.after);
        }
    }
    return mnemonic;
}

} // namespace

void renameOpcodes(Emulations& opcodes) {
    Emulations renamed;
    for (Emulation& opcode : opcodes) {
        Targets moved = 0;
        const auto rename = [&](std::string mnemonic, Targets targets) {
            if ((opcode.targets & targets) != 0) {
                renamed.push_back({std::move(mnemonic), opcode.targets & targets, opcode.decode});
                moved |= targets;
            }
        };
        if (std::string mnemonic = withPartsRenamed(opcode.mnemonic); mnemonic != opcode.mnemonic) {
            rename(std::move(mnemonic), sinceGfx11);
        }
        for (const Renaming& whole : renamedMnemonics) {
            if (whole.before == opcode.mnemonic) {
                rename(std::string(whole.after), whole.targets);
            }
        }
        opcode.targets &= ~moved;
    }
    std::ranges::move(renamed, std::back_inserter(opcodes));
}

} // namespace kernelpin::emulator
