#include "harness/toolchain/side_file.hpp"

#include "harness/support/error.hpp"
#include "harness/support/json.hpp"
#include "harness/support/json_number.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/size_limit.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::toolchain {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;
using support::InputError;

constexpr support::SizeLimit sideFileLimit{"a side file", 1 << 20};
/// What the compiler found out, as against what it was told.
constexpr std::array<std::string_view, 8> resultKeys{"hash",
                                                     "name",
                                                     "shared",
                                                     "triton_version",
                                                     "global_scratch_size",
                                                     "global_scratch_align",
                                                     "profile_scratch_size",
                                                     "profile_scratch_align"};

/// Triton writes `null` for what a backend does not work out.
std::uint32_t numberAt(const Json& root, const std::string& key, std::uint32_t least,
                       std::optional<std::uint32_t> byDefault = std::nullopt) {
    constexpr std::uint32_t most = 1U << 30;
    const Json value = root.value(key, Json());
    if (value.is_null() && !byDefault) {
        throw InputError(fmt::format("it lacks `{}`", key));
    }
    return value.is_null() ? *byDefault : support::wholeNumber(value, fmt::format("`{}`", key), least, most);
}

std::string textAt(const Json& root, const char* key) {
    const Json value = root.value(key, Json());
    if (!value.is_null() && !value.is_string()) {
        throw InputError(fmt::format("`{}` must be a string", key));
    }
    return value.is_null() ? "" : value.get<std::string>();
}

TritonLaunch::Scratch scratchAt(const Json& root, const std::string& name) {
    return {numberAt(root, name + "_size", 0, 0), std::max(numberAt(root, name + "_align", 0, 1), 1U)};
}

SideFile sideFileFrom(const Json& root) {
    const std::string target = textAt(root, "arch");
    const Json isCooperative = root.value("launch_cooperative_grid", Json());
    if (!isCooperative.is_null() && !isCooperative.is_boolean()) {
        throw InputError("`launch_cooperative_grid` must be true or false");
    }
    SideFile file{.launch = {.ldsBytes = numberAt(root, "shared", 0),
                             .waves = numberAt(root, "num_warps", 1),
                             .clusterSize = numberAt(root, "num_ctas", 1, 1),
                             .isCooperative = isCooperative == true,
                             .globalScratch = scratchAt(root, "global_scratch"),
                             .profileScratch = scratchAt(root, "profile_scratch")},
                  .kernel = textAt(root, "name"),
                  .target = target.substr(0, target.find(':'))};
    for (auto item = root.begin(); item != root.end(); ++item) {
        if (item->is_primitive() && std::ranges::count(resultKeys, item.key()) == 0) {
            file.options.push_back(
                {item.key(), item->is_string() ? item->get<std::string>() : support::jsonText(*item)});
        }
    }
    std::ranges::sort(file.options, {}, &SideFile::Option::name);
    return file;
}

} // namespace

std::optional<SideFile> parseSideFile(std::string_view text, const fs::path& path) {
    try {
        const Json root = support::parseJson(text);
        return root.contains("shared") || root.contains("num_warps") ? std::optional(sideFileFrom(root)) : std::nullopt;
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what(); // It starts with the library's number for it.
        throw InputError(
            fmt::format("{}: the side file is not JSON: {}", path.string(), cause.substr(cause.find(' ') + 1)));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: the side file is broken: {}", path.string(), error.what()));
    }
}

fs::path sideFilePathOf(fs::path kernelFile) {
    return kernelFile.replace_extension(".json");
}

std::string sideFileOf(const fs::path& kernelFile) {
    const fs::path path = sideFilePathOf(kernelFile);
    std::error_code isMissing;
    if (!fs::exists(fs::symlink_status(path, isMissing))) {
        return "";
    }
    const std::string text = support::readFile(path, sideFileLimit);
    return parseSideFile(text, path) ? text : "";
}

void applySideFile(const Source& source, std::span<Kernel> kernels) {
    if (source.sideFile.empty() || kernels.empty()) {
        return;
    }
    const fs::path path = sideFilePathOf(source.name);
    const std::optional<SideFile> file = parseSideFile(source.sideFile, path);
    bool isUsed = false;
    for (Kernel& kernel : kernels) {
        if (file && (file->kernel.empty() || file->kernel == kernel.name)) {
            kernel.triton = file->launch;
            isUsed = true;
        }
    }
    if (file && !isUsed) {
        throw InputError(fmt::format("{}: the side file is about the kernel {}, which {} does not hold", path.string(),
                                     file->kernel, source.name));
    }
}

} // namespace kernelpin::toolchain
