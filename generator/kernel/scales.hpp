#pragma once

#include "generator/kernel/entry.hpp"

// The scales that are single numbers in memory. A null pointer stands for one.
namespace kernelpin::kernel {

void branchIfNull(Builder& b, const Entry& entry, Argument pointer, Label target);

/// In scalar registers, in the compute type.
Reg loadScale(Builder& b, const Solution& solution, const Entry& entry, Argument pointer);

/// An input that is wider in memory than in the multiplier is scaled first, to bring it into range. This loads that
/// scale; for any other input, the epilogue applies it.
std::optional<Reg> scaleBeforeNarrowing(Builder& b, const Solution& solution, const Entry& entry,
                                        const InputTile& tile);

/// Alpha times the scales of A and B that the K loop has not applied.
Reg scaledAlpha(Builder& b, const Solution& solution, const Entry& entry);

/// Beta times the scale of C, in vector registers.
Reg scaledBeta(Builder& b, const Solution& solution, const Entry& entry);

} // namespace kernelpin::kernel
