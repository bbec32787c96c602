#pragma once

#include "harness/emulator/code/model.hpp"
#include "harness/emulator/finding.hpp"

#include <fmt/core.h>

#include <map>
#include <tuple>
#include <vector>

namespace kernelpin::emulator {

/// Where a fault showed.
struct Place {
    std::array<std::uint32_t, 3> workgroup{};
    unsigned wave = 0;
    InstructionIndex instruction = 0;
    std::optional<unsigned> lane;
    std::optional<InstructionIndex> other;

    Place inLane(unsigned number) const { return {workgroup, wave, instruction, number, other}; }
    Place after(InstructionIndex earlier) const { return {workgroup, wave, instruction, lane, earlier}; }
};

/// Groups faults by cause and counts every one.
class FindingLog {
public:
    explicit FindingLog(const KernelImage& image) : image_(image) {}

    /// The message is formatted only for the first fault of a cause.
    template <class... Arguments>
    void report(FindingKind kind, const Place& place, fmt::format_string<Arguments...> format,
                Arguments&&... arguments) {
        record(kind, place, format, fmt::make_format_args(arguments...));
    }

    bool empty() const { return findings_.empty(); }
    bool has(FindingKind kind) const;
    std::vector<Finding> take() { return std::move(findings_); }

private:
    using Cause = std::tuple<FindingKind, InstructionIndex, std::optional<InstructionIndex>>;

    void record(FindingKind kind, const Place& place, fmt::string_view format, fmt::format_args arguments);
    Site siteOf(InstructionIndex index) const;

    const KernelImage& image_;
    std::vector<Finding> findings_;
    std::map<Cause, std::size_t> causes_;
};

} // namespace kernelpin::emulator
