#include "harness/launch_file/outputs.hpp"

#include "harness/launch_file/npy.hpp"
#include "harness/run/launch_file.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::launch_file {
namespace {

/// Names come from other people's files, and may lead nowhere but into the folder.
std::string fileNameOf(std::string_view name) {
    constexpr std::size_t longest = 96;
    std::string plain(name.substr(0, longest));
    std::ranges::replace_if(plain, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
    return plain;
}

} // namespace

void OutputWriter::write(const run::KernelResult& result, std::string_view source) {
    for (const run::PinnedLaunch& launch : result.pins) {
        for (const run::PinnedOutput& output : launch.outputs) {
            const std::string stem = fmt::format("{}.{}.{}", fileNameOf(run::sourceNameOf(result.kernel)),
                                                 fileNameOf(launch.name), fileNameOf(output.name));
            std::filesystem::path path = folder_ / fileNameOf(source) / (stem + ".npy");
            if (written_.contains(path)) {
                path.replace_filename(fmt::format("{}.{}.npy", stem, written_.size()));
            }
            written_.insert(path);
            drafts_.add(path, writeNpy(*output.elements));
        }
    }
}

} // namespace kernelpin::launch_file
