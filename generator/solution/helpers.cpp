#include "generator/solution/helpers.hpp"

#include "generator/solution/convention.hpp"
#include "generator/solution/host_settings.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

using config::DataType;
using config::Direction;

/// The bias type in a helper's name, or no bias.
using Bias = std::optional<DataType>;

Solution helperSolution(const Solution& main, Bias bias) {
    Solution helper{main.problem, config::defaultParameters(), main.target};
    config::ProblemType& problem = helper.problem;
    // The host passes a beta of zero where the problem has none.
    problem.useBeta = true;
    problem.useBias = bias.has_value();
    // Only f32 converts from other types. For the rest, such a name means that there is no bias to read.
    problem.biasTypes = {problem.compute == DataType::F32 ? bias.value_or(DataType::F32) : problem.compute};
    problem.microscaling = {};
    problem.sparse = config::SparseInput::None;
    problem.swizzleA = problem.swizzleB = false;
    helper.parameters.runtime = main.parameters.runtime;
    helper.parameters.preloadKernArgs = false;
    helper.threads = helperThreads;
    helper.split.reduction = main.split.reduction;
    helper.inputs[1].side = Side::B;
    for (InputTile& tile : helper.inputs) {
        tile.rows = helperThreads;
    }
    helper.parameters.storeVectorWidth = 1;
    return helper;
}

std::string letters(const Solution& solution, DataType type) {
    const bool isMarked = conventionOf(solution.parameters.runtime).marksFnuz && config::bitsOf(type) == 8 &&
                          type != DataType::I8 && solution.target->float8 == target::Float8Format::Fnuz;
    return fmt::format("{}{}", config::lettersOf(type), isMarked ? "N" : "");
}

std::string_view helperIndicesOf(const config::ProblemType& problem) {
    return problem.batched ? "ijk" : "ij";
}

std::string_view formOf(const config::ProblemType& problem) {
    return problem.groupedGemm ? "_GG" : (problem.stridedBatched ? "" : "_GB");
}

std::string_view directionOf(const config::ProblemType& problem) {
    const Direction direction =
        problem.addsBias() || problem.useScaleAlphaVec ? problem.vectorDirection() : Direction::M;
    return direction == Direction::M ? "" : (direction == Direction::N ? "_FDN" : "_FDMN");
}

std::string biasOf(const Solution& helper, Bias bias) {
    const config::ProblemType& problem = helper.problem;
    if (!bias) {
        return "";
    }
    const std::string type = letters(helper, *bias);
    return problem.gradient ? fmt::format("_DBias{}_BiasSrc{}", type, lettersOf(problem.biasSource)) : "_Bias" + type;
}

std::string betaOnlyName(const Solution& helper, Bias bias) {
    const config::ProblemType& problem = helper.problem;
    const bool fillsWorkspace = helper.split.reduction == Reduction::AtomicsInWorkspace;
    return fmt::format("C{}_{}{}{}", helperIndicesOf(problem), letters(helper, problem.output), formOf(problem),
                       fillsWorkspace ? "_GA" : biasOf(helper, bias).append(directionOf(problem)));
}

std::string conversionName(const Solution& helper, Bias bias, int factor, int width) {
    const config::ProblemType& problem = helper.problem;
    const std::string_view sums = problem.input == DataType::I8 ? "I" : (problem.input == DataType::F64 ? "D" : "S");
    std::string name = fmt::format("C{}_{}{}{}{}{}", helperIndicesOf(problem), sums, letters(helper, problem.output),
                                   formOf(problem), biasOf(helper, bias), directionOf(problem));
    if (problem.auxiliary) {
        name += (problem.gradient ? "_Grad" : "_Aux") + letters(helper, *problem.auxiliary);
    }
    if (problem.activation != config::ActivationSet::None) {
        name += fmt::format("{}{}{}", problem.activation == config::ActivationSet::All ? "_A" : "_HA",
                            letters(helper, problem.activationType.value_or(problem.compute)),
                            problem.activationNoGuard ? "ng" : "");
    }
    if (problem.scaleAB != config::InputScales::None) {
        name += problem.scaleAB == config::InputScales::Scalar ? "_ScaleAB" : "_ScaleABVec";
    }
    return fmt::format("{}{}{}_PostGSU{}_VW{}", name, problem.useScaleCD ? "_ScaleCD" : "",
                       problem.useScaleAlphaVec ? "_ScaleAlphaVec" : "", factor, width);
}

std::vector<Bias> biasesOf(const config::ProblemType& problem) {
    std::vector<DataType> types = storableBiasTypes(problem);
    // A call that has no bias still names one, of f32.
    if (problem.addsBias() && types.front() != DataType::F32) {
        types.insert(types.begin(), DataType::F32);
    }
    return problem.useBias ? std::vector<Bias>(types.begin(), types.end()) : std::vector<Bias>{std::nullopt};
}

void addBetaOnly(std::vector<HelperPlan>& plans, const Solution& main) {
    const bool addsBias = main.split.reduction == Reduction::AtomicsInD;
    for (const Bias bias : addsBias ? biasesOf(main.problem) : std::vector<Bias>{std::nullopt}) {
        const Solution helper = helperSolution(main, bias);
        plans.push_back({HelperKind::BetaOnly, betaOnlyName(helper, bias), helper, helperThreads});
    }
}

/// The host takes the widest vector that divides M. That is at most 2 for types of 8 bytes or more, but in a group it
/// takes 4 for those, whatever M is.
void addConversions(std::vector<HelperPlan>& plans, const Solution& main) {
    const config::ProblemType& problem = main.problem;
    const int factor = hostSettingsOf(main).globalSplitUPGR;
    const int widest = widestAccess / config::bytesOf(problem.compute);
    // The terms of a gradient stay in the compute type, and the host leaves them out if the bias is null.
    for (const Bias bias : problem.sumsOfD() ? std::vector<Bias>{std::nullopt, problem.compute} : biasesOf(problem)) {
        for (const int width : {1, 2, 4}) {
            if (width > std::max(widest, 2) && !problem.groupedGemm) {
                continue;
            }
            Solution helper = helperSolution(main, bias);
            helper.parameters.storeVectorWidth = helper.inputs[0].rowMultiple = width > widest ? 1 : width;
            const std::string name = conversionName(helper, bias, factor, width);
            if (scalesBeforeConversion(main)) {
                helper.problem.input = problem.compute;
                helper.stores.scalesSums = false;
            }
            plans.push_back({HelperKind::Conversion, name, helper, helperThreads * width});
        }
    }
}

void addBiasReductions(std::vector<HelperPlan>& plans, const Solution& main) {
    const config::ProblemType& problem = main.problem;
    for (const Bias bias : biasesOf(problem)) {
        const auto add = [&](int threads, int columns, int width) {
            Solution helper = helperSolution(main, bias);
            const int rows = threads / columns * width;
            // With fewer columns than that, a thread sums a whole row.
            const int shared = columns == reductionColumns ? threads / rows : 1;
            helper.threads = threads;
            helper.splitLdsBytes = shared > 1 ? threads * config::bytesOf(problem.compute) : 0;
            const std::string name =
                fmt::format("D{}_{}{}_MT{}x{}_VW{}_Reduction", helperIndicesOf(problem), letters(main, *bias),
                            letters(main, problem.compute), threads / columns, columns, width);
            plans.push_back({HelperKind::BiasReduction, name, helper, rows, shared});
        };
        add(helperThreads, 1, 1);
        const int narrowest = conventionOf(main.parameters.runtime).namesEachEvenWidth ? 2 : reductionColumns;
        for (int columns = narrowest; columns <= reductionColumns; columns += 2) {
            add(helperThreads, columns, 1);
        }
        add(4 * helperThreads, reductionColumns, 4);
    }
}

} // namespace

std::vector<HelperPlan> helpersOf(const Solution& solution) {
    std::vector<HelperPlan> plans;
    if (solution.split.addsAtomically()) {
        addBetaOnly(plans, solution);
    }
    if (solution.split.hasConversion()) {
        addConversions(plans, solution);
    }
    if (solution.problem.sumsOfD()) {
        addBiasReductions(plans, solution);
    }
    return plans;
}

} // namespace kernelpin::solution
