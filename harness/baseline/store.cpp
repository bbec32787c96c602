#include "harness/baseline/store.hpp"

#include "harness/baseline/format.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/files.hpp"
#include "harness/support/folder_walk.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/size_limit.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::baseline {
namespace fs = std::filesystem;
namespace {

/// Not `.s`: a listing is no complete source, and a folder of baselines must not pass for a folder of kernels.
constexpr std::string_view listingExtension = ".lst";

fs::path assemblyFolderOf(fs::path baselinePath) {
    return baselinePath.replace_extension(".assembly");
}

std::vector<fs::path> listingsIn(const fs::path& folder) {
    std::vector<fs::path> listings;
    std::error_code isMissing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, isMissing)) {
        if (entry.path().extension() == listingExtension) {
            listings.push_back(entry.path());
        }
    }
    return listings;
}

/// A linked folder is someone else's.
void removeListings(const fs::path& folder, const Assembly& kept) {
    for (const fs::path& listing : fs::is_symlink(folder) ? std::vector<fs::path>() : listingsIn(folder)) {
        if (!kept.contains(listing.stem())) {
            fs::remove(listing);
        }
    }
}

} // namespace

fs::path Store::pathOf(std::string_view id) const {
    const std::size_t nameStart = id.rfind('/') + 1;
    std::string name(id.substr(nameStart));
    // Windows cannot check out a name with a colon, and most file systems stop at 255 bytes.
    std::ranges::replace(name, ':', '.');
    constexpr std::size_t longestName = 220;
    if (name.size() > longestName) {
        name = fmt::format("{}-{}", name.substr(0, longestName), support::hexDigest(id));
    }
    return folder_ / id.substr(0, nameStart) / (name + ".json");
}

std::vector<fs::path> Store::files() const {
    std::vector<fs::path> files;
    if (!fs::exists(folder_)) {
        return files;
    }
    if (!fs::is_directory(folder_)) {
        throw support::InputError(fmt::format("{}: is not a folder of baselines", folder_.string()));
    }
    for (fs::recursive_directory_iterator entry(folder_); entry != fs::recursive_directory_iterator(); ++entry) {
        if (entry->path().filename() == ".git") {
            entry.disable_recursion_pending();
        } else if (entry->path().extension() == ".json" && !entry->is_directory()) {
            files.push_back(entry->path());
        }
    }
    // Kernels may lie in a hidden folder, and then so do their baselines.
    std::erase_if(files, [&](const fs::path& file) {
        if (std::ranges::none_of(file.lexically_relative(folder_), support::isHidden)) {
            return false;
        }
        const Saved saved = support::isHidden(file) ? Saved() : read(file);
        return !saved.baseline || pathOf(saved.baseline->id) != file;
    });
    std::ranges::sort(files);
    return files;
}

Saved Store::read(const fs::path& path) {
    Saved saved{.path = path};
    if (!fs::exists(path)) {
        return saved;
    }
    const std::string text = support::readFile(path, support::jsonFile);
    try {
        saved.baseline = fromText(text);
    } catch (const support::InputError& error) {
        saved.error = fmt::format("{}: {}", path.string(), error.what());
        saved.isNewerFormat = dynamic_cast<const NewerFormat*>(&error) != nullptr;
        saved.mentionsARun = std::ranges::any_of(std::array{Checked::Executed, Checked::Verified}, [&](Checked each) {
            return text.find(fmt::format("\"{}\"", checkedNames[each])) != std::string::npos;
        });
    }
    return saved;
}

void Store::draft(const Baseline& baseline, support::Drafts& drafts) const {
    const fs::path path = checked(pathOf(baseline.id));
    const std::string text = toText(baseline);
    try {
        support::requireJsonLimits(text);
    } catch (const support::InputError& error) {
        throw support::InputError(
            fmt::format("{}: it could not be read again, as {}; choose some candidates with --sample N", path.string(),
                        error.what()));
    }
    drafts.add(path, text);
}

fs::path Store::checked(fs::path path) const {
    support::requireInside(folder_, path);
    return path;
}

fs::path Store::listingOf(std::string_view id, std::string_view digest) const {
    return checked(assemblyFolderOf(pathOf(id)) / fmt::format("{}{}", digest, listingExtension));
}

void Store::remove(const fs::path& path) const {
    removeListings(assemblyFolderOf(path), {});
    fs::remove(path);
    std::error_code isNotEmpty;
    fs::remove(assemblyFolderOf(path), isNotEmpty);
    fs::path parent = path.parent_path();
    while (!fs::equivalent(parent, folder_) && fs::remove(parent, isNotEmpty)) {
        parent = parent.parent_path();
    }
}

bool Store::keepsAssembly(std::string_view id) const {
    return fs::is_directory(assemblyFolderOf(pathOf(id)));
}

Assembly Store::readAssembly(std::string_view id) const {
    Assembly assembly;
    for (const fs::path& listing : listingsIn(assemblyFolderOf(pathOf(id)))) {
        assembly[listing.stem()] = support::readFile(listing);
    }
    return assembly;
}

void Store::draftAssembly(std::string_view id, const Assembly& assembly, support::Drafts& drafts) const {
    for (const auto& [digest, text] : assembly) {
        drafts.add(listingOf(id, digest), text);
    }
}

void Store::removeAssemblyBut(std::string_view id, const Assembly& kept) const {
    removeListings(checked(assemblyFolderOf(pathOf(id))), kept);
}

} // namespace kernelpin::baseline
