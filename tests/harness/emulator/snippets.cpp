#include "tests/harness/emulator/snippets.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>

namespace kernelpin::emulator::testing {
namespace {

TestKernel kernelOf(const Snippet& snippet) {
    const bool isGfx9 = isIn(snippet.target, gfx9);
    const std::string body = fmt::format(
        "v_mov_b32 v2, {};{} v3, {}, v0;{};s_mov_b64 exec, -1;{};buffer_store_dword v2, v1, s[8:11], {} offen",
        untouched, isGfx9 ? "v_add_u32" : "v_add_nc_u32", item(0), snippet.body, isGfx9 ? "s_waitcnt 0" : "s_wait_idle",
        isGfx9 ? "0" : "null");
    const bool isWidened = snippet.lanes != waveSizeOf(snippet.target);
    return {std::regex_replace(body, std::regex(";"), isGfx9 ? "\ns_nop 4\n" : "\nv_nop\n"), snippet.target,
            snippet.directives + (isWidened ? "\n.amdhsa_wavefront_size32 0" : "")};
}

Launch launchOf(const Snippet& snippet) {
    return {.input = counting(64), .threads = snippet.lanes, .outputDwords = snippet.lanes};
}

template <class Example, class Check>
void forEach(const std::vector<Example>& examples, const Check& check) {
    std::vector<TestKernel> kernels;
    kernels.reserve(examples.size());
    for (const Example& example : examples) {
        kernels.push_back(kernelOf(example.snippet));
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < examples.size(); ++index) {
        const Snippet& snippet = examples[index].snippet;
        SCOPED_TRACE(fmt::format("{} on {} with {} lanes", snippet.body, nameOf(snippet.target), snippet.lanes));
        check(examples[index], programs[index]);
    }
}

} // namespace

void expectSnippets(const std::vector<SnippetExample>& examples) {
    forEach(examples, [](const SnippetExample& example, const Program& program) {
        Dwords expected = counting(example.snippet.lanes);
        std::ranges::transform(expected, expected.begin(), example.answer);
        expectOutput(program, launchOf(example.snippet), expected);
    });
}

void expectFaults(const std::vector<FaultyExample>& examples) {
    forEach(examples, [](const FaultyExample& example, const Program& program) {
        const Result result = run(program, launchOf(example.snippet));
        EXPECT_THAT(result.kinds(), ::testing::ElementsAre(example.kind)) << result.findings();
        EXPECT_THAT(result.findings(), ::testing::HasSubstr(example.message));
    });
}

} // namespace kernelpin::emulator::testing
