#include "library/files/master_records.hpp"

#include "harness/support/error.hpp"
#include "harness/support/json_number.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::library {

// NOLINTBEGIN(readability-identifier-naming): the macro names its own parameters.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProblemRecord, transA, transB, aType, bType, cType, dType, eType, computeInputType,
                                   computeType, f32XdlMathOp, highPrecisionAccumulate, useBeta, useBias,
                                   biasDataTypeWhiteList, useE, useScaleAB, useScaleCD, useScaleAlphaVec,
                                   activationType, activationComputeDataType, useGradient, outputAmaxD, stridedBatched,
                                   groupedGemm)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SizeMapping, waveNum, workGroup, macroTile, matrixInstruction, grvwA, grvwB, gwvwC,
                                   gwvwD, depthU, staggerU, staggerUMapping, staggerStrideShift, workGroupMapping,
                                   workGroupMappingXCC, workGroupMappingXCCGroup, globalSplitU, globalSplitUCoalesced,
                                   globalSplitUWorkGroupMappingRoundRobin, globalAccumulation, workspaceSizePerElemC,
                                   streamK, streamKAtomic)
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
    const auto description = std::ranges::find_if(testDescriptions(), [&](const TestDescription& each) {
        return each.name == name && (!each.index || term.value("index", Json(*each.index)) == *each.index);
    });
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
    constexpr int tensorD = 3;
    Json record = problem;
    record["operationIdentifier"] = problem.operation();
    record["biasSrcWhiteList"] = Json::array({tensorD});
    record["activationArgLength"] = problem.activationType == "None" ? 0 : 2;
    record["supportDeviceUserArguments"] = false; // They serve only grouped GEMM.
    return record;
}

/// Adds the keys that the runtime insists on, though they have one value for all our kernels.
Json writeMapping(const SizeMapping& mapping) {
    constexpr int slicesInOneSum = 16;
    Json record = mapping;
    record["threadTile"] = Json::array({1, 1});
    record["globalSplitUPGR"] = slicesInOneSum;
    record["magicDivAlg"] = 2;
    record["sourceKernel"] = false;
    record["workspaceSizePerElemBias"] = 0;
    record["activationFused"] = true;
    return record;
}

/// Which launch values a caller may override. A kernel splits K, or staggers it, only if it was built to.
Json writeArgumentSupport(const SizeMapping& mapping) {
    Json record;
    record["version"] = 2;
    record["useUniversalArgs"] = true;
    record["gsu"] = false;
    record["wgm"] = true;
    record["staggerU"] = mapping.staggerU != 0;
    return record;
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

Json writePredicates(const std::vector<Predicate>& predicates) {
    Json terms = Json::array();
    for (const Predicate& predicate : predicates) {
        const TestDescription& description = describe(predicate.test);
        Json& term = terms.emplace_back(node(description.name, operandsOf(predicate, description.operands)));
        if (description.operands == Operands::None) {
            term.erase("value");
        }
        if (description.index) {
            term["index"] = *description.index;
        }
    }
    return node("And", std::move(terms));
}

std::vector<Predicate> readPredicates(const Json& predicate) {
    std::vector<Predicate> predicates;
    for (const Json* term : termsOf(predicate)) {
        predicates.push_back(readPredicate(*term));
    }
    return predicates;
}

Json writeSolution(const Solution& solution) {
    Json record;
    record["index"] = solution.index;
    record["libraryLogicIndex"] = solution.logicIndex;
    record["name"] = solution.name;
    record["kernelName"] = solution.kernelName;
    record["debugKernel"] = false;
    record["hardwarePredicate"] = writeHardware(solution.hardware);
    record["problemPredicate"] = writePredicates(solution.predicates);
    record["problemType"] = writeProblem(solution.problem);
    record["sizeMapping"] = writeMapping(solution.mapping);
    record["internalArgsSupport"] = writeArgumentSupport(solution.mapping);
    return record;
}

Solution readSolution(const Json& record) {
    for (const char* key : {"problemType", "sizeMapping"}) {
        requireWholeNumbers(record.at(key), key);
    }
    return {.index = support::wholeNumberAt<int>(record, "index"),
            .logicIndex = support::wholeNumberAt<int>(record, "libraryLogicIndex"),
            .name = record.at("name").get<std::string>(),
            .kernelName = record.at("kernelName").get<std::string>(),
            .hardware = readHardware(record.at("hardwarePredicate")),
            .problem = record.at("problemType").get<ProblemRecord>(),
            .predicates = readPredicates(record.at("problemPredicate")),
            .mapping = record.at("sizeMapping").get<SizeMapping>()};
}

} // namespace kernelpin::library
