#include "library/inspect/inspect.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/toolchain/code_object.hpp"
#include "library/compose/reach.hpp"
#include "library/files/built_library.hpp"
#include "library/files/layout.hpp"
#include "library/select/select.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <ranges>
#include <set>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

/// By the runtime's own rule: around a split that no single kernel finishes, and after a gradient with a bias from D.
bool launchesHelper(const Solution& solution) {
    constexpr int singleKernel = 3;
    const ProblemRecord& problem = solution.problem;
    return (solution.mapping.globalSplitU > 1 && solution.mapping.globalAccumulation != singleKernel) ||
           (problem.useGradient && problem.useBias != 0 && problem.biasSrcWhiteList.front() == tensorD);
}

class Inspector {
public:
    explicit Inspector(const fs::path& output) : built_(loadLibrary(output)) {}

    Inspection run() {
        checkFiles();
        for (const std::string& fault : built_.faults) {
            result_.defects.push_back({DefectKind::Unreadable, fault});
        }
        std::map<std::string, std::vector<const Solution*>> solutionsByFile;
        for (const auto& [index, file] : built_.codeObjects) {
            solutionsByFile[file].push_back(&built_.library.solutions.at(index));
        }
        for (const auto& [file, solutions] : solutionsByFile) {
            checkKernels(file, solutions);
        }
        result_.files = built_.manifest.size();
        result_.solutions = built_.library.solutions.size();
        result_.withoutLimits = std::ranges::count_if(built_.library.solutions | std::views::values, lacksLimits);
        result_.unsafe = std::ranges::count_if(built_.library.solutions | std::views::values,
                                               [&](const Solution& each) { return built_.isUnsafe(each); });
        result_.exactSizes = tryExactSizes(built_.library);
        return std::move(result_);
    }

private:
    void add(DefectKind kind, const std::string& file, std::string_view cause) {
        result_.defects.push_back({kind, fmt::format("{}: {}", (built_.folder / file).string(), cause)});
    }

    /// A damaged file may give a name that no file can have.
    bool exists(const std::string& file) const {
        std::error_code isMissing;
        return fs::is_regular_file(built_.folder / file, isMissing);
    }

    void checkFiles() {
        for (const auto& [file, hash] : built_.manifest) {
            if (!exists(file)) {
                add(DefectKind::Missing, file,
                    hash.empty() ? "it was planned, but never built" : "the manifest lists it, but it is missing");
            } else if (support::longHexDigest(support::readFile(built_.folder / file)) != hash) {
                add(DefectKind::Altered, file, "its hash is not the manifest's");
            }
        }
        for (const std::string& file : unlistedIn(built_.folder, built_.manifest)) {
            add(DefectKind::Extra, file, "the manifest does not list it");
        }
        if (std::ranges::none_of(built_.manifest, [](const auto& file) {
                return isMasterFile(file.first) || file.first.ends_with(".s");
            })) {
            add(DefectKind::Missing, std::string(manifestName), "it lists no master library");
        }
    }

    toolchain::CodeObject readObject(const std::string& file) {
        try {
            return exists(file) ? toolchain::readCodeObject(support::readFile(built_.folder / file))
                                : toolchain::CodeObject();
        } catch (const support::InputError& error) {
            add(DefectKind::Unreadable, file, error.what());
            return {};
        }
    }

    void checkKernels(const std::string& file, const std::vector<const Solution*>& solutions) {
        const toolchain::CodeObject object = readObject(file);
        std::map<std::string_view, const toolchain::Kernel*> kernels;
        for (const toolchain::Kernel& kernel : object.kernels) {
            kernels.emplace(kernel.name, &kernel);
        }
        for (const Solution* solution : solutions) {
            const auto kernel = kernels.find(solution->kernelName);
            const std::string_view cause = kernel == kernels.end()                      ? "is absent"
                                           : object.target != solution->hardware.target ? "is for another target"
                                           : !launchIndexOf(*kernel->second, solution->mapping)
                                               ? "was built for other launch values"
                                               : "";
            if (!cause.empty()) {
                add(DefectKind::AbsentKernel, file,
                    fmt::format("the kernel of solution {} {}: {}", solution->index, cause, solution->kernelName));
            } else {
                checkHelpers(*solution, *kernel->second);
            }
        }
    }

    /// A helper that is absent is reported once, for the first solution that needs it.
    void checkHelpers(const Solution& solution, const toolchain::Kernel& kernel) {
        const std::string file = helperFileOf(solution.hardware.target);
        const std::vector<std::string> names = helpersOf(kernel);
        if (names.empty()) {
            if (built_.followsHost && launchesHelper(solution)) {
                add(DefectKind::AbsentHelper, file,
                    fmt::format("the runtime launches a helper for solution {}, whose kernel has none",
                                solution.index));
            }
            return;
        }
        const auto [place, isNew] = helpers_.try_emplace(file);
        if (isNew) {
            const toolchain::CodeObject object = readObject(file);
            for (const toolchain::Kernel& helper : object.kernels) {
                place->second.insert(object.target == solution.hardware.target ? helper.name : "");
            }
        }
        for (const std::string& name : names) {
            if (place->second.insert(name).second) {
                add(DefectKind::AbsentHelper, file,
                    fmt::format("a helper of solution {} is absent: {}", solution.index, name));
            }
        }
    }

    BuiltLibrary built_;
    Inspection result_;
    std::map<std::string, std::set<std::string>> helpers_; ///< By file: those that it has, or was blamed for.
};

} // namespace

ExactSizes tryExactSizes(const Library& library) {
    ExactSizes sizes;
    for (const Branch& branch : library.branches) {
        if (branch.tables.empty() || branch.tables.front().matching != Matching::Equality) {
            continue;
        }
        for (const Row& row : branch.tables.front().rows) {
            const Solution& named = library.solutions.at(row.solution);
            Query query = fullQuery(branch.hardware, named.problem, row.size);
            query.metric = branch.metric;
            const Solution* chosen = select(library, query).solution;
            ++sizes.total;
            if (chosen != &named) {
                const std::string objection = objectionTo(named, query);
                sizes.misses.push_back(fmt::format(
                    "the exact size {} does not select solution {}, which {}", toString(row.size), named.index,
                    !objection.empty()  ? objection
                    : chosen != nullptr ? fmt::format("comes after solution {}", chosen->index)
                                        : "comes after another row of that size"));
            }
        }
    }
    return sizes;
}

Inspection inspect(const fs::path& output) {
    return Inspector(output).run();
}

} // namespace kernelpin::library
