#pragma once

#include "harness/audit/mutation.hpp"
#include "harness/verify/verify.hpp"

#include <span>
#include <vector>

namespace kernelpin::audit {

/// A seeded fault, and which checks noticed it.
struct Trial {
    std::size_t kernel = 0; ///< Into the kernels that were mutated.
    Mutant mutant;          ///< Keeps its assembly only if verification passed it.
    bool changesOpcodeDigest = false;
    bool changesCodeDigest = false;
    std::string finding; ///< The kind of verification's first finding, or "not-executed". Empty if it passed.
    bool isCaughtStatically = false;
    /// It drops or loosens a wait or a NOP, and a launch shows that on a register.
    bool isEarlyUse = false;

    bool isCaughtByVerification() const { return !finding.empty(); }
    bool isCaughtByGate() const { return changesCodeDigest || isCaughtByVerification(); }
};

struct TrialResults {
    std::vector<Trial> trials;
    /// Draws that were no fault and were made again: LLVM refused them, or the kernel had no place for the kind.
    std::size_t redrawn = 0;
};

/// Seeds `count` faults, an equal share of each kind, each into a kernel chosen uniformly. There are fewer only if a
/// kind has next to no place in these kernels. `originals` are their results, whose pinned outputs
/// a mutant must match. The results do not depend on the thread count.
TrialResults runTrials(std::span<const toolchain::Source> kernels, std::span<const verify::SourceResult> originals,
                       std::span<const FaultKind> kinds, std::size_t count, std::uint64_t seed,
                       const verify::Options& options);

} // namespace kernelpin::audit
