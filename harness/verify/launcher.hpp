#pragma once

#include "harness/emulator/emulator.hpp"
#include "harness/verify/launch.hpp"

#include <vector>

namespace kernelpin::verify {

struct LaunchOutcome {
    std::vector<Finding> findings;
    std::vector<bool> executed; ///< For each entry of the listing.
};

/// Runs one kernel on the emulator, as a host library would on a device, and compares D with the reference.
class Launcher {
public:
    /// The kernel must have metadata and an emulated target. Throws BadMetadata if the metadata contradicts the
    /// descriptor or the argument block, and NotExecutable if it lists further arguments.
    Launcher(const toolchain::Kernel& kernel, const Contract& contract);

    LaunchOutcome run(const Launch& launch, bool stopAtFirstFinding) const;

    /// Whether an entry of the listing only fills the space before the second entry point of kernarg preload.
    bool isPadding(std::size_t index) const;

private:
    const Contract& contract_;
    const toolchain::Metadata& metadata_;
    emulator::Program program_;
};

} // namespace kernelpin::verify
