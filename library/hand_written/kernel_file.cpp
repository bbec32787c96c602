#include "library/hand_written/kernel_file.hpp"

#include "generator/config/read_value.hpp"
#include "generator/config/table.hpp"
#include "harness/support/text.hpp"
#include "library/logic/logic_settings.hpp"

#include <algorithm>

namespace kernelpin::library {
namespace {

using config::Node;
using config::require;

constexpr std::string_view supportKey = "InternalSupportParams";

/// Takes the directives, and returns the metadata with every other line left blank.
std::string scan(KernelFile& file) {
    constexpr std::string_view nameDirective = ".amdhsa_kernel";
    std::string metadata;
    bool isInside = false;
    for (const std::string_view line : support::linesOf(file.text)) {
        const std::string_view content = support::trimmed(line);
        isInside = isInside && !content.starts_with(".end_amdgpu_metadata");
        metadata.append(isInside ? line : "").push_back('\n');
        isInside = isInside || content.starts_with(".amdgpu_metadata");
        if (const std::size_t start = content.find("gfx");
            content.starts_with(".amdgcn_target") && start != std::string_view::npos) {
            file.target = content.substr(start, content.find_first_of(":\"", start) - start);
        } else if (content.starts_with(nameDirective)) {
            const std::string_view rest = support::trimmed(content.substr(nameDirective.size()));
            file.name = rest.substr(0, rest.find_first_of(" \t/;"));
        }
    }
    return metadata;
}

void readSupport(const Node& key, const Node& value, solution::ArgumentSupport& support) {
    if (key.text == "KernArgsVersion") {
        const std::optional<double> version = config::parseNumber(value);
        require(version == 0 || version == 1 || version == 2, value, "KernArgsVersion is 0, 1 or 2");
        support.version = static_cast<int>(*version);
        return;
    }
    bool* const flag = key.text == "UseUniversalArgs"        ? &support.useUniversalArgs
                       : key.text == "SupportCustomWGM"      ? &support.wgm
                       : key.text == "SupportCustomStaggerU" ? &support.staggerU
                                                             : nullptr;
    if (flag != nullptr) {
        const std::optional<config::Value> read = config::readValue(value, config::domain::flag);
        require(read.has_value(), value, "{} is true or false", key.text);
        *flag = std::get<bool>(read->content);
    }
}

/// The file's keys win over the solution's, which come as a list of pairs.
solution::ArgumentSupport supportOf(const Node& custom, const config::Parameters& ofSolution) {
    solution::ArgumentSupport support;
    const auto stated = std::ranges::find(ofSolution.unbuilt, supportKey, &config::UnbuiltSetting::name);
    const Node::Pointer pairs = config::parseDocument(stated != ofSolution.unbuilt.end() ? stated->value : "[]");
    for (const Node::Pointer& pair : pairs->items) {
        if (pair->items.size() == 2) {
            readSupport(*pair->items[0], *pair->items[1], support);
        }
    }
    require(!custom[supportKey]["KernArgsVersion"].is(Node::Kind::Null), custom,
            "custom.config needs InternalSupportParams with a KernArgsVersion");
    for (const auto& [key, value] : custom[supportKey].entries) {
        readSupport(*key, *value, support);
    }
    return support;
}

config::Settings faultless(ReadSettings read, const Node& map) {
    require(read.faults.empty(), map, "{}",
            read.faults.empty() ? "" : read.faults.front().message.substr(0, read.faults.front().message.size() - 1));
    return std::move(read.settings);
}

} // namespace

KernelFile readKernelFile(std::string text, const config::Parameters& ofSolution) {
    std::erase(text, '\r');
    KernelFile file{std::move(text)};
    const Node::Pointer root = config::parseDocument(scan(file));
    const Node& custom = (*root)["custom.config"];
    require(custom.is(Node::Kind::Map), *root, "the metadata needs a map custom.config");
    Remarks remarks;
    if (const Node& problem = custom["ProblemType"]; !problem.is(Node::Kind::Null)) {
        file.problem =
            faultless(readProblemType(problem, config::Release::Four, Float8Numbers::OfTarget, remarks), problem);
    }
    file.parameters = config::overridden(ofSolution, faultless(readParameters(custom, remarks), custom));
    file.arguments = supportOf(custom, ofSolution);
    return file;
}

} // namespace kernelpin::library
