#include "harness/audit/command_lint.hpp"

#include "harness/corpus/sample.hpp"

#include <algorithm>
#include <ranges>

namespace kernelpin::audit {
namespace {

using config::Node;
using config::Section;
using gate::Ending;

/// Where a finding is, with each value that is to be tried there.
struct KeySite {
    const corpus::GroupOutline* group = nullptr;
    Section section = Section::Solution;
    corpus::Assignments values;
};

KeySite siteOf(const lint::Finding& finding, const gate::CommandCase& each) {
    const auto isMeant = [&](const Node::Entry& entry) {
        return (finding.kind == lint::Kind::UnknownKey ? entry.key : entry.value)->position == finding.position;
    };
    for (const corpus::GroupOutline* group : each.groups) {
        KeySite site{group, Section::ProblemType};
        std::ranges::copy_if(group->type->entries, std::back_inserter(site.values), isMeant);
        if (site.values.empty()) {
            site.section = Section::Solution;
            for (const corpus::Assignments& choice : group->axes | std::views::join) {
                std::ranges::copy_if(choice, std::back_inserter(site.values), isMeant);
            }
        }
        if (!site.values.empty() && group->size() != 0) {
            return site;
        }
    }
    return {};
}

} // namespace

bool isKnownToGenerator(const lint::Finding& finding, const gate::CommandCase& each, const TrialOptions& options) {
    // A value may be the default, and a candidate may be invalid for another cause.
    constexpr std::size_t tries = 4;
    const bool isKey = finding.kind == lint::Kind::UnknownKey;
    const KeySite site = isKey || finding.kind == lint::Kind::OutOfRange ? siteOf(finding, each) : KeySite();
    if (site.values.empty()) {
        return false;
    }
    const std::vector<std::uint64_t> indices = corpus::sampleOf(each.id(), site.group->size(), tries);
    for (std::size_t turn = 0; turn < std::min(tries, std::max(indices.size(), site.values.size())); ++turn) {
        const Node::Entry& value = site.values[turn % site.values.size()];
        corpus::Excerpt excerpt = CommandPoint{&each, site.group, indices[turn % indices.size()]}.excerpt();
        corpus::Assignments& settings = settingsOf(excerpt, site.section);
        corpus::assign(settings, value);
        const CommandTrial asWritten = tryCommand(options, each, {&excerpt, 1});
        if (asWritten.ending == Ending::Refused || asWritten.ending == Ending::Crashed) {
            return false;
        }
        std::erase_if(settings, [&](const Node::Entry& entry) { return entry.key == value.key; });
        settings.push_back({corpus::keyNode("Misspelt" + value.key->text), value.value});
        const CommandTrial misspelt = tryCommand(options, each, {&excerpt, 1});
        const bool stops = misspelt.ending == Ending::Refused || misspelt.ending == Ending::Crashed;
        if (isKey ? stops || misspelt.kernels != asWritten.kernels : stops && !asWritten.kernels.empty()) {
            return true;
        }
    }
    return false;
}

} // namespace kernelpin::audit
