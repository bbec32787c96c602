// The floating-point instructions with scalar results, which came with gfx115x. Each computes what a vector opcode
// does.

#include "harness/emulator/isa/decode_kernel.hpp"

namespace kernelpin::emulator {
namespace {

void addLike(Emulations& opcodes, std::string mnemonic, const std::string& vectorOpcode, Targets targets) {
    opcodes.push_back({std::move(mnemonic), targets, [vectorOpcode](Decoder& decoder) {
                           findOpcode(decoder.target(), vectorOpcode)->decode(decoder);
                       }});
}

} // namespace

void addScalarFloatOpcodes(Emulations& opcodes) {
    constexpr Targets scalarFloats = gfx115x | sinceGfx12;
    const auto add = [&](const char* prefix, const std::string& name, Targets targets) {
        addLike(opcodes, prefix + name, "v_" + name, targets);
    };
    for (const std::string type : {"_f32", "_f16"}) {
        for (const char* name : {"add", "sub", "mul", "fmac", "trunc", "floor", "ceil", "rndne"}) {
            add("s_", name + type, scalarFloats);
        }
        for (const char* name : {"min", "max"}) {
            add("s_", name + type, gfx115x);
        }
        for (const char* name : {"min_num", "max_num", "minimum", "maximum"}) {
            add("s_", name + type, sinceGfx12);
        }
        for (const std::string relation :
             {"lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge", "nlg", "ngt", "nle", "neq", "nlt"}) {
            add("s_", fmt::format("cmp_{}{}", relation, type), scalarFloats);
        }
        for (const char* name : {"rcp", "rsq", "sqrt", "exp", "log"}) {
            add("v_s_", name + type, sinceGfx12);
        }
    }
    for (const char* name : {"fmaak_f32", "fmamk_f32", "cvt_f32_i32", "cvt_f32_u32", "cvt_i32_f32", "cvt_u32_f32",
                             "cvt_f16_f32", "cvt_f32_f16", "cvt_pk_rtz_f16_f32"}) {
        add("s_", name, scalarFloats);
    }
    addLike(opcodes, "s_cvt_hi_f32_f16", "v_cvt_f32_f16", scalarFloats);
}

} // namespace kernelpin::emulator
