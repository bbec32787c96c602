#include "library/files/master_records.hpp"

#include "generator/target/target.hpp"
#include "harness/support/error.hpp"
#include "harness/support/json_number.hpp"
#include "library/compose/solution_record.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

// NOLINTBEGIN(readability-identifier-naming): the macro names its own parameters.
namespace kernelpin::solution {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ArgumentSupport, version, useUniversalArgs, wgm, staggerU)
} // namespace kernelpin::solution
// NOLINTEND(readability-identifier-naming)

namespace kernelpin::library {

// A key that a file lacks is one that its runtime does not know.
// NOLINTBEGIN(readability-identifier-naming): the macro names its own parameters.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(
    ProblemRecord, transA, transB, aType, bType, cType, dType, eType, computeInputType, computeInputTypeA,
    computeInputTypeB, computeType, f32XdlMathOp, highPrecisionAccumulate, useBeta, useBias, biasDataTypeWhiteList,
    biasSrcWhiteList, useE, useScaleAB, useScaleCD, useScaleAlphaVec, activationType, activationComputeDataType,
    activationNoGuard, useGradient, outputAmaxD, stridedBatched, groupedGemm, supportDeviceUserArguments, sparse,
    metadataLayout, swizzleTensorA, swizzleTensorB, mxBlockA, mxBlockB, mxTypeA, mxTypeB, mxScaleFormat)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(
    SizeMapping, waveNum, workGroup, macroTile, matrixInstruction, grvwA, grvwB, gwvwC, gwvwD, depthU, staggerU,
    staggerUMapping, staggerStrideShift, workGroupMapping, workGroupMappingXCC, workGroupMappingXCCGroup, globalSplitU,
    globalSplitUPGR, globalSplitUCoalesced, globalSplitUWorkGroupMappingRoundRobin, globalAccumulation,
    workspaceSizePerElemC, workspaceSizePerElemBias, streamK, streamKAtomic, CustomKernelName, streamKForceDPOnly,
    synchronizerSizePerWG, CUOccupancy, PrefetchGlobalRead, nonTemporalA, nonTemporalB, NonTemporalD,
    WaveSeparateGlobalReadA, WaveSeparateGlobalReadB, UnrollLoopSwapGlobalReadOrder, DirectToVgprA, DirectToVgprB,
    DirectToLdsA, DirectToLdsB, NumLoadsCoalescedA, NumLoadsCoalescedB, WaveGroup, VectorWidthA, VectorWidthB,
    LocalSplitU)
// NOLINTEND(readability-identifier-naming)

namespace {

using Json = nlohmann::json;

constexpr std::array loadSpanKeys{"DUorMT0", "DUorMT1", "ShiftPtrElemA", "ShiftPtrElemB"};

Json node(std::string_view type, Json value) {
    Json object;
    object["type"] = type;
    object["value"] = std::move(value);
    return object;
}

constexpr std::string_view fnuz = "_fnuz";

/// Calls `change` on each string within a value that names an 8-bit float.
void changeFloat8Names(Json& value, void (*change)(std::string&)) {
    if (value.is_structured()) {
        for (Json& member : value) {
            changeFloat8Names(member, change);
        }
    } else if (auto* text = value.get_ptr<std::string*>();
               text != nullptr && (text->starts_with("Float8") || text->starts_with("BFloat8"))) {
        change(*text);
    }
}

Json withEncodingNamed(Json value, const Runtime& runtime, const Hardware& hardware) {
    if (runtime.namesFnuz && target::findTarget(hardware.target)->float8 == target::Float8Format::Fnuz) {
        changeFloat8Names(value, [](std::string& name) { name += fnuz; });
    }
    return value;
}

Json withPlainNames(Json value) {
    changeFloat8Names(value, [](std::string& name) { name.resize(std::min(name.size(), name.find(fnuz))); });
    return value;
}

/// The members of an `And`, or else the predicate alone.
std::vector<const Json*> termsOf(const Json& predicate) {
    if (predicate.at("type") != "And") {
        return {&predicate};
    }
    std::vector<const Json*> terms;
    for (const Json& term : predicate.at("value")) {
        terms.push_back(&term);
    }
    return terms;
}

Json operandsOf(const Predicate& predicate, Operands shape) {
    switch (shape) {
    case Operands::None: return {};
    case Operands::Flag: return predicate.numbers.front() != 0;
    case Operands::Number: return predicate.numbers.front();
    case Operands::Numbers: return predicate.numbers;
    case Operands::Word: return predicate.words.front();
    case Operands::Words: return predicate.words;
    case Operands::LoadSpans: break;
    }
    Json spans;
    for (std::size_t index = 0; index < loadSpanKeys.size(); ++index) {
        spans[loadSpanKeys[index]] = predicate.numbers[index];
    }
    return spans;
}

/// For a record that the JSON library converts whole, and whose numbers are all `int`.
void requireWholeNumbers(const Json& record, std::string_view name) {
    if (record.is_number()) {
        support::wholeNumber(record, name, std::numeric_limits<int>::min());
    } else if (record.is_structured()) {
        for (const auto& member : record.items()) {
            requireWholeNumbers(member.value(), record.is_object() ? member.key() : name);
        }
    }
}

Predicate readPredicate(const Json& term) {
    const auto name = term.at("type").get<std::string>();
    const auto isNamed = [&](const TestDescription& each) {
        return each.name == name && (!each.index || term.value("index", Json(*each.index)) == *each.index);
    };
    // The runtimes give one name to tests with different numbers of operands.
    auto description = std::ranges::find_if(testDescriptions(), [&](const TestDescription& each) {
        return isNamed(each) && each.count == term.value("value", Json()).size();
    });
    if (description == testDescriptions().end()) {
        description = std::ranges::find_if(testDescriptions(), isNamed);
    }
    if (description == testDescriptions().end()) {
        throw support::InputError(
            fmt::format("the predicate {}{} is unknown", name, term.contains("index") ? " with this index" : ""));
    }
    Predicate predicate{description->test};
    const auto addNumber = [&](const Json& value) {
        predicate.numbers.push_back(support::wholeNumber<std::int64_t>(value, name, std::numeric_limits<int>::min()));
    };
    switch (description->operands) {
    case Operands::None: break;
    case Operands::Flag: predicate.numbers.push_back(term.at("value").get<bool>() ? 1 : 0); break;
    case Operands::Number: addNumber(term.at("value")); break;
    case Operands::Numbers: std::ranges::for_each(term.at("value").get_ref<const Json::array_t&>(), addNumber); break;
    case Operands::Word: predicate.words.push_back(term.at("value").get<std::string>()); break;
    case Operands::Words: term.at("value").get_to(predicate.words); break;
    case Operands::LoadSpans:
        for (const char* key : loadSpanKeys) {
            addNumber(term.at("value").at(key));
        }
    }
    if (description->count != 0 && predicate.numbers.size() + predicate.words.size() != description->count) {
        throw support::InputError(fmt::format("the predicate {} takes {} values", name, description->count));
    }
    return predicate;
}

Json writeProblem(const ProblemRecord& problem) {
    Json record = problem;
    record["operationIdentifier"] = problem.operation();
    record["activationArgLength"] = problem.activationType == "None" ? 0 : 2;
    return record;
}

ProblemRecord readProblem(const Json& record) {
    auto problem = withPlainNames(record).get<ProblemRecord>();
    if (problem.computeInputType.empty()) {
        problem.setInputTypes(problem.computeInputTypeA, problem.computeInputTypeB);
    }
    if (problem.biasSrcWhiteList.size() != 1) {
        throw support::InputError("biasSrcWhiteList takes one value");
    }
    const auto operation = record.at("operationIdentifier").get<std::string>();
    problem.conjugateA = operation.find("C_B") != std::string::npos;
    problem.conjugateB = operation.find("C_C") != std::string::npos;
    return problem;
}

/// Adds the keys that a runtime insists on, though they have one value for all our kernels.
Json writeMapping(const SizeMapping& mapping) {
    Json record = mapping;
    record["threadTile"] = Json::array({1, 1});
    record["magicDivAlg"] = 2;
    record["sourceKernel"] = false;
    record["activationFused"] = true;
    record["MathClocksUnrolledLoop"] = 0;
    record["customMainLoopScheduling"] = 0;
    return record;
}

/// A caller may not override GlobalSplitU: whether a kernel splits K is settled when it is built.
Json writeArgumentSupport(const solution::ArgumentSupport& arguments) {
    Json record = arguments;
    record["gsu"] = false;
    record["useSFC"] = false;
    return record;
}

Json writeTaskPredicate() {
    return node("And",
                Json::array({Json::object({{"type", "WorkspaceCheck"}}), Json::object({{"type", "LaunchLimits"}})}));
}

} // namespace

Json writeHardware(const Hardware& hardware) {
    Json processor = node("Processor", hardware.target);
    if (hardware.computeUnits == 0) {
        return node("AMDGPU", std::move(processor));
    }
    return node("AMDGPU", node("And", Json::array({std::move(processor), node("CUCount", hardware.computeUnits)})));
}

Hardware readHardware(const Json& predicate) {
    Hardware hardware;
    for (const Json* term : termsOf(predicate.at("value"))) {
        if (term->at("type") == "CUCount") {
            hardware.computeUnits = support::wholeNumber<int>(term->at("value"), "CUCount");
        } else {
            term->at("value").get_to(hardware.target);
        }
    }
    return hardware;
}

Json writePredicates(const std::vector<Predicate>& predicates, const Runtime& runtime, const Hardware& hardware) {
    Json terms = Json::array();
    for (const Predicate& predicate : predicates) {
        if (predicate.test == Test::WorkspaceCheck && runtime.asksForWorkspaceByTask) {
            continue;
        }
        const TestDescription& description = describe(predicate.test);
        Json& term = terms.emplace_back(node(description.name, operandsOf(predicate, description.operands)));
        if (description.operands == Operands::None) {
            term.erase("value");
        }
        if (description.index) {
            term["index"] = *description.index;
        }
    }
    return node("And", withEncodingNamed(std::move(terms), runtime, hardware));
}

std::vector<Predicate> readPredicates(const Json& predicate) {
    std::vector<Predicate> predicates;
    for (const Json* term : termsOf(predicate)) {
        predicates.push_back(readPredicate(withPlainNames(*term)));
    }
    return predicates;
}

Json writeSolution(const Solution& solution) {
    const Runtime& runtime = runtimeOf(solution.runtime);
    Json record;
    record["index"] = solution.index;
    record["libraryLogicIndex"] = solution.logicIndex;
    record["name"] = solution.name;
    record["kernelName"] = solution.kernelName;
    record["debugKernel"] = false;
    record["hardwarePredicate"] = writeHardware(solution.hardware);
    record["problemPredicate"] = writePredicates(solution.predicates, runtime, solution.hardware);
    record["taskPredicate"] = writeTaskPredicate();
    record["problemType"] = withEncodingNamed(writeProblem(solution.problem), runtime, solution.hardware);
    record["sizeMapping"] = writeMapping(solution.mapping);
    record["internalArgsSupport"] = writeArgumentSupport(solution.arguments);
    for (const std::string_view key : runtime.foreignKeys) {
        const Json::json_pointer pointer{std::string(key)};
        record[pointer.parent_pointer()].erase(pointer.back());
    }
    return record;
}

Solution readSolution(const Json& record) {
    for (const char* key : {"problemType", "sizeMapping", "internalArgsSupport"}) {
        requireWholeNumbers(record.at(key), key);
    }
    const bool hasTask = record.contains("taskPredicate");
    Solution solution{.index = support::wholeNumberAt<int>(record, "index"),
                      .logicIndex = support::wholeNumberAt<int>(record, "libraryLogicIndex"),
                      .name = record.at("name").get<std::string>(),
                      .kernelName = record.at("kernelName").get<std::string>(),
                      .hardware = readHardware(record.at("hardwarePredicate")),
                      .problem = readProblem(record.at("problemType")),
                      .predicates = readPredicates(record.at("problemPredicate")),
                      .mapping = record.at("sizeMapping").get<SizeMapping>(),
                      .arguments = record.at("internalArgsSupport").get<solution::ArgumentSupport>(),
                      .runtime = std::ranges::find(runtimes(), hasTask, &Runtime::asksForWorkspaceByTask)->release};
    if (hasTask) {
        solution.predicates.push_back(workspacePredicate(solution.mapping));
    }
    return solution;
}

} // namespace kernelpin::library
