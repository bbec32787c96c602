#include "harness/rules/finding_kind.hpp"

namespace kernelpin::rules {

std::string_view nameOf(FindingKind kind) {
    switch (kind) {
    case FindingKind::MissingWait: return "missing-wait";
    case FindingKind::LdsRace: return "lds-race";
    case FindingKind::UnpairedBarrier: return "unpaired-barrier";
    case FindingKind::NoProgress: return "no-progress";
    case FindingKind::OutOfBounds: return "out-of-bounds";
    case FindingKind::Misaligned: return "misaligned";
    case FindingKind::Poison: return "poison";
    case FindingKind::ResourceLimit: return "resource-limit";
    case FindingKind::Hazard: return "hazard";
    case FindingKind::NotModelled: return "not-modelled";
    case FindingKind::GlobalRace: return "global-race";
    case FindingKind::Illegal: return "illegal";
    case FindingKind::BadMetadata: return "bad-metadata";
    case FindingKind::Trap: return "trap";
    }
    return {};
}

} // namespace kernelpin::rules
