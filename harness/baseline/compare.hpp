#pragma once

#include "harness/baseline/baseline.hpp"
#include "harness/record/instruction_diff.hpp"
#include "harness/support/names.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::baseline {

enum class Level {
    Opcodes, ///< Names, opcode sets and diagnostics.
    Code,    ///< Everything.
};
constexpr support::Names<Level, 2> levelNames{{"opcodes", "code"}};

/// A kernel's change has the first of the kinds up to `Resources` that fits, but is `Renamed` only if nothing else
/// changed. The last four are further changes of their own.
enum class ChangeKind {
    Added,
    Removed,
    Status,
    Renamed,
    Opcodes,
    Code,
    Resources,
    Diagnostics,
    Input,
    Index,
    Selection,
    Interface,
    Checked,
    Findings,
    Results,
};
constexpr support::Names<ChangeKind, 15> changeKindNames{{"added", "removed", "status", "renamed", "opcodes", "code",
                                                          "resources", "diagnostics", "input", "index", "selection",
                                                          "interface", "checked", "findings", "results"}};

/// What a change needs to say about one side's kernel.
struct KernelSide {
    std::string name;
    std::string codeDigest;
    record::Figures figures;
};

struct Change {
    ChangeKind kind = ChangeKind::Added;
    std::string summary; ///< The same for changes that are alike: "+v_pk_mul_f32, -v_mul_f32".
    std::string subject; ///< The candidate's key or the diagnostic. It is empty for a change to the whole case.
    std::optional<KernelSide> before;
    std::optional<KernelSide> after;
    /// Of a change to the code, it is empty unless both sides' assembly was at hand.
    record::InstructionDiff instructions;

    /// The summary, without the words that say that the kernel is a follow-up.
    std::string_view cause() const;
};

/// For each entry of `after`, its index in `before`: the one with its key, or else with its name or its code.
std::vector<std::optional<std::size_t>> pairEntries(std::span<const Entry> before, std::span<const Entry> after);

/// A null side is a case that does not exist there.
std::vector<Change> compare(const Baseline* before, const Baseline* after, Level level);

/// Adds instruction diffs of at most `maxRows` rows, and lets the summaries of code changes name the opcodes.
void addInstructionDiffs(std::span<Change> changes, const Assembly& before, const Assembly& after, std::size_t maxRows);

/// Finds the kernel files that have another id than they had. Returns, for each of `added`, its index in `removed`.
std::vector<std::optional<std::size_t>> findMovedFiles(std::span<const Baseline* const> removed,
                                                       std::span<const Baseline* const> added);

} // namespace kernelpin::baseline
