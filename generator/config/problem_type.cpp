#include "generator/config/problem_type.hpp"

#include "generator/config/config.hpp"
#include "generator/config/table.hpp"

#include <algorithm>

namespace kernelpin::config {
namespace {

using enum DataType;

void sortDistinct(std::vector<DataType>& types) {
    std::ranges::sort(types);
    types.erase(std::ranges::unique(types).begin(), types.end());
}

/// Turns the settings of a problem type into a ProblemType, in steps that each rely on those before.
class ProblemTypeInterpreter {
public:
    ProblemTypeInterpreter(const Settings& settings, const target::Target& target)
        : settings_(settings), target_(target) {}

    ProblemType run(const Settings& globals) {
        storePlainSettings();
        chooseTypes();
        chooseMixedInputs();
        chooseMicroscaling();
        chooseSparsity();
        chooseInputScales();
        chooseVectors();
        chooseActivation();
        chooseGradient();
        checkDependentTypes();
        checkGlobals(globals);
        return std::move(problem_);
    }

private:
    std::string textOf(std::string_view name, std::string_view otherwise = "") const {
        const Value* value = find(settings_, name);
        return value != nullptr ? toString(*value) : std::string(otherwise);
    }

    void addUnbuilt(std::string_view name) { problem_.unbuilt.push_back({std::string(name), textOf(name)}); }

    std::optional<DataType> builtType(std::string_view letters) const {
        const DataTypeName& type = *findDataType(letters);
        return type.needsFnuz && target_.float8 != target::Float8Format::Fnuz ? std::nullopt : type.built;
    }

    DataType typeOf(std::string_view name, DataType otherwise) {
        const std::optional<DataType> type = builtType(textOf(name, lettersOf(otherwise)));
        if (!type) {
            addUnbuilt(name);
        }
        return type.value_or(otherwise);
    }

    void storePlainSettings() {
        for (const Setting& setting : settings_) {
            const Parameter& row = *findParameter(Section::ProblemType, setting.name, Release::Tensile);
            if (const auto* flag = std::get_if<bool ProblemType::*>(&row.field)) {
                problem_.** flag = std::get<bool>(setting.value.content);
            } else if (std::holds_alternative<Unbuilt>(row.field)) {
                addUnlessDefault(problem_.unbuilt, row, setting.value);
            }
        }
    }

    void chooseTypes() {
        problem_.input = typeOf("DataType", F32);
        problem_.output = typeOf("DestDataType", problem_.input);
        problem_.compute = typeOf("ComputeDataType", problem_.output);
        if (!isComplex(problem_.input)) {
            // A real number is its own conjugate.
            problem_.conjugateA = problem_.conjugateB = false;
        }
        const std::string multiplied = problem_.input == F32 ? textOf("F32XdlMathOp", "S") : "S";
        problem_.xf32 = multiplied == "X";
        // For gfx950 and gfx1250, TensileLite makes xf32 out of three bf16 products.
        const bool isEmulated = target_.arch == target::Arch::Gfx950 || target_.arch == target::Arch::Gfx1250;
        problem_.xf32ByBf16 = problem_.xf32 && isEmulated;
        if (!problem_.xf32 && multiplied != "S") {
            addUnbuilt("F32XdlMathOp");
        }
        // Older configs leave the compute type narrow, and mean the accumulator's.
        if (problem_.highPrecisionAccumulate && problem_.compute == problem_.input) {
            const bool isHalf = problem_.input == F16 || problem_.input == Bf16;
            problem_.compute = isHalf ? F32 : problem_.input == I8 ? I32 : problem_.compute;
        }
    }

    /// MacDataTypeA and MacDataTypeB replace DataType. Only narrow floats can differ from one another.
    void chooseMixedInputs() {
        const auto [plainA, plainB] = inputTypes(problem_);
        const auto choose = [&](std::string_view name, DataType plain) {
            const DataType type = typeOf(name, plain);
            return type == problem_.input ? plain : type;
        };
        const DataType a = choose("MacDataTypeA", plainA);
        const DataType b = choose("MacDataTypeB", plainB);
        const auto mixes = [](DataType type) { return isNarrowFloat(type) && type != F8B8 && type != B8F8; };
        if (a != b && !(mixes(a) && mixes(b))) {
            addUnbuilt(a != plainA ? "MacDataTypeA" : "MacDataTypeB");
        } else if (a != b && bitsOf(a) == 8 && bitsOf(b) == 8) {
            problem_.input = a == F8 ? F8B8 : B8F8;
        } else {
            problem_.input = a;
            problem_.inputB = a == b ? std::nullopt : std::optional(b);
        }
    }

    Microscaling microscalingOf(std::string_view blockName, std::string_view typeName) {
        const Value* block = find(settings_, blockName);
        if (block == nullptr || *block == Value{0}) {
            return {};
        }
        if (*block != Value{16} && *block != Value{32}) {
            addUnbuilt(blockName);
            return {};
        }
        for (const ScaleType type : {ScaleType::E8, ScaleType::E5M3, ScaleType::E4M3}) {
            if (textOf(typeName, lettersOf(ScaleType::E8)) == lettersOf(type)) {
                return {std::get<int>(block->content), type};
            }
        }
        addUnbuilt(typeName);
        return {};
    }

    void chooseMicroscaling() {
        problem_.microscaling = {microscalingOf("MXBlockA", "DataTypeMXSA"),
                                 microscalingOf("MXBlockB", "DataTypeMXSB")};
    }

    void chooseSparsity() {
        problem_.sparse = static_cast<SparseInput>(std::stoi(textOf("Sparse", "0")));
        const std::string layout = problem_.sparse == SparseInput::None ? "0" : textOf("MetadataLayout", "0");
        problem_.metadataAcrossK = layout == "1";
        if (layout != "0" && layout != "1") {
            addUnbuilt("MetadataLayout");
        }
    }

    bool usesVector(std::string_view name, Direction& direction) {
        const int value = std::stoi(textOf(name, "0"));
        if (value > static_cast<int>(Direction::Either)) {
            addUnbuilt(name);
        } else if (value > 0) {
            direction = static_cast<Direction>(value);
        }
        return value > 0;
    }

    void chooseInputScales() {
        const std::string scales = textOf("UseScaleAB");
        if (!scales.empty()) {
            problem_.scaleAB = scales == "Scalar" ? InputScales::Scalar : InputScales::Vector;
        }
    }

    void chooseVectors() {
        problem_.useScaleAlphaVec = usesVector("UseScaleAlphaVec", problem_.scaleAlphaVecDirection);
        problem_.useBias = usesVector("UseBias", problem_.biasDirection);
        if (!problem_.useBias) {
            return;
        }
        const Value* listed = find(settings_, "BiasDataTypeList");
        if (listed == nullptr) {
            problem_.biasTypes = defaultBiasTypes(problem_);
            return;
        }
        bool allBuilt = *listed != Value{Value::List{}};
        for (const Value& item : std::get<Value::List>(listed->content)) {
            const std::optional<DataType> type = builtType(toString(item));
            allBuilt = allBuilt && type;
            problem_.biasTypes.push_back(type.value_or(F32));
        }
        sortDistinct(problem_.biasTypes);
        if (!allBuilt) {
            addUnbuilt("BiasDataTypeList");
        }
    }

    void chooseActivation() {
        // TensileLite asks only whether the key Activation is there.
        const std::string set = find(settings_, "Activation") != nullptr ? textOf("ActivationType") : "";
        if (set != "all" && set != "hipblaslt_all") {
            return;
        }
        problem_.activation = set == "all" ? ActivationSet::All : ActivationSet::HipblasltAll;
        if (textOf("UseE") == "1" || problem_.gradient) {
            problem_.auxiliary = typeOf("DataTypeE", problem_.output);
        }
        // The activation may work in the output type, unless that is wider than the input and unlike the compute
        // type in width. TensileLite replaces any other choice with the compute type.
        const int outputBytes = bytesOf(problem_.output);
        const bool mayUseOutput = outputBytes == bytesOf(problem_.compute) || outputBytes <= bytesOf(problem_.input);
        const auto chosen = builtType(textOf("ActivationComputeDataType", lettersOf(problem_.compute)));
        if (chosen == problem_.compute || chosen != problem_.output || !mayUseOutput) {
            return;
        }
        if (chosen == F16 || chosen == Bf16) {
            problem_.activationType = chosen;
        } else {
            addUnbuilt("ActivationComputeDataType");
        }
    }

    /// Each of these keys counts only where it has something to act on.
    void chooseGradient() {
        const bool activates = problem_.activation != ActivationSet::None;
        problem_.gradient = problem_.gradient && (problem_.useBias || activates);
        problem_.activationNoGuard = problem_.activationNoGuard && problem_.gradient && activates;
        if (const std::string source = textOf("BiasSrc", "D"); problem_.gradient && problem_.useBias && source != "D") {
            problem_.biasSource = source == "A" ? BiasSource::A : BiasSource::B;
        }
    }

    std::optional<DataType> storedType(std::string_view name, DataType multiplied) {
        const DataType type = typeOf(name, multiplied);
        return type == multiplied || (type == problem_.input && !problem_.inputB) ? std::nullopt : std::optional(type);
    }

    void checkDependentTypes() {
        const auto [typeA, typeB] = inputTypes(problem_);
        problem_.storedA = storedType("DataTypeA", typeA);
        problem_.storedB = storedType("DataTypeB", typeB);
        if (textOf("OutputAmaxD") == "1") {
            problem_.amax = typeOf("DataTypeAmaxD", problem_.compute);
        }
    }

    void checkGlobals(const Settings& globals) {
        for (const Setting& setting : globals) {
            const Parameter& row = *findParameter(Section::Global, setting.name, Release::Tensile);
            const bool isLdsSize = setting.name == "MaxLDS" || setting.name == "DeviceLDS";
            // TensileLite had stopped reading both keys before it knew gfx1250.
            const bool isRead = target_.arch != target::Arch::Gfx1250;
            if (!isLdsSize || (isRead && setting.value != Value{target_.ldsBytes})) {
                addUnlessDefault(problem_.unbuilt, row, setting.value);
            }
        }
    }

    const Settings& settings_;
    const target::Target& target_;
    ProblemType problem_;
};

} // namespace

std::string_view lettersOf(ScaleType type) {
    constexpr std::array<std::string_view, 3> letters{"E8", "E5M3", "F8"};
    return letters.at(static_cast<int>(type));
}

std::string_view lettersOf(BiasSource source) {
    constexpr std::array<std::string_view, 3> letters{"D", "A", "B"};
    return letters.at(static_cast<int>(source));
}

std::array<DataType, 2> inputTypes(const ProblemType& problem) {
    switch (problem.input) {
    case F8B8: return {F8, B8};
    case B8F8: return {B8, F8};
    default: return {problem.input, problem.inputB.value_or(problem.input)};
    }
}

std::vector<DataType> defaultBiasTypes(const ProblemType& problem) {
    std::vector<DataType> types{problem.input, problem.output, problem.compute};
    std::erase_if(types, [](DataType type) { return bytesOf(type) == 1; });
    sortDistinct(types);
    return types;
}

ProblemType problemType(const Config& config, const Problem& problem, const target::Target& target) {
    return ProblemTypeInterpreter(problem.type, target).run(config.globals);
}

} // namespace kernelpin::config
