#pragma once

#include "harness/record/flows.hpp"
#include "harness/record/listing.hpp"

#include <cstdint>

namespace kernelpin::record {

/// Hashes what a kernel computes and in which order it must: everything but register numbers, labels, spelling and the
/// order of independent instructions. docs/gate-owners/digests.md gives the rules.
std::uint64_t codeDigest(const Listing& listing, const Flows& flows);

} // namespace kernelpin::record
