// What a baseline keeps of a launch from a launch file.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace kernelpin::run {

struct Array;

struct PinnedOutput {
    std::string name;
    std::string digest;
    bool isCompared = false; ///< With an expectation.
    double norm = 0;         ///< Euclidean. Like the sketch, it leaves out elements that are not finite.
    /// Sums of the elements under fixed random signs. Each differs between two arrays by about their distance.
    std::array<double, 8> sketch{};
    std::uint64_t nonFinite = 0;
    std::shared_ptr<const Array> elements; ///< Only on request, and never saved.

    bool operator==(const PinnedOutput& other) const {
        return name == other.name && digest == other.digest && isCompared == other.isCompared;
    }
};

struct PinnedLaunch {
    std::string name;
    std::string inputs;                ///< A digest of all that the kernel is given.
    std::string expectations;          ///< A digest of what its outputs are held to. Empty if they are held to nothing.
    std::vector<PinnedOutput> outputs; ///< Empty if the kernel did not end.

    bool operator==(const PinnedLaunch&) const = default;
};

PinnedOutput pinOf(std::string name, const Array& elements, bool isCompared);

/// How far apart two outputs with other digests are: exactly if both have their elements, and else by their sketches.
std::string describeDistance(const PinnedOutput& before, const PinnedOutput& after);

} // namespace kernelpin::run
