#include "harness/emulator/checks/lds_races.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace kernelpin::emulator {
namespace {

/// In the map of writers, a byte holds 0, its writer's number plus one, or this.
constexpr std::uint8_t severalWriters = 0xFF;

bool spansOverlap(const LdsAccess& a, const LdsAccess& b) {
    return a.begin < b.end && b.begin < a.end;
}

struct Overlap {
    unsigned lane;
    std::uint32_t byte;
};

/// The first of `lanes` of `access` that touches a byte of `other`.
std::optional<Overlap> findOverlap(const LdsAccess& access, LaneMask lanes, const LdsAccess& other) {
    if (!spansOverlap(access, other)) {
        return std::nullopt;
    }
    for (; lanes != 0; lanes &= lanes - 1) {
        const std::uint32_t begin = access.addresses[firstLane(lanes)];
        const std::uint32_t end = begin + access.bytes;
        if (end <= other.begin || other.end <= begin) {
            continue;
        }
        const LaneMask hits = other.lanes & lanesWhere([&](unsigned lane) {
                                  return other.addresses[lane] < end && begin < other.addresses[lane] + other.bytes;
                              });
        if (hits != 0) {
            return Overlap{firstLane(lanes), std::max(begin, other.addresses[firstLane(hits)])};
        }
    }
    return std::nullopt;
}

/// The lanes of an access that touch another wave's bytes in the map. A write is also entered there.
template <unsigned Bytes>
LaneMask visitWriters(const LdsAccess& access, std::uint8_t* writerOfByte) {
    using Piece = std::array<std::uint8_t, Bytes>;
    const auto self = static_cast<std::uint8_t>(access.wave + 1);
    Piece own;
    own.fill(self);
    constexpr Piece unwritten{};
    LaneMask suspects = 0;
    forEachLane(access.lanes, [&](unsigned lane) {
        std::uint8_t* writers = writerOfByte + access.addresses[lane];
        if (std::memcmp(writers, unwritten.data(), Bytes) == 0) {
            if (access.writes) {
                std::memcpy(writers, own.data(), Bytes);
            }
        } else if (std::memcmp(writers, own.data(), Bytes) != 0) {
            for (std::uint8_t& writer : std::span(writers, Bytes)) {
                const bool isForeign = writer != 0 && writer != self;
                suspects |= LaneMask{isForeign} << lane;
                if (access.writes) {
                    writer = isForeign ? severalWriters : self;
                }
            }
        }
    });
    return suspects;
}

LaneMask visitWriters(const LdsAccess& access, std::uint8_t* writerOfByte) {
    switch (access.bytes) {
    case 1: return visitWriters<1>(access, writerOfByte);
    case 2: return visitWriters<2>(access, writerOfByte);
    case 4: return visitWriters<4>(access, writerOfByte);
    case 8: return visitWriters<8>(access, writerOfByte);
    case 12: return visitWriters<12>(access, writerOfByte);
    default: return visitWriters<16>(access, writerOfByte);
    }
}

const char* verbOf(const LdsAccess& access) {
    return access.writes ? "writes" : "reads";
}

} // namespace

void LdsRaces::reset(std::uint32_t ldsBytes, unsigned waves, bool hasLoadsToLds) {
    log_.clear();
    pending_.assign(hasLoadsToLds ? waves : 0, {});
    writerOfByte_.resize(std::max<std::size_t>(writerOfByte_.size(), ldsBytes));
    waves_ = waves;
    hasLoadsToLds_ = hasLoadsToLds;
}

void LdsRaces::record(const LdsAccess& access, const WaitCounters& waits, const Place& place, FindingLog& findings) {
    if (hasLoadsToLds_) {
        checkOwnWave(access, waits, place, findings);
        pending_[access.wave].push_back(log_.size());
    }
    log_.push_back(access);
}

void LdsRaces::checkOwnWave(const LdsAccess& access, const WaitCounters& waits, const Place& place,
                            FindingLog& findings) {
    std::vector<std::size_t>& pending = pending_[access.wave];
    std::erase_if(pending, [&](std::size_t entry) { return waits.isComplete(log_[entry].queue, log_[entry].ticket); });
    for (const std::size_t entry : pending) {
        const LdsAccess& earlier = log_[entry];
        if (earlier.queue == access.queue) {
            continue;
        }
        if (const std::optional<Overlap> overlap = findOverlap(access, access.lanes, earlier)) {
            findings.report(FindingKind::MissingWait, place.after(earlier.instruction).inLane(overlap->lane),
                            "the wave {} LDS byte {} while its own {} may be pending; {} is needed", verbOf(access),
                            overlap->byte, earlier.writes ? "write" : "read",
                            waits.waitFor(earlier.queue, earlier.ticket));
        }
    }
}

void LdsRaces::check(const std::array<std::uint32_t, 3>& workgroup, FindingLog& findings) {
    if (waves_ == 1) {
        return;
    }
    std::uint32_t begin = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t end = 0;
    // All writes are entered first. Reads that lie outside them, as in the other half of a double buffer, cost nothing.
    for (const bool writes : {true, false}) {
        for (const LdsAccess& access : log_) {
            if (access.writes != writes) {
                continue;
            }
            if (writes) {
                begin = std::min(begin, access.begin);
                end = std::max(end, access.end);
            } else if (access.end <= begin || end <= access.begin) {
                continue;
            }
            if (const LaneMask suspects = visitWriters(access, writerOfByte_.data())) {
                reportRaces(access, suspects, workgroup, findings);
            }
        }
    }
    if (begin < end) {
        std::fill(writerOfByte_.begin() + begin, writerOfByte_.begin() + end, 0);
    }
}

void LdsRaces::reportRaces(const LdsAccess& access, LaneMask suspects, const std::array<std::uint32_t, 3>& workgroup,
                           FindingLog& findings) const {
    // One lane is traced to its partners, which keeps a kernel with no barriers at all from taking cubic time.
    const LaneMask traced = LaneMask{1} << firstLane(suspects);
    std::vector<InstructionIndex> blamed;
    for (const LdsAccess& other : log_) {
        if (&other == &access && access.writes) {
            break;
        }
        const bool wasChecked = access.crossedBarrier && other.crossedBarrier;
        if (!other.writes || other.wave == access.wave || wasChecked) {
            continue;
        }
        const std::optional<Overlap> overlap = findOverlap(access, traced, other);
        if (!overlap || std::ranges::count(blamed, other.instruction) != 0) {
            continue;
        }
        blamed.push_back(other.instruction);
        const bool crossed = access.crossedBarrier || other.crossedBarrier;
        findings.report(
            FindingKind::LdsRace, {workgroup, access.wave, access.instruction, overlap->lane, other.instruction},
            "wave {} {} LDS byte {} and wave {} writes it, {}", access.wave, verbOf(access), overlap->byte, other.wave,
            crossed ? "and the first of them was not waited for before the barrier" : "with no barrier between");
    }
}

void LdsRaces::passBarrier(std::span<const WaitCounters* const> waits) {
    std::erase_if(log_, [&](const LdsAccess& access) {
        return waits[access.wave]->wasCompleteAtSignal(access.queue, access.ticket);
    });
    for (std::vector<std::size_t>& pending : pending_) {
        pending.clear();
    }
    for (std::size_t entry = 0; entry < log_.size(); ++entry) {
        log_[entry].crossedBarrier = true;
        if (hasLoadsToLds_) {
            pending_[log_[entry].wave].push_back(entry);
        }
    }
}

} // namespace kernelpin::emulator
