// How much of each target's instruction set the emulator has. What it lacks must be listed here, with the reason.

#include "harness/emulator/emulator.hpp"
#include "harness/isa/statement.hpp"
#include "harness/support/text.hpp"
#include "llvm_forms.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

namespace kernelpin::isa::test {
namespace {

/// Those that LLVM's flags do not tell from compute instructions.
constexpr std::string_view otherUses[] = {
    // Interpolation.
    "v_interp_",
    // GDS and GWS.
    "ds_gws_", "ds_ordered_count", "ds_add_gs_reg_rtn", "ds_sub_gs_reg_rtn",
    // For a debugger or a trap handler.
    "s_cbranch_cdbg", "s_rfe_", "s_ttracedata", "s_endpgm_saved", "s_sethalt", "s_sendmsghalt", "s_setkill",
    "tensor_save", "tensor_stop"};

/// What the emulator lacks, as shell patterns for "MESSAGE: FORM". The message is that of the not-modelled finding.
constexpr const char* knownGaps[] = {
    // For graphics, ray tracing or partly resident textures.
    "the opcode @(ds_bvh_stack_*|global_atomic_ordered_add_b64|v_screen_partition_4se_b32) *",
    "this form of operand 1 of buffer_* tfe*",
    // They need state that the emulator does not keep: exceptions, the allocation of VGPRs, the hardware's own
    // registers and messages, and the named barriers of gfx120x.
    "the opcode @(v_clrexcp|s_alloc_vgpr) *",
    "this @(hardware register|message) of s_*",
    "@(the opcode s_barrier_+([a-z])|this barrier of s_*) * for gfx1201: *",
    // LLVM assembles them, but no source that we have says what they do on the target.
    "the opcode @(buffer_store_lds_dword|s_dcache_discard*|s_subvector_loop_*) *",
    "the opcode @(v_wmma_*_16x16x@(16|32)_*|v_swmmac_*_16x16x@(32|64)_*|v_dot2acc_*) * for gfx1250: *",
    "this form of operand [12] of buffer_load_format_x * lds*",
    "this index_key of v_swmmac_* for gfx1250: *",
    "matrix_a_scale of v_wmma_scale*_32x16x128_f4 *",
    "'r128' on tensor_*",
    // The first half of a scaled matrix instruction, on its own.
    "the opcode v_@(mfma|wmma)_ld_scale*",
    // Encodings that LLVM decodes with a value that is reserved or out of range, or that it prints wrongly.
    "this @(format of tbuffer_|cbsz of v_mfma_|cbsz and abid of v_mfma_|matrix_a_fmt of v_wmma_|scale_sel of v_cvt_)*",
    "'@(cbsz|abid)' on v_mfma_f64_*",
    "this form of operand 4 of global_atomic_*, null*",
    "operand 1 of s_endpgm *",
    "scc with no comma before it *",
    "the operand |v12 *: v_cndmask_b32_dpp *",
    // A modifier on an operand or a result that is too wide, too narrow or not a number for it.
    "this op_sel of v_@(align|ashr_pk|cvt_|dot2_|mad_[iu]32_[iu]16|pack_)*",
    "'op_sel_hi' on v_wmma_*",
    "@(an output modifier|a source with room for one element) of v_@(cvt_pk|pk_fmac_f16)*",
    "'src0_sel' on v_pk_fmac_f16 *",
    "the source [-|]* of v_cvt_scalef32_*",
    "?(this )negation of @(v_dot|v_pk_mov_b32|a factor of v_wmma_)*",
    "clamp of v_?(pk_)@(align|and|ashr|bfrev|cndmask|cvt_|ffb|lsh|mov|mul_@(hi|lo)|not|or|pack|prng|sat|xnor|xor)*",
    "clamp of v_?(pk_)@(min|max|med)?(3)_[iu]+([0-9]) *",
    // Rare forms that do have a meaning.
    "clamp of v_@(dot?c_i32_*|mad_*[iu]64_[iu]32|add_nc_u64|sub_nc_u64) *",
    "'@(dpp8|quad_perm)' on v_mbcnt_*",
    "DPP on a scalar source of v_subrev_*",
    "a count in a register of s_waitcnt_*",
};

bool isCompute(const LlvmForm& form) {
    return !form.has(Flag::OldImage, Flag::Image, Flag::Sample, Flag::Export, Flag::LdsDirect) &&
           !Statement(form.text).valueOf("gds") &&
           std::ranges::none_of(otherUses, [&](std::string_view start) { return form.text.starts_with(start); });
}

/// Every form of every compute instruction.
emulator::Program programFor(Target target) {
    constexpr std::size_t wave32Byte = 57;
    KernelImage image{.target = target};
    image.descriptor[wave32Byte] = waveSizeOf(target) == 32 ? 4 : 0;
    for (const LlvmForm& form : llvmForms(nameOf(target), waveSizeOf(target))) {
        if (isCompute(form)) {
            image.listing.push_back({.address = 4 * image.listing.size(), .size = 4, .text = form.text});
        }
    }
    return emulator::Program(std::move(image));
}

void takeCensus(Target target, std::set<const char*>& usedPatterns) {
    const emulator::Program program = programFor(target);
    const std::vector<ListedInstruction>& listing = program.image().listing;
    std::vector<bool> isModelled(listing.size(), true);
    std::map<std::string_view, std::string> unlisted;
    for (const emulator::Gap& gap : program.gaps()) {
        isModelled[gap.instruction] = false;
        const std::string text = fmt::format("{}: {}", gap.message, listing[gap.instruction].text);
        const auto matches = [&](const char* pattern) { return fnmatch(pattern, text.c_str(), FNM_EXTMATCH) == 0; };
        if (const auto* known = std::ranges::find_if(knownGaps, matches); known != std::end(knownGaps)) {
            usedPatterns.insert(*known);
        } else {
            unlisted.emplace(gap.message, text);
        }
    }
    for (const auto& [message, example] : unlisted) {
        ADD_FAILURE() << "knownGaps lacks " << example;
    }

    // The forms have arbitrary operands, so an opcode that takes only some may have no modelled form among them.
    std::map<std::string_view, bool> mnemonics;
    for (std::size_t index = 0; index < listing.size(); ++index) {
        mnemonics[mnemonicOf(listing[index].text)] |= isModelled[index];
    }
    std::vector<std::string_view> missing;
    for (const auto& [mnemonic, hasModelledForm] : mnemonics) {
        if (!hasModelledForm && !emulator::hasOpcode(target, mnemonic)) {
            missing.push_back(mnemonic);
        }
    }
    const std::size_t all = mnemonics.size();
    fmt::print("{}: {} of {} compute mnemonics are modelled ({}), and {} of {} forms. It lacks: {}\n", nameOf(target),
               all - missing.size(), all, support::percentage(all - missing.size(), all),
               listing.size() - program.gaps().size(), listing.size(), fmt::join(missing, " "));
    EXPECT_LE(20 * missing.size(), all) << nameOf(target);
}

TEST(Census, WhatIsNotModelledIsFewAndListed) {
    std::set<const char*> usedPatterns;
    for (const Target target : {Target::Gfx90a, Target::Gfx942, Target::Gfx950, Target::Gfx1100, Target::Gfx1151,
                                Target::Gfx1201, Target::Gfx1250}) {
        takeCensus(target, usedPatterns);
    }
    for (const char* pattern : knownGaps) {
        EXPECT_TRUE(usedPatterns.contains(pattern)) << "knownGaps no longer needs " << pattern;
    }
}

} // namespace
} // namespace kernelpin::isa::test
