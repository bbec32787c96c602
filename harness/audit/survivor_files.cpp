#include "harness/audit/survivor_files.hpp"

#include "harness/support/drafts.hpp"

#include <algorithm>

namespace kernelpin::audit {
namespace {

namespace fs = std::filesystem;

/// The shortest end of the original's path that the entries match alike, or else its case id.
fs::path pathBelow(const fs::path& folder, const toolchain::Source& original, const run::LaunchFile& launchFile) {
    const run::Provenance own{original.name, original.id};
    const auto isMatchedAlike = [&](const fs::path& path) {
        return std::ranges::all_of(launchFile.entries, [&](const run::LaunchFile::Entry& entry) {
            return entry.coversFile(own) == entry.coversFile({path.string(), path.filename().string()});
        });
    };
    fs::path end;
    for (fs::path rest = fs::path(original.name).lexically_normal(); rest.has_filename() && rest.filename() != "..";
         rest = rest.parent_path()) {
        end = end.empty() ? rest.filename() : rest.filename() / end;
        if (isMatchedAlike(folder / end)) {
            return folder / end;
        }
    }
    return folder / original.id;
}

} // namespace

fs::path saveSurvivor(const fs::path& place, std::string_view assembly, const toolchain::Source& original,
                      const run::LaunchFile* launchFile) {
    fs::path path = launchFile != nullptr ? pathBelow(place, original, *launchFile) : fs::path(place).concat(".s");
    support::saveFile(path, assembly);
    if (launchFile != nullptr && !original.sideFile.empty()) {
        support::saveFile(fs::path(path).replace_extension(".json"), original.sideFile);
    }
    return path;
}

} // namespace kernelpin::audit
