#include "harness/cli/audit_names_command.hpp"

#include "harness/audit/command_flips.hpp"
#include "harness/cli/progress.hpp"
#include "harness/gate/case_source.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/error.hpp"
#include "harness/support/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>

namespace kernelpin::cli {
namespace {

constexpr int auditFormat = 1;

ExitStatus conclude(const std::vector<std::string>& faults, std::string_view scope, const AuditNamesOptions& options,
                    const Console& console) {
    for (const std::string& fault : faults) {
        console.out << "error: " << fault << '\n';
    }
    if (!options.quiet) {
        console.out << fmt::format("audit-names: {} in {}\n", report::counted(faults.size(), "fault"), scope);
    }
    return faults.empty() ? ExitStatus::Success : ExitStatus::Findings;
}

/// A GPU runs with XNACK on or off, and loads no code that was built for the other setting. So a library may have a
/// kernel twice, once for each.
std::vector<std::vector<std::string>> collisionsIn(std::span<const gate::FreshCase> cases) {
    std::vector<std::vector<std::string>> collisions(cases.size());
    for (const std::string_view otherSetting : {"on", "off"}) {
        const auto isLoaded = [&](const baseline::Entry& entry) {
            return record::factIn(entry.kernel->interface->features, "xnack") != otherSetting;
        };
        std::vector<std::span<const corpus::NamedKernel>> kernels(cases.size());
        for (std::size_t index = 0; index < cases.size(); ++index) {
            if (std::ranges::any_of(cases[index].baseline.entries, isLoaded)) {
                kernels[index] = cases[index].report.roster.names;
            }
        }
        const std::vector<std::vector<std::string>> found = corpus::findCollisions(kernels);
        for (std::size_t index = 0; index < cases.size(); ++index) {
            const std::set<std::string> known(collisions[index].begin(), collisions[index].end());
            std::ranges::copy_if(found[index], std::back_inserter(collisions[index]),
                                 [&](const std::string& message) { return !known.contains(message); });
        }
    }
    return collisions;
}

/// Holds another generator's kernels to one code for each name. Returns the faults, and sets the count of cases.
std::vector<std::string> compareCases(const AuditNamesOptions& options, std::size_t& count) {
    const GeneratorChoice& generator = options.choice.generator;
    const gate::Options run{.corpus = options.choice.corpus,
                            .kernels = options.kernels,
                            .generator = generator.command,
                            .timeLimitSeconds = generator.timeLimitSeconds,
                            .arch = options.choice.arch,
                            .sample = options.choice.sample,
                            .skipsVerification = true,
                            .jobs = options.jobs,
                            .llvm = generator.llvm};
    const std::unique_ptr<gate::CaseSource> source = gate::sourceFor(run);
    const std::vector<gate::CaseName> names = source->names();
    std::vector<gate::Request> requests;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (run.arch.empty() || names[index].target.empty() || names[index].target == run.arch) {
            requests.push_back({index});
        }
    }
    if (requests.empty()) {
        throw support::InputError("there are no kernels to audit");
    }
    const std::vector<gate::FreshCase> cases = source->make(requests);
    const std::vector<std::vector<std::string>> collisions = collisionsIn(cases);
    std::vector<std::string> faults;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        // A case that could not be made or decoded has not been audited.
        std::vector<std::string> messages = collisions[index];
        for (const report::Problem& problem : cases[index].report.problems) {
            if (!cases[index].expectsFailure && std::ranges::count(messages, problem.message) == 0) {
                messages.push_back(problem.message);
            }
        }
        for (const std::string& message : messages) {
            faults.push_back(fmt::format("{}: {}", names[requests[index].index].id, message));
        }
    }
    count = cases.size();
    return faults;
}

/// Absent if there is nothing to flip: the kernels are in a folder, or no config has TensileLite's shape.
std::optional<audit::NameAudit> flip(const AuditNamesOptions& options, const Console& console) {
    // A flip takes our generator a millisecond, and another a process.
    constexpr std::size_t ownBases = 24;
    constexpr std::size_t otherBases = 2;
    if (!options.kernels.empty()) {
        return std::nullopt;
    }
    if (options.choice.generator.command.empty()) {
        return audit::auditNames(casesFor(options.choice, options.jobs, console), options.bases.value_or(ownBases),
                                 {.jobs = options.jobs,
                                  .generate = options.generate,
                                  .progress = progressLine(console, "flipping", options.quiet)});
    }
    const std::vector<gate::CommandCase> cases = commandCasesFor(options.choice);
    if (std::ranges::all_of(cases, [](const gate::CommandCase& each) { return each.groups.empty(); })) {
        const std::string why = cases.front().config->whyNoGroups + ", so nothing is flipped";
        if (options.bases || !options.flipped.empty()) {
            throw support::InputError(why);
        }
        console.err << "warning: " << why << '\n';
        return std::nullopt;
    }
    audit::TrialOptions trials = options.choice.generator.trialOptions(options.jobs);
    trials.progress = progressLine(console, "flipping", options.quiet);
    return audit::auditCommandNames(cases, {options.bases.value_or(otherBases), options.flipped, options.notFlipped},
                                    trials);
}

/// Adds the flips to the JSON, and returns their table.
std::string describe(const audit::NameAudit& found, nlohmann::ordered_json& json) {
    constexpr std::string_view columns = "{:<32}{:>15}{:>15}{:>12}\n";
    std::string table = fmt::format(columns, "Key", "bases flipped", "code changed", "same name");
    nlohmann::ordered_json parameters = nlohmann::ordered_json::array();
    std::vector<std::string_view> unflipped;
    for (const audit::ParameterAudit& each : found.parameters) {
        if (each.compared + each.changed + each.collisions > 0) {
            table += fmt::format(columns, each.name, each.compared, each.changed, each.collisions);
        } else {
            unflipped.emplace_back(each.name);
        }
        parameters.push_back({{"name", each.name},
                              {"compared", each.compared},
                              {"changed", each.changed},
                              {"collisions", each.collisions},
                              {"inert", each.isInert()}});
    }
    json["bases"] = found.bases;
    json["flips"] = found.generated;
    json["parameters"] = parameters;
    return unflipped.empty() ? table
                             : table + fmt::format("Not audited, since no other value gave a kernel: {}\n",
                                                   fmt::join(unflipped, ", "));
}

} // namespace

ExitStatus runAuditNames(const AuditNamesOptions& options, const Console& console) {
    const bool hasCommand = !options.choice.generator.command.empty();
    nlohmann::ordered_json json{{"format", auditFormat}};
    std::vector<std::string> faults;
    std::vector<std::string> scopes;
    if (!options.kernels.empty() || (hasCommand && options.comparesCases)) {
        std::size_t cases = 0;
        faults = compareCases(options, cases);
        json["cases"] = cases;
        scopes.push_back(report::counted(cases, "case"));
    }
    if (const std::optional<audit::NameAudit> found = flip(options, console)) {
        const std::string table = describe(*found, json);
        console.out << (options.quiet || !options.showsTable ? "" : table);
        std::ranges::copy(found->faults(), std::back_inserter(faults));
        scopes.push_back(report::counted(found->generated, "flip") + " of " +
                         report::counted(found->bases, "base solution"));
        if (hasCommand) {
            json["rejected"] = found->rejected;
            scopes.back() += fmt::format(", of which the generator rejects {}", found->rejected);
        }
    }
    json["faults"] = faults;
    support::writeJson(options.json, json);
    return conclude(faults, fmt::to_string(fmt::join(scopes, " and ")), options, console);
}

} // namespace kernelpin::cli
