#pragma once

#include "harness/run/result.hpp"
#include "harness/support/drafts.hpp"

#include <filesystem>
#include <set>

namespace kernelpin::launch_file {

/// Saves the outputs of launches as KERNEL.LAUNCH.BUFFER.npy, each under a name of its own.
class OutputWriter {
public:
    explicit OutputWriter(std::filesystem::path folder) : folder_(std::move(folder)), drafts_(folder_) {}

    /// A `source` that is not empty names a folder below. Throws InputError.
    void write(const run::KernelResult& result, std::string_view source);
    /// No file appears before this.
    void publish() { drafts_.publish(); }

private:
    std::filesystem::path folder_;
    support::Drafts drafts_;
    std::set<std::filesystem::path> written_;
};

} // namespace kernelpin::launch_file
