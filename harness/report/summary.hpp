#pragma once

#include "harness/report/report.hpp"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::report {

/// Changes of one kind with one summary.
struct Group {
    struct Member {
        const CaseReport* owner;
        const baseline::Change* change;
    };

    baseline::ChangeKind kind;
    std::string summary;
    std::vector<Member> members;
    std::size_t cases = 0;

    /// Such as "412 kernels" or "3 cases".
    std::string size() const;
};

/// By kind, and within a kind the largest first. The groups point into `cases`.
std::vector<Group> groupChanges(std::span<const CaseReport> cases);

/// How one figure moved, over the changed kernels that both sides have.
struct Total {
    const record::FigureField* field;
    std::size_t better = 0;
    std::size_t worse = 0;
    std::int64_t before = 0; ///< Summed over the kernels where it moved.
    std::int64_t after = 0;
};

/// The figures that moved.
std::vector<Total> totalFigures(std::span<const CaseReport> cases);

/// How many cases give each reason.
std::map<std::string, std::size_t> countReasons(std::span<const CaseReport> cases);

KernelCounts totalKernels(const Report& report);

/// Such as "12 kernels, 10 verified, 2 not executed".
std::string describeKernels(const Report& report);

/// One sentence on the whole run.
std::string headline(const Report& report);

/// The command that accepts what can be accepted of these cases, or nothing if there is no such case.
std::string acceptCommand(const Report& report, std::span<const CaseReport> cases);

/// "1 case", "2 cases".
std::string counted(std::size_t count, std::string_view noun);

} // namespace kernelpin::report
