#include "generator/config/yaml_stream.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <yaml.h>

namespace kernelpin::config {
namespace {

Position positionOf(const yaml_mark_t& mark) {
    return {static_cast<int>(mark.line) + 1, static_cast<int>(mark.column) + 1};
}

std::string textOf(const yaml_char_t* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

Node scalarOf(const yaml_event_t& event) {
    std::string text(reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length);
    const bool isQuoted = event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    const bool isNull =
        !isQuoted && (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL");
    return {isNull ? Node::Kind::Null : Node::Kind::Scalar, positionOf(event.start_mark), isNull ? "" : std::move(text),
            isQuoted};
}

void addEvent(TreeBuilder& tree, const yaml_event_t& event) {
    const Position position = positionOf(event.start_mark);
    switch (event.type) {
    case YAML_SCALAR_EVENT:
        tree.open(scalarOf(event), textOf(event.data.scalar.anchor));
        tree.close();
        break;
    case YAML_SEQUENCE_START_EVENT:
        tree.open({.kind = Node::Kind::List,
                   .position = position,
                   .isFlow = event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE},
                  textOf(event.data.sequence_start.anchor));
        break;
    case YAML_MAPPING_START_EVENT:
        tree.open({.kind = Node::Kind::Map,
                   .position = position,
                   .isFlow = event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE},
                  textOf(event.data.mapping_start.anchor));
        break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: tree.close(); break;
    case YAML_ALIAS_EVENT: tree.alias(position, textOf(event.data.alias.anchor)); break;
    default: break;
    }
}

/// libyaml decodes ahead of its scanner, and gives a byte that it refuses no line. That byte follows the text that has
/// been decoded and not yet scanned, which is UTF-8 whatever the file is.
Position positionOfBadByte(const yaml_parser_t& parser) {
    const std::string ahead(parser.buffer.pointer, parser.buffer.last);
    const std::vector<std::string_view> lines = yamlLinesOf(ahead);
    const Position scanned = positionOf(parser.mark);
    return {scanned.line + static_cast<int>(lines.size()) - 1,
            (lines.size() == 1 ? scanned.column : 1) +
                static_cast<int>(std::ranges::count_if(lines.back(), startsCharacter))};
}

/// A bracket or quote that is left open shows only lines later, so the cause says where it began.
[[noreturn]] void throwFault(const yaml_parser_t& parser) {
    if (parser.error == YAML_MEMORY_ERROR) {
        throw std::bad_alloc();
    }
    const std::string cause = fmt::format("this is not YAML: {}", parser.problem);
    if (parser.error == YAML_READER_ERROR) {
        throw ConfigError(positionOfBadByte(parser), cause + "; save the file as UTF-8, without control characters");
    }
    const bool beganEarlier = parser.context != nullptr && parser.context_mark.line != parser.problem_mark.line;
    const std::string start =
        beganEarlier ? fmt::format(", {} from line {}", parser.context, positionOf(parser.context_mark).line) : "";
    const bool isAtTab = parser.error == YAML_SCANNER_ERROR && parser.buffer.pointer != parser.buffer.last &&
                         *parser.buffer.pointer == '\t';
    throw ConfigError(positionOf(parser.problem_mark), cause + start + (isAtTab ? "; use spaces, not a tab" : ""));
}

} // namespace

std::vector<std::string_view> yamlLinesOf(std::string_view text) {
    constexpr std::array<std::string_view, 6> breaks{"\r\n", "\n", "\r", "\u0085", "\u2028", "\u2029"};
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; (at = text.find_first_of("\r\n\xC2\xE2", at)) != std::string_view::npos;) {
        const auto* found = std::ranges::find_if(breaks, [&](auto each) { return text.substr(at).starts_with(each); });
        if (found == breaks.end()) {
            ++at;
        } else {
            lines.push_back(text.substr(0, at));
            text.remove_prefix(std::exchange(at, 0) + found->size());
        }
    }
    lines.push_back(text);
    return lines;
}

YamlStream::YamlStream(std::string_view text, TreeLimits limits)
    : parser_(std::make_unique<yaml_parser_t>()), tree_(limits) {
    yaml_parser_initialize(parser_.get());
    yaml_parser_set_input_string(parser_.get(), reinterpret_cast<const unsigned char*>(text.data()), text.size());
}

YamlStream::~YamlStream() {
    yaml_parser_delete(parser_.get());
}

bool YamlStream::step() {
    yaml_event_t event;
    const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> owner(&event, yaml_event_delete);
    if (yaml_parser_parse(parser_.get(), &event) == 0) {
        throwFault(*parser_);
    }
    addEvent(tree_, event);
    const bool isLast = event.type == YAML_STREAM_END_EVENT;
    if (isLast) {
        require(tree_.root() != nullptr, {}, "the file is empty");
    }
    return !isLast;
}

std::string_view YamlStream::openKey(std::size_t level) const {
    const std::vector<Node::Entry>& entries = tree_.openNode(level).written;
    return !entries.empty() && entries.back().value == nullptr ? entries.back().key->text : std::string_view();
}

} // namespace kernelpin::config
