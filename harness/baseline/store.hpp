#pragma once

#include "harness/baseline/baseline.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::support {
class Drafts;
}

namespace kernelpin::baseline {

/// What a file in the store turned out to hold.
struct Saved {
    std::filesystem::path path;
    std::optional<Baseline> baseline; ///< Absent if the file is missing or unreadable.
    std::string error;                ///< Why it is unreadable, with its name.
    bool isNewerFormat = false;
    bool mentionsARun = false; ///< It is unreadable, and its text says that some kernel was executed.
};

/// A folder of baselines, with a file for each case. It need not exist until something is saved.
class Store {
public:
    explicit Store(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::filesystem::path pathOf(std::string_view id) const;
    /// Every `.json` file that is not hidden, sorted. Of those in hidden folders, only the baselines that belong there.
    std::vector<std::filesystem::path> files() const;
    static Saved read(const std::filesystem::path& path);

    /// Removes a baseline with its assembly, and the folders that this leaves empty.
    void remove(const std::filesystem::path& path) const;

    // A case may keep its kernels' instructions beside it, so that a later change can be shown line by line.

    bool keepsAssembly(std::string_view id) const;
    Assembly readAssembly(std::string_view id) const;

    // Nothing changes until the drafts are published. No id and no link can make these write outside the folder.

    void draft(const Baseline& baseline, support::Drafts& drafts) const;
    void draftAssembly(std::string_view id, const Assembly& assembly, support::Drafts& drafts) const;
    void removeAssemblyBut(std::string_view id, const Assembly& kept) const;

private:
    std::filesystem::path checked(std::filesystem::path path) const;
    std::filesystem::path listingOf(std::string_view id, std::string_view digest) const;

    std::filesystem::path folder_;
};

} // namespace kernelpin::baseline
