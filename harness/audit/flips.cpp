#include "harness/audit/flips.hpp"

#include <bit>
#include <cstdlib>

namespace kernelpin::audit {
namespace {

using config::Type;

std::vector<config::Value> notableIntegers(const config::Domain& domain) {
    constexpr int widest = 1024;
    constexpr int smallEnough = 4;
    std::vector<config::Value> values;
    for (const int listed : domain.listed) {
        values.emplace_back(listed);
    }
    for (int number = -widest; number <= widest; ++number) {
        const bool isNotable =
            std::abs(number) <= smallEnough || std::has_single_bit(static_cast<unsigned>(std::abs(number)));
        if (isNotable && number >= domain.least && number <= domain.most) {
            values.emplace_back(number);
        }
    }
    return values;
}

/// Each number doubled and halved in turn; then the first two doubled and the third halved, and the reverse, which
/// turns one matrix instruction into its sibling.
std::vector<config::Value> neighboursOf(const config::Value::List& numbers) {
    const auto scaled = [](const config::Value& number, bool isUp) {
        const long value = std::get<int>(number.content);
        return config::Value{static_cast<int>(isUp ? value * 2 : (value + 1) / 2)};
    };
    std::vector<config::Value> neighbours;
    for (const bool isUp : {true, false}) {
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            config::Value::List changed = numbers;
            changed[index] = scaled(numbers[index], isUp);
            neighbours.emplace_back(changed);
        }
        config::Value::List sibling = numbers;
        for (std::size_t index = 0; index < std::min<std::size_t>(numbers.size(), 3); ++index) {
            sibling[index] = scaled(numbers[index], index < 2 ? isUp : !isUp);
        }
        neighbours.emplace_back(sibling);
    }
    return neighbours;
}

} // namespace

std::vector<BuiltParameter> builtParameters() {
    std::vector<BuiltParameter> rows;
    for (const config::Section section : {config::Section::ProblemType, config::Section::Solution}) {
        for (const config::Parameter* row : config::parametersOf(section)) {
            if (!std::holds_alternative<config::Unbuilt>(row->field) && row->role != config::Role::Benchmark &&
                !row->isHint()) {
                rows.push_back({section, row});
            }
        }
    }
    return rows;
}

const config::Settings& Point::settings(config::Section section) const {
    return section == config::Section::Solution ? candidate.settings : owner->config->problems[owner->problem].type;
}

Input Point::input() const {
    return {owner->problemType(), candidate.parameters};
}

Input Point::inputWith(const BuiltParameter& parameter, const config::Value& value) const {
    config::Settings flipped = settings(parameter.section);
    assign(flipped, {std::string(parameter.row->name), value});
    if (parameter.section == config::Section::Solution) {
        return {owner->problemType(), toParameters(flipped, candidate.parameters.release)};
    }
    return {problemType(*owner->config, {flipped}, *owner->target), candidate.parameters};
}

std::vector<config::Value> notableValues(const config::Domain& domain) {
    const bool takesIntegers = domain.type == Type::Integer || domain.type == Type::Anything;
    std::vector<config::Value> values = takesIntegers ? notableIntegers(domain) : std::vector<config::Value>();
    if (domain.type == Type::Flag) {
        values = {{false}, {true}};
    }
    for (const std::string_view word : domain.words) {
        values.emplace_back(std::string(word));
    }
    for (const config::DataTypeName& type : config::dataTypeNames()) {
        const config::Value letters{std::string(type.letters)};
        if (type.built && !type.needsFnuz && (domain.type == Type::DataType || domain.type == Type::DataTypes)) {
            values.push_back(domain.type == Type::DataType ? letters : config::Value{config::Value::List{letters}});
        }
    }
    return values;
}

std::vector<config::Value> flipsOf(const config::Domain& domain, const config::Value* current) {
    if (domain.type == Type::Integers && current != nullptr) {
        return neighboursOf(std::get<config::Value::List>(current->content));
    }
    return notableValues(domain);
}

std::string defaultText(const config::Parameter& row) {
    const int* number = std::get_if<int>(&row.byDefault);
    const auto* text = std::get_if<std::string_view>(&row.byDefault);
    return number != nullptr ? std::to_string(*number) : text != nullptr ? std::string(*text) : "";
}

} // namespace kernelpin::audit
