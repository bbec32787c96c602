// Vector comparisons.

#include "harness/emulator/isa/vector_alu.hpp"

namespace kernelpin::emulator {
namespace {

// Two values stand in one of four relations. A comparison is the set of those for which it holds, and the hardware
// numbers its opcodes by that set, as these lists do.
constexpr U32 less = 1;
constexpr U32 equal = 2;
constexpr U32 greater = 4;
constexpr U32 unordered = 8;

constexpr const char* integerRelations[] = {"f", "lt", "eq", "le", "gt", "ne", "ge", "t"};
constexpr const char* floatRelations[] = {"f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
                                          "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "tru"};

template <class Value>
bool compare(Value a, Value b, U32 relations) {
    const U32 relation = (a < b ? less : 0) | (a == b ? equal : 0) | (a > b ? greater : 0);
    return ((relation == 0 ? unordered : relation) & relations) != 0;
}

/// The bits of `classes` are, from bit 0: signalling NaN, quiet NaN, then -infinity, -normal, -denormal and -0, then
/// +0, +denormal, +normal and +infinity.
template <unsigned MantissaBits, class Bits>
bool isInClass(Bits bits, U32 classes) {
    constexpr auto sign = static_cast<Bits>(Bits{1} << (8 * sizeof(Bits) - 1));
    constexpr Bits leastNormal = Bits{1} << MantissaBits;
    constexpr Bits infinity = sign - leastNormal;
    const Bits magnitude = bits & (sign - 1);
    const U32 rank = U32{magnitude != 0} + U32{magnitude >= leastNormal} + U32{magnitude >= infinity};
    const U32 ofNumber = (bits & sign) != 0 ? 5 - rank : 6 + rank;
    const U32 ofNan = magnitude >> (MantissaBits - 1) & 1;
    return (classes >> (magnitude > infinity ? ofNan : ofNumber) & 1) != 0;
}

void addBothForms(Emulations& opcodes, const std::string& name, const LaneKernel& kernel,
                  std::optional<U32> variant = {}, Targets targets = everyTarget) {
    // A class test reads one bit of its mask for each class.
    const PoisonRule poison = variant ? arithmetic : arithmetic.reading(1, 0x3FF);
    addVectorOpcodes(
        opcodes,
        {{.mnemonic = "v_cmp_" + name, .kernel = kernel, .poison = poison, .targets = targets, .variant = variant},
         {.mnemonic = "v_cmpx_" + name,
          .kernel = kernel,
          .poison = poison,
          .targets = targets,
          .variant = variant,
          .flagsToExec = true}});
}

void addRelations(Emulations& opcodes, std::span<const char* const> names, const char* type, const LaneKernel& kernel) {
    for (U32 relations = 0; relations < names.size(); ++relations) {
        // gfx11 spells "tru" as "t", and gfx12 has no comparison with a fixed answer.
        const std::string_view name = names[relations];
        const bool isFixed = relations == 0 || relations + 1 == names.size();
        const Targets targets = name == "tru" ? gfx9 : (isFixed ? gfx9 | gfx11 : everyTarget);
        addBothForms(opcodes, fmt::format("{}_{}", name, type), kernel, relations, targets);
        if (name == "tru") {
            addBothForms(opcodes, fmt::format("t_{}", type), kernel, relations, gfx11);
        }
    }
}

template <class Value>
constexpr auto comparison = [](Value a, Value b, U32 relations) { return compare(a, b, relations); };

} // namespace

void addVectorCompareOpcodes(Emulations& opcodes) {
    addRelations(opcodes, integerRelations, "i16", rare(comparison<I16>));
    addRelations(opcodes, integerRelations, "u16", rare(comparison<U16>));
    addRelations(opcodes, integerRelations, "i32", lanes(comparison<I32>));
    addRelations(opcodes, integerRelations, "u32", lanes(comparison<U32>));
    addRelations(opcodes, integerRelations, "i64", rare(comparison<I64>));
    addRelations(opcodes, integerRelations, "u64", rare(comparison<U64>));
    addRelations(opcodes, floatRelations, "f16",
                 rare([](Half a, Half b, U32 relations) { return compare(a.value, b.value, relations); }));
    addRelations(opcodes, floatRelations, "f32", lanes(comparison<float>));
    addRelations(opcodes, floatRelations, "f64", lanes(comparison<double>));

    // A class test sees denormals in every mode, so f16 and f32 are taken as bits.
    addBothForms(opcodes, "class_f16", rare([](U16 a, U16 classes) { return isInClass<10>(a, classes); }));
    addBothForms(opcodes, "class_f32", lanes([](U32 a, U32 classes) { return isInClass<23>(a, classes); }));
    addBothForms(opcodes, "class_f64", rare([](double a, U32 classes) {
                                           return isInClass<52>(std::bit_cast<U64>(a), classes);
                                       }).with({.keptSources = 1}));
}

} // namespace kernelpin::emulator
