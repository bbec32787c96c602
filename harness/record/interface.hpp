#pragma once

#include "harness/toolchain/kernel.hpp"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::record {

/// All but the instructions that the loader and the GPU see of a kernel. Each part is a list of facts, such as
/// "tg_split=1; ieee_mode=1", in a form that does not depend on the kernel's name or on its place in a file.
struct Interface {
    std::string features;   ///< Of the target and the code object.
    std::string arguments;  ///< Their layout and types.
    std::string workgroup;  ///< The sizes that it may be launched with.
    std::string descriptor; ///< Each field that is not 0, but for those in `reserved`.
    std::string entry;      ///< Where a wave starts, if that is more than the first instruction.
    std::string claims;     ///< The `.kernelpin` metadata, but for its launches.
    std::string launches;
    std::string metadata; ///< Every other key.
    std::string data;     ///< A digest of the constants and variables that it can reach.
    std::string reserved; ///< The registers, LDS and scratch that it asks for, which move with the code.
    std::string sideFile; ///< How Triton launches it, but for the dynamic LDS, which is in the figures.

    bool operator==(const Interface&) const = default;
};

struct InterfacePart {
    std::string_view key; ///< In saved files and reports.
    std::string Interface::* member;
    bool isShared = false; ///< It is long, and kernels often have it in common.
};

constexpr std::array<InterfacePart, 11> interfaceParts = {{
    {"features", &Interface::features},
    {"arguments", &Interface::arguments, true},
    {"workgroup", &Interface::workgroup},
    {"descriptor", &Interface::descriptor, true},
    {"entry", &Interface::entry},
    {"claims", &Interface::claims, true},
    {"launches", &Interface::launches, true},
    {"metadata", &Interface::metadata, true},
    {"data", &Interface::data},
    {"reserved", &Interface::reserved},
    {"side_file", &Interface::sideFile},
}};

void addFact(std::string& part, std::string_view key, std::string_view value);
/// The value, or nothing.
std::string_view factIn(std::string_view part, std::string_view key);

/// A fact that two versions of a part disagree on. A side is empty where it lacks the fact.
struct FactChange {
    std::string key;
    std::string before;
    std::string after;
};

std::vector<FactChange> changedFacts(std::string_view before, std::string_view after);

/// Adds what a kernel's file says of it, apart from its metadata.
void addEnvelope(const toolchain::Envelope& envelope, Interface& interface);
void addSideFile(const toolchain::TritonLaunch& launch, Interface& interface);

} // namespace kernelpin::record
