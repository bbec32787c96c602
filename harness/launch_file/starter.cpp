#include "harness/launch_file/starter.hpp"

#include "harness/run/binding.hpp"
#include "harness/support/printable.hpp"

#include <algorithm>
#include <bit>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>

namespace kernelpin::launch_file {
namespace {

using toolchain::Argument;

/// As a pattern that matches only itself, in YAML.
std::string patternFor(std::string_view name) {
    const auto isPlain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    if (std::ranges::all_of(name, isPlain) && !name.empty() && name != "null" && name != "Null" && name != "NULL") {
        return std::string(name);
    }
    std::string pattern;
    for (const char c : name) {
        pattern += c == '*' || c == '?' || c == '[' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    return nlohmann::json(pattern).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

/// Hand-written kernels list the gaps between their arguments as arguments.
bool isPadding(const Argument& argument) {
    return argument.name.starts_with("pad") && argument.name.find_first_not_of("0123456789_", 3) == std::string::npos &&
           argument.valueKind == "by_value";
}

std::string valueOf(const Argument& argument) {
    const run::ElementType* stated = run::elementTypeNamed(argument.valueType);
    if (argument.valueKind == "global_buffer") {
        const std::string_view access = argument.actualAccess.empty() ? argument.access : argument.actualAccess;
        return fmt::format("{}: {}, shape: [1024], fill: zeros",
                           access == "read_only" || argument.isConst ? "in" : "inout",
                           stated != nullptr ? stated->name : "f32");
    }
    if (argument.valueKind == "dynamic_shared_pointer") {
        return "local: 1024";
    }
    if (stated != nullptr && stated->bytes == argument.size) {
        return fmt::format("{}: 0", stated->name);
    }
    if (std::has_single_bit(argument.size) && argument.size <= sizeof(std::uint64_t)) {
        return fmt::format("i{}: 0", 8 * argument.size);
    }
    constexpr std::uint32_t mostListed = 4096;
    const std::uint32_t bytes = argument.size % 4 == 0 ? 4 : 1;
    const std::vector members(std::min(argument.size, mostListed) / bytes, fmt::format("{{i{}: 0}}", 8 * bytes));
    return fmt::format("struct: [{}]", fmt::join(members, ", "));
}

std::string launchOf(const toolchain::Kernel& kernel, const run::Provenance& source) {
    std::string text = "    launches:\n      - name: first\n        grid: [1]\n";
    if (!run::defaultBlockOf(kernel)) {
        text += "        block: [64]\n";
    }
    std::vector<Argument> arguments = run::explicitArgumentsOf(kernel);
    arguments.resize(arguments.size() - run::tritonPointersOf(kernel, source));
    const bool needsOffsets = std::erase_if(arguments, isPadding) != 0;
    text += arguments.empty() ? "        args: []\n" : "        args:\n";
    for (const Argument& argument : arguments) {
        const std::string remark = support::plainName(
            argument.typeName + (argument.typeName.empty() || argument.name.empty() ? "" : " ") + argument.name);
        text += fmt::format("          - {{{}{}}}{}\n", valueOf(argument),
                            needsOffsets ? fmt::format(", at: {}", argument.offset) : "",
                            remark.empty() ? "" : "  # " + remark);
    }
    return text;
}

std::string remarksOn(const toolchain::Kernel& kernel) {
    std::string text = "    # " + kernel.target;
    if (const auto block = run::defaultBlockOf(kernel)) {
        text += fmt::format(", block [{}]", fmt::join(*block, ", "));
    }
    return text + (kernel.triton ? fmt::format(", {} bytes of dynamic LDS\n", kernel.triton->ldsBytes) : "\n");
}

/// A comment for each cause. A generic target's code is the same on each member.
std::string gapsOf(toolchain::Kernel kernel) {
    if (const auto members = isa::membersOf(kernel.target); !members.empty()) {
        kernel.target = nameOf(members.front());
    }
    std::optional<isa::KernelImage> image = kernel.image();
    if (!image) {
        return "    # The emulator does not model this target.\n";
    }
    const emulator::Program program(std::move(*image));
    std::string text;
    std::set<std::string_view> causes;
    for (const emulator::Gap& gap : program.gaps()) {
        text += causes.insert(gap.message).second ? fmt::format("    # {}\n", support::plainName(gap.message)) : "";
    }
    return text;
}

} // namespace

void Starter::add(const toolchain::Kernel& kernel, const run::Provenance& source) {
    std::vector<Build>& builds = builds_[run::sourceNameOf(kernel.name)];
    const std::string gaps = gapsOf(kernel);
    builds.push_back({source.id.empty() ? source.path : source.id, launchOf(kernel, source), remarksOn(kernel) + gaps});
    ++kernels_;
    modelled_ += gaps.empty() ? 1 : 0;
}

std::string Starter::text() const {
    std::string text =
        "# Metadata gives only the size and kind of each argument. Set the types, shapes, values and grids.\n"
        "format: 1\nkernels:\n";
    for (const auto& [name, builds] : builds_) {
        const bool areAlike = std::ranges::all_of(
            builds, [&first = builds.front()](const Build& each) { return each.launch == first.launch; });
        std::set<std::string_view> said;
        for (const Build& build : builds) {
            if (!areAlike || said.empty()) {
                text += fmt::format("  - name: {}\n", patternFor(name));
                text += areAlike ? "" : fmt::format("    file: {}\n", patternFor(build.file));
            }
            text += said.insert(build.remarks).second || !areAlike ? build.remarks : "";
            text += !areAlike || &build == &builds.back() ? build.launch : "";
        }
    }
    return text +
           fmt::format("# Kernels that use only instructions that are modelled: {} of {}.\n", modelled_, kernels_);
}

} // namespace kernelpin::launch_file
