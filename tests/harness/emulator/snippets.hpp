// Tests in which a few instructions leave a value in v2 for each lane of one wave.
#pragma once

#include "tests/harness/emulator/value_test.hpp"

namespace kernelpin::emulator::testing {

/// Semicolons part the instructions, and each stands for enough wait states. v2 starts as `untouched`, and v3 as
/// `item`.
struct Snippet {
    Target target;
    std::string body;
    unsigned lanes = waveSizeOf(target);
    std::string directives;
};

constexpr std::uint32_t untouched = 999;

constexpr std::uint32_t item(unsigned lane) {
    return 100 + lane;
}

struct SnippetExample {
    Snippet snippet;
    std::function<std::uint32_t(unsigned lane)> answer;
};

inline std::function<std::uint32_t(unsigned)> everywhere(std::uint32_t answer) {
    return [answer](unsigned /*lane*/) { return answer; };
}

/// Call it inside a VALUE_TEST.
void expectSnippets(const std::vector<SnippetExample>& examples);

struct FaultyExample {
    Snippet snippet;
    FindingKind kind;
    std::string message; ///< A part of it.
};

/// Each has this finding and no other.
void expectFaults(const std::vector<FaultyExample>& examples);

} // namespace kernelpin::emulator::testing
