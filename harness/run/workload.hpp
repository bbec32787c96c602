#pragma once

#include "harness/emulator/emulator.hpp"
#include "harness/run/result.hpp"

#include <functional>
#include <span>
#include <variant>
#include <vector>

namespace kernelpin::run {

/// The runtime's own memory lies from here on: packets, queues and the data of code objects. Buffers stay below it.
constexpr std::uint64_t runtimeAddress = 0x7D00'0000'0000;

struct KernelStep {
    std::size_t kernel = 0;      ///< Into the programs that the workload is given.
    emulator::Dispatch dispatch; ///< Its packet and its queue are made when it runs.
    bool onlyBegins = false;     ///< Reaching the step limit is no finding.
};

using HostStep = std::function<void(emulator::DeviceMemory&)>;

/// What a host program does: it fills buffers and argument blocks, then dispatches kernels one after the other.
struct Workload {
    emulator::DeviceMemory memory;
    std::vector<std::variant<KernelStep, HostStep>> steps;
};

/// Maps an undefined argument block. A scalar load may reach past the last argument, but not past its cache line.
void mapArgumentBlock(emulator::DeviceMemory& memory, std::uint64_t address, std::uint64_t bytes);

/// What a workload left behind.
struct Execution {
    emulator::DeviceMemory memory;
    std::vector<emulator::Outcome> outcomes; ///< For each program. Their findings are in the next.
    std::vector<Finding> findings;
    bool completed = true; ///< Every step ran to its end.
};

Execution execute(std::span<const emulator::Program> programs, Workload workload, bool stopAtFirstFinding = false);

/// Gives a finding about a wrong element the place of the store that wrote it. `locked` is the workload of `original`
/// again, but with that element read-only, so that the emulator names the store.
void blameStore(std::span<const emulator::Program> programs, Workload locked, const Execution& original,
                Finding& finding);

} // namespace kernelpin::run
