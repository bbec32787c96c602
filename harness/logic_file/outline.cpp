#include "harness/logic_file/outline.hpp"

#include "harness/support/text.hpp"

#include <charconv>

namespace kernelpin::logic_file {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// Whether it is lines of printable ASCII, with no anchor. What any other byte means is for libyaml to say.
bool isPlain(std::string_view text) {
    const auto isOdd = [](unsigned char byte, unsigned char next) {
        return (byte == '&') | (byte > '~') | ((byte < ' ') & (byte != '\n') & ((byte != '\r') | (next != '\n')));
    };
    constexpr std::size_t block = 256; // A loop of a fixed length, with no branch, is vectorised.
    unsigned char odd = 0;
    for (; text.size() > block && odd == 0; text.remove_prefix(block)) {
        for (std::size_t at = 0; at < block; ++at) {
            odd |= isOdd(text[at], text[at + 1]);
        }
    }
    for (; !text.empty() && odd == 0; text.remove_prefix(1)) {
        odd |= isOdd(text[0], text.size() > 1 ? text[1] : '\n');
    }
    return odd == 0;
}

bool startsItem(std::string_view content) {
    return content == "-" || content == "-\r" || content.starts_with("- ");
}

/// Notes what a line of a solution says, from its first character that is no space.
void skim(std::string_view content, bool isOwnKey, Passage& passage) {
    constexpr std::array<std::string_view, 3> tileKeys{"MacroTile0:", "MacroTile1:", "DepthU:"};
    constexpr std::string_view nameKey = "CustomKernelName:";
    for (std::size_t axis = 0; axis < tileKeys.size(); ++axis) {
        if (isOwnKey && content.starts_with(tileKeys[axis])) {
            const std::string_view value = support::trimmed(content.substr(tileKeys[axis].size()));
            std::uint32_t number = 0;
            const char* const end = std::from_chars(value.data(), value.data() + value.size(), number).ptr;
            const bool isDecimal = end == value.data() + value.size() && !value.starts_with('0');
            passage.tile[axis] = isDecimal ? number : 0;
        }
    }
    if (content.starts_with(nameKey)) {
        const std::string_view value = support::trimmed(content.substr(nameKey.size()));
        passage.mayBeHandWritten |= value != "''" && value != "\"\"";
    } else if (content.starts_with("CustomKernel:")) {
        passage.mayBeHandWritten = true;
    } else if (content.starts_with("generated: true")) {
        passage.mayBeHandWritten = false;
    }
}

} // namespace

bool Passage::mayHave(const std::array<std::uint32_t, 3>& wanted) const {
    for (std::size_t axis = 0; axis < tile.size(); ++axis) {
        if (tile[axis] != 0 && tile[axis] != wanted[axis]) {
            return false;
        }
    }
    return true;
}

std::optional<std::vector<Passage>> outlineOf(std::string_view text, config::Position list) {
    if (!isPlain(text)) {
        return std::nullopt;
    }
    const auto dashColumn = static_cast<std::size_t>(list.column - 1);
    std::vector<Passage> passages;
    std::size_t end = 0;
    for (int number = 1; end < text.size() && passages.size() <= maxSolutions; ++number) {
        const std::size_t start = end;
        const std::string_view line = text.substr(start, text.find('\n', start) - start);
        end += line.size() + 1;
        if (number < list.line) {
            continue;
        }
        // The list may start on the line of an outer list's dash.
        const std::size_t indent = number == list.line ? dashColumn : line.find_first_not_of(' ');
        const std::string_view content = line.substr(std::min(indent, line.size()));
        if (indent == dashColumn && startsItem(content)) {
            passages.push_back({.offset = start, .line = number});
            skim(content.substr(std::min<std::size_t>(2, content.size())), true, passages.back());
        } else if (passages.empty()) {
            return std::nullopt;
        } else if (indent > dashColumn) {
            skim(content, indent == dashColumn + 2, passages.back());
        } else if (!support::trimmed(content).empty() && !content.starts_with('#')) {
            const bool startsPart = startsItem(content) || content.starts_with("IndexOrder:");
            const bool hasDefaults = text.find("\nDefaultSolution:", start - 1) != none;
            return indent == 0 && startsPart && !hasDefaults ? std::optional(std::move(passages)) : std::nullopt;
        }
        passages.back().bytes = std::min(end, text.size()) - passages.back().offset;
    }
    return std::nullopt;
}

} // namespace kernelpin::logic_file
