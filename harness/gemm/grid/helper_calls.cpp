// This follows ContractionSolution.cpp: solve, solveGroupedGemm and the functions that they call.
#include "harness/gemm/grid/helper_calls.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <fmt/core.h>
#include <string_view>
#include <utility>

namespace kernelpin::gemm {
namespace {

std::uint64_t elementsOf(const Size& size) {
    return std::uint64_t{size.m} * size.n * size.batch;
}

std::string factorDimWord(Along along) {
    return along == Along::N ? "_FDN" : (along == Along::Either ? "_FDMN" : "");
}

class HelperNamer {
public:
    HelperNamer(const Contract& contract, const Launch& launch)
        : contract_(contract), features_(contract.features), launch_(launch) {}

    std::string betaOnly() const {
        const std::string name = start('C') + letters(contract_.typeD) + batchWord();
        if (contract_.helpers->addsIntoWorkspace) {
            return name + "_GA";
        }
        const int along = static_cast<int>(addedBias()) | static_cast<int>(contract_.scaleAlphaVec);
        return name + (contract_.addsBias() ? "_Bias" + letters(launch_.biasType) : "") +
               factorDimWord(static_cast<Along>(along));
    }

    std::string conversion(std::uint32_t width) const {
        const NumberType a = contract_.typeA;
        const NumberType sums =
            formatOf(a).isInteger() ? NumberType::I32 : (a == NumberType::F64 ? a : NumberType::F32);
        std::string name = start('C') + letters(sums) + letters(contract_.typeD) + batchWord() + biasWord() +
                           factorDimWord(std::max(addedBias(), contract_.scaleAlphaVec));
        if (contract_.typeE) {
            name += (features_.gradient ? "_Grad" : "_Aux") + letters(*contract_.typeE);
        }
        name += activationWord();
        if (contract_.scaleAB != InputScale::None) {
            name += contract_.scaleAB == InputScale::Scalar ? "_ScaleAB" : "_ScaleABVec";
        }
        name += contract_.scaleCD ? "_ScaleCD" : "";
        name += contract_.scaleAlphaVec != Along::Nothing ? "_ScaleAlphaVec" : "";
        const std::uint32_t slices = contract_.helpers->addsIntoWorkspace ? 1 : launch_.ordering.split;
        return fmt::format("{}_PostGSU{}_VW{}", name,
                           std::min(std::bit_ceil(slices), contract_.helpers->greatestFactor), width);
    }

    std::string reduction(std::uint32_t rows, std::uint32_t columns, std::uint32_t width) const {
        return fmt::format("{}{}{}_MT{}x{}_VW{}_Reduction", start('D'), letters(launch_.biasType),
                           letters(contract_.typeCompute), rows, columns, width);
    }

private:
    std::string start(char tensor) const { return fmt::format("{}ij{}_", tensor, contract_.batched ? "k" : ""); }
    std::string batchWord() const { return contract_.calls.grouped ? "_GG" : (features_.pointerArrays ? "_GB" : ""); }
    Along addedBias() const { return features_.gradient ? Along::Nothing : contract_.bias; }

    std::string letters(NumberType type) const {
        using Spelling = std::pair<std::string_view, std::string_view>;
        constexpr auto spellings = std::to_array<Spelling>({{"f16", "H"},
                                                            {"bf16", "B"},
                                                            {"f32", "S"},
                                                            {"f64", "D"},
                                                            {"c32", "C"},
                                                            {"c64", "Z"},
                                                            {"i8", "I8"},
                                                            {"i32", "I"},
                                                            {"fp8", "F8"},
                                                            {"bf8", "B8"}});
        const std::string_view name = formatOf(type).name;
        const auto* const found = std::ranges::find(spellings, name.substr(0, name.find('_')), &Spelling::first);
        if (found == spellings.end()) {
            throw NotExecutable(fmt::format("the launcher does not know what a helper's name calls {}", name));
        }
        return std::string(found->second) + (contract_.convention.namesFnuz && name.ends_with("_fnuz") ? "N" : "");
    }

    std::string biasWord() const {
        if (contract_.addsBias()) {
            return "_Bias" + letters(launch_.biasType);
        }
        if (contract_.bias == Along::Nothing || launch_.nullBias) {
            return "";
        }
        return fmt::format("_DBias{}_BiasSrc{}", letters(contract_.sumsD() ? contract_.typeCompute : launch_.biasType),
                           "DAB"[static_cast<int>(features_.biasSource)]);
    }

    std::string activationWord() const {
        std::string word;
        if (features_.onlyActivation) {
            std::ranges::transform(nameOf(*features_.onlyActivation), std::back_inserter(word),
                                   [](unsigned char letter) { return std::toupper(letter); });
        } else if (contract_.activations == ActivationSet::None) {
            return "";
        } else {
            word = contract_.activations == ActivationSet::All ? "_A" : "_HA";
        }
        return word + letters(activationTypeOf(contract_)) + (features_.activationGuard ? "" : "ng");
    }

    const Contract& contract_;
    const Features& features_;
    const Launch& launch_;
};

std::uint32_t conversionWidthOf(const Contract& contract, const Launch& launch) {
    std::uint64_t elements = elementsOf(launch.size);
    std::uint32_t rows = launch.size.m;
    for (const Launch& member : launch.laterMembers) {
        elements += elementsOf(member.size);
        rows |= member.size.m;
    }
    if (elements <= mostForScalarConversion) {
        return 1;
    }
    // The host asks whether a wide type rules four out in one place, and whether a narrow one does in the other.
    const unsigned bytes = formatOf(contract.typeA).bytes;
    const bool isNarrow = bytes < sizeof(double);
    if (launch.isGrouped() ? rows % 4 == 0 || !isNarrow : rows % 4 == 0 && isNarrow) {
        return 4;
    }
    return rows % 2 == 0 && bytes <= sizeof(double) ? 2 : 1;
}

HelperCall reductionOf(const Contract& contract, const Launch& launch) {
    const std::uint32_t n = launch.size.n;
    const bool isLarge = n >= columnsOfLargeReduction;
    const std::uint32_t threads = isLarge ? 1024 : 256;
    const std::uint32_t width = isLarge ? 4 : 1;
    const std::uint32_t few = contract.convention.fitsReductionToColumns ? std::max(n / 2 * 2, 1U) : 1;
    const std::uint32_t columns = n >= columnsOfWideReduction ? columnsOfWideReduction : few;
    return {.role = Recipient::Reduction,
            .name = HelperNamer(contract, launch).reduction(threads / columns, columns, width),
            .threads = threads,
            .share = threads / columns * width};
}

} // namespace

std::uint32_t HelperCall::paddingOf(const Size& size) const {
    return padsBatches ? (share - std::uint64_t{size.m} * size.n % share) % share : 0;
}

std::uint64_t HelperCall::workgroupsFor(const Size& size) const {
    const std::uint64_t items =
        role == Recipient::Reduction ? size.m : elementsOf(size) + std::uint64_t{paddingOf(size)} * size.batch;
    return (items + share - 1) / share;
}

std::vector<HelperCall> helperCallsOf(const Contract& contract, const Launch& launch) {
    std::vector<HelperCall> calls;
    if (!contract.helpers) {
        return calls;
    }
    const HelperNamer namer(contract, launch);
    const bool dividesDepth = !launch.onlyReduces && (contract.streamK || launch.ordering.split > 1);
    if (dividesDepth && contract.addsAtomically()) {
        calls.push_back({.role = Recipient::BetaOnly, .name = namer.betaOnly()});
    }
    if (dividesDepth && launch.ordering.split > 1 && contract.hasConversionKernel()) {
        const std::uint32_t width = conversionWidthOf(contract, launch);
        HelperCall& call = calls.emplace_back(Recipient::Conversion, namer.conversion(width));
        call.share = call.threads * width;
        call.padsBatches = launch.passing == Passing::PointerArrays;
    }
    if (contract.sumsD() && !launch.nullBias) {
        calls.push_back(reductionOf(contract, launch));
    }
    for (HelperCall& call : calls) {
        call.workgroups = call.workgroupsFor(launch.size);
        for (const Launch& member : launch.laterMembers) {
            call.workgroups += call.workgroupsFor(member.size);
        }
    }
    return calls;
}

} // namespace kernelpin::gemm
