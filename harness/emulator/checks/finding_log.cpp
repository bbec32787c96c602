#include "harness/emulator/checks/finding_log.hpp"

namespace kernelpin::emulator {

void FindingLog::record(FindingKind kind, const Place& place, fmt::string_view format, fmt::format_args arguments) {
    const auto [cause, isNew] = causes_.try_emplace({kind, place.instruction, place.other}, findings_.size());
    if (!isNew) {
        ++findings_[cause->second].count;
        return;
    }
    findings_.push_back({.kind = kind,
                         .message = fmt::vformat(format, arguments),
                         .site = siteOf(place.instruction),
                         .other = place.other ? std::optional(siteOf(*place.other)) : std::nullopt,
                         .workgroup = place.workgroup,
                         .wave = place.wave,
                         .lane = place.lane});
}

bool FindingLog::has(FindingKind kind) const {
    const auto next = causes_.lower_bound({kind, 0, std::nullopt});
    return next != causes_.end() && std::get<FindingKind>(next->first) == kind;
}

Site FindingLog::siteOf(InstructionIndex index) const {
    if (index >= image_.listing.size()) {
        return {index, image_.entry, 0, "(no instruction)"};
    }
    const ListedInstruction& listed = image_.listing[index];
    return {index, listed.address, listed.sourceLine, listed.text};
}

} // namespace kernelpin::emulator
