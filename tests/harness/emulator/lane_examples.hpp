// Short pieces of code, with what each should leave in every lane of a wave.
#pragma once

#include "tests/harness/emulator/value_test.hpp"

namespace kernelpin::emulator::testing {

/// What v2 holds until an example writes it.
constexpr std::uint32_t unwritten = 0xAAAA'AAAA;

/// The code starts with every lane active, and its answer is in v2. Statements are separated by `;`, and stand far
/// enough apart to have no hazards. `EXEC` and `VCC` stand for as many registers as the wave needs.
struct LaneExample {
    std::string code;
    std::function<std::uint32_t(int lane)> answer;

    LaneExample(std::string text, std::function<std::uint32_t(int lane)> ofLane);
    /// The same in every lane.
    LaneExample(std::string text, std::uint32_t bits);
};

/// Runs them one after the other in one wave. It belongs in a VALUE_TEST.
void expectLanes(Target target, const std::vector<LaneExample>& examples, const std::string& directives = "");

/// The findings of one piece of code, whose v2 is stored by the lanes that it leaves active.
std::string findingsOfLanes(Target target, const std::string& code);

} // namespace kernelpin::emulator::testing
