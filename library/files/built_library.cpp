#include "library/files/built_library.hpp"

#include "harness/support/error.hpp"
#include "library/compose/compose.hpp"
#include "library/files/layout.hpp"
#include "library/files/master_file.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <set>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::json;

class Loader {
public:
    Loader(const fs::path& output, const std::function<bool(const Branch&)>& isWanted) : isWanted_(isWanted) {
        built_.folder = folderOf(output);
        built_.manifest = readManifest(built_.folder);
    }

    BuiltLibrary run() {
        for (const auto& [file, hash] : built_.manifest) {
            if (isMasterFile(file)) {
                loadMaster(file);
            }
        }
        return std::move(built_);
    }

private:
    MasterContent read(const std::string& file) {
        try {
            if (!built_.manifest.contains(file)) {
                throw support::InputError(
                    fmt::format("{}: the library needs this file, but the manifest does not list it",
                                (built_.folder / file).string()));
            }
            return readMaster(built_.folder / file);
        } catch (const support::InputError& error) {
            built_.faults.emplace_back(error.what());
            return {};
        }
    }

    void loadMaster(const std::string& file) {
        MasterContent master = read(file);
        built_.followsHost = built_.followsHost && master.followsHost;
        const std::set<int> own = addSolutions(file, master.solutions, "");
        for (Branch& branch : master.branches) {
            if (branch.name.empty()) {
                addBranch(file, std::move(branch), own);
            } else if (!isWanted_ || isWanted_(branch)) {
                const std::string lazyFile = branch.name + fs::path(file).extension().string();
                MasterContent lazy = read(lazyFile);
                const std::set<int> indices = addSolutions(lazyFile, lazy.solutions, branch.name);
                if (!lazy.branches.empty()) {
                    branch.tables = std::move(lazy.branches.front().tables);
                    addBranch(lazyFile, std::move(branch), indices);
                }
            }
        }
    }

    /// `branch` is empty unless the file is lazily loaded.
    std::set<int> addSolutions(const std::string& file, std::vector<Solution>& solutions, const std::string& branch) {
        std::set<int> indices;
        for (Solution& solution : solutions) {
            const int index = solution.index;
            Layout layout{.isLazy = !branch.empty()};
            layout.mergesFiles = built_.manifest.contains(codeObjectOf(solution, branch, layout));
            built_.codeObjects.emplace(index, codeObjectOf(solution, branch, layout));
            indices.insert(index);
            built_.library.runtime = solution.runtime;
            if (!built_.library.solutions.emplace(index, std::move(solution)).second) {
                addFault(file, fmt::format("a second solution has the index {}", index));
            }
        }
        return indices;
    }

    void addBranch(const std::string& file, Branch branch, const std::set<int>& indices) {
        std::set<int> named;
        for (SizeTable& table : branch.tables) {
            std::erase_if(table.rows, [&](const Row& row) {
                if (indices.contains(row.solution)) {
                    named.insert(row.solution);
                    return false;
                }
                addFault(file, fmt::format("the row for {} names solution {}, which the file does not have",
                                           toString(row.size), row.solution));
                return true;
            });
        }
        branch.solutions.assign(named.begin(), named.end());
        if (branch.name.empty() && !named.empty()) {
            branch.name = nameOf(branch.hardware, built_.library.solutions.at(*named.begin()).problem);
        }
        built_.library.branches.push_back(std::move(branch));
    }

    void addFault(const std::string& file, const std::string& cause) {
        built_.faults.push_back(fmt::format("{}: {}", (built_.folder / file).string(), cause));
    }

    const std::function<bool(const Branch&)>& isWanted_;
    BuiltLibrary built_;
};

} // namespace

fs::path folderOf(const fs::path& output) {
    fs::path folder = fs::exists(output / libraryFolder / manifestName) ? output / libraryFolder : output;
    if (!fs::exists(folder / manifestName)) {
        throw support::InputError(
            fmt::format("{}: there is no {}/{}, so this is not a library that `library create` built", output.string(),
                        libraryFolder, manifestName));
    }
    return folder;
}

BuiltLibrary loadLibrary(const fs::path& output, const std::function<bool(const Branch&)>& isWanted) {
    return Loader(output, isWanted).run();
}

std::vector<std::string> helpersOf(const toolchain::Kernel& kernel) {
    if (!kernel.metadata) {
        return {};
    }
    std::vector<std::string> names;
    const auto addList = [&](const std::string& text, const std::string& place) {
        const Json metadata = Json::parse(text);
        const Json::json_pointer path(place);
        for (const Json& name : metadata.contains(path) ? metadata[path] : Json()) {
            names.push_back(name.is_string() ? name.get<std::string>() : name.dump());
        }
    };
    addList(kernel.metadata->json, "/.kernelpin/helpers");
    addList(kernel.metadata->fileJson, fmt::format("/{}", handWrittenHelpersKey));
    return names;
}

std::optional<std::size_t> launchIndexOf(const toolchain::Kernel& kernel, const SizeMapping& mapping) {
    if (!mapping.CustomKernelName.empty()) {
        return 0;
    }
    const Json metadata = Json::parse(kernel.metadata ? kernel.metadata->json : "{}");
    const Json::json_pointer path("/.kernelpin/launches");
    const Json launches = metadata.contains(path) ? metadata[path] : Json::array();
    for (std::size_t index = 0; launches.is_array() && index < launches.size(); ++index) {
        const Json& launch = launches[index];
        const auto has = [&](const char* key, const Json& wanted, const Json& byDefault) {
            return (launch.contains(key) ? launch[key] : byDefault) == wanted;
        };
        if (has("work_group_mapping", mapping.workGroupMapping, 1) && has("stagger_u", mapping.staggerU, 0) &&
            has("stagger_shift", mapping.staggerStrideShift, 0) && has("stagger_mapping", mapping.staggerUMapping, 0) &&
            has("split", mapping.slices(), 1) && has("split_coalesced", mapping.globalSplitUCoalesced, false) &&
            has("split_round_robin", mapping.globalSplitUWorkGroupMappingRoundRobin, false) &&
            has("xcc", mapping.workGroupMappingXCC, 1) && has("xcc_group", mapping.workGroupMappingXCCGroup, -1)) {
            return index;
        }
    }
    return std::nullopt;
}

} // namespace kernelpin::library
