#pragma once

#include "harness/coverage/floors.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace kernelpin::coverage {

/// The commit that a change is measured against, in the git repository that holds the floors file.
class BaseRevision {
public:
    BaseRevision(std::filesystem::path floors, std::string commit)
        : floors_(std::move(floors)), commit_(std::move(commit)) {}

    const std::string& commit() const { return commit_; }

    /// The floors as they were. Empty if the file was not there.
    Floors floors() const;

    /// The lines of the working tree's files that are new or changed, by their names in the report.
    std::map<std::string, std::set<int>> changedLines(const Report& report, const std::filesystem::path& root) const;

private:
    std::filesystem::path floors_;
    std::string commit_;
};

struct BaseSearch {
    std::optional<BaseRevision> base;
    std::string whyNone; ///< With what to do about it.
};

/// `revision` is anything that git resolves, or throws InputError. If it is empty, the base is where HEAD left the
/// main branch.
BaseSearch findBase(const std::filesystem::path& floors, const std::string& revision);

} // namespace kernelpin::coverage
