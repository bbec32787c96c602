#include "library/logic/logic_settings.hpp"

#include "generator/config/data_type.hpp"
#include "generator/config/read_value.hpp"
#include "generator/config/tensile.hpp"
#include "generator/solution/rejection.hpp"
#include "library/logic/logic_keys.hpp"

#include <algorithm>
#include <memory>

namespace kernelpin::library {
namespace {

using config::Node;
using config::Release;
using config::require;
using config::Section;
using config::Settings;
using config::Value;

constexpr std::size_t shortInstructionLength = 4;

/// Gives the FNUZ types that `node` has by number their plain names, which stand for the target's own encoding.
void renameNumberedFloat8(const Node& node, Value& value) {
    if (auto* list = std::get_if<Value::List>(&value.content)) {
        for (std::size_t index = 0; index < list->size(); ++index) {
            renameNumberedFloat8(*node.items[index], (*list)[index]);
        }
    } else if (const config::DataTypeName& type = *config::findDataType(node.text);
               type.needsFnuz && config::parseNumber(node)) {
        value = {std::string(config::lettersOf(*type.built))};
    }
}

/// Later releases describe every kernel in this map. Only a hand-written one is not `generated`.
bool describesGeneratedKernel(const Node::Entry& entry) {
    const Node& map = *entry.value;
    return entry.key->text == "CustomKernel" &&
           (!isOff(map["generated"]) || (!map.is(Node::Kind::Scalar) && map.items.empty() && isOff(map["name"])));
}

/// Shipped files have null for an empty text, and for a flag that is off.
std::optional<Value> readLogicValue(const Node& node, const config::Domain& domain) {
    if (node.is(Node::Kind::Null) && domain.type == config::Type::Text) {
        return Value{std::string()};
    }
    return node.is(Node::Kind::Null) && domain.type == config::Type::Flag ? Value{false}
                                                                          : config::readValue(node, domain);
}

void readParameter(const LogicKey& key, const Node::Entry& entry, Float8Numbers numbers, ReadSettings& read,
                   Remarks& remarks) {
    const config::Parameter& row = *key.parameter;
    std::optional<Value> value = readLogicValue(*entry.value, row.domain);
    require(value.has_value(), entry.value->is(Node::Kind::Null) ? *entry.key : *entry.value,
            "{} cannot have this value", row.name);
    const bool holdsTypes = row.domain.type == config::Type::DataType || row.domain.type == config::Type::DataTypes;
    if (holdsTypes && numbers == Float8Numbers::OfTarget) {
        renameNumberedFloat8(*entry.value, *value);
    } else if (row.name == "WorkGroupMappingXCC") {
        value = Value{remarks.settleDieCount(std::get<int>(value->content), entry.value->position.line)};
    }
    const std::string text = toString(*value);
    if (!config::isAllowed(*value, key.domain)) {
        read.faults.push_back(
            {"out-of-range", std::string(row.name), text, fmt::format("{} cannot be {}.", row.name, text)});
    } else if (row.role != config::Role::Benchmark && (key.inertValue.empty() || text != key.inertValue)) {
        assign(read.settings, {std::string(row.name), *value});
    }
}

ReadSettings readSettings(const Node& map, Section section, Release release, Float8Numbers numbers, Remarks& remarks) {
    ReadSettings read;
    for (const Node::Entry& entry : map.entries) {
        const std::string& name = entry.key->text;
        const LogicKey key = classifyKey(section, name, release);
        if (key.kind == KeyKind::Parameter && release == Release::Tensile &&
            key.domain.type == config::Type::DataType) {
            const auto type = std::make_shared<const Node>(config::withTypeLetters(*entry.value));
            readParameter(key, {entry.key, type}, numbers, read, remarks);
        } else if (key.kind == KeyKind::Parameter && !describesGeneratedKernel(entry)) {
            readParameter(key, entry, numbers, read, remarks);
        } else if (key.kind == KeyKind::Retired && textOf(*entry.value) != key.inertValue) {
            read.faults.push_back(solution::unsupported(name, textOf(*entry.value)));
        } else if (key.kind == KeyKind::Unknown && (section == Section::Solution || isOff(*entry.value))) {
            // Each release adds derived keys. Only the problem type can change what a kernel has to compute.
            remarks.ignoreUnknown(name, entry.key->position.line);
        } else if (key.kind == KeyKind::Unknown) {
            read.faults.push_back({std::string(solution::unsupportedCode), name, textOf(*entry.value),
                                   fmt::format("{} is a key that this generator does not know.", name)});
        }
    }
    return read;
}

/// The numbers of a list that must have `length` of them, each at least 1.
Value::List counts(const Node& solution, std::string_view name, int length) {
    constexpr int most = 1024;
    const config::Domain domain{.type = config::Type::Integers, .least = 1, .most = most, .lengths = {length}};
    const Node& node = solution[name];
    const std::optional<Value> value = config::readValue(node, domain);
    require(value && config::isAllowed(*value, domain), node.is(Node::Kind::Null) ? solution : node,
            "beside a MatrixInstruction of four numbers, {} must be {} numbers from 1 to {}", name, length, most);
    return std::get<Value::List>(value->content);
}

/// A logic file spreads the nine numbers of MatrixInstruction over four keys, and derives ThreadTile and the first two
/// numbers of WorkGroup from them.
void joinMatrixInstruction(const Node& solution, Settings& settings) {
    const Value* written = find(settings, "MatrixInstruction");
    Value::List numbers = written != nullptr ? std::get<Value::List>(written->content) : Value::List();
    if (numbers.size() != shortInstructionLength || (isOff(solution["MIWaveTile"]) && isOff(solution["MIWaveGroup"]))) {
        return;
    }
    constexpr int blockLength = 6; // The instruction's four numbers, then its blocks along M and N.
    const Value stated = config::readValue(solution["MatrixInstBM"], config::domain::integer).value_or(Value{1});
    numbers.push_back(isOff(solution["MIBlock"]) ? stated
                                                 : counts(solution, "MIBlock", blockLength)[shortInstructionLength]);
    std::ranges::copy(counts(solution, "MIWaveTile", 2), std::back_inserter(numbers));
    std::ranges::copy(counts(solution, "MIWaveGroup", 2), std::back_inserter(numbers));
    assign(settings, {"MatrixInstruction", {numbers}});
    if (const Value* workGroup = find(settings, "WorkGroup")) {
        constexpr int defaultSide = 16;
        const Value localSplit = std::get<Value::List>(workGroup->content).back();
        assign(settings, {"WorkGroup", {Value::List{{defaultSide}, {defaultSide}, localSplit}}});
    }
    std::erase_if(settings, [](const config::Setting& each) { return each.name == "ThreadTile"; });
}

bool isAlwaysDefault(const config::Setting& setting, Release release) {
    // One of Tensile's own keys can override another even at its default, as DirectToLdsA does DirectToLds.
    const config::Parameter& row = *config::findParameter(Section::Solution, setting.name, release);
    if (release == Release::Tensile && std::holds_alternative<config::Interpreted>(row.field)) {
        return false;
    }
    return isDefault(row, setting.value, Release::Four) && isDefault(row, setting.value, Release::Five);
}

std::optional<int> integerOf(const Node& node) {
    const std::optional<Value> value = config::readValue(node, config::domain::integer);
    return value ? std::optional(std::get<int>(value->content)) : std::nullopt;
}

} // namespace

ReadSettings readProblemType(const Node& map, Release release, Float8Numbers numbers, Remarks& remarks) {
    require(!map["DataType"].is(Node::Kind::Null), map, "a problem type is a map with the key DataType");
    ReadSettings read = readSettings(map, Section::ProblemType, release, numbers, remarks);
    if (release == Release::Tensile) {
        assign(read.settings, {"SupportUserArgs", {false}});
    }
    return read;
}

ReadSettings readParameters(const Node& map, Remarks& remarks) {
    return readSettings(map, Section::Solution, Release::Four, Float8Numbers::Fnuz, remarks);
}

LogicSolution readSolution(const Node& map, Release release, Remarks& remarks) {
    require(map.is(Node::Kind::Map), map, "a solution is a map of parameters");
    ReadSettings read = readSettings(map, Section::Solution, release, Float8Numbers::Fnuz, remarks);
    joinMatrixInstruction(map, read.settings);
    std::erase_if(read.settings, [&](const config::Setting& each) { return isAlwaysDefault(each, release); });
    if (release == Release::Tensile && find(read.settings, "GlobalSplitUAlgorithm") == nullptr) {
        assign(read.settings, {"GlobalSplitUAlgorithm", {std::string("SingleBuffer")}});
    }
    // We settle how a generated kernel takes its arguments, but cannot for a hand-written one.
    if (find(read.settings, "CustomKernelName") != nullptr) {
        assign(read.settings,
               {"InternalSupportParams", *config::readValue(map["InternalSupportParams"], config::domain::anything)});
    }
    read.settings.shrink_to_fit();
    return {.line = map.position.line,
            .settings = std::move(read.settings),
            .faults = std::move(read.faults),
            .statedTile = {integerOf(map["MacroTile0"]).value_or(0), integerOf(map["MacroTile1"]).value_or(0)},
            .statedIndex = integerOf(map["SolutionIndex"])};
}

std::string textOf(const Node& node) {
    return toString(*config::readValue(node, config::domain::anything));
}

bool isOff(const Node& node) {
    const std::string text = textOf(node);
    return text.empty() || text == "0" || text == "[]";
}

} // namespace kernelpin::library
