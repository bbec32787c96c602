#pragma once

#include <filesystem>

namespace kernelpin::library {

/// A folder that is built out of sight and then takes another's place in one step, so that a build that fails or is
/// killed leaves the old one whole. Every call but the destructor throws InputError.
class Staging {
public:
    /// Refuses a destination that holds files which its manifest does not list, and one that is being built.
    explicit Staging(const std::filesystem::path& destination);
    ~Staging();
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    /// What will be the destination.
    std::filesystem::path draft() const { return root_ / "draft"; }
    /// For files that are not kept.
    std::filesystem::path scratch() const { return root_ / "scratch"; }

    /// Empties both folders.
    void reset() const;
    void publish() const;

private:
    std::filesystem::path destination_;
    std::filesystem::path root_;
    int lock_ = -1;
};

} // namespace kernelpin::library
