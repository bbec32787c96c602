#pragma once

#include "harness/verify/contract.hpp"
#include "harness/verify/verify.hpp"

#include <optional>
#include <string>
#include <vector>

namespace kernelpin::verify {

enum class Alpha {
    General,
    One,
    Zero,       ///< A and B are null.
    Huge,       ///< With K = 0 it magnifies whatever the accumulators start with.
    NotANumber, ///< With every payload bit set, which careless rounding carries into the sign.
};

enum class Beta {
    General,
    InPlace, ///< General, and C is D.
    Zero,    ///< C is full of NaN, or of noise if it holds integers.
    ZeroNoC, ///< C is null.
};

/// How tensors lie in memory.
enum class Spacing {
    Dense,
    Padded,     ///< Poison lies between columns and between batches.
    FarAlongM,  ///< Padded, and A spans more than 4 GiB.
    FarAlongN,  ///< Padded, and B, C and D do.
    FarBatches, ///< Padded, and batches are nearly 2^32 elements apart.
};

enum class Values {
    General,
    FineFactors, ///< The significant bits go to alpha and beta instead of the tensors.
    Overflowing, ///< Many results are beyond the output's range.
    Subnormal,   ///< Many results are below the output's normal range.
    SomeNan,     ///< One element each of A, B and C is NaN.
};

/// One run of a kernel. Its numbers and addresses follow from these fields alone.
struct Launch {
    std::string name;
    Size size;
    Alpha alpha = Alpha::General;
    Beta beta = Beta::General;
    Spacing spacing = Spacing::Padded;
    Values values = Values::General;
    Ordering ordering;
    /// A descriptor that moves along K crosses a 4 GiB line on moving to this trip.
    std::uint32_t crossingTrip = 0;
    Activation activation = Activation::None;
    NumberType biasType = NumberType::F32;
    bool negativeZero = false; ///< An alpha or beta of zero has its sign bit set.
    bool sharedBias = false;   ///< One bias vector serves all batches.
    bool nullBias = false;
    bool nullScales = false;
    bool vectorsAlongN = false;
    bool firmwarePreloads = true;

    bool readsAB() const { return alpha != Alpha::Zero && size.k != 0; }
    bool readsC() const { return beta == Beta::General || beta == Beta::InPlace; }
};

/// The launches that verify a kernel, those likeliest to show a fault cheaply first. With `size`, all have that size.
std::vector<Launch> planLaunches(const Contract& contract, const std::optional<Size>& size);

} // namespace kernelpin::verify
