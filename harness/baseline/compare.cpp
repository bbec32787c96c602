#include "harness/baseline/compare.hpp"

#include "harness/baseline/compare_results.hpp"
#include "harness/baseline/compare_standing.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <set>

namespace kernelpin::baseline {
namespace {

using record::Figures;
using Words = std::vector<std::string>;

constexpr std::string_view followUpPrefix = "follow-up ";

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

/// Passes place these, so they come and go as a consequence of other changes.
bool isBookkeeping(std::string_view opcode) {
    return isa::opcodeOf(opcode).is(isa::trait::wait | isa::trait::nop | isa::trait::setsBanks) ||
           opcode == "s_delay_alu" || opcode == "s_clause";
}

/// The opcodes that the kernel has more of and fewer of, such as "+a, -b". It is empty if they are too many to read.
std::string describeCounts(const record::Record& old, const record::Record& now, bool withBookkeeping) {
    constexpr std::size_t mostNamed = 8;
    std::map<std::string_view, std::int64_t> gains;
    for (const auto& [side, sign] : {std::pair(&old, -1), {&now, 1}}) {
        for (std::size_t i = 0; i < side->opcodeCounts.size(); ++i) {
            gains[side->opcodes[i]] += std::int64_t{sign} * side->opcodeCounts[i];
        }
    }
    Words fewer;
    Words more;
    for (const auto& [opcode, gain] : gains) {
        if (gain != 0 && (withBookkeeping || !isBookkeeping(opcode))) {
            (gain > 0 ? more : fewer).emplace_back(opcode);
        }
    }
    const std::string sets = gainedAndLost(old.opcodes, now.opcodes);
    const bool hasCounts = !old.opcodeCounts.empty() && !now.opcodeCounts.empty();
    return hasCounts && fewer.size() + more.size() <= mostNamed ? gainedAndLost(fewer, more) : sets;
}

/// It does not depend on whether an opcode is used elsewhere in the kernel, so one edit gives one summary.
std::string describeCode(const record::Record& old, const record::Record& now) {
    for (const std::string& summary :
         {describeCounts(old, now, false),
          describeFigures(old.figures, now.figures, {&Figures::ldsBytes, &Figures::waits, &Figures::nops}),
          describeFigures(old.figures, now.figures,
                          {&Figures::scratchBytes, &Figures::sgprSpills, &Figures::vgprSpills}),
          describeCounts(old, now, true), describeFigures(old.figures, now.figures, {&Figures::codeBytes})}) {
        if (!summary.empty()) {
            return summary;
        }
    }
    return "operands, wait counts or order";
}

/// Names the facts of a part that differ, and adds a row for each.
std::string describePart(const record::InterfacePart& part, const record::Interface& old, const record::Interface& now,
                         std::vector<record::DiffRow>& rows) {
    constexpr std::size_t mostNamed = 4;
    rows.push_back({record::DiffRow::Kind::Gap, std::string(part.key)});
    if (part.member == &record::Interface::data) {
        rows.push_back({record::DiffRow::Kind::Changed, old.data, now.data});
        return "the data that it reaches";
    }
    Words keys;
    for (record::FactChange& fact : record::changedFacts(old.*part.member, now.*part.member)) {
        rows.push_back({record::DiffRow::Kind::Changed, std::move(fact.before), std::move(fact.after)});
        keys.push_back(std::move(fact.key));
    }
    const bool isList = part.member == &record::Interface::arguments || part.member == &record::Interface::launches;
    return isList || keys.empty() || keys.size() > mostNamed ? std::string(part.key)
                                                             : fmt::format("{} ({})", part.key, fmt::join(keys, ", "));
}

std::string describeResources(const Figures& before, const Figures& after) {
    return "same code, " + describeFigures(before, after,
                                           {&Figures::vgprs, &Figures::agprs, &Figures::sgprs, &Figures::allocatedVgprs,
                                            &Figures::occupancy, &Figures::codeBytes, &Figures::mainLoop,
                                            &Figures::ldsBytes, &Figures::waits, &Figures::nops, &Figures::scratchBytes,
                                            &Figures::sgprSpills, &Figures::vgprSpills});
}

std::string describeStatus(const Entry& entry) {
    const std::set<std::string> codes(entry.diagnosticCodes.begin(), entry.diagnosticCodes.end());
    return entry.status == Status::Rejected ? fmt::format("rejected ({})", fmt::join(codes, ", "))
                                            : std::string(toString(entry.status));
}

KernelSide sideOf(const record::Record& kernel) {
    return {kernel.name, kernel.codeDigest, kernel.figures};
}

/// What one side does not know cannot have changed. Format 1 lacks barriers, spills and scratch, and without its side
/// file a kernel lacks its dynamic LDS.
Figures figuresBeside(const record::Record& kernel, const record::Record& other) {
    const auto hasSideFile = [](const record::Record& side) {
        return side.interface && !side.interface->sideFile.empty();
    };
    Figures figures = kernel.figures;
    const auto takeOver = [&](std::initializer_list<int Figures::*> members) {
        for (const auto member : members) {
            figures.*member = other.figures.*member;
        }
    };
    if (!kernel.interface) {
        takeOver({&Figures::barriers, &Figures::scratchBytes, &Figures::sgprSpills, &Figures::vgprSpills});
    }
    if (!hasSideFile(kernel) && hasSideFile(other)) {
        takeOver({&Figures::ldsBytes, &Figures::occupancy});
    }
    return figures;
}

std::optional<KernelSide> sideOf(const Entry* entry) {
    return entry != nullptr && entry->kernel ? std::optional(sideOf(*entry->kernel)) : std::nullopt;
}

/// Such as "reduce": a follow-up's name is its main kernel's, and one more word. A helper has a name of its own.
std::string roleOf(const record::Record& followUp, const record::Record& kernel) {
    return followUp.name.starts_with(kernel.name + '_') ? followUp.name.substr(kernel.name.size() + 1) : followUp.name;
}

Words rolesOfFollowUps(const record::Record& kernel) {
    Words roles;
    std::ranges::transform(kernel.followUps, std::back_inserter(roles),
                           [&](const record::Record& followUp) { return roleOf(followUp, kernel); });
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
        isForeign_ = after->origin != Origin::Corpus;
        hasSameDiagnostics_ = before->diagnostics == after->diagnostics;
        compareEntries(before->entries, after->entries);
        if (before->id != after->id && changes_.empty()) {
            changes_.push_back({ChangeKind::Renamed, "same code, file moved", before->id});
        }
        compareDiagnostics(*before, *after);
        comparePins(ChangeKind::Index, "solution", before->indices, after->indices);
        comparePins(ChangeKind::Selection, "size", before->selections, after->selections);
        if (before->target != after->target) {
            changes_.push_back({ChangeKind::Input, fmt::format("target {} -> {}", before->target, after->target)});
        }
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
                add(kind, isNew ? "in a new case" : "in a case that is gone", isNew ? nullptr : &entry,
                    isNew ? &entry : nullptr);
            }
            if (isNew) {
                addAboutChecks(compareFindings({}, entry.findings), entry);
            }
        }
        if (changes_.empty()) {
            changes_.push_back({kind, "a case with no kernels"});
        }
    }

    void compareEntries(std::span<const Entry> before, std::span<const Entry> after) {
        const auto partners = pairEntries(before, after);
        std::vector<bool> isKept(before.size());
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (partners[i]) {
                isKept[*partners[i]] = true;
                compareEntry(before[*partners[i]], after[i]);
            } else {
                add(ChangeKind::Added, describeStatus(after[i]), nullptr, &after[i]);
                addAboutChecks(compareFindings({}, after[i].findings), after[i]);
            }
        }
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (!isKept[i]) {
                add(ChangeKind::Removed, "was " + describeStatus(before[i]), &before[i], nullptr);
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
        const std::size_t firstOfKernel = changes_.size();
        if (!compareKernels(old, now, before, after) && old.name != now.name) {
            const std::string summary = describeRename(old.name, now.name);
            report(ChangeKind::Renamed, old.codeDigest == now.codeDigest ? summary : "same opcodes, new name");
        }
        compareLaunches(before, after, firstOfKernel);
        compareChecks(before, after);
        if (rolesOfFollowUps(old) != rolesOfFollowUps(now)) {
            changes_.push_back({ChangeKind::Opcodes,
                                "follow-ups " + gainedAndLost(rolesOfFollowUps(old), rolesOfFollowUps(now)), after.key,
                                sideOf(now), sideOf(now)});
            return;
        }
        for (std::size_t i = 0; i < now.followUps.size(); ++i) {
            const std::size_t first = changes_.size();
            compareKernels(old.followUps[i], now.followUps[i], {}, {.key = after.key});
            for (Change& change : std::span(changes_).subspan(first)) {
                change.summary = fmt::format("{}{}: {}", followUpPrefix, roleOf(now.followUps[i], now), change.summary);
            }
        }
    }

    /// Adds the gravest change to the code that the level sees, and any to the interface. Returns whether there was
    /// one.
    bool compareKernels(const record::Record& old, const record::Record& now, const Entry& before, const Entry& after) {
        const std::size_t first = changes_.size();
        KernelSide oldSide{old.name, old.codeDigest, figuresBeside(old, now)};
        const KernelSide newSide{now.name, now.codeDigest, figuresBeside(now, old)};
        const auto report = [&](ChangeKind kind, std::string summary, std::vector<record::DiffRow> rows = {}) {
            changes_.push_back({kind, std::move(summary), after.key, oldSide, newSide, {std::move(rows)}});
            oldSide = {old.name, now.codeDigest, newSide.figures}; // So that a kernel's code and figures count once.
        };
        if (old.opcodes != now.opcodes) {
            report(ChangeKind::Opcodes,
                   level_ == Level::Code ? describeCode(old, now) : gainedAndLost(old.opcodes, now.opcodes));
        } else if (old.opcodeDigest != now.opcodeDigest) {
            report(ChangeKind::Opcodes, "the saved digest does not match its opcodes");
        } else if (level_ != Level::Code) {
            return false;
        } else if (old.codeDigest != now.codeDigest) {
            report(ChangeKind::Code, describeCode(old, now));
        } else if (before.launch != after.launch) {
            report(ChangeKind::Code, fmt::format("launch values {} -> {}", before.launch, after.launch));
        } else if (oldSide.figures != newSide.figures) {
            report(ChangeKind::Resources, describeResources(oldSide.figures, newSide.figures));
        }
        const bool isCodeChanged = changes_.size() != first;
        for (const record::InterfacePart& part : record::interfaceParts) {
            const bool isResource = part.member == &record::Interface::reserved;
            if (level_ == Level::Code && old.interface && now.interface && !(isResource && isCodeChanged) &&
                (*old.interface).*part.member != (*now.interface).*part.member) {
                std::vector<record::DiffRow> rows;
                const std::string summary = describePart(part, *old.interface, *now.interface, rows);
                report(isResource ? ChangeKind::Resources : ChangeKind::Interface,
                       isResource ? "same code, " + summary : summary, std::move(rows));
            }
        }
        return changes_.size() != first;
    }

    /// They say nothing of the kernel's code or figures.
    void addAboutChecks(std::vector<Change> changes, const Entry& entry) {
        for (Change& change : changes) {
            change.subject = entry.key;
            change.before = change.after = sideOf(&entry);
            changes_.push_back(std::move(change));
        }
    }

    /// The kernel's other changes start at `first`.
    void compareLaunches(const Entry& before, const Entry& after, std::size_t first) {
        if (!wasRun(before.checked) || !wasRun(after.checked)) {
            return;
        }
        const bool hasChange = changes_.size() != first;
        ResultComparison results = compareResults(before.pins, after.pins, hasChange);
        if (hasChange && before.kernel->codeDigest != after.kernel->codeDigest &&
            changes_[first].kind != ChangeKind::Renamed) {
            changes_[first].summary.insert(0, results.verdict);
        }
        addAboutChecks(std::move(results.changes), after);
    }

    /// A gain is a change too, since only what is saved can be missed later. Our own kernels must always be verified.
    void compareChecks(const Entry& before, const Entry& after) {
        if (before.checked == Checked::Unknown || after.checked == Checked::Unknown) {
            return;
        }
        if (wasRun(before.checked) != wasRun(after.checked) && (isForeign_ || wasRun(before.checked))) {
            addAboutChecks({{ChangeKind::Checked,
                             fmt::format("{} -> {}", checkedNames[before.checked], checkedNames[after.checked])}},
                           after);
        }
        addAboutChecks(compareExtents(before, after), after);
        addAboutChecks(compareFindings(before.findings, after.findings), after);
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
        if (before.sample != after.sample) {
            const auto text = [](const Baseline& side) { return side.sample ? std::to_string(*side.sample) : "all"; };
            changes_.push_back({ChangeKind::Input, fmt::format("sample {} -> {}", text(before), text(after))});
        }
    }

    Level level_;
    bool isForeign_ = false;
    bool hasSameDiagnostics_ = true;
    std::vector<Change> changes_;
};

} // namespace

std::string_view Change::cause() const {
    const std::size_t colon = summary.starts_with(followUpPrefix) ? summary.find(": ") : std::string::npos;
    return std::string_view(summary).substr(colon == std::string::npos ? 0 : colon + 2);
}

std::vector<std::optional<std::size_t>> pairEntries(std::span<const Entry> before, std::span<const Entry> after) {
    // An edit to a fork changes keys, and for another generator the key is the name: both leave the code as it was.
    return pairUp<Entry>(before, after,
                         {[](const Entry& e) { return "key " + e.key; },
                          [](const Entry& e) { return e.kernel ? e.kernel->name + e.launch : ""; },
                          [](const Entry& e) { return e.kernel ? e.kernel->codeDigest + e.launch : ""; }});
}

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
        const std::string_view cause = withoutVerdict(change.cause());
        const bool namesOpcodes = cause.starts_with('+') || cause.starts_with('-');
        if (!namesOpcodes && !opcodes.empty() && opcodes.size() <= mostNamed) {
            change.summary += fmt::format(" ({})", fmt::join(opcodes, ", "));
        }
    }
}

} // namespace kernelpin::baseline
