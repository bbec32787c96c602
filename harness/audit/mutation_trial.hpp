#pragma once

#include "harness/audit/mutation.hpp"
#include "harness/audit/original.hpp"
#include "harness/audit/routine.hpp"

#include <span>
#include <vector>

namespace kernelpin::audit {

/// What a fault is seeded into.
struct Subject {
    std::size_t source = 0;
    std::optional<Routine> routine; ///< With none, the whole source: a GEMM and its follow-ups.
};

/// One for a GEMM that describes itself, and otherwise one for each routine. They point into the source.
std::vector<Subject> subjectsOf(std::span<const toolchain::Source> sources, std::size_t source,
                                std::string_view target);

/// A seeded fault, and which checks noticed it.
struct Trial {
    std::size_t subject = 0;
    Mutant mutant; ///< Keeps its assembly only if verification passed it.
    bool changesOpcodeDigest = false;
    bool changesCodeDigest = false;
    std::string finding; ///< The kind of verification's first new finding, or "not-executed". Empty if it passed.
    bool isCaughtStatically = false;
    /// It drops or loosens a wait or a NOP, and a launch shows that on a register.
    bool isEarlyUse = false;
    // The rest is known only if verification passed it.
    bool hasRun = true;                 ///< A launch of the original reaches its line.
    std::optional<bool> changesOutputs; ///< In any bit. Only a launch file's outputs are pinned.

    bool isCaughtByVerification() const { return !finding.empty(); }
    bool isCaughtByGate() const { return changesCodeDigest || changesOutputs == true || isCaughtByVerification(); }
};

struct TrialResults {
    std::vector<Trial> trials;
    /// Draws that were no fault and were made again: LLVM refused them, or the kernel had no place for the kind.
    std::size_t redrawn = 0;
};

struct Originals {
    std::span<const toolchain::Source> sources;
    /// For each source. A mutant must match its pinned outputs, and have no finding beyond its own.
    std::span<const Original> studied;
    std::span<const Subject> subjects;
};

/// Seeds `count` faults, an equal share of each kind that has a place, each into a subject chosen uniformly. There are
/// fewer only if LLVM refuses a kind's faults again and again. The results do not depend on the thread count.
TrialResults runTrials(const Originals& originals, std::span<const FaultKind> kinds, std::size_t count,
                       std::uint64_t seed, const verify::Options& options);

} // namespace kernelpin::audit
