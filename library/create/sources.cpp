#include "library/create/sources.hpp"

#include "harness/support/text.hpp"
#include "library/files/built_library.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace kernelpin::library {
namespace {

constexpr std::string_view versionDirective = ".amdhsa_code_object_version";
constexpr std::string_view versionKey = "amdhsa.version:";

std::string directiveOf(int version) {
    return fmt::format("{} {}", versionDirective, version);
}

std::string keyOf(int version) {
    return fmt::format("{} [1, {}]", versionKey, version == 4 ? 1 : 2);
}

/// The versions differ in the hidden arguments, which no GEMM kernel takes.
std::string inVersion(std::string text, int version) {
    constexpr int generated = 5;
    for (const auto spell : {directiveOf, keyOf}) {
        if (const std::size_t at = text.find(spell(generated)); at != std::string::npos) {
            text.replace(at, spell(generated).size(), spell(version));
        }
    }
    return text;
}

/// The linker wants one version in all the parts of a code object, and HIP one in all their metadata.
std::string handWrittenSource(const Kernel& kernel, const Solution& solution, int version) {
    std::string text = directiveOf(version) + '\n';
    bool isInVersion = false;
    for (const std::string_view line : support::linesOf(kernel.code)) {
        const std::string_view content = support::trimmed(line);
        isInVersion = content.starts_with(versionKey) || (isInVersion && content.starts_with("- "));
        if (content.starts_with(versionKey)) {
            text +=
                fmt::format("{}\n{}: [{}]\n", keyOf(version), handWrittenHelpersKey, fmt::join(solution.helpers, ", "));
        } else if (!isInVersion && !content.starts_with(versionDirective)) {
            text.append(line).push_back('\n');
        }
    }
    return text;
}

} // namespace

std::string kernelSource(const Plan& plan, std::span<const Solution* const> solutions, int version, Helpers helpers) {
    const Outcome outcome = plan.generate(plan.originOf(solutions.front()->index));
    std::set<solution::LaunchValues> distinct;
    for (const Solution* solution : solutions) {
        const Origin origin = plan.originOf(solution->index);
        distinct.insert(plan.parts()[origin.part].derivations[origin.position]->launch);
    }
    if (outcome.settled.ownArguments) {
        // Solutions of one kernel may differ in whether they split K.
        const auto helpersIn = [](const Solution* each) { return each->helpers.size(); };
        return handWrittenSource(*outcome.kernel, *std::ranges::max(solutions, {}, helpersIn), version);
    }
    const std::vector launches(distinct.begin(), distinct.end());
    return inVersion(helpers == Helpers::Included ? assemblyFile(*outcome.kernel, launches)
                                                  : assemblyFileWithoutHelpers(*outcome.kernel, launches),
                     version);
}

std::string helperSource(const Helper& helper, int version) {
    return inVersion(assemblyFile(helper), version);
}

std::string emptySource(std::string_view target, int version) {
    return fmt::format(R"({0}
.amdgcn_target "amdgcn-amd-amdhsa--{1}"
.amdgpu_metadata
---
{2}
amdhsa.target: amdgcn-amd-amdhsa--{1}
amdhsa.kernels: []
...
.end_amdgpu_metadata
)",
                       directiveOf(version), target, keyOf(version));
}

} // namespace kernelpin::library
