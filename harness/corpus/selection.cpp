#include "harness/corpus/selection.hpp"

#include "harness/support/drafts.hpp"
#include "harness/support/error.hpp"
#include "harness/support/json.hpp"
#include "harness/support/json_number.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/size_limit.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <nlohmann/json.hpp>

namespace kernelpin::corpus {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;

constexpr int formatVersion = 1;

/// The folder that `Case::file` is relative to.
fs::path folderOf(const Case& each) {
    fs::path folder = fs::absolute(each.path);
    for (auto parts = std::ranges::distance(fs::path(each.file)); parts > 0; --parts) {
        folder = folder.parent_path();
    }
    return folder;
}

class SelectionReader {
public:
    explicit SelectionReader(const fs::path& path) : path_(path), text_(support::readFile(path, support::jsonFile)) {}

    Selection read() {
        const Json file = support::parseJson(text_);
        if (file.at("format") != formatVersion) {
            throw support::InputError(fmt::format("this selection has format {}, and this kernelpin reads format {}",
                                                  file["format"].dump(), formatVersion));
        }
        const fs::path folder = path_.parent_path() / file.at("folder").get<std::string>();
        for (const Json& entry : file.at("cases")) {
            readEntry(entry, folder);
        }
        if (std::ranges::any_of(selection_.corpus.cases, [](const Case& each) { return each.logic != nullptr; })) {
            addLogicFiles(folder);
        }
        return std::move(selection_);
    }

private:
    void readEntry(const Json& entry, const fs::path& folder) {
        Case each{entry.at("file"), &targetNamed(entry.at("target").get<std::string>()),
                  support::wholeNumberAt<int>(entry, "problem"), support::wholeNumberAt<int>(entry, "group")};
        each.path = folder / each.file;
        each.sample = entry.contains("sample") ? std::optional(support::wholeNumberAt<std::uint64_t>(entry, "sample"))
                                               : std::nullopt;
        each.config = configAt(each.path).config;
        each.logic = configAt(each.path).logic;

        // The JSON library keeps no positions, but each entry has this key once.
        place_ = std::min(text_.find("\"fingerprint\"", place_ + 1), text_.size());
        const auto line = static_cast<int>(std::count(text_.data(), text_.data() + place_, '\n')) + 1;
        const auto fingerprint = entry.at("fingerprint").get<std::string>();
        const std::vector<config::Problem>& problems = each.config->problems;
        if ((each.logic != nullptr && each.logic->target() != each.target) ||
            static_cast<std::size_t>(each.problem) >= problems.size() ||
            static_cast<std::size_t>(each.group) >= problems[each.problem].groups.size()) {
            selection_.stale.push_back({line, true, each.id() + " is selected, but its file has no such problem"});
        } else if (each.fingerprint() != fingerprint) {
            selection_.stale.push_back(
                {line, false, each.id() + " has changed since it was selected" + movedTo(each, fingerprint)});
        } else {
            selection_.corpus.cases.push_back(std::move(each));
        }
    }

    static std::string movedTo(const Case& selected, const std::string& fingerprint) {
        for (const Case& other : casesOf(selected.file, selected.config, *selected.target)) {
            if (other.fingerprint() == fingerprint) {
                return "; what was selected is now " + other.id();
            }
        }
        return "";
    }

    void addLogicFiles(const fs::path& folder) {
        for (const fs::path& path : findConfigs(folder)) {
            if (isLogicFile(path)) {
                selection_.corpus.logic.push_back(
                    {path.lexically_relative(folder).generic_string(), configAt(path).logic});
            }
        }
    }

    const LoadedConfig& configAt(const fs::path& path) {
        if (!configs_.contains(path)) {
            configs_[path] = loadConfig(path);
            std::ranges::copy(configs_[path].warnings, std::back_inserter(selection_.corpus.warnings));
        }
        return configs_[path];
    }

    fs::path path_;
    std::string text_;
    std::size_t place_ = 0;
    std::map<fs::path, LoadedConfig> configs_;
    Selection selection_;
};

} // namespace

void writeSelection(const fs::path& path, std::span<const Case> cases) {
    std::vector<std::string> lines;
    for (const Case& each : cases) {
        Json entry{{"file", each.file},
                   {"target", each.target->name},
                   {"problem", each.problem},
                   {"group", each.group},
                   {"fingerprint", each.fingerprint()}};
        if (each.sample) {
            entry["sample"] = *each.sample;
        }
        lines.push_back("\n    " + support::jsonText(entry));
    }
    const fs::path folder = cases.empty() ? "." : fs::relative(folderOf(cases[0]), fs::absolute(path).parent_path());
    support::saveFile(path,
                      fmt::format("{{\n  \"format\": {},\n  \"folder\": {},\n  \"cases\": [{}\n  ]\n}}\n",
                                  formatVersion, support::jsonText(folder.generic_string()), fmt::join(lines, ",")));
}

Selection readSelection(const fs::path& path) {
    SelectionReader reader(path);
    try {
        return reader.read();
    } catch (const support::InputError& error) {
        throw support::InputError(fmt::format("{}: {}", path.string(), error.what()));
    } catch (const Json::exception& error) {
        throw support::InputError(fmt::format("{}: this is neither a folder of configs nor a selection from `corpus "
                                              "cover`: {}",
                                              path.string(), error.what()));
    }
}

} // namespace kernelpin::corpus
