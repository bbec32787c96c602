// Configs and logic files: reading, lint and its fixes, and the generator on what they ask for.

#include "harness/corpus/corpus.hpp"
#include "harness/gate/command_corpus.hpp"
#include "harness/gate/expectations.hpp"
#include "harness/lint/fix.hpp"
#include "harness/lint/lint.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "library/plan/pins.hpp"
#include "tests/fuzz/samples.hpp"
#include "tests/fuzz/target.hpp"

#include <deque>

namespace kernelpin::fuzz {
namespace {

namespace fs = std::filesystem;

/// Most changes to a file leave its candidates as they were, and emitting one costs far more than reading the file.
Outcome generateOnce(const config::ProblemType& problem, const config::Parameters& parameters,
                     const target::Target& target) {
    struct Known {
        const target::Target* target;
        config::ProblemType problem;
        config::Parameters parameters;
        Outcome outcome;
    };
    constexpr std::size_t mostKnown = 1024;
    static std::deque<Known> known;
    for (const Known& each : known) {
        if (each.target == &target && each.parameters == parameters && each.problem == problem) {
            return each.outcome;
        }
    }
    Outcome outcome = generate(problem, parameters, target);
    require(outcome.status != Status::Failed, "the generator accepts or refuses a candidate",
            outcome.diagnostics.empty() ? "" : outcome.diagnostics.front().message);
    if (outcome.kernel) {
        known.push_front({&target, problem, parameters, outcome});
        known.resize(std::min(known.size(), mostKnown));
    }
    return outcome;
}

/// Every case is named and fingerprinted. One candidate, which the input chooses, is generated.
std::string tryCases(const corpus::LoadedConfig& loaded, std::uint64_t choice) {
    const std::span targets = target::allTargets();
    const std::vector<corpus::Case> cases = corpus::casesOf("", loaded.config, targets[choice % targets.size()]);
    choice /= targets.size();
    for (const corpus::Case& each : cases) {
        require(!each.fingerprint().empty() && !each.id().empty(), "a case has a fingerprint and an id");
    }
    const corpus::Case& chosen = cases.at(choice % cases.size());
    const config::Fork& fork = chosen.sizeGroup().fork;
    if (fork.size() == 0) {
        return "";
    }
    const config::Candidate candidate = fork.at(choice / cases.size() % fork.size());
    const Outcome outcome = generateOnce(chosen.problemType(), candidate.parameters, *chosen.target);
    return outcome.diagnostics.empty() ? "" : outcome.diagnostics.front().message + '\n';
}

/// Builds a library of the file, in memory, and asks it for each size of the table.
void tryLibrary(const fs::path& file, const corpus::LoadedConfig& loaded) {
    if (loaded.logic->target() != nullptr) {
        const corpus::LogicFile member{file.string(), loaded.logic};
        library::Pinner({&member, 1}, {.jobs = 1, .generate = generateOnce}).pinsOf(member.name);
    }
}

std::string lintAndMend(std::string_view input, const corpus::LoadedConfig& loaded) {
    std::string said;
    bool offersFixes = false;
    for (const lint::Finding& finding : lint::lintText(input)) {
        said += lint::located("lint", finding.position, finding.message) + '\n';
        offersFixes = offersFixes || !std::holds_alternative<std::monostate>(finding.fix);
    }
    require(loaded.config != nullptr || !said.empty(), "lint objects to a file that cannot be read");
    if (offersFixes) {
        const lint::Mended mended = lint::mend(std::string(input));
        require(loaded.config == nullptr ||
                    *corpus::loadConfig(scratchFile("mended.yaml", mended.text)).config == *loaded.config,
                "a fix leaves the meaning as it was", mended.text);
    }
    return said;
}

std::string readYaml(std::string_view input) {
    const fs::path file = scratchFile("input.yaml", input);
    corpus::LoadedConfig loaded;
    const std::string said = attempt(file, [&] {
        loaded = corpus::loadConfig(file);
        if (loaded.logic != nullptr) {
            tryLibrary(file, loaded);
            return std::string();
        }
        if (input.find("Expect") != std::string_view::npos) {
            gate::readDocument(file, gate::readExpectations);
        }
        return tryCases(loaded, support::hash64(input));
    });
    // Another generator's configs are narrowed whether or not our reader takes them.
    attempt(file, [&] {
        const auto whole = gate::CommandConfig::read(file, "input.yaml");
        for (gate::CommandCase& each : gate::commandCasesOf(whole, "gfx942")) {
            each.sample = 2;
            try {
                config::parseDocument(configText(*whole->root, each.excerpts()));
            } catch (const config::ConfigError& error) { // It may be nested too deeply now.
                require(!std::string_view(error.what()).starts_with("this is not"), "a narrowed config is YAML");
            }
        }
        return std::string();
    });
    return said + lintAndMend(input, loaded);
}

Inputs corpusFiles(bool wantsLogic, std::size_t breadth) {
    Inputs texts;
    for (const fs::path& path : corpus::findConfigs("corpus")) {
        if (corpus::isLogicFile(path) == wantsLogic) {
            texts.push_back(support::readFile(path));
        }
    }
    return spread(texts, breadth);
}

} // namespace

const Target configTarget{"config", [](std::size_t breadth) { return corpusFiles(false, breadth); }, readYaml};
const Target logicTarget{"logic", [](std::size_t breadth) { return corpusFiles(true, breadth); }, readYaml};

} // namespace kernelpin::fuzz
