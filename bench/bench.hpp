#pragma once

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::bench {

struct Options {
    std::filesystem::path program = "build/kernelpin";
    std::filesystem::path corpus = "corpus";
    std::filesystem::path llvm;
    std::vector<std::filesystem::path> configs; ///< What is derived and emitted.
    std::string arch = "gfx942";
    std::string peer;             ///< A shell command. Empty: no ratio is given for deriving and emitting.
    std::size_t candidates = 400; ///< Derived from each config.
    std::size_t kernels = 20;     ///< Emitted from each config.
    unsigned calls = 1200;        ///< In the kernel that sets the scale of `measureGrowing`.
    unsigned every = 1;           ///< `measureColdCheck` takes every so many cases.
    std::filesystem::path verifiedConfig = "corpus/gemm/bf16_tn.yaml";
    unsigned sample = 60; ///< Candidates from each size group of `verifiedConfig`.
    std::filesystem::path codeObjects;
    std::string peerEmulator; ///< A shell command. Empty: no ratio is given for the HIP kernels.
    std::string launchArch = "gfx1100";
    unsigned launchSize = 256; ///< The softmax's rows, and the matmul's M, N and K.
    std::string revision;      ///< Whose first gate is the yardstick.
    unsigned repeats = 5;      ///< Short work is timed this often, and the median counts.
};

struct Goal {
    enum class Bound { AtLeast, AtMost };

    Bound bound = Bound::AtMost;
    double ratio = 1;

    bool isMetBy(double measured) const { return bound == Bound::AtLeast ? measured >= ratio : measured <= ratio; }
};

enum class Unit { Seconds, Bytes };

/// A figure, and the one of the same run that it is held against.
struct Row {
    std::string work;
    double measured = 0;
    std::optional<double> yardstick;
    /// With a goal of "at least", the ratio is how many times faster the work is; otherwise how many times as much it
    /// takes.
    std::optional<Goal> goal;
    Unit unit = Unit::Seconds;
};

using Report = std::function<void(const Row&)>;

// Each of these throws InputError if the work that it times goes wrong.
void measureGenerating(const Options& options, const Report& report);
void measureEmulating(const Options& options, const Report& report);
void measureGrowing(const Options& options, const Report& report);
void measureChecking(const Options& options, const Report& report);
void measureColdCheck(const Options& options, const Report& report);
void measureVerifying(const Options& options, const Report& report);
void measurePinning(const Options& options, const Report& report);
void measureLaunching(const Options& options, const Report& report);
void measureFirstGate(const Options& options, const Report& report);

/// Wall time.
inline double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The middle one, or the larger of the two in the middle.
inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace kernelpin::bench
