#pragma once

#include "harness/record/listing.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::record {

/// What a kernel costs.
struct Figures {
    int vgprs = 0; ///< Like the next two, the highest register that the code names, plus one.
    int agprs = 0;
    int sgprs = 0;
    int allocatedVgprs = 0; ///< What the descriptor reserves for both kinds of vector register.
    int ldsBytes = 0;       ///< With the dynamic LDS of its side file.
    int occupancy = 0;      ///< Waves per SIMD.
    int codeBytes = 0;
    int mainLoop = 0; ///< Instructions.
    int waits = 0;
    int nops = 0;
    int barriers = 0;
    int scratchBytes = 0; ///< For each lane.
    int sgprSpills = 0;   ///< Like the next, as the compiler counted them in the metadata.
    int vgprSpills = 0;

    bool operator==(const Figures&) const = default;
    /// Whether it has fewer waits, NOPs or barriers, which may be why it looks cheaper.
    bool guardsLessThan(const Figures& old) const {
        return waits < old.waits || nops < old.nops || barriers < old.barriers;
    }
};

struct FigureField {
    std::string_view key;   ///< In saved files.
    std::string_view title; ///< In reports.
    int Figures::* member;
    bool moreIsBetter = false;
    std::string_view fact; ///< Set if the figure repeats a fact of `Interface::reserved`: that fact's key.
};

constexpr std::array<FigureField, 14> figureFields = {{
    {"vgprs", "VGPRs", &Figures::vgprs},
    {"agprs", "AGPRs", &Figures::agprs},
    {"sgprs", "SGPRs", &Figures::sgprs},
    {"allocated", "allocated VGPRs", &Figures::allocatedVgprs},
    {"lds", "LDS bytes", &Figures::ldsBytes},
    {"scratch", "scratch bytes", &Figures::scratchBytes, false, "private_segment_fixed_size"},
    {"sgpr_spills", "SGPR spills", &Figures::sgprSpills, false, ".sgpr_spill_count"},
    {"vgpr_spills", "VGPR spills", &Figures::vgprSpills, false, ".vgpr_spill_count"},
    {"occupancy", "occupancy", &Figures::occupancy, true},
    {"bytes", "code bytes", &Figures::codeBytes},
    {"loop", "main-loop length", &Figures::mainLoop},
    {"waits", "waits", &Figures::waits},
    {"nops", "NOPs", &Figures::nops},
    {"barriers", "barriers", &Figures::barriers},
}};

/// What a baseline keeps of a kernel.
struct Record {
    std::string name;
    std::vector<std::string> opcodes; ///< Sorted, with no encoding suffixes.
    std::string opcodeDigest;         ///< Like the code digest, 16 hex digits.
    std::string codeDigest;
    Figures figures;
    int undecodedWords = 0;
    std::vector<int> opcodeCounts;      ///< For each of `opcodes`. Format 1 lacks them,
    std::optional<Interface> interface; ///< and this, and the count of barriers.
    std::vector<Record> followUps;

    bool operator==(const Record&) const = default;
    /// One of the digests, of this kernel and then of each follow-up.
    std::vector<std::string> digests(std::string Record::* digest) const;
};

/// Sets the figures that repeat a fact. So a baseline that was saved without them has them all the same.
void addFiguresFrom(const Interface& interface, Figures& figures);

Record recordOf(const Listing& listing);

/// The record of one generated kernel, with no LLVM. It equals that of the kernel's code object.
Record recordAssembly(std::string_view text);

} // namespace kernelpin::record
