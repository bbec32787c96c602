#include "harness/cli/merge_command.hpp"

#include "harness/report/formats.hpp"
#include "harness/report/merge.hpp"
#include "harness/support/error.hpp"
#include "harness/support/size_limit.hpp"

#include <fmt/core.h>

namespace kernelpin::cli {

ExitStatus runMerge(const MergeOptions& options, const Console& console) {
    std::vector<report::Report> shards;
    for (const std::filesystem::path& file : options.files) {
        const std::string text = support::readFile(file, support::jsonFile);
        try {
            shards.push_back(report::fromJson(text));
        } catch (const support::InputError& error) {
            throw support::InputError(fmt::format("{}: {}", file.string(), error.what()));
        }
    }
    return publish(report::mergeShards(std::move(shards)), options, console);
}

} // namespace kernelpin::cli
