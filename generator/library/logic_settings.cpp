#include "generator/library/logic_settings.hpp"

#include "generator/config/read_value.hpp"
#include "generator/library/logic_keys.hpp"
#include "generator/solution/rejection.hpp"

#include <algorithm>

namespace kernelpin::library {
namespace {

using config::Node;
using config::require;
using config::Section;
using config::Settings;
using config::Value;

constexpr std::size_t shortInstructionLength = 4;

void readParameter(const LogicKey& key, const Node::Entry& entry, ReadSettings& read) {
    const config::Parameter& row = *key.parameter;
    const bool isEmptyText = row.domain.type == config::Type::Text && entry.value->is(Node::Kind::Null);
    const std::optional<Value> value = isEmptyText ? Value{std::string()} : config::readValue(*entry.value, row.domain);
    require(value.has_value(), entry.value->is(Node::Kind::Null) ? *entry.key : *entry.value,
            "{} cannot have this value", row.name);
    const std::string text = toString(*value);
    if (!config::isAllowed(*value, row.domain)) {
        read.faults.push_back(
            {"out-of-range", std::string(row.name), text, fmt::format("{} cannot be {}.", row.name, text)});
    } else if (row.role != config::Role::Benchmark && (key.inertValue.empty() || text != key.inertValue)) {
        assign(read.settings, {std::string(row.name), *value});
    }
}

ReadSettings readSettings(const Node& map, Section section) {
    ReadSettings read;
    for (const Node::Entry& entry : map.entries) {
        const std::string& name = entry.key->text;
        const LogicKey key = classifyKey(section, name);
        if (key.kind == KeyKind::Parameter) {
            readParameter(key, entry, read);
        } else if (key.kind == KeyKind::Retired && textOf(*entry.value) != key.inertValue) {
            read.faults.push_back(solution::unsupported(name, textOf(*entry.value)));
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

bool isAtDefault(const config::Setting& setting) {
    const config::Default& byDefault = config::findParameter(Section::Solution, setting.name)->byDefault;
    const int* number = std::get_if<int>(&byDefault);
    const std::string text = toString(setting.value);
    return number != nullptr ? text == std::to_string(*number) : byDefault == config::Default(text);
}

std::optional<int> integerOf(const Node& node) {
    const std::optional<Value> value = config::readValue(node, config::domain::integer);
    return value ? std::optional(std::get<int>(value->content)) : std::nullopt;
}

} // namespace

ReadSettings readProblemType(const Node& map) {
    require(!map["DataType"].is(Node::Kind::Null), map, "a problem type is a map with the key DataType");
    return readSettings(map, Section::ProblemType);
}

LogicSolution readSolution(const Node& map) {
    require(map.is(Node::Kind::Map), map, "a solution is a map of parameters");
    ReadSettings read = readSettings(map, Section::Solution);
    joinMatrixInstruction(map, read.settings);
    std::erase_if(read.settings, isAtDefault);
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
