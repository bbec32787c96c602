#include "library/create/create.hpp"

#include "harness/corpus/corpus.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/parallel.hpp"
#include "library/create/code_objects.hpp"
#include "library/create/companions.hpp"
#include "library/create/staging.hpp"
#include "library/files/master_file.hpp"
#include "library/inspect/inspect.hpp"
#include "library/plan/plan.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <mutex>
#include <set>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

using support::InputError;

bool isWithin(const fs::path& path, const fs::path& folder) {
    return !fs::weakly_canonical(path).lexically_relative(fs::weakly_canonical(folder)).string().starts_with("..");
}

class Creator {
public:
    explicit Creator(const CreateOptions& options) : options_(options) {
        report_.folder = options.output / (options.stage == Stage::Sources ? sourceFolder : libraryFolder);
    }

    CreateReport run() {
        // A missing LLVM should show before the long part.
        const auto llvm = options_.stage == Stage::Library ? std::make_unique<toolchain::Llvm>(options_.llvm) : nullptr;
        Plan plan(readFiles(), {options_.jobs, options_.generate, options_.progress("deriving")}, options_.runtime);
        if (mayGoOn(plan)) {
            Staging staging(report_.folder);
            const Manifest outputs = options_.stage == Stage::Names     ? plannedOutputs(plan.library())
                                     : options_.stage == Stage::Sources ? buildSources(plan, staging)
                                                                        : buildLibrary(plan, *llvm, staging);
            if (!outputs.empty()) {
                writeManifest(staging.draft(), outputs);
                staging.publish();
                report_.outputs = outputs;
            }
        }
        summarise(plan);
        return std::move(report_);
    }

private:
    std::vector<fs::path> findFiles() {
        std::vector<fs::path> paths =
            fs::is_regular_file(options_.logic) ? std::vector{options_.logic} : corpus::findConfigs(options_.logic);
        const auto isExperimental = [](const fs::path& part) {
            return config::equalsIgnoringCase(part.string(), "experimental");
        };
        std::erase_if(paths, [&](const fs::path& path) {
            if (!options_.layout.isLazy &&
                std::ranges::any_of(path.lexically_relative(options_.logic), isExperimental)) {
                report_.warnings.push_back(path.string() + " is left out: only a lazy library has experimental logic");
                return true;
            }
            // An earlier build may have written YAML among the logic files.
            const fs::path earlier = fs::absolute(options_.output) / libraryFolder;
            return fs::exists(earlier / manifestName) && isWithin(path, earlier);
        });
        if (paths.empty()) {
            throw InputError(options_.logic.string() + ": there are no logic files in this folder");
        }
        return paths;
    }

    std::vector<corpus::LogicFile> readFiles() {
        const std::vector<std::string>& wanted = options_.architectures;
        const std::vector<fs::path> paths = findFiles();
        std::vector<corpus::LogicFile> files(paths.size());
        const CreateOptions::Progress progress = options_.progress("reading");
        std::mutex progressMutex;
        std::size_t done = 0;
        support::parallelFor(paths.size(), options_.jobs, [&](std::size_t index) {
            const auto isWanted = [&](const std::string& name) {
                return wanted.empty() || std::ranges::count(wanted, name) != 0;
            };
            files[index] = {paths[index].string(), corpus::loadLogic(paths[index], isWanted)};
            if (progress) {
                const std::scoped_lock lock(progressMutex);
                progress(++done, paths.size());
            }
        });
        std::erase_if(files, [](const corpus::LogicFile& file) { return file.logic == nullptr; });
        if (files.empty()) {
            throw InputError(
                fmt::format("{}: no logic file is for {}", options_.logic.string(), fmt::join(wanted, " or ")));
        }
        for (const std::string& name : wanted) {
            if (std::ranges::none_of(
                    files, [&](const corpus::LogicFile& file) { return file.logic->hardware.target == name; })) {
                report_.warnings.push_back("no logic file is for " + name);
            }
        }
        return files;
    }

    bool mayGoOn(const Plan& plan) const {
        return plan.collisions().empty() && (plan.drops().empty() || options_.keepsGoing) &&
               !plan.library().solutions.empty();
    }

    std::string fileOf(const std::string& stem) const {
        return stem + std::string(formatExtensions[options_.layout.format]);
    }

    Manifest plannedOutputs(const Library& library) const {
        const Manifest earlier = fs::exists(report_.folder / manifestName) ? readManifest(report_.folder) : Manifest();
        if (std::ranges::any_of(earlier, [](const auto& file) { return !file.second.empty(); })) {
            throw InputError(report_.folder.string() +
                             ": a manifest alone would replace the library that is built here. Choose another folder");
        }
        Manifest outputs;
        const auto add = [&](bool isWritten, const std::string& file) {
            if (isWritten) {
                outputs[file];
            }
        };
        const std::vector<Master> masters = mastersOf(library, options_.layout);
        for (const Master& master : masters) {
            add(true, fileOf(master.stem));
            add(options_.writesClientConfig, clientConfigName(master, masters.size()));
        }
        for (const Branch& branch : library.branches) {
            add(options_.layout.isLazy, fileOf(branch.name));
        }
        for (const auto& [file, branches] : indexMapsOf(library, options_.layout)) {
            add(true, file);
        }
        for (const CodeObjectPlan& object : codeObjectsOf(library, options_.layout)) {
            add(true, object.file);
        }
        add(options_.writesSolutionIndex, std::string(solutionIndexName));
        add(!options_.embeddingName.empty(), options_.embeddingName + ".cpp");
        return outputs;
    }

    Manifest buildSources(const Plan& plan, const Staging& staging) const {
        writeSources(plan, staging.draft(), {options_.codeObjectVersion, options_.jobs, options_.progress("writing")});
        return manifestOf(staging.draft());
    }

    /// Empty if a kernel does not assemble, and that is fatal.
    Manifest buildLibrary(Plan& plan, const toolchain::Llvm& llvm, Staging& staging) const {
        while (mayGoOn(plan)) {
            const std::vector<CodeObjectPlan> objects = codeObjectsOf(plan.library(), options_.layout);
            const std::vector<AssemblyFailure> failures =
                buildCodeObjects(plan, objects, llvm, staging,
                                 {options_.codeObjectVersion, options_.jobs, options_.progress("assembling")});
            if (failures.empty()) {
                writeTables(plan.library(), objects, staging.draft());
                return manifestOf(staging.draft());
            }
            // Without these the indices and files are different, so the build starts again.
            for (const AssemblyFailure& failure : failures) {
                plan.dropKernel(*failure.solution, failure.cause);
            }
            plan.recompose();
            staging.reset();
        }
        return {};
    }

    void writeTables(const Library& library, std::span<const CodeObjectPlan> objects, const fs::path& folder) const {
        const std::vector<Master> masters = mastersOf(library, options_.layout);
        for (const Master& master : masters) {
            writeMaster(folder, master, library, options_.layout, options_.version);
            if (options_.writesClientConfig) {
                support::writeFile(folder / clientConfigName(master, masters.size()),
                                   clientConfigText(master, objects, options_.layout));
            }
        }
        for (const auto& [file, branches] : indexMapsOf(library, options_.layout)) {
            writeIndexMap(folder / file, branches);
        }
        if (options_.writesSolutionIndex) {
            support::writeFile(folder / solutionIndexName, solutionIndexText(library, options_.layout));
        }
        if (!options_.embeddingName.empty()) {
            writeEmbedding(folder, options_.embeddingName, options_.embeddingKey, fileOf(masters.front().stem),
                           objects);
        }
    }

    void summarise(const Plan& plan) {
        auto drop = plan.drops().begin();
        std::set<std::pair<std::string_view, std::string_view>> kernels;
        for (const LogicPart& part : plan.parts()) {
            for (std::size_t position = 0; position < part.indices.size(); ++position) {
                SolutionReport& each =
                    report_.solutions.emplace_back(part.name, part.logic->solutions[position].line, position);
                if (part.indices[position]) {
                    each.index = *part.indices[position];
                    each.kernelName = part.derivations[position]->kernelName;
                    kernels.emplace(part.logic->hardware.target, part.derivations[position]->kernelName);
                } else {
                    each.status = drop->status;
                    each.diagnostics = drop->diagnostics;
                    each.droppedRows = (drop++)->rows;
                }
            }
        }
        report_.runtime = runtimeOf(plan.library().runtime).name();
        report_.files = plan.parts().size();
        report_.distinctSolutions = plan.library().solutions.size();
        report_.kernels = kernels.size();
        report_.collisions = plan.collisions();
        std::ranges::copy(plan.warnings(), std::back_inserter(report_.warnings));
        std::ranges::move(tryExactSizes(plan.library()).misses, std::back_inserter(report_.warnings));
    }

    const CreateOptions& options_;
    CreateReport report_;
};

} // namespace

std::size_t CreateReport::dropped() const {
    return solutions.size() - std::ranges::count(solutions, Status::Accepted, &SolutionReport::status);
}

CreateReport create(const CreateOptions& options) {
    return Creator(options).run();
}

} // namespace kernelpin::library
