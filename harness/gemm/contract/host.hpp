#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace kernelpin::gemm {

/// How the hosts of one period pass the values that are not the GEMM's own.
struct Convention {
    /// The GEMM count, then the split and stagger, then the mapping, then the workgroup count. With none, the split
    /// and stagger come after beta.
    std::uint32_t headerWords = 4;
    /// 0 has the mapping in a byte beside the split, and 1 in a word of its own. 2 adds the XCC mapping and the
    /// layout of the slices.
    int version = 2;
    bool hasFlatGrid = true;
    /// A group has a pointer to the user's structs, which may be null, before the one to the host's own table.
    bool passesBothPointers = false;
    std::uint32_t counters = 40960; ///< hipBLASLt sets so many aside for each GEMM of a call.

    bool flattensOnGfx12 = false;
    /// Stream-K has at most six words, after beta. It gets no workspace unless a tile is split.
    bool hasShortStreamK = false;
    /// Any single GEMM may be passed as pointer arrays, with offsets into their matrices.
    bool passesBatchOffsets = false;
    /// In the names of helper kernels, the FNUZ types have letters of their own.
    bool namesFnuz = false;
    /// The conversion kernel gets factorDim with any scaleAlphaVec, and not only where it has a choice.
    bool convertsWithSpareFactorDim = true;
    /// Below 32 columns, the bias reduction's tile is as wide as the matrix. Otherwise it has one column.
    bool fitsReductionToColumns = true;
    bool allotsWholeTiles = false;    ///< In the workspace of a split.
    bool hasLaterActivations = false; ///< There are more, and some have other selectors.
};

/// The hosts that `runtime` in a kernel's metadata can name. The first is that of hipBLASLt 7d9fb683.
constexpr Convention runtime433{};
constexpr Convention runtime50{.counters = 409600,
                               .flattensOnGfx12 = true,
                               .hasShortStreamK = true,
                               .passesBatchOffsets = true,
                               .namesFnuz = true,
                               .convertsWithSpareFactorDim = false,
                               .fitsReductionToColumns = false,
                               .allotsWholeTiles = true,
                               .hasLaterActivations = true};

/// The calls that a kernel is made for. One kernel may serve a solution with GroupedGemm and one without.
struct Calls {
    bool single = true;
    bool grouped = false;
    bool withUserArguments = false; ///< SupportUserArgs: a group may be passed as the user's structs.
};

enum class Field : std::uint8_t;

/// The place of one value in the argument block.
struct Slot {
    Field field{};
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

/// What TensileLite's host may ask of a kernel. The defaults are those of a kernel that is known only by its name.
struct Host {
    bool isShipped = false;     ///< Logic files gave the launch values, which are otherwise defaults.
    bool isHandWritten = false; ///< Its metadata may list the arguments of the kernel that it was copied from.

    // InternalSupportParams.
    std::optional<int> argumentVersion;     ///< KernArgsVersion.
    std::optional<bool> universalArguments; ///< UseUniversalArgs. Where these two are absent, the metadata tells.
    bool takesUsersSplit = true;            ///< SupportUserGSU.
    bool takesUsersMapping = true;          ///< SupportCustomWGM.

    // These follow from the kernel itself: see `adoptConvention`.
    bool hasGroupedEntry = false;
    std::vector<Slot> slots; ///< Empty: as kernelpin's own kernels have them.
    /// Before July 2024 an XCC mapping was compiled in, for groups alone. It is over one of these numbers of XCCs.
    std::vector<std::uint32_t> compiledXccs;
};

} // namespace kernelpin::gemm
