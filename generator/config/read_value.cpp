#include "generator/config/read_value.hpp"

#include "generator/config/data_type.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace kernelpin::config {
namespace {

using Kind = Node::Kind;

bool fitsInteger(double number) {
    return number == std::trunc(number) && number >= domain::smallest && number <= domain::largest;
}

/// Python takes True, 1 and 1.0 to be equal.
std::optional<Value> readNumber(const Node& node) {
    const std::optional<bool> flag = parseBoolean(node);
    const std::optional<double> number = flag ? *flag : parseNumber(node);
    return !number ? std::optional<Value>() : fitsInteger(*number) ? Value{static_cast<int>(*number)} : Value{*number};
}

std::optional<Value> readInteger(const Node& node) {
    const std::optional<Value> value = readNumber(node);
    return value && std::holds_alternative<int>(value->content) ? value : std::nullopt;
}

std::optional<Value> readFlag(const Node& node) {
    const std::optional<Value> value = readNumber(node);
    return value == Value{0} || value == Value{1} ? std::optional(Value{value == Value{1}}) : std::nullopt;
}

std::optional<Value> readText(const Node& node, const Domain& domain) {
    // Where the empty word is allowed, it means "off", and Python reads False and None the same way.
    const bool isOff = domain.words.contains("") && (node.is(Kind::Null) || readFlag(node) == Value{false});
    std::string text = isOff ? "" : node.text;
    for (const std::string_view word : domain.words) {
        text = equalsIgnoringCase(text, word) ? word : text;
    }
    return isOff || node.is(Kind::Scalar) ? std::optional(Value{text}) : std::nullopt;
}

std::optional<Value> readDataType(const Node& node) {
    const DataTypeName* type = findDataType(node.text);
    return type != nullptr ? std::optional(Value{std::string(type->letters)}) : std::nullopt;
}

std::optional<Value> readList(const Node& node, std::optional<Value> (*readItem)(const Node&)) {
    Value::List items;
    bool isRead = node.is(Kind::List);
    for (const Node::Pointer& item : node.items) {
        const std::optional<Value> value = readItem(*item);
        isRead = isRead && value;
        items.push_back(value.value_or(Value{}));
    }
    return isRead ? std::optional(Value{items}) : std::nullopt;
}

/// A map becomes a list of pairs, and nothing an empty list.
std::optional<Value> readAnything(const Node& node) {
    if (node.is(Kind::Scalar)) {
        return readNumber(node).value_or(Value{node.text});
    }
    Value::List pairs;
    for (const Node::Entry& entry : node.entries) {
        pairs.push_back({Value::List{*readAnything(*entry.key), *readAnything(*entry.value)}});
    }
    std::ranges::sort(pairs, {}, [](const Value& pair) { return toString(pair); });
    return node.is(Kind::List) ? readList(node, readAnything) : Value{pairs};
}

bool isInRange(const Value& value, const Domain& domain) {
    const int* integer = std::get_if<int>(&value.content);
    const double number = integer != nullptr ? *integer : std::get<double>(value.content);
    return (number >= domain.least && number <= domain.most) ||
           (integer != nullptr && domain.listed.contains(*integer));
}

} // namespace

std::optional<bool> parseBoolean(const Node& node) {
    const auto isWord = [&](std::string_view word) { return equalsIgnoringCase(node.text, word); };
    const bool isTrue = isWord("true") || isWord("yes") || isWord("on");
    return isTrue || isWord("false") || isWord("no") || isWord("off") ? std::optional(isTrue) : std::nullopt;
}

std::optional<double> parseNumber(const Node& node) {
    std::string digits = node.text;
    std::erase(digits, '_');
    const char* end = digits.data() + digits.size();
    char* integerEnd = nullptr;
    auto number = static_cast<double>(std::strtoll(digits.c_str(), &integerEnd, 0));
    const bool isRead = integerEnd == end || std::from_chars(digits.data(), end, number).ptr == end;
    return !digits.empty() && isRead && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<Value> readValue(const Node& node, const Domain& domain) {
    switch (domain.type) {
    case Type::Flag: return readFlag(node);
    case Type::Integer: return readInteger(node);
    case Type::Number: return readNumber(node);
    case Type::Word:
    case Type::Text: return readText(node, domain);
    case Type::DataType: return readDataType(node);
    case Type::DataTypes: return readList(node, readDataType);
    case Type::Integers: return readList(node, readInteger);
    default: return readAnything(node);
    }
}

bool isAllowed(const Value& value, const Domain& domain) {
    if (domain.type == Type::Integers) {
        const auto& items = std::get<Value::List>(value.content);
        return domain.lengths.contains(static_cast<int>(items.size())) &&
               std::ranges::all_of(items, [&](const Value& item) { return isInRange(item, domain); });
    }
    if (domain.type == Type::Word) {
        return domain.words.contains(std::get<std::string>(value.content));
    }
    return (domain.type != Type::Integer && domain.type != Type::Number) || isInRange(value, domain);
}

std::vector<Node::Pointer> choicesOf(const Node::Pointer& node, const Domain& domain) {
    const bool isOneList = domain.type == Type::Integers && (node->items.empty() || !node->items[0]->is(Kind::List));
    return node->is(Kind::List) && !isOneList ? node->items : std::vector{node};
}

} // namespace kernelpin::config
