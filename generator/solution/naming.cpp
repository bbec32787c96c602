#include "generator/solution/naming.hpp"

#include "generator/solution/multiply_adds.hpp"

#include "generator/solution/convention.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace kernelpin::solution {
namespace {

using config::lettersOf;

std::string indicesOf(const config::ProblemType& problem) {
    // K takes the letter after the last index of D.
    const std::string_view batch = problem.batched ? "k" : "";
    const char depth = problem.batched ? 'l' : 'k';
    const std::string a = problem.transposeA ? std::string{depth, 'i'} : std::string{'i', depth};
    const std::string b = problem.transposeB ? std::string{'j', depth} : std::string{depth, 'j'};
    return fmt::format("Cij{0}_A{1}{0}{3}_B{2}{0}{4}", batch, a, b, problem.conjugateA ? "C" : "",
                       problem.conjugateB ? "C" : "");
}

std::string typesOf(const config::ProblemType& problem) {
    if (sumsInHalves(problem) || (problem.input == problem.output && problem.compute != config::DataType::F32)) {
        return std::string(lettersOf(problem.input));
    }
    if (problem.input == config::DataType::F32) {
        return problem.xf32 ? "S_MX_" : "S";
    }
    std::string types =
        fmt::format("{}{}{}{}_", lettersOf(problem.input), problem.inputB ? lettersOf(*problem.inputB) : "",
                    lettersOf(problem.output), lettersOf(problem.compute));
    for (const auto& [side, scaling] : {std::pair('A', problem.microscaling[0]), {'B', problem.microscaling[1]}}) {
        types += scaling.block > 0 ? fmt::format("MX{}{}B{}_", side, lettersOf(scaling.type), scaling.block) : "";
    }
    return types;
}

std::string storedTypesOf(const config::ProblemType& problem) {
    if (!problem.storedA && !problem.storedB) {
        return "";
    }
    return fmt::format("{}{}_", lettersOf(problem.storedA.value_or(problem.input)),
                       lettersOf(problem.storedB.value_or(problem.input)));
}

/// The types, and which inputs the host has swizzled.
std::string inputsOf(const config::ProblemType& problem) {
    std::string text = storedTypesOf(problem) + typesOf(problem);
    if ((problem.swizzleA || problem.swizzleB) && !text.ends_with('_')) {
        text += '_';
    }
    return text + (problem.swizzleA ? "STA_" : "") + (problem.swizzleB ? "STB_" : "");
}

std::string problemName(const config::ProblemType& problem) {
    std::string name = fmt::format("{}_{}{}{}", indicesOf(problem), inputsOf(problem), problem.useBeta ? "B" : "",
                                   problem.highPrecisionAccumulate ? "H" : "");
    if (problem.useBias) {
        name += "_Bias";
        if (problem.biasTypes != config::defaultBiasTypes(problem)) {
            for (const config::DataType type : problem.biasTypes) {
                name += lettersOf(type);
            }
        }
    }
    if (problem.useBias && problem.gradient) {
        name += fmt::format("_BiasSrc{}", lettersOf(problem.biasSource));
    }
    if (problem.vectorDirection() != config::Direction::M) {
        name += problem.vectorDirection() == config::Direction::N ? "_FDN" : "_FDMN";
    }
    if (problem.auxiliary) {
        name += fmt::format("_{}{}", problem.gradient ? "Grad" : "Aux", lettersOf(*problem.auxiliary));
    }
    if (problem.amax) {
        name += fmt::format("_AmaxD{}", problem.amax == problem.compute ? "" : lettersOf(*problem.amax));
    }
    if (problem.sparse != config::SparseInput::None) {
        name += problem.sparse == config::SparseInput::A ? "_SPA" : "_SPB";
        name += problem.metadataAcrossK ? "ML1" : "";
    }
    name += problem.groupedGemm ? "_GG" : "";
    name += problem.stridedBatched ? "" : "_GB";
    if (problem.activation != config::ActivationSet::None) {
        name += problem.activation == config::ActivationSet::All ? "_A" : "_HA";
        name += lettersOf(problem.activationType.value_or(problem.compute));
        name += problem.activationNoGuard ? "NG" : "";
    }
    name += problem.stochasticRounding ? "_SR" : "";
    if (problem.scaleAB != config::InputScales::None) {
        name += problem.scaleAB == config::InputScales::Scalar ? "_SAB" : "_SABV";
    }
    return name + (problem.useScaleCD ? "_SCD" : "") + (problem.useScaleAlphaVec ? "_SAV" : "") +
           (problem.supportUserArgs ? "_UserArgs" : "");
}

/// These two factors reach the kernel as arguments, so its name only says that there are many.
void nameSplit(const Solution& solution, std::vector<config::NameToken>& tokens) {
    for (config::NameToken& token : tokens) {
        if (token.parameter == "GlobalSplitU" && solution.split.runsUnsplit) {
            token.text = "GSUn1";
        } else if (token.parameter == "GlobalSplitU" || token.parameter == "WorkGroupMappingXCC") {
            token.text = token.text.substr(0, token.text.find_first_of("0123456789")) + 'M';
        }
    }
    const config::SplitAlgorithm algorithm = solution.parameters.splitAlgorithm;
    if (algorithm != config::SplitAlgorithm::MultipleBuffer) {
        tokens.push_back(
            {"GlobalSplitUAlgorithm", algorithm == config::SplitAlgorithm::SingleBuffer ? "GSUASB" : "GSUAMBSK"});
    }
}

} // namespace

std::string kernelName(const Solution& solution) {
    const auto& [a, b] = solution.inputs;
    const auto [size, depth, blocks] = solution.matrix->shape;
    std::vector<config::NameToken> tokens = config::nameTokens(solution.parameters);
    std::string instruction;
    if (solution.matrix->isMultiplyAdd()) {
        tokens.push_back({"ThreadTile", fmt::format("TT{}_{}", a.waveTile, b.waveTile)});
        tokens.push_back({"WorkGroup", fmt::format("WG{}_{}", a.blocks * a.waves, b.blocks * b.waves)});
    } else {
        // The head gives neither the instruction's depth nor how blocks and waves are arranged.
        instruction = fmt::format("_MI{0}x{0}x{1}", size, blocks);
        tokens.push_back(
            {"MIBlock", fmt::format("MIB{0}_{0}_{1}_{2}_{3}_{4}", size, depth, blocks, a.blocks, b.blocks)});
        tokens.push_back({"MIWaveGroup", fmt::format("MIWG{}_{}", a.waves, b.waves)});
        tokens.push_back({"MIWaveTile", fmt::format("MIWT{}_{}", a.waveTile, b.waveTile)});
    }
    nameSplit(solution, tokens);
    if (solution.isMicroscaled()) {
        constexpr std::array<std::string_view, 4> formats{"", "MXSFNS", "MXSFHPS", "MXSFIMS"};
        tokens.push_back(
            {"MXScaleFormat", std::string(formats.at(static_cast<int>(solution.parameters.mxScaleFormat)))});
    }
    if (const std::string_view token = conventionOf(solution.parameters.runtime).token; !token.empty()) {
        tokens.push_back({"Runtime", std::string(token)});
    }
    std::ranges::sort(tokens, {}, &config::NameToken::parameter);

    std::string name =
        fmt::format("{}_MT{}x{}x{}{}_SN", problemName(solution.problem), a.rows, b.rows, solution.depth(), instruction);
    for (const config::NameToken& token : tokens) {
        name += "_" + token.text;
    }
    return name;
}

std::string fileNameOf(const std::string& kernelName) {
    constexpr std::size_t longest = 64;
    constexpr std::size_t kept = 48;
    const XXH64_hash_t hash = XXH3_64bits(kernelName.data(), kernelName.size());
    return (kernelName.size() <= longest ? kernelName : fmt::format("{}{:016x}", kernelName.substr(0, kept), hash)) +
           ".s";
}

} // namespace kernelpin::solution
