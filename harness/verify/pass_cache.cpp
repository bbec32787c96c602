// An entry is a line of JSON under a checksum of that line and the key.
#include "harness/verify/pass_cache.hpp"

#include "harness/gemm/contract/description.hpp"
#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/isa/code.hpp"
#include "harness/run/launcher.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/size_limit.hpp"
#include "harness/verify/cache_upkeep.hpp"
#include "harness/verify/checker_version.hpp"
#include "harness/verify/helper_files.hpp"
#include "harness/verify/result_json.hpp"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace kernelpin::verify {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;

constexpr int entryFormat = 2;
constexpr support::SizeLimit entryFile{"a cache entry", 16 << 20};

std::string checksumLine(const std::string& key, std::string_view body) {
    return support::longHexDigest(key + std::string(body)) + '\n';
}

/// All of a kernel that its verdict depends on.
std::string essenceOf(const toolchain::Kernel& kernel) {
    Json metadata = Json::parse(kernel.metadata->json);
    // A kernel that describes itself means the same under any name. Another's name is its description.
    const std::string name = metadata.contains(".kernelpin") ? "" : kernel.name;
    metadata.erase(".name");
    metadata.erase(".symbol");
    // KERNEL_CODE_ENTRY_BYTE_OFFSET changes whenever the linker moves the code.
    constexpr std::size_t entryOffsetField = 16;
    auto descriptor = kernel.descriptor;
    std::fill_n(descriptor.begin() + entryOffsetField, sizeof kernel.entry, 0);
    std::string text = fmt::format("{} {} {} {}\n{}\n{}\n{}\n", kernel.target, kernel.envelope.flags,
                                   kernel.entry % isa::entryAlignment, fmt::join(kernel.reach.pointedAt, " "), name,
                                   metadata.dump(), fmt::join(descriptor, " "));
    text += kernel.reach.dataDigest + kernel.obstacleToLoad + kernel.metadata->fileJson + '\n';
    if (const auto& triton = kernel.triton) {
        text += fmt::format("{} {} {} {} {}\n", triton->ldsBytes, triton->waves, triton->clusterSize,
                            triton->globalScratch.bytes, triton->profileScratch.bytes);
    }
    for (const auto& instruction : kernel.listing) {
        fmt::format_to(std::back_inserter(text), "{} {}\n", instruction.address - kernel.entry, instruction.text);
    }
    return text;
}

/// Only its own solutions, so that a change to others leaves its pass standing.
std::string whatLogicSaysOf(const toolchain::Kernel& kernel, std::string_view describedAs, const gemm::Logic& logic) {
    KernelResult refusal;
    std::string text = logic.digest; // A generic target is described only member by member.
    run::attempt(refusal, [&] {
        const gemm::Description description = gemm::descriptionOf(kernel, describedAs, &logic);
        text = fmt::format("{}{}", description.digest, fmt::join(description.contract.notes, "\n"));
    });
    return text;
}

std::vector<KernelResult> readResults(std::string_view body) {
    std::vector<KernelResult> results = resultsFromJson(Json::parse(body).at("kernels"));
    for (KernelResult& result : results) {
        result.cached = true;
    }
    return results;
}

} // namespace

fs::path defaultCacheFolder() {
    const auto setting = [](const char* name) {
        const char* const value = std::getenv(name);
        return fs::path(value == nullptr ? "" : value);
    };
    if (fs::path chosen = setting("KERNELPIN_CACHE"); !chosen.empty()) {
        return chosen;
    }
    if (const fs::path caches = setting("XDG_CACHE_HOME"); !caches.empty()) {
        return caches / "kernelpin";
    }
    const fs::path home = setting("HOME");
    return home.empty() ? home : home / ".cache" / "kernelpin";
}

PassCache::PassCache(const Options& options, const toolchain::Llvm& llvm)
    : folder_(options.listNotRun || options.keepsOutputs ? fs::path() : options.cache), llvm_(llvm.identity()),
      launchFile_(options.launchFile), logic_(options.logic), describedAs_(options.describedAs) {
    const gemm::Size size = options.size.value_or(gemm::Size{});
    settings_ =
        fmt::format("{}\n{} {} {} {} {} {}\n{}\n{}\n{}\n", checkerVersion(), size.m, size.n, size.batch, size.k,
                    options.edgesOnly, options.isStaticOnly, options.launch, options.kernel, options.describedAs);
    llvm_ += options.target; // Like LLVM, it matters only until a source is decoded.
    if (!folder_.empty()) {
        markUsed(pathOf({}));
    }
}

std::string PassCache::keyOf(const toolchain::Source& source) const {
    if (source.mayInclude() || mayUseHelperFile(source)) {
        return {};
    }
    std::string text = settings_ + llvm_ + support::longHexDigest(source.content) + source.sideFile;
    text += logic_ ? logic_->digest : "";
    if (launchFile_) {
        for (const run::LaunchFile::Entry& entry : launchFile_->entries) {
            const bool isCovered = entry.coversFile({source.name, source.id});
            for (const run::FileLaunch& launch : isCovered ? entry.launches : std::span<const run::FileLaunch>()) {
                text += fmt::format("{:?} {}", entry.name, essenceOf(launch));
            }
        }
    }
    return support::longHexDigest(text);
}

std::string PassCache::keyOf(const toolchain::Kernel& kernel, std::span<const toolchain::Kernel* const> followUps,
                             const run::Provenance& source) const {
    if (folder_.empty() || !kernel.metadata) {
        return {};
    }
    std::string text = settings_ + essenceOf(kernel);
    text += logic_ ? whatLogicSaysOf(kernel, describedAs_, *logic_) : "";
    for (const toolchain::Kernel* followUp : followUps) {
        text += followUp->name + essenceOf(*followUp);
    }
    if (launchFile_) {
        for (const auto& section : kernel.data) {
            for (const isa::Variable& variable : section->variables) {
                text += fmt::format("{} {} {}\n", variable.symbol, variable.address - kernel.entry, variable.size);
            }
        }
        for (const run::FileLaunch* launch : launchFile_->launchesOf(kernel.name, source)) {
            text += fmt::format("{} {}", source.isClangs, essenceOf(*launch));
        }
    }
    return support::longHexDigest(text);
}

fs::path PassCache::pathOf(const std::string& key) const {
    return folder_ / "passes" / checkerVersion() / key;
}

std::optional<std::vector<KernelResult>> PassCache::find(const std::string& key) const {
    std::error_code error;
    if (folder_.empty() || key.empty() || !fs::is_regular_file(pathOf(key), error)) {
        return std::nullopt;
    }
    std::string entry;
    try {
        entry = support::readFile(pathOf(key), entryFile);
    } catch (const support::InputError&) {
        return std::nullopt;
    }
    const std::string_view body = std::string_view(entry).substr(entry.find('\n') + 1);
    if (!entry.starts_with(checksumLine(key, body))) {
        return std::nullopt;
    }
    try {
        return readResults(body);
    } catch (const Json::exception&) {
        return std::nullopt;
    } catch (const support::InputError&) {
        return std::nullopt;
    }
}

void PassCache::remember(const std::string& key, const std::vector<KernelResult>& results) const {
    if (SourceResult{results}.passed()) {
        rememberAny(key, results);
    }
}

void PassCache::rememberAny(const std::string& key, const std::vector<KernelResult>& results) const {
    if (folder_.empty() || key.empty()) {
        return;
    }
    const Json entry{{"format", entryFormat}, {"kernels", resultsToJson(results)}};
    const std::string body = entry.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
    makeRoomFor(pathOf(key));
    try {
        support::writeFile(pathOf(key), checksumLine(key, body) + body);
    } catch (const support::InputError&) { // NOLINT(bugprone-empty-catch): the kernel just runs again next time.
    }
}

} // namespace kernelpin::verify
