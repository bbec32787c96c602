#include "harness/cli/audit_names_command.hpp"

#include "harness/audit/name_audit.hpp"
#include "harness/support/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {

ExitStatus runAuditNames(const AuditNamesOptions& options, const Console& console) {
    constexpr int formatVersion = 1;
    const audit::NameAudit found = audit::auditNames(casesFor(options.choice, options.jobs, console), options.bases,
                                                     {.jobs = options.jobs, .generate = options.generate});

    constexpr std::string_view columns = "{:<32}{:>9}{:>9}{:>12}\n";
    std::string table = fmt::format(columns, "Base solutions on which", "flipped", "changed", "same name");
    nlohmann::ordered_json parameters = nlohmann::ordered_json::array();
    for (const audit::ParameterAudit& each : found.parameters) {
        if (each.compared + each.changed + each.collisions > 0) {
            table += fmt::format(columns, each.name, each.compared, each.changed, each.collisions);
        }
        parameters.push_back({{"name", each.name},
                              {"compared", each.compared},
                              {"changed", each.changed},
                              {"collisions", each.collisions},
                              {"inert", each.isInert()}});
    }
    const std::vector<std::string> faults = found.faults();
    support::writeJson(options.json, {{"format", formatVersion},
                                      {"bases", found.bases},
                                      {"flips", found.generated},
                                      {"parameters", parameters},
                                      {"faults", faults}});

    console.out << (options.quiet ? "" : table);
    for (const std::string& fault : faults) {
        console.out << "error: " << fault << '\n';
    }
    if (!options.quiet) {
        console.out << fmt::format("audit-names: {} faults in {} flips of {} base solutions\n", faults.size(),
                                   found.generated, found.bases);
    }
    return faults.empty() ? ExitStatus::Success : ExitStatus::Findings;
}

} // namespace kernelpin::cli
