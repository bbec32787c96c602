#include "generator/config/tidy_text.hpp"

#include <algorithm>
#include <locale>
#include <span>

namespace kernelpin::config {
namespace {

/// It means nothing to YAML, and no name or number has it.
constexpr char mask = '^';

void maskAllButUtf8(std::span<char> text) {
    const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    const auto* bytes = reinterpret_cast<const char8_t*>(text.data());
    const auto nextFault = [&](std::size_t from) {
        std::mbstate_t state{};
        return from + utf8.length(state, bytes + from, bytes + text.size(), text.size());
    };
    for (std::size_t place = nextFault(0); place < text.size(); place = nextFault(place + 1)) {
        text[place] = mask;
    }
}

/// A zero byte stays, because it is the mark of a damaged file.
bool isStray(unsigned char byte) {
    return byte != '\0' && (byte < ' ' || byte > '~');
}

void tidyLine(std::span<char> bytes) {
    const std::string_view line(bytes.data(), bytes.size());
    // After a quote, a hash may be part of a value.
    const std::string_view comment = line.substr(std::min(line.find_first_of("#'\""), line.size()));
    std::ranges::replace_if(bytes.last(comment.starts_with('#') ? comment.size() : 0), isStray, mask);

    // Before a key or a dash, a tab leaves the column in doubt. Form feeds and DOS's end-of-file mark are blanks too.
    const std::string_view lead = line.substr(0, line.find_first_not_of("- \t\f\x1A"));
    const bool hasKey = line.substr(0, line.find_first_of("#[{")).find(':') != std::string_view::npos;
    std::ranges::replace_if(bytes.first(lead.size()).subspan(hasKey ? lead.size() : lead.rfind('-') + 1), isStray, ' ');
}

} // namespace

std::string tidied(std::string_view text) {
    std::string result(text);
    const bool isUtf16 = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
    if (isUtf16) {
        return result;
    }
    maskAllButUtf8(result);
    for (auto start = result.begin(); start != result.end();) {
        const auto end = std::find_if(start, result.end(), [](char byte) { return byte == '\n' || byte == '\r'; });
        tidyLine({start, end});
        start = end == result.end() ? end : end + 1;
    }
    return result;
}

} // namespace kernelpin::config
