#include "harness/report/formats.hpp"

namespace kernelpin::report {
namespace {

/// page.html, which the build wraps in a string literal.
constexpr std::string_view page =
#include "page.html.inc"
    ;
constexpr std::string_view placeholder = "REPORT_JSON";

} // namespace

std::string toHtml(const Report& report) {
    const std::size_t slot = page.find(placeholder);
    std::string html(page.substr(0, slot));
    for (const char c : toJson(report)) {
        // With no '<', nothing in the data can end its script element.
        if (c == '<') {
            html += "\\u003c";
        } else {
            html += c;
        }
    }
    return html.append(page.substr(slot + placeholder.size()));
}

} // namespace kernelpin::report
