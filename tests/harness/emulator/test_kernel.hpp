#pragma once

#include "harness/emulator/emulator.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace kernelpin::emulator::testing {

inline constexpr Target allTargets[] = {Target::Gfx90a, Target::Gfx942, Target::Gfx950};
inline constexpr Target wave32Targets[] = {Target::Gfx1100, Target::Gfx1201, Target::Gfx1250};
/// One of each family.
inline constexpr Target mainTargets[] = {Target::Gfx90a,  Target::Gfx942,  Target::Gfx950,
                                         Target::Gfx1100, Target::Gfx1201, Target::Gfx1250};
/// Those of the tables of values. gfx1151 has rows only for the instructions that gfx1100 lacks.
inline constexpr Target tableTargets[] = {Target::Gfx90a,  Target::Gfx942,  Target::Gfx950, Target::Gfx1100,
                                          Target::Gfx1151, Target::Gfx1201, Target::Gfx1250};

/// A few instructions, and what makes them a kernel.
///
/// The body starts with the lane's index in the workgroup in v0, four times that in v1, the workgroup's id in s2, and
/// raw buffers for the input in s[4:7] and the output in s[8:11]. An s_endpgm follows it.
struct TestKernel {
    std::string body;
    Target target = Target::Gfx942;
    std::string directives; ///< Lines of the .amdhsa_kernel block that replace or add to the usual ones.
    std::string entry;      ///< The kernel's very first instructions.
};

/// Assembles them all in one go. Throws if one does not assemble.
std::vector<Program> assemble(const std::vector<TestKernel>& kernels);
Program assemble(const TestKernel& kernel);

struct Launch {
    std::vector<std::uint32_t> input;
    unsigned threads = 64;
    unsigned workgroups = 1;
    unsigned outputDwords = 256;
    bool zeroesOutput = false; ///< Otherwise it starts as poison.
    std::uint64_t stepLimit = 1'000'000;
    Policy policy;
    bool firmwarePreloads = true;
    Interleaving interleaving = Interleaving::InOrder;
    std::uint32_t dynamicLdsBytes = 0;
    unsigned cluster = 1; ///< Its workgroups.
};

struct Result {
    Outcome outcome;
    std::vector<std::uint32_t> output;

    std::vector<FindingKind> kinds() const;
    /// Every finding, as text. Empty for a pass.
    std::string findings() const;
};

Result run(const Program& program, const Launch& launch = {});
Result run(const TestKernel& kernel, const Launch& launch = {});

/// 0, 1, 2 and so on.
std::vector<std::uint32_t> counting(unsigned count);

} // namespace kernelpin::emulator::testing
