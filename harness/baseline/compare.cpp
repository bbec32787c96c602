#include "harness/baseline/compare.hpp"

#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <set>

namespace kernelpin::baseline {
namespace {

using record::Figures;
using Words = std::vector<std::string>;

/// Pairs the items of two lists, trying one identity after another on those still single. An empty identity matches
/// nothing. Returns, for each of `after`, its index in `before`.
template <typename Item>
std::vector<std::optional<std::size_t>> pairUp(std::span<const Item> before, std::span<const Item> after,
                                               std::initializer_list<std::string (*)(const Item&)> identities) {
    std::vector<std::optional<std::size_t>> partners(after.size());
    std::vector<bool> isTaken(before.size());
    for (const auto identityOf : identities) {
        std::multimap<std::string, std::size_t> singles;
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (!isTaken[i]) {
                singles.emplace(identityOf(before[i]), i);
            }
        }
        singles.erase("");
        for (std::size_t i = 0; i < after.size() && !singles.empty(); ++i) {
            const std::string identity = partners[i] ? "" : identityOf(after[i]);
            if (const auto found = singles.lower_bound(identity); found != singles.end() && found->first == identity) {
                partners[i] = found->second;
                isTaken[found->second] = true;
                singles.erase(found);
            }
        }
    }
    return partners;
}

/// Such as "+a, -b".
std::string gainedAndLost(Words before, Words after) {
    std::ranges::sort(before);
    std::ranges::sort(after);
    Words parts;
    const auto add = [&](char sign, const Words& from, const Words& without) {
        Words difference;
        std::ranges::set_difference(from, without, std::back_inserter(difference));
        std::ranges::transform(difference, std::back_inserter(parts), [&](const std::string& w) { return sign + w; });
    };
    add('+', after, before);
    add('-', before, after);
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string describeRename(std::string_view before, std::string_view after) {
    const auto partsOf = [](std::string_view name) {
        const std::vector<std::string_view> parts = support::split(name, '_');
        return Words(parts.begin(), parts.end());
    };
    const std::string parts = gainedAndLost(partsOf(before), partsOf(after));
    return "same code, name " + (parts.empty() ? "reordered" : parts);
}

/// Such as "waits up, NOPs down".
std::string describeFigures(const Figures& before, const Figures& after,
                            std::initializer_list<int Figures::*> members) {
    Words parts;
    for (const record::FigureField& field : record::figureFields) {
        const int change = after.*field.member - before.*field.member;
        if (change != 0 && std::ranges::count(members, field.member) != 0) {
            parts.push_back(fmt::format("{} {}", field.title, change > 0 ? "up" : "down"));
        }
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string describeCode(const Figures& before, const Figures& after) {
    std::string summary = describeFigures(before, after, {&Figures::ldsBytes, &Figures::waits, &Figures::nops});
    if (summary.empty()) {
        summary = describeFigures(before, after, {&Figures::codeBytes});
    }
    return summary.empty() ? "operands, wait counts or order" : summary;
}

std::string describeResources(const Figures& before, const Figures& after) {
    return "same code, " + describeFigures(before, after,
                                           {&Figures::vgprs, &Figures::agprs, &Figures::sgprs, &Figures::allocatedVgprs,
                                            &Figures::occupancy, &Figures::codeBytes, &Figures::mainLoop,
                                            &Figures::ldsBytes, &Figures::waits, &Figures::nops});
}

std::string describeStatus(const Entry& entry) {
    const std::set<std::string> codes(entry.diagnosticCodes.begin(), entry.diagnosticCodes.end());
    return entry.status == Status::Rejected ? fmt::format("rejected ({})", fmt::join(codes, ", "))
                                            : std::string(toString(entry.status));
}

KernelSide sideOf(const record::Record& kernel) {
    return {kernel.name, kernel.codeDigest, kernel.figures};
}

std::optional<KernelSide> sideOf(const Entry* entry) {
    return entry != nullptr && entry->kernel ? std::optional(sideOf(*entry->kernel)) : std::nullopt;
}

/// Such as "reduce": a follow-up's name is its main kernel's, and one more word.
std::string roleOf(const record::Record& followUp) {
    return followUp.name.substr(followUp.name.rfind('_') + 1);
}

Words rolesOfFollowUps(const record::Record& kernel) {
    Words roles;
    std::ranges::transform(kernel.followUps, std::back_inserter(roles), roleOf);
    return roles;
}

class Comparison {
public:
    explicit Comparison(Level level) : level_(level) {}

    std::vector<Change> run(const Baseline* before, const Baseline* after) {
        if (before == nullptr || after == nullptr) {
            listWholeCase(before, after);
            return std::move(changes_);
        }
        hasSameDiagnostics_ = before->diagnostics == after->diagnostics;
        compareEntries(before->entries, after->entries);
        if (before->id != after->id && changes_.empty()) {
            changes_.push_back({ChangeKind::Renamed, "same code, file moved", before->id});
        }
        compareDiagnostics(*before, *after);
        comparePins(ChangeKind::Index, "solution", before->indices, after->indices);
        comparePins(ChangeKind::Selection, "size", before->selections, after->selections);
        if (level_ == Level::Code) {
            compareInput(*before, *after);
        }
        return std::move(changes_);
    }

private:
    void add(ChangeKind kind, std::string summary, const Entry* before, const Entry* after) {
        const std::string& key = (after != nullptr ? after : before)->key;
        changes_.push_back({kind, std::move(summary), key, sideOf(before), sideOf(after)});
    }

    void listWholeCase(const Baseline* before, const Baseline* after) {
        const bool isNew = before == nullptr;
        const ChangeKind kind = isNew ? ChangeKind::Added : ChangeKind::Removed;
        for (const Entry& entry : (isNew ? after : before)->entries) {
            if (entry.kernel) {
                add(kind, "with the whole case", isNew ? nullptr : &entry, isNew ? &entry : nullptr);
            }
        }
        if (changes_.empty()) {
            changes_.push_back({kind, "a case with no kernels"});
        }
    }

    void compareEntries(std::span<const Entry> before, std::span<const Entry> after) {
        // An edit to a fork changes keys, and for another generator the key is the name: both leave the code as it was.
        const auto partners =
            pairUp<Entry>(before, after,
                          {[](const Entry& e) { return "key " + e.key; },
                           [](const Entry& e) { return e.kernel ? e.kernel->name + e.launch : ""; },
                           [](const Entry& e) { return e.kernel ? e.kernel->codeDigest + e.launch : ""; }});
        std::vector<bool> isKept(before.size());
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (partners[i]) {
                isKept[*partners[i]] = true;
                compareEntry(before[*partners[i]], after[i]);
            } else {
                add(ChangeKind::Added, describeStatus(after[i]), nullptr, &after[i]);
            }
        }
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (!isKept[i]) {
                add(ChangeKind::Removed, describeStatus(before[i]), &before[i], nullptr);
            }
        }
    }

    void compareEntry(const Entry& before, const Entry& after) {
        const auto report = [&](ChangeKind kind, std::string summary) {
            add(kind, std::move(summary), &before, &after);
        };
        if (before.status != after.status) {
            report(ChangeKind::Status, fmt::format("{} -> {}", describeStatus(before), describeStatus(after)));
            return;
        }
        if (!before.kernel || !after.kernel) {
            if (hasSameDiagnostics_ && before.diagnosticCodes != after.diagnosticCodes) {
                report(ChangeKind::Diagnostics, "moved to another candidate");
            }
            return;
        }
        const record::Record& old = *before.kernel;
        const record::Record& now = *after.kernel;
        if (const std::optional<Difference> difference = findDifference(old, now, before.launch, after.launch)) {
            report(difference->kind, difference->summary);
        } else if (old.name != now.name) {
            const std::string summary = describeRename(old.name, now.name);
            report(ChangeKind::Renamed, old.codeDigest == now.codeDigest ? summary : "same opcodes, new name");
        }
        if (rolesOfFollowUps(old) != rolesOfFollowUps(now)) {
            report(ChangeKind::Opcodes, "follow-ups " + gainedAndLost(rolesOfFollowUps(old), rolesOfFollowUps(now)));
            return;
        }
        for (std::size_t i = 0; i < now.followUps.size(); ++i) {
            if (const std::optional<Difference> difference = findDifference(old.followUps[i], now.followUps[i])) {
                changes_.push_back({difference->kind,
                                    fmt::format("follow-up {}: {}", roleOf(now.followUps[i]), difference->summary),
                                    after.key, sideOf(old.followUps[i]), sideOf(now.followUps[i])});
            }
        }
    }

    struct Difference {
        ChangeKind kind;
        std::string summary;
    };

    /// The gravest one that the level sees, names apart.
    std::optional<Difference> findDifference(const record::Record& old, const record::Record& now,
                                             std::string_view oldLaunch = {}, std::string_view newLaunch = {}) const {
        if (old.opcodeDigest != now.opcodeDigest || old.opcodes != now.opcodes) {
            const std::string opcodes = gainedAndLost(old.opcodes, now.opcodes);
            return Difference{ChangeKind::Opcodes,
                              opcodes.empty() ? "the saved digest does not match its opcodes" : opcodes};
        }
        if (level_ != Level::Code) {
            return std::nullopt;
        }
        if (old.codeDigest != now.codeDigest) {
            return Difference{ChangeKind::Code, describeCode(old.figures, now.figures)};
        }
        if (oldLaunch != newLaunch) {
            return Difference{ChangeKind::Code, fmt::format("launch values {} -> {}", oldLaunch, newLaunch)};
        }
        if (old.figures != now.figures) {
            return Difference{ChangeKind::Resources, describeResources(old.figures, now.figures)};
        }
        return std::nullopt;
    }

    void compareDiagnostics(const Baseline& before, const Baseline& after) {
        std::map<Diagnostic, int> gains = after.diagnostics;
        for (const auto& [diagnostic, count] : before.diagnostics) {
            gains[diagnostic] -= count;
        }
        for (const auto& [diagnostic, gain] : gains) {
            if (gain != 0) {
                changes_.push_back({ChangeKind::Diagnostics,
                                    fmt::format("{} {}", gain > 0 ? "gained" : "lost", diagnostic.code),
                                    fmt::format("{} x {}", std::abs(gain), diagnostic.message)});
            }
        }
    }

    template <typename Map>
    void comparePins(ChangeKind kind, std::string_view noun, const Map& before, const Map& after) {
        Map both = before;
        both.insert(after.begin(), after.end());
        for (const auto& pin : both) {
            const bool wasPinned = before.contains(pin.first);
            const bool isPinned = after.contains(pin.first);
            const auto textOf = [&](const Map& side) {
                return side.contains(pin.first) ? fmt::to_string(side.at(pin.first)) : "absent";
            };
            if (textOf(before) != textOf(after)) {
                const std::string_view change = wasPinned && isPinned ? "changed" : isPinned ? "added" : "removed";
                changes_.push_back({kind, fmt::format("{} {}", changeKindNames[kind], change),
                                    fmt::format("{} {}: {} -> {}", noun, pin.first, textOf(before), textOf(after))});
            }
        }
    }

    void compareInput(const Baseline& before, const Baseline& after) {
        if (before.input != after.input) {
            changes_.push_back({ChangeKind::Input, "the config was edited"});
        }
        if (before.target != after.target) {
            changes_.push_back({ChangeKind::Input, fmt::format("target {} -> {}", before.target, after.target)});
        }
        if (before.sample != after.sample) {
            const auto text = [](const Baseline& side) { return side.sample ? std::to_string(*side.sample) : "all"; };
            changes_.push_back({ChangeKind::Input, fmt::format("sample {} -> {}", text(before), text(after))});
        }
    }

    Level level_;
    bool hasSameDiagnostics_ = true;
    std::vector<Change> changes_;
};

std::string identityOfFile(const Baseline& file, std::string record::Record::* member) {
    std::multiset<std::string> parts;
    for (const Entry& entry : file.entries) {
        if (entry.kernel && file.origin == Origin::Kernels) {
            parts.insert(file.target + (*entry.kernel).*member);
        }
    }
    return fmt::to_string(fmt::join(parts, " "));
}

} // namespace

std::vector<Change> compare(const Baseline* before, const Baseline* after, Level level) {
    return Comparison(level).run(before, after);
}

void addInstructionDiffs(std::span<Change> changes, const Assembly& before, const Assembly& after,
                         std::size_t maxRows) {
    std::map<std::pair<std::string, std::string>, const Change*> done; // Candidates can share a kernel.
    for (Change& change : changes) {
        if (!change.before || !change.after || change.before->codeDigest == change.after->codeDigest ||
            !before.contains(change.before->codeDigest) || !after.contains(change.after->codeDigest)) {
            continue;
        }
        const auto [twin, isFirst] =
            done.emplace(std::pair(change.before->codeDigest, change.after->codeDigest), &change);
        change.instructions =
            isFirst ? record::diffInstructions(record::readAssembly(before.at(twin->first.first)),
                                               record::readAssembly(after.at(twin->first.second)), maxRows)
                    : twin->second->instructions;
        constexpr std::size_t mostNamed = 4;
        const Words& opcodes = change.instructions.opcodes;
        if (change.kind == ChangeKind::Code && !opcodes.empty() && opcodes.size() <= mostNamed) {
            change.summary += fmt::format(" ({})", fmt::join(opcodes, ", "));
        }
    }
}

std::vector<std::optional<std::size_t>> findMovedFiles(std::span<const Baseline* const> removed,
                                                       std::span<const Baseline* const> added) {
    using File = const Baseline*;
    return pairUp<File>(removed, added,
                        {[](const File& file) { return identityOfFile(*file, &record::Record::name); },
                         [](const File& file) { return identityOfFile(*file, &record::Record::codeDigest); }});
}

} // namespace kernelpin::baseline
