#include "harness/cli/check_command.hpp"

#include "harness/cli/progress.hpp"
#include "harness/isa/tokens.hpp"
#include "harness/launch_file/read.hpp"
#include "harness/logic_file/read.hpp"
#include "harness/support/error.hpp"
#include "harness/support/process.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace kernelpin::cli {
namespace fs = std::filesystem;
namespace {

using support::InputError;
using support::shellWord;

report::Shard parseShard(std::string_view text) {
    constexpr std::int64_t mostShards = 100'000;
    const std::vector<std::string_view> parts = support::split(text, '/');
    const std::int64_t index = isa::parseInteger(parts.front()).value_or(0);
    const std::int64_t count = isa::parseInteger(parts.back()).value_or(0);
    if (parts.size() != 2 || index < 1 || index > count || count > mostShards) {
        throw InputError(fmt::format("--shard: '{}' is not I/N with I from 1 to N, such as 1/4", text));
    }
    return {static_cast<unsigned>(index), static_cast<unsigned>(count)};
}

/// Whether `--arch` does more than choose: it may give assembly its target, or a corpus the cases of a sibling.
bool definesCases(const gate::Options& options) {
    const target::Target* target = target::findTarget(options.arch);
    return !options.arch.empty() &&
           (!options.generator.empty() || !options.kernels.empty() || (target != nullptr && target->isSibling()));
}

/// `accept` with the options that say what a case is and how it is made. It always verifies.
std::string acceptCommand(const gate::Options& options, const Console& console) {
    const gate::Options defaults;
    std::string command = shellWord(console.programName) + " accept";
    const auto add = [&](bool isSet, std::string_view flag, const std::string& value = "") {
        if (isSet) {
            const std::string_view joint = value.starts_with('-') ? "=" : " ";
            command += value.empty() ? fmt::format(" {}", flag) : fmt::format(" {}{}{}", flag, joint, shellWord(value));
        }
    };
    add(options.corpus != defaults.corpus, "--corpus", options.corpus);
    add(!options.kernels.empty(), "--kernels", options.kernels);
    add(!options.generator.empty(), "--generator", options.generator);
    add(options.launchFile != nullptr, "--launch-file", options.launchFile ? options.launchFile->path : "");
    for (const fs::path& logic : options.logic ? options.logic->paths : std::vector<fs::path>()) {
        add(true, "--logic", logic);
    }
    add(definesCases(options), "--arch", options.arch);
    add(options.timeLimitSeconds != defaults.timeLimitSeconds, "--time-limit",
        std::to_string(options.timeLimitSeconds));
    add(options.baselines != defaults.baselines, "--baselines", options.baselines);
    add(options.sample.has_value(), "--sample", std::to_string(options.sample.value_or(0)));
    add(options.allowsEmpty, "--allow-empty");
    add(!options.llvm.empty(), "--llvm", options.llvm);
    return command;
}

std::string acceptFilters(const gate::Options& options) {
    std::string filters = options.arch.empty() || definesCases(options) ? "" : " --arch " + shellWord(options.arch);
    for (const std::string& filter : options.filters) {
        filters += ' ' + shellWord(filter.starts_with('-') ? '\\' + filter : filter);
    }
    return filters;
}

} // namespace

gate::Options RunOptions::resolve(const Console& console, bool isQuiet) const {
    gate::Options options = static_cast<const gate::Options&>(*this);
    std::ranges::transform(options.arch, options.arch.begin(), [](unsigned char c) { return std::tolower(c); });
    options.level = baseline::levelNames.parse(levelName);
    options.shard = parseShard(shardName);
    options.launchFile = launch_file::read(launchFilePath);
    if (!logicPaths.empty() && kernels.empty() && generator.empty()) {
        throw InputError("--logic needs --kernels or --generator: the corpus's own kernels describe themselves");
    }
    options.logic = logic_file::read(logicPaths, jobs, progressLine(console, "reading logic files", isQuiet));
    options.cache = skipsCache ? fs::path() : verify::defaultCacheFolder();
    options.progress = [&console, isQuiet](std::string activity) {
        return progressLine(console, std::move(activity), isQuiet);
    };
    options.warn = [&console](const std::string& warning) { console.err << warning << '\n'; };
    return options;
}

CheckResult checkAndReport(const CheckOptions& options, const Console& console) {
    gate::Options resolved = options.resolve(console, options.quiet);
    if (options.kernels.empty() && !fs::exists(options.corpus)) {
        throw InputError(fmt::format("{}: there is no such corpus; `kernelpin init` starts one, and --kernels DIR "
                                     "takes compiled kernels in its place",
                                     options.corpus.string()));
    }
    resolved.keepsAssembly = !options.save.empty();
    if (!options.save.empty() && fs::exists(options.save) && !fs::is_empty(options.save)) {
        throw InputError(fmt::format("--save: {} is not empty; name a new folder", options.save.string()));
    }
    gate::Run run = gate::check(resolved);
    run.report.acceptCommand = acceptCommand(resolved, console);
    run.report.acceptFilters = acceptFilters(resolved);
    if (!options.save.empty()) {
        gate::saveSnapshot(run, options.save);
    }
    const ExitStatus status = publish(run.report, options, console);
    return {status, std::move(run)};
}

ExitStatus runCheck(const CheckOptions& options, const Console& console) {
    return checkAndReport(options, console).status;
}

} // namespace kernelpin::cli
