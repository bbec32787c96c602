#include "harness/record/interface.hpp"

#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace kernelpin::record {

void addFact(std::string& part, std::string_view key, std::string_view value) {
    part.append(part.empty() ? "" : "; ").append(key).append("=").append(value);
}

std::string_view factIn(std::string_view part, std::string_view key) {
    for (const std::string_view spaced : support::split(part, ';')) {
        if (const std::string_view fact = support::trimmed(spaced);
            fact.starts_with(key) && fact.substr(key.size()).starts_with('=')) {
            return fact.substr(key.size() + 1);
        }
    }
    return {};
}

std::vector<FactChange> changedFacts(std::string_view before, std::string_view after) {
    std::vector<FactChange> facts;
    std::map<std::string_view, std::size_t> places;
    for (const auto& [part, side] : {std::pair(before, &FactChange::before), {after, &FactChange::after}}) {
        for (const std::string_view spaced : support::split(part, ';')) {
            const std::string_view fact = support::trimmed(spaced);
            const auto [place, isNew] = places.emplace(fact.substr(0, fact.find('=')), facts.size());
            if (isNew) {
                facts.push_back({std::string(place->first)});
            }
            facts[place->second].*side += fact;
        }
    }
    std::erase_if(facts, [](const FactChange& fact) { return fact.before == fact.after; });
    return facts;
}

void addEnvelope(const toolchain::Envelope& envelope, Interface& interface) {
    // The header's fields, from "ELF Code Object" in LLVM's AMDGPUUsage.
    constexpr unsigned hsaAbi = 64;
    constexpr unsigned firstVersion = 2;
    constexpr unsigned firstWithSettings = 4;
    constexpr unsigned machineBits = 8;
    constexpr std::array<std::string_view, 4> settings{"", "any", "off", "on"};

    const unsigned version = envelope.abiVersion + firstVersion;
    addFact(interface.features, "code_object", std::to_string(version));
    std::uint32_t flags = envelope.flags >> machineBits;
    for (const std::string_view feature : {"xnack", "sramecc"}) {
        if (version >= firstWithSettings) {
            if (const std::string_view setting = settings.at(flags % settings.size()); !setting.empty()) {
                addFact(interface.features, feature, setting);
            }
            flags /= settings.size();
        }
    }
    if (flags != 0) {
        addFact(interface.features, "other_flags", fmt::format("{:#x}", flags));
    }
    if (envelope.osAbi != hsaAbi) {
        addFact(interface.features, "os_abi", std::to_string(envelope.osAbi));
    }
    if (!envelope.isExported) {
        addFact(interface.entry, "exported", "false");
    }
    if (envelope.strayEntries != 0) {
        addFact(interface.metadata, "entries_of_no_kernel", std::to_string(envelope.strayEntries));
    }
}

void addSideFile(const toolchain::TritonLaunch& launch, Interface& interface) {
    addFact(interface.sideFile, "num_warps", std::to_string(launch.waves));
    if (launch.clusterSize != 1) {
        addFact(interface.sideFile, "num_ctas", std::to_string(launch.clusterSize));
    }
    if (launch.isCooperative) {
        addFact(interface.sideFile, "launch_cooperative_grid", "true");
    }
    for (const auto& [key, scratch] :
         {std::pair("global_scratch", launch.globalScratch), {"profile_scratch", launch.profileScratch}}) {
        if (scratch.bytes != 0) {
            addFact(interface.sideFile, key, fmt::format("{} aligned to {}", scratch.bytes, scratch.alignment));
        }
    }
}

} // namespace kernelpin::record
