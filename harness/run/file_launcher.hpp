#pragma once

#include "harness/run/binding.hpp"
#include "harness/run/launcher.hpp"

namespace kernelpin::run {

/// Runs any kernel as a launch file says.
class FileLauncher : public Launcher {
public:
    /// Throws Misfit and NotExecutable.
    FileLauncher(const toolchain::Kernel& kernel, const Provenance& source, std::span<const FileLaunch* const> launches,
                 const emulator::Policy& policy, bool keepsOutputs);

    std::vector<std::string> launchNames() const override;
    LaunchOutcome run(std::size_t launch, bool stopAtFirstFinding) const override;

private:
    std::vector<Binding> bindings_;
    bool keepsOutputs_;
};

} // namespace kernelpin::run
