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

/// The reciprocal of what the K loop has applied, as an f32 in a vector register. Nothing, if it applies no scale.
std::optional<Reg> inverseOfLoopScales(Builder& b, const Solution& solution, const Entry& entry);

/// Alpha times the scales of A and B that the K loop has not applied.
Reg scaledAlpha(Builder& b, const Solution& solution, const Entry& entry);

/// Beta times the scale of C, in vector registers.
Reg scaledBeta(Builder& b, const Solution& solution, const Entry& entry);

} // namespace kernelpin::kernel
