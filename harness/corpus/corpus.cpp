#include "harness/corpus/corpus.hpp"

#include "generator/config/read_config.hpp"
#include "harness/corpus/selection.hpp"
#include "harness/lint/lint.hpp"
#include "harness/support/error.hpp"
#include "harness/support/folder_walk.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/size_limit.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::corpus {
namespace fs = std::filesystem;

namespace {

Corpus loadSelection(const fs::path& path) {
    Selection selection = readSelection(path);
    requireFresh(path, selection.stale);
    return std::move(selection.corpus);
}

LoadedConfig loadAsConfig(const fs::path& path) {
    LoadedConfig loaded{.logic = loadLogic(path)};
    loaded.config = std::make_shared<const config::Config>(configOf(*loaded.logic));
    if (loaded.logic->target() == nullptr) {
        const std::string& name = loaded.logic->hardware.target;
        const std::string_view why = target::whyDropped(name);
        loaded.warnings.push_back(fmt::format("{}: warning: left out, as there is no target {}{}{}", path.string(),
                                              name, why.empty() ? "" : ": ", why));
    }
    for (const library::LogicWarning& warning : loaded.logic->warnings) {
        loaded.warnings.push_back(fmt::format("{}:{}: warning: {}", path.string(), warning.line, warning.message));
    }
    return loaded;
}

void addCases(const std::string& file, const fs::path& path, const LoadedConfig& loaded, const target::Target& target,
              Corpus& corpus) {
    for (Case& each : casesOf(file, loaded.config, target, loaded.logic)) {
        each.path = path;
        if (!each.isSkipped()) {
            corpus.cases.push_back(std::move(each));
        }
    }
}

} // namespace

std::string readConfigText(const fs::path& path) {
    if (isLogicFile(path)) {
        return readLogicText(path);
    }
    return support::readFile(path, {"a config", config::maxFileBytes});
}

LoadedConfig loadConfig(const fs::path& path) {
    if (isLogicFile(path)) {
        return loadAsConfig(path);
    }
    const std::string text = readConfigText(path);
    std::vector<lint::Finding> findings;
    LoadedConfig loaded;
    try {
        const config::Node::Pointer root = config::parseDocument(text);
        findings = lint::lintDocument(*root);
        loaded.config = std::make_shared<const config::Config>(config::readConfig(*root));
    } catch (const config::ConfigError& error) {
        // Lint can often say more about the same fault: the nearest name, or the values allowed.
        const auto same = std::ranges::find_if(findings, [&](const lint::Finding& finding) {
            return finding.position == error.position && finding.kind != lint::Kind::DuplicateKey && !finding.isIgnored;
        });
        throw support::InputError(
            lint::located(path.string(), error.position, same != findings.end() ? same->message : error.what()));
    }
    for (const lint::Finding& finding : findings) {
        if (finding.isIgnored) {
            loaded.warnings.push_back(lint::located(path.string(), finding.position,
                                                    "warning: ignored, as TensileLite would: " + finding.message));
        }
    }
    return loaded;
}

std::vector<fs::path> findConfigs(const fs::path& folder) {
    std::vector<fs::path> files = support::filesBelow(folder, support::isHidden);
    std::erase_if(files, [](const fs::path& path) {
        const auto hasExtension = [&](std::string_view extension) {
            return config::equalsIgnoringCase(path.extension().string(), extension);
        };
        return support::isHidden(path) || !(hasExtension(".yaml") || hasExtension(".yml"));
    });
    return files;
}

Corpus loadCorpus(const fs::path& path, unsigned jobs, std::string_view arch) {
    std::span targets = target::allTargets();
    if (!arch.empty() && targetNamed(arch).isSibling()) {
        targets = std::span(&targetNamed(arch), 1);
    }
    if (fs::is_regular_file(path)) {
        return loadSelection(path);
    }
    const std::vector<fs::path> files = findConfigs(path);
    std::vector<LoadedConfig> loaded(files.size());
    support::parallelFor(files.size(), jobs, [&](std::size_t index) { loaded[index] = loadConfig(files[index]); });

    Corpus corpus;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const std::string file = files[index].lexically_relative(path).generic_string();
        if (const auto& logic = loaded[index].logic; logic == nullptr) {
            for (const target::Target& target : targets) {
                addCases(file, files[index], loaded[index], target, corpus);
            }
        } else if (logic->target() != nullptr) {
            addCases(file, files[index], loaded[index], *logic->target(), corpus);
            corpus.logic.push_back({file, logic});
        }
        std::ranges::copy(loaded[index].warnings, std::back_inserter(corpus.warnings));
    }
    return corpus;
}

const target::Target& targetNamed(std::string_view name) {
    std::vector<std::string_view> names;
    for (const std::span targets : {target::allTargets(), target::siblingTargets()}) {
        for (const target::Target& target : targets) {
            if (config::equalsIgnoringCase(target.name, name)) {
                return target;
            }
            names.push_back(target.name);
        }
    }
    const std::string_view why = target::whyDropped(name);
    throw support::InputError(fmt::format("there is no target '{}'{}{}; the targets are {}", name,
                                          why.empty() ? "" : ": ", why, fmt::join(names, ", ")));
}

} // namespace kernelpin::corpus
