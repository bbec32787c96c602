#pragma once

#include "harness/gemm/data/device_call.hpp"
#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/run/launcher.hpp"

namespace kernelpin::gemm {

/// Runs a kernel and its follow-ups or helpers as a host library would on a device, and compares the outputs with the
/// reference.
class Launcher : public run::Launcher {
public:
    /// Throws BadMetadata if a kernel's metadata allows no workgroup or contradicts the argument block, or a launch
    /// lacks a helper. Throws NotExecutable if the metadata lists further arguments.
    Launcher(const KernelGroup& group, std::vector<Launch> launches);

    std::vector<std::string> launchNames() const override;
    std::string leaderOf(std::size_t index) const override;
    LaunchOutcome run(std::size_t index, bool stopAtFirstFinding) const override;

    /// It refers to `call`, which made `memory`.
    Workload workloadOf(const DeviceCall& call, emulator::DeviceMemory memory) const;

private:
    void addHelper(const DeviceCall& call, const Step& step, Workload& workload) const;
    void compareMembers(const DeviceCall& call, const Execution& execution, bool blamesStores,
                        std::vector<Finding>& findings) const;

    const KernelGroup& group_;
    std::vector<Launch> launches_;
};

} // namespace kernelpin::gemm
