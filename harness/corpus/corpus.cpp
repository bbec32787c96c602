#include "harness/corpus/corpus.hpp"

#include "generator/config/read_config.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/parallel.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::corpus {
namespace fs = std::filesystem;

LoadedConfig loadConfig(const fs::path& path) {
    try {
        const config::Node::Pointer root = config::parseDocument(support::readFile(path));
        return {std::make_shared<const config::Config>(config::readConfig(*root)), {}};
    } catch (const config::ConfigError& error) {
        throw support::InputError(
            fmt::format("{}:{}:{}: {}", path.string(), error.position.line, error.position.column, error.what()));
    }
}

std::vector<fs::path> findConfigs(const fs::path& folder) {
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, error);
    if (error) {
        throw support::InputError(fmt::format("{}: cannot read the folder: {}", folder.string(), error.message()));
    }
    std::vector<fs::path> files;
    for (; entry != fs::recursive_directory_iterator(); ++entry) {
        const fs::path& path = entry->path();
        const auto hasExtension = [&](std::string_view extension) {
            return config::equalsIgnoringCase(path.extension().string(), extension);
        };
        if (path.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory() && (hasExtension(".yaml") || hasExtension(".yml"))) {
            files.push_back(path);
        }
    }
    std::ranges::sort(files);
    return files;
}

Corpus loadCorpus(const fs::path& path, unsigned jobs) {
    const std::vector<fs::path> files = findConfigs(path);
    std::vector<LoadedConfig> loaded(files.size());
    support::parallelFor(files.size(), jobs, [&](std::size_t index) { loaded[index] = loadConfig(files[index]); });

    Corpus corpus;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const std::string file = files[index].lexically_relative(path).generic_string();
        for (const target::Target& target : target::allTargets()) {
            std::ranges::copy_if(casesOf(file, loaded[index].config, target), std::back_inserter(corpus.cases),
                                 [](const Case& each) { return !each.hasMark("skip"); });
        }
        std::ranges::copy(loaded[index].warnings, std::back_inserter(corpus.warnings));
    }
    return corpus;
}

const target::Target& targetNamed(std::string_view name) {
    std::vector<std::string_view> names;
    for (const target::Target& target : target::allTargets()) {
        if (config::equalsIgnoringCase(target.name, name)) {
            return target;
        }
        names.push_back(target.name);
    }
    throw support::InputError(fmt::format("there is no target '{}'; the targets are {}", name, fmt::join(names, ", ")));
}

} // namespace kernelpin::corpus
