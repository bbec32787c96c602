#include "harness/logic_file/read.hpp"

#include "harness/logic_file/logic_file.hpp"
#include "harness/support/error.hpp"
#include "harness/support/folder_walk.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/size_limit.hpp"
#include "library/logic/logic_document.hpp"

namespace kernelpin::logic_file {
namespace fs = std::filesystem;
namespace {

using Files = std::vector<std::unique_ptr<LogicFile>>;

Files filesIn(const fs::path& place, unsigned jobs, const support::Progress& progress) {
    std::error_code error;
    const bool isFolder = fs::is_directory(place, error);
    std::vector<fs::path> paths{place};
    if (isFolder) {
        paths = support::filesBelow(place, support::isHidden);
        std::erase_if(paths, [](const fs::path& path) {
            return support::isHidden(path) || (path.extension() != ".yaml" && path.extension() != ".yml");
        });
    }
    Files files(paths.size());
    support::parallelFor(paths.size(), jobs, progress, [&](std::size_t index) {
        const std::string text = support::readFile(paths[index], {"a logic file", maxLogicBytes});
        if (!isFolder || library::isLogic(text)) { // A folder may hold configs and other YAML too.
            files[index] = std::make_unique<LogicFile>(paths[index], text);
        }
    });
    std::erase(files, nullptr);
    if (files.empty()) {
        throw support::InputError(fmt::format("--logic: {} holds no logic file", place.string()));
    }
    return files;
}

class LogicFiles : public gemm::Logic {
public:
    LogicFiles(std::span<const fs::path> places, unsigned jobs, const support::Progress& progress) {
        paths.assign(places.begin(), places.end());
        std::string digests;
        for (const fs::path& place : places) {
            for (std::unique_ptr<LogicFile>& file : filesIn(place, jobs, progress)) {
                digests += file->digest();
                files_.push_back(std::move(file));
            }
        }
        digest = support::longHexDigest(digests);
    }

    Solutions withTile(std::string_view target, const gemm::TileSize& tile,
                       const std::function<bool(const gemm::ProblemType&)>& isWanted) const override {
        return find(
            target, isWanted, [&](const Passage& passage) { return passage.mayHave(tile); },
            [&](const gemm::Solution* solution) { return solution->tile() == tile; });
    }

    Solutions naming(std::string_view target, std::string_view kernel) const override {
        return find(
            target, [](const gemm::ProblemType&) { return true; },
            [](const Passage& passage) { return passage.mayBeHandWritten || passage.tile[0] == 0; },
            [&](const gemm::Solution* solution) { return !kernel.empty() && solution->handWrittenKernel == kernel; });
    }

private:
    Solutions find(std::string_view target, const std::function<bool(const gemm::ProblemType&)>& wantsProblem,
                   const std::function<bool(const Passage&)>& wantsPassage,
                   const std::function<bool(const gemm::Solution*)>& wantsSolution) const {
        Solutions found;
        for (const auto& file : files_) {
            if (file->target() == target && wantsProblem(file->problem())) {
                std::ranges::copy_if(file->solutions(wantsPassage), std::back_inserter(found), wantsSolution);
            }
        }
        return found;
    }

    Files files_;
};

} // namespace

std::shared_ptr<const gemm::Logic> read(std::span<const fs::path> paths, unsigned jobs,
                                        const support::Progress& progress) {
    return paths.empty() ? nullptr : std::make_shared<LogicFiles>(paths, jobs, progress);
}

} // namespace kernelpin::logic_file
