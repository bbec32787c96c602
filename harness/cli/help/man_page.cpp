#include "harness/cli/help/man_page.hpp"

#include <fmt/format.h>

namespace kernelpin::cli {
namespace {

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
.B 0
All is well.
.TP
.B 1
A check found something.
.TP
.B 2
Bad usage, or input that cannot be read.
.SH ENVIRONMENT
.TP
.B KERNELPIN_CACHE
The folder in which passes of verification are kept; by default,
.I kernelpin
in
.B XDG_CACHE_HOME
or
.IR ~/.cache .
.SH SEE ALSO
The manual is installed in
.IR share/doc/kernelpin .
)";

/// Safe at the start of a line too.
std::string escaped(std::string_view text) {
    std::string roff = "\\&";
    for (const char each : text) {
        roff += each == '\\' ? "\\e" : (each == '-' ? "\\-" : std::string(1, each));
    }
    return roff;
}

std::string usageOf(const OptionDescription& option) {
    const std::string flags = escaped(fmt::to_string(fmt::join(option.flags, ", ")));
    const std::string value = option.valueName.empty() ? "" : fmt::format("\\fI{}\\fR", escaped(option.valueName));
    return option.flags.empty() ? value : fmt::format("\\fB{}\\fR{}{}", flags, value.empty() ? "" : " ", value);
}

std::string sentencesOf(const OptionDescription& option) {
    std::string text = option.description + ".";
    if (!option.choices.empty()) {
        text += fmt::format(" One of: {}.", fmt::join(option.choices, ", "));
    }
    if (!option.byDefault.empty()) {
        text += fmt::format(" Default: '{}'.", option.byDefault);
    }
    return escaped(text + (option.isRequired ? " Required." : ""));
}

std::string sectionsOf(const CommandDescription& command, const std::string& parent) {
    const std::string name = parent + " " + command.name;
    std::string text = fmt::format(".SS \"{}\"\n{}.\n", escaped(name), escaped(command.description));
    for (const OptionDescription& option : command.options) {
        text += fmt::format(".TP\n{}\n{}\n", usageOf(option), sentencesOf(option));
    }
    for (const CommandDescription& each : command.commands) {
        text += sectionsOf(each, name);
    }
    return text;
}

} // namespace

std::string manPage(const CommandDescription& program, std::string_view version) {
    std::string text = fmt::format(".TH KERNELPIN 1 \"\" \"kernelpin {}\"\n"
                                   ".SH NAME\nkernelpin \\- {}\n"
                                   ".SH SYNOPSIS\n.B kernelpin\n.I COMMAND\n.RI [ OPTION ...]\n.RI [ ARGUMENT ...]\n"
                                   ".SH COMMANDS\n",
                                   version, escaped(program.description));
    for (const CommandDescription& command : program.commands) {
        text += sectionsOf(command, program.name);
    }
    return text.append(closing);
}

} // namespace kernelpin::cli
