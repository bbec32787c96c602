#include "harness/toolchain/triton_cache.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/printable.hpp"
#include "harness/support/size_limit.hpp"
#include "harness/toolchain/variant.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace kernelpin::toolchain {
namespace fs = std::filesystem;
namespace {

constexpr support::SizeLimit irFile{"a file of Triton's IR", 64 << 20};

/// Releases have spelt it in hexadecimal, in base 64 and in base 32.
bool isHash(std::string_view name) {
    const auto has = [&](std::string_view any) { return name.find_first_of(any) != std::string_view::npos; };
    const auto hasOnly = [&](const std::string& all) { return name.find_first_not_of(all) == std::string_view::npos; };
    const std::string upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const std::string lower = "abcdefghijklmnopqrstuvwxyz";
    const std::string digits = "0123456789";
    constexpr std::size_t shortest = 32;
    constexpr std::size_t inBase64 = 43;
    return (name.size() >= shortest && (hasOnly(digits + "abcdef") || hasOnly(digits + upper))) ||
           (name.size() == inBase64 && hasOnly(upper + lower + digits + "-_") && has(upper) && has(lower));
}

/// The file of the same name with another extension, or an empty path if there is none.
fs::path sibling(fs::path file, const char* extension) {
    std::error_code isMissing;
    return fs::is_regular_file(file.replace_extension(extension), isMissing) ? file : fs::path();
}

/// Triton never reads its assembly back. With no code object and no side file, it is what a failed build left.
bool isByProduct(const fs::path& file) {
    return file.extension() == ".amdgcn" && isInTritonCache(file) &&
           (!sibling(file, ".hsaco").empty() || (sibling(file, ".json").empty() && !sibling(file, ".llir").empty()));
}

/// The one that the fewest passes have been at.
std::string firstIrOf(const fs::path& file) {
    for (const char* extension : {".source", ".ttir", ".ttgir"}) {
        if (const fs::path path = sibling(file, extension); !path.empty()) {
            return support::readFile(path, irFile);
        }
    }
    return "";
}

void nameBuild(SourceFile& file) {
    const std::string text = sideFileOf(file.path);
    if (text.empty()) {
        return;
    }
    const SideFile sideFile = parseSideFile(text, file.path).value();
    const auto [variant, name] = variantOf(sideFile, firstIrOf(file.path));
    std::string target = support::plainName(sideFile.target);
    std::ranges::replace_if(target, [](char c) { return c == '/' || c == '.'; }, '_');
    file.id =
        (fs::path(file.id).parent_path().parent_path() / support::plainName(file.path.stem().string()) / target / name)
            .generic_string();
    file.target = sideFile.target;
    file.variant = variant.text();
    file.assembly = sibling(file.path, ".amdgcn");
}

/// Adds a digest to each id that several builds have.
template <class TextOf>
void tellApart(std::vector<SourceFile>& files, const TextOf& textOf) {
    constexpr std::size_t digits = 6;
    std::map<std::string, std::vector<SourceFile*>> namesakes;
    for (SourceFile& file : files) {
        if (!file.variant.empty()) {
            namesakes[file.id].push_back(&file);
        }
    }
    for (const auto& [id, builds] : namesakes) {
        for (std::size_t index = 0; index < builds.size() && builds.size() > 1; ++index) {
            builds[index]->id += '-' + support::hexDigest(textOf(*builds[index])).substr(0, digits);
        }
    }
}

} // namespace

bool isInTritonCache(const fs::path& file) {
    return (file.extension() == ".hsaco" || file.extension() == ".amdgcn") &&
           isHash(fs::absolute(file).lexically_normal().parent_path().filename().string());
}

void nameTritonBuilds(std::vector<SourceFile>& files) {
    std::erase_if(files, [](const SourceFile& file) { return isByProduct(file.path); });
    for (SourceFile& file : files) {
        try {
            if (isInTritonCache(file.path)) {
                nameBuild(file);
            }
        } catch (const support::InputError& error) {
            file.error = error.what();
        }
    }
    tellApart(files, [](const SourceFile& file) { return file.variant; });
    // What is left are builds of one variant, from before and after an edit or an upgrade.
    tellApart(files, [](const SourceFile& file) { return file.path.parent_path().filename().string(); });
}

} // namespace kernelpin::toolchain
