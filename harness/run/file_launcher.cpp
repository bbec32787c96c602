#include "harness/run/file_launcher.hpp"

#include "harness/emulator/loaded_data.hpp"
#include "harness/run/buffers.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace kernelpin::run {
namespace {

using emulator::FindingKind;

/// What a device may do either way, and the launch file leaves open. A launch runs in both.
enum class Setting {
    Usual,
    /// Each buffer lies across a multiple of 4 GiB, so an address needs its carry. The firmware preloads no arguments.
    Awkward,
};

constexpr std::uint64_t argumentsAddress = 0x0800'0000'0000;

std::uint64_t addressOf(const Binding& binding, std::size_t buffer, Setting setting) {
    if (binding.variables.contains(buffer)) {
        return binding.variables.at(buffer);
    }
    // No 32-bit index of any element leads from one buffer to the next.
    constexpr std::uint64_t spacing = std::uint64_t{1} << 36;
    // The nearer the line is to the start, the more addresses need their carry. hipMalloc aligns to 256 bytes, and a
    // small buffer is mostly a part of a larger one.
    constexpr std::uint64_t allocationAlignment = 256;
    constexpr std::uint64_t leastAlignment = 16;
    const std::uint64_t line = 2 * argumentsAddress + buffer * spacing;
    const bool isSmall = binding.buffers[buffer].bytes() <= 2 * allocationAlignment;
    return setting == Setting::Usual ? line : line - (isSmall ? leastAlignment : allocationAlignment);
}

/// An element that no kernel may store to.
struct Lock {
    std::size_t buffer = 0;
    std::uint64_t element = 0;
};

Workload workloadOf(const emulator::Program& program, const Binding& binding, Setting setting,
                    std::optional<Lock> lock = std::nullopt) {
    Workload workload;
    emulator::DeviceMemory& memory = workload.memory;
    emulator::mapData(program.image(), memory);
    for (std::size_t index = 0; index < binding.buffers.size(); ++index) {
        upload(binding.buffers[index], addressOf(binding, index, setting), memory,
               lock && lock->buffer == index ? std::optional(lock->element) : std::nullopt);
    }
    mapArgumentBlock(memory, argumentsAddress, binding.argumentBytes);
    for (const Binding::Field& field : binding.fields) {
        const std::uint64_t bits = field.bits + (field.buffer ? addressOf(binding, *field.buffer, setting) : 0);
        memory.write(argumentsAddress + field.offset, std::as_bytes(std::span(&bits, 1)).first(field.size));
    }
    emulator::Dispatch dispatch = binding.dispatch;
    dispatch.kernargAddress = argumentsAddress;
    dispatch.firmwarePreloads = setting == Setting::Usual;
    workload.steps.emplace_back(KernelStep{0, dispatch});
    return workload;
}

std::string describe(const Binding& binding, Setting setting, bool preloads) {
    const emulator::Dispatch& dispatch = binding.dispatch;
    const auto textOf = [](const Triple& size) {
        return fmt::to_string(fmt::join(std::span(size).first(size[2] != 1 ? 3 : size[1] != 1 ? 2 : 1), " x "));
    };
    std::string text = fmt::format("grid {}, block {}", textOf(dispatch.workgroups), textOf(dispatch.workgroupSize));
    if (dispatch.dynamicLdsBytes != 0) {
        text += fmt::format(", {} bytes of dynamic LDS", dispatch.dynamicLdsBytes);
    }
    if (setting == Setting::Awkward) {
        text += ", each buffer across a multiple of 4 GiB";
        text += preloads ? ", firmware that preloads no arguments" : "";
    }
    return text;
}

/// Puts the emulator's findings in the terms of a launch file.
void reword(const Execution& execution, const Binding& binding, Finding& finding) {
    if (finding.message.find(unserved) != std::string::npos) {
        finding.kind = nameOf(FindingKind::NotModelled);
        finding.message = "a call to the host, such as printf or malloc, is not modelled: " + finding.message;
    } else if (finding.kind == nameOf(FindingKind::NoProgress) &&
               execution.outcomes.front().steps >= binding.dispatch.stepLimit) {
        finding.message += "; if it needs more, give the launch `steps`";
    } else if (finding.kind == nameOf(FindingKind::ResourceLimit) && binding.dispatch.dynamicLdsBytes == 0 &&
               finding.message.find("LDS address") != std::string::npos &&
               finding.message.find("LDS address -") == std::string::npos) {
        finding.message += "; if the kernel has dynamic LDS, give the launch `lds`";
    }
}

bool isRace(const Finding& finding) {
    return finding.kind == nameOf(FindingKind::LdsRace) || finding.kind == nameOf(FindingKind::GlobalRace);
}

/// One launch, in each setting.
class Trial {
public:
    Trial(std::span<const emulator::Program> programs, const Binding& binding, bool stopsEarly, bool keepsOutputs)
        : programs_(programs), binding_(binding), launch_(*binding.launch), stopsEarly_(stopsEarly),
          keepsOutputs_(keepsOutputs), pin_{launch_.name, launch_.inputs, launch_.expectations} {}

    LaunchOutcome run() {
        if (runIn(Setting::Usual) && (!stopsEarly_ || outcome_.findings.empty())) {
            runIn(Setting::Awkward);
        }
        for (const PinnedOutput& output : pin_.outputs) {
            if (!output.isCompared) {
                outcome_.notes.push_back(
                    fmt::format("in launch {1}, {0} has no `expect`, so only a baseline pins its values", output.name,
                                launch_.name));
            }
        }
        outcome_.pin = std::move(pin_);
        return std::move(outcome_);
    }

private:
    /// Returns whether the kernel ended.
    bool runIn(Setting setting) {
        const Execution execution = execute(programs_, workloadOf(programs_.front(), binding_, setting), stopsEarly_);
        outcome_.markExecuted(execution);
        std::vector<Finding> findings = execution.findings;
        for (Finding& finding : findings) {
            reword(execution, binding_, finding);
        }
        for (std::size_t buffer = 0; buffer < launch_.buffers.size() && execution.completed; ++buffer) {
            if (launch_.buffers[buffer].use != Buffer::Use::In) {
                judgeOutput(buffer, execution, setting, findings);
            }
        }
        if (std::ranges::any_of(findings, isRace)) {
            for (Finding& finding : findings) {
                const bool isSymptom = finding.kind == wrongResult || finding.kind == missingStore ||
                                       finding.kind == nameOf(FindingKind::Poison);
                finding.message += isSymptom ? "; a race may be the cause" : "";
            }
        }
        // The second setting adds only causes, so that each count is of one run.
        std::erase_if(findings, [&](const Finding& finding) { return isKnown(finding); });
        for (Finding& finding : findings) {
            finding.launch = launch_.name;
            finding.inputs = describe(binding_, setting, programs_.front().preloadsKernargs());
            outcome_.findings.push_back(std::move(finding));
        }
        return execution.completed;
    }

    bool isKnown(const Finding& finding) const {
        return std::ranges::any_of(outcome_.findings,
                                   [&](const Finding& known) { return haveOneCause(known, finding); });
    }

    void judgeOutput(std::size_t index, const Execution& execution, Setting setting, std::vector<Finding>& findings) {
        const Buffer& buffer = launch_.buffers[index];
        Download output = download(buffer, addressOf(binding_, index, setting), execution.memory);
        for (Mismatch& mismatch : judge(buffer, output)) {
            if (mismatch.wrong && !buffer.isVariable && !stopsEarly_ && !isKnown(mismatch.finding)) {
                blameStore(programs_, workloadOf(programs_.front(), binding_, setting, Lock{index, *mismatch.wrong}),
                           execution, mismatch.finding);
            }
            findings.push_back(std::move(mismatch.finding));
        }
        if (setting == Setting::Usual) {
            PinnedOutput& pin =
                pin_.outputs.emplace_back(pinOf(buffer.name, output.elements, buffer.expectation.has_value()));
            pin.elements = keepsOutputs_ ? std::make_shared<const Array>(std::move(output.elements)) : nullptr;
        } else if (!buffer.expectation && buffer.type->isFloat()) { // An integer may hold a part of an address.
            const PinnedOutput& usual = *std::ranges::find(pin_.outputs, buffer.name, &PinnedOutput::name);
            if (const PinnedOutput now = pinOf(buffer.name, output.elements, false); now.digest != usual.digest) {
                findings.push_back({.kind = std::string(wrongResult),
                                    .message = fmt::format("{} is not what the same launch gave before: {}",
                                                           buffer.name, describeDistance(usual, now))});
            }
        }
    }

    std::span<const emulator::Program> programs_;
    const Binding& binding_;
    const FileLaunch& launch_;
    bool stopsEarly_;
    bool keepsOutputs_;
    PinnedLaunch pin_;
    LaunchOutcome outcome_;
};

} // namespace

FileLauncher::FileLauncher(const toolchain::Kernel& kernel, const Provenance& source,
                           std::span<const FileLaunch* const> launches, const emulator::Policy& policy,
                           bool keepsOutputs)
    : Launcher({&kernel}), keepsOutputs_(keepsOutputs) {
    std::set<std::string_view> names;
    for (const FileLaunch* launch : launches) {
        if (!names.insert(launch->name).second) {
            throw Misfit(fmt::format("{}: an earlier entry also gives {} a launch named '{}'", launch->where,
                                     sourceNameOf(kernel.name), launch->name));
        }
        bindings_.push_back(run::bind(*launch, kernel, source));
        bindings_.back().dispatch.policy = policy;
    }
}

std::vector<std::string> FileLauncher::launchNames() const {
    std::vector<std::string> names;
    std::ranges::transform(bindings_, std::back_inserter(names), [](const Binding& each) { return each.launch->name; });
    return names;
}

LaunchOutcome FileLauncher::run(std::size_t launch, bool stopAtFirstFinding) const {
    return Trial(programs(), bindings_[launch], stopAtFirstFinding, keepsOutputs_).run();
}

} // namespace kernelpin::run
