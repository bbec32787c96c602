#pragma once

#include "harness/support/drafts.hpp"

#include <filesystem>
#include <optional>

namespace kernelpin::library {

/// A folder that is built out of sight and then takes another's place in one step, so that a build that fails or is
/// killed leaves the old one whole. Every call throws InputError.
class Staging {
public:
    /// Refuses a destination that holds files which its manifest does not list, and one that is being built.
    explicit Staging(const std::filesystem::path& destination);

    /// What will be the destination.
    const std::filesystem::path& draft() const { return draft_; }
    /// For files that are not kept.
    std::filesystem::path scratch() const { return drafts_->scratch() / "scratch"; }

    /// Empties both folders.
    void reset();
    void publish() { drafts_->publish(); }

private:
    std::filesystem::path destination_;
    std::optional<support::Descriptor> lock_;
    std::optional<support::Drafts> drafts_;
    std::filesystem::path draft_;
};

} // namespace kernelpin::library
