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

/// Keeps one copy of each helper, since thousands of solutions ask for the same few.
class HelperPool {
public:
    const Helper* share(const Helper& helper) {
        std::string digest = support::longHexDigest(assemblyFile(helper));
        const std::scoped_lock lock(mutex_);
        return &helpers_.try_emplace(std::move(digest), helper).first->second;
    }

private:
    std::mutex mutex_;
    std::map<std::string, Helper> helpers_;
};

} // namespace

/// One run of the generator, for all the solutions that are written alike.
struct Plan::Trial {
    std::vector<Origin> origins;
    Status status = Status::Failed;
    std::vector<solution::Diagnostic> diagnostics;
    Derivation derivation;
    std::string fileName;
    std::string codeDigest;
    std::vector<const Helper*> helpers;
};

Plan::Plan(std::span<const corpus::LogicFile> files, const corpus::GenerationOptions& options,
           std::optional<config::Release> runtime)
    : generate_(options.generate), runtime_(runtime ? &runtimeOf(*runtime) : nullptr) {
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
    if (runtime_ == nullptr) {
        chooseRuntime();
    }
    deriveAll(options);
    recompose();
}

void Plan::chooseRuntime() {
    runtime_ = &runtimes().front();
    const LogicPart* neediest = nullptr;
    for (const LogicPart& part : parts_) {
        if (const Runtime& needed = runtimeFor(*part.logic); &needed > runtime_) {
            runtime_ = &needed;
            neediest = &part;
        }
    }
    const auto older = std::ranges::find_if(
        parts_, [&](const LogicPart& part) { return &runtimeOf(part.logic->release) != runtime_; });
    if (neediest != nullptr && older != parts_.end()) {
        warnings_.push_back(fmt::format(
            "{} has a version before {}, but {} needs the runtime of that one. A library has one runtime, so this is "
            "built for {}; --runtime chooses",
            older->name, runtime_->name(), &*older == neediest ? "its content" : neediest->name, runtime_->name()));
    }
}

config::Parameters Plan::parametersAt(Origin origin) const {
    return config::toParameters(solutionAt(origin).settings, parts_[origin.part].logic->release);
}

std::string Plan::describe(Origin origin) const {
    return fmt::format("{}:{}: solution {}", parts_[origin.part].name, solutionAt(origin).line, origin.position);
}

Outcome Plan::generate(Origin origin) const {
    const Logic& logic = *parts_[origin.part].logic;
    config::Parameters parameters = parametersAt(origin);
    adapt(parameters, *runtime_);
    return generate_(logic.problemType(), parameters, *logic.target());
}

std::vector<Plan::Trial> Plan::trialsOf() {
    std::vector<Trial> trials;
    std::map<std::string, std::size_t> trialsByInput;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        const Logic& logic = *parts_[part].logic;
        const std::string common = fmt::format("{}\n{}\n{}\n", logic.hardware.target, static_cast<int>(logic.release),
                                               toString(logic.problem));
        const std::optional<solution::Diagnostic> unwelcome =
            logic.faults.empty() ? refusalOf(*runtime_, logic) : std::nullopt;
        for (std::size_t position = 0; position < logic.solutions.size(); ++position) {
            if (std::optional<Outcome> refusal = logic.refusal(position)) {
                drops_.push_back({{part, position}, refusal->status, std::move(refusal->diagnostics)});
                continue;
            }
            if (unwelcome) {
                drops_.push_back({{part, position}, Status::Unsupported, {*unwelcome}});
                continue;
            }
            const std::string input = support::longHexDigest(common + toString(logic.solutions[position].settings));
            const auto [place, isNew] = trialsByInput.emplace(input, trials.size());
            (isNew ? trials.emplace_back() : trials[place->second]).origins.push_back({part, position});
        }
    }
    return trials;
}

void Plan::deriveAll(const corpus::GenerationOptions& options) {
    std::vector<Trial> trials = trialsOf();
    HelperPool pool;
    std::mutex progressMutex;
    std::size_t done = 0;
    support::parallelFor(trials.size(), options.jobs, [&](std::size_t index) {
        Trial& trial = trials[index];
        Outcome outcome = generate(trial.origins.front());
        trial.status = outcome.status;
        trial.diagnostics = std::move(outcome.diagnostics);
        if (const auto refusal = outcome.kernel ? refusalOf(*runtime_, outcome.settled) : std::nullopt) {
            trial.status = Status::Unsupported;
            trial.diagnostics = {*refusal};
        } else if (outcome.kernel) {
            Kernel& kernel = *outcome.kernel;
            trial.derivation = derivationOf(outcome);
            trial.fileName = kernel.fileName;
            trial.codeDigest = support::longHexDigest(assemblyFileWithoutHelpers(kernel, {}));
            for (const Helper& helper : kernel.helpers) {
                trial.helpers.push_back(pool.share(helper));
            }
        }
        if (options.progress) {
            const std::scoped_lock lock(progressMutex);
            options.progress(++done, trials.size());
        }
    });

    for (Trial& trial : trials) {
        admitHelpers(trial);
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
    reportRemarks(trials);
}

/// The host's name for a helper leaves out some of what its code depends on, such as the compute type of i8 inputs.
void Plan::admitHelpers(Trial& trial) {
    const Origin origin = trial.origins.front();
    const std::string& target = parts_[origin.part].logic->hardware.target;
    for (const Helper* helper : trial.helpers) {
        const auto held = helpers_.find({target, helper->name});
        if (held != helpers_.end() && held->second.helper != *helper) {
            trial.status = Status::Unsupported;
            trial.diagnostics = {
                {"helper-collision", "", "",
                 fmt::format("The runtime would launch the kernel {} with it, but {} needs other code under that name.",
                             helper->name, describe(held->second.owner))}};
            return;
        }
    }
    for (const Helper* helper : trial.helpers) {
        if (!helpers_.contains({target, helper->name})) {
            helpers_.emplace(std::pair(target, helper->name), OwnedHelper{*helper, origin});
        }
    }
}

/// A file may have thousands of solutions that are changed alike, so one warning counts them.
void Plan::reportRemarks(std::span<const Trial> trials) {
    std::map<std::pair<std::size_t, std::string>, std::size_t> counts;
    for (const Trial& trial : trials) {
        config::Parameters parameters = parametersAt(trial.origins.front());
        const std::string remark = adapt(parameters, *runtime_);
        for (const Origin origin : trial.origins) {
            if (trial.status == Status::Accepted && !remark.empty()) {
                ++counts[{origin.part, remark}];
            }
        }
    }
    for (const auto& [key, count] : counts) {
        warnings_.push_back(fmt::format("{}: in {} of its solutions, {}", parts_[key.first].name, count, key.second));
    }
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
    library_ = compose(parts_, *runtime_);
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
