#pragma once

#include "harness/run/pin.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::run {

enum class Verdict {
    Passed,
    Failed,
    NotExecuted, ///< The target, problem or an instruction is not modelled. This is never a pass.
    Unreadable,  ///< The source does not assemble or is no code object, or its launch file does not fit it.
};

/// "passed", "failed", "not-executed" or "unreadable".
std::string_view nameOf(Verdict verdict);

/// The kinds of finding that the verifier adds to the emulator's.
constexpr std::string_view wrongResult = "wrong-result";
constexpr std::string_view missingStore = "missing-store";
constexpr std::string_view wrongOrder = "wrong-order";
constexpr std::string_view flagLeftSet = "flag-left-set";
constexpr std::string_view badMetadata = "bad-metadata";

/// An instruction that a finding blames.
struct Blame {
    std::uint64_t address = 0;
    std::uint32_t line = 0; ///< In the source; 0 when unknown.
    std::string text;
    std::string origin; ///< "FILE:LINE" of the source that a compiler made it from. Empty when unknown.
};

/// A branch, call or return on the path of a finding.
struct Turn {
    Blame jump;
    bool isTaken = false;
};

/// One cause, as it first showed.
struct Finding {
    std::string kind;
    std::string message;
    std::vector<Blame> instructions; ///< Where it showed, then the earlier instruction of a conflict.
    std::optional<std::array<std::uint32_t, 3>> workgroup;
    std::optional<unsigned> wave;
    std::optional<unsigned> lane;
    std::uint64_t count = 1;
    std::string launch;     ///< The name of the launch that showed it, as `--launch` takes it.
    std::string inputs;     ///< That launch's sizes and values, for people.
    bool isStatic = false;  ///< The static checks found it. A launch may have shown it too.
    std::vector<Turn> path; ///< From the earlier instruction to where it showed, if they found it.
};

struct KernelResult {
    std::string kernel; ///< Empty for an unreadable source.
    std::string target;
    Verdict verdict = Verdict::NotExecuted;
    std::string reason;            ///< Why it is not executed or unreadable.
    std::vector<Finding> findings; ///< Present exactly when it failed.
    std::size_t instructions = 0;
    std::size_t instructionsRun = 0;
    std::size_t launches = 0;
    std::size_t undecodedWords = 0;
    bool cached = false;
    bool sharesSource = false; ///< Its file holds other kernels too.
    std::vector<Blame> notRun; ///< With `Options::listNotRun`.
    /// What qualifies the verdict: a size that the kernel does not claim, or work that was left out or done on the
    /// host.
    std::vector<std::string> notes;
    std::vector<PinnedLaunch> pins; ///< Of the launches that a launch file gave.
};

/// The kernel asks for something that the launcher or the reference lacks.
class NotExecutable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The kernel's description of itself is wrong.
class BadMetadata : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace kernelpin::run
