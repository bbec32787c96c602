#include "library/plan/plan.hpp"

#include "generator/config/table.hpp"
#include "harness/support/error.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/parallel.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <mutex>
#include <set>

namespace kernelpin::library {
namespace {

void addDifferingNames(const config::Settings& left, const config::Settings& right, config::Section section,
                       std::set<std::string>& names) {
    for (const auto& [own, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
        for (const config::Setting& setting : *own) {
            const config::Parameter& row = *config::findParameter(section, setting.name, config::Release::Tensile);
            if (row.role != config::Role::Launch && !row.isHint() && std::ranges::count(*other, setting) == 0) {
                names.insert(setting.name);
            }
        }
    }
}

} // namespace

/// One run of the generator, for all the solutions that are written alike.
struct Plan::Trial {
    std::vector<Origin> origins;
    Status status = Status::Failed;
    std::vector<solution::Diagnostic> diagnostics;
    Derivation derivation;
    std::string fileName;
    std::string codeDigest;
};

Plan::Plan(std::span<const corpus::LogicFile> files, const corpus::GenerationOptions& options)
    : generate_(options.generate) {
    for (const corpus::LogicFile& file : files) {
        parts_.push_back({file.name, file.logic});
        parts_.back().derivations.resize(file.logic->solutions.size());
        for (const LogicWarning& warning : file.logic->warnings) {
            warnings_.push_back(fmt::format("{}:{}: {}", file.name, warning.line, warning.message));
        }
        if (file.logic->metric != usualMetric) {
            warnings_.push_back(fmt::format("{} is for the performance metric {}, which hipBLASLt does not ask for: it "
                                            "reaches these solutions only by index",
                                            file.name, file.logic->metric));
        }
    }
    deriveAll(options);
    recompose();
}

std::string Plan::describe(Origin origin) const {
    return fmt::format("{}:{}: solution {}", parts_[origin.part].name, solutionAt(origin).line, origin.position);
}

Outcome Plan::generate(Origin origin) const {
    const Logic& logic = *parts_[origin.part].logic;
    return generate_(logic.problemType(), config::toParameters(solutionAt(origin).settings, logic.release),
                     *logic.target());
}

void Plan::deriveAll(const corpus::GenerationOptions& options) {
    std::vector<Trial> trials;
    std::map<std::string, std::size_t> trialsByInput;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        const Logic& logic = *parts_[part].logic;
        const std::string common = fmt::format("{}\n{}\n{}\n", logic.hardware.target, static_cast<int>(logic.release),
                                               toString(logic.problem));
        for (std::size_t position = 0; position < logic.solutions.size(); ++position) {
            if (std::optional<Outcome> refusal = logic.refusal(position)) {
                drops_.push_back({{part, position}, refusal->status, std::move(refusal->diagnostics)});
                continue;
            }
            const std::string input = support::longHexDigest(common + toString(logic.solutions[position].settings));
            const auto [place, isNew] = trialsByInput.emplace(input, trials.size());
            (isNew ? trials.emplace_back() : trials[place->second]).origins.push_back({part, position});
        }
    }

    std::mutex progressMutex;
    std::size_t done = 0;
    support::parallelFor(trials.size(), options.jobs, [&](std::size_t index) {
        Trial& trial = trials[index];
        Outcome outcome = generate(trial.origins.front());
        trial.status = outcome.status;
        trial.diagnostics = std::move(outcome.diagnostics);
        if (outcome.kernel) {
            trial.derivation = {outcome.kernel->name, outcome.launch, std::move(outcome.derived), outcome.limits};
            trial.fileName = outcome.kernel->fileName;
            trial.codeDigest = support::longHexDigest(assemblyFile(*outcome.kernel, {}));
        }
        if (options.progress) {
            const std::scoped_lock lock(progressMutex);
            options.progress(++done, trials.size());
        }
    });

    for (const Trial& trial : trials) {
        for (const Origin origin : trial.origins) {
            if (trial.status == Status::Accepted) {
                parts_[origin.part].derivations[origin.position] = trial.derivation;
                compareWithFile(origin, trial.derivation);
            } else {
                drops_.push_back({origin, trial.status, trial.diagnostics});
            }
        }
    }
    findCollisions(trials);
}

void Plan::compareWithFile(Origin origin, const Derivation& derivation) {
    const LogicSolution& written = solutionAt(origin);
    const std::array tile{derivation.value("MacroTile0"), derivation.value("MacroTile1")};
    if (written.statedTile[0] != 0 && written.statedTile[1] != 0 && written.statedTile != tile) {
        warnings_.push_back(fmt::format("{} says that its macro tile is {}, but its parameters give {}",
                                        describe(origin), fmt::join(written.statedTile, "x"), fmt::join(tile, "x")));
    }
    if (written.statedIndex && *written.statedIndex != static_cast<int>(origin.position)) {
        warnings_.push_back(fmt::format("{} has the SolutionIndex {}, but the table names it by its place",
                                        describe(origin), *written.statedIndex));
    }
}

void Plan::findCollisions(std::span<const Trial> trials) {
    std::map<std::pair<std::string_view, std::string_view>, const Trial*> owners;
    for (const Trial& trial : trials) {
        if (trial.status != Status::Accepted) {
            continue;
        }
        const Origin origin = trial.origins.front();
        const Logic& logic = *parts_[origin.part].logic;
        for (const std::string_view name :
             {std::string_view(trial.derivation.kernelName), std::string_view(trial.fileName)}) {
            const Trial& owner =
                *owners.emplace(std::pair(std::string_view(logic.hardware.target), name), &trial).first->second;
            if (owner.codeDigest != trial.codeDigest) {
                const Origin other = owner.origins.front();
                std::set<std::string> names;
                addDifferingNames(solutionAt(origin).settings, solutionAt(other).settings, config::Section::Solution,
                                  names);
                addDifferingNames(logic.problem, parts_[other.part].logic->problem, config::Section::ProblemType,
                                  names);
                collisions_.push_back(
                    fmt::format("{} and {} are different kernels with one name, {}. They differ in {}.",
                                describe(other), describe(origin), name,
                                names.empty() ? "launch values alone" : fmt::to_string(fmt::join(names, ", "))));
                break;
            }
        }
    }
}

void Plan::dropKernel(const Solution& solution, const std::string& cause) {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        std::vector<std::optional<Derivation>>& derivations = parts_[part].derivations;
        for (std::size_t position = 0; position < derivations.size(); ++position) {
            if (derivations[position] && derivations[position]->kernelName == solution.kernelName &&
                parts_[part].logic->hardware.target == solution.hardware.target) {
                derivations[position].reset();
                drops_.push_back({{part, position}, Status::Failed, {{"assembler", "", "", cause}}});
            }
        }
    }
}

void Plan::recompose() {
    library_ = compose(parts_);
    origins_.clear();
    std::map<Origin, std::size_t> lostRows;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        const std::vector<std::optional<int>>& indices = parts_[part].indices;
        const Logic& logic = *parts_[part].logic;
        for (std::size_t position = 0; position < indices.size(); ++position) {
            if (!indices[position]) {
                continue;
            }
            origins_.emplace(*indices[position], Origin{part, position});
            if (*indices[position] - firstIndexOf(logic.hardware.target) >= indicesPerArchitecture) {
                throw support::InputError(fmt::format("{}: an architecture has indices for only {} solutions",
                                                      describe({part, position}), indicesPerArchitecture));
            }
        }
        for (const Row& row : logic.table.rows) {
            if (!indices[row.solution]) {
                ++lostRows[{part, static_cast<std::size_t>(row.solution)}];
            }
        }
    }
    std::ranges::sort(drops_, {}, &Drop::origin);
    for (Drop& drop : drops_) {
        drop.rows = lostRows[drop.origin];
    }
}

} // namespace kernelpin::library
