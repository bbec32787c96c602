#include "harness/lint/reference.hpp"

#include "generator/config/table.hpp"
#include "harness/lint/values.hpp"

#include <fmt/format.h>
#include <map>

namespace kernelpin::lint {
namespace {

using config::Parameter;
using config::Role;
using config::Section;

constexpr std::string_view introduction = R"(# Parameters

This page lists every key that a [config](configs.md) can set. `kernelpin parameters` prints it from the tables in
`generator/config`.

- A **built** key takes effect, although a particular value may still be [rejected or unsupported](diagnostics.md). A
  key that is **not built** is valid in TensileLite, but any value other than its default makes a candidate
  `unsupported`. A [hint](#hints) is accepted and changes nothing.
- **Values** are those that some release of TensileLite allows. For a built key, -1 lets the generator choose, unless
  its row says otherwise.
- **In the name** is the token that appears with the value in a [kernel's name](generator.md#names), as in `PGR2`, when
  the value is not the default. A **launch value** is passed as a kernel argument instead, so candidates that differ
  only in launch values share one kernel.

A *trip* is one pass of the main loop, and a *line* is a run of a tile that is contiguous in memory. The common data
types are `S` (f32), `D` (f64), `H` (f16), `B` (bf16), `I8`, `I` (i32), `F8` (fp8) and `B8` (bf8).

There is more on the [tile](targets.md#ways-to-give-a-tile), the [main loop](main-loop.md), the
[epilogue](epilogue.md), [splitting K](splitting-k.md), [cache bits](targets.md#how-their-code-differs),
[block scales](microscaling.md), [sparse metadata](sparse.md) and the [tensor data mover](data-mover.md).
)";

std::string spelled(const config::Default& value, const config::Domain& domain) {
    if (const int* number = std::get_if<int>(&value)) {
        return domain.type != config::Type::Flag ? std::to_string(*number) : *number != 0 ? "True" : "False";
    }
    const auto* text = std::get_if<std::string_view>(&value);
    return text == nullptr ? "" : fmt::format("`{}`", text->empty() ? "\"\"" : *text);
}

std::string defaultOf(const Parameter& row) {
    const std::string later = spelled(row.laterDefault, row.domain);
    return spelled(row.byDefault, row.domain) + (later.empty() ? "" : "; from 5.0.0, " + later);
}

std::string partInName(const Parameter& row) {
    const std::string token = config::tokenOf(row);
    return row.role == Role::Launch ? "launch value" : token.empty() ? "" : "`" + token + "`";
}

std::string tableOf(Section section, std::string_view title, bool isBuilt) {
    const bool showsToken = isBuilt && section == Section::Solution;
    std::string text =
        fmt::format("\n## {}: {}\n\n| Key | Values | Default |{} Meaning |\n|---|---|---|{}---|\n", title,
                    isBuilt ? "built" : "not built", showsToken ? " In the name |" : "", showsToken ? "---|" : "");
    for (const Parameter* row : config::parametersOf(section)) {
        if (row->role != Role::Benchmark && !row->isHint() &&
            std::holds_alternative<config::Unbuilt>(row->field) != isBuilt) {
            text += fmt::format("| `{}` | {} | {} |{} {} |\n", row->name, describe(row->domain), defaultOf(*row),
                                showsToken ? " " + partInName(*row) + " |" : "", row->description);
        }
    }
    return text;
}

std::string hints() {
    std::string text = "\n## Hints\n\nA hint steers a part of TensileLite that this generator does not have. Every "
                       "value gives the same kernel, under the same name.\n\n"
                       "| Key | Values | In TensileLite | Here |\n|---|---|---|---|\n";
    for (const Parameter* row : config::parametersOf(Section::Solution)) {
        if (const auto* hint = std::get_if<config::Hint>(&row->field)) {
            text += fmt::format("| `{}` | {} | {} | {} |\n", row->name, describe(row->domain), row->description,
                                hint->reason);
        }
    }
    return text;
}

std::string benchmarkingKeys() {
    std::string text = "\n## Keys that change no kernel\n\nThese keys steer how TensileLite builds and benchmarks "
                       "kernels. `lint` checks them, and the generator ignores them, except that "
                       "`MinimumRequiredVersion` selects a [version](configs.md#versions).\n\n| Section | Purpose | "
                       "Keys |\n|---|---|---|\n";
    for (const auto& [section, title] : {std::pair{Section::ProblemType, "Problem type"},
                                         {Section::Global, "GlobalParameters"},
                                         {Section::LibraryLogic, "LibraryLogic"}}) {
        std::map<std::string_view, std::vector<std::string_view>> byPurpose;
        for (const Parameter* row : config::parametersOf(section)) {
            if (row->role == Role::Benchmark) {
                byPurpose[row->description].push_back(row->name);
            }
        }
        for (const auto& [purpose, names] : byPurpose) {
            text += fmt::format("| {} | {} | `{}` |\n", title, purpose, fmt::join(names, "`, `"));
        }
    }
    return text;
}

} // namespace

std::string parameterReference() {
    std::string text(introduction);
    for (const auto& [section, title] : {std::pair{Section::Solution, "Solution parameters"},
                                         {Section::ProblemType, "Problem type"},
                                         {Section::Global, "GlobalParameters"}}) {
        text += tableOf(section, title, true) + tableOf(section, title, false);
    }
    return text + hints() + benchmarkingKeys();
}

} // namespace kernelpin::lint
