#include "harness/gemm/data/arguments.hpp"

#include "harness/gemm/contract/fields.hpp"
#include "harness/gemm/grid/grid.hpp"

#include <algorithm>

namespace kernelpin::gemm {
namespace {

using Bytes = std::vector<std::byte>;
/// The widest argument is a complex double.
using Bits = unsigned __int128;

void put(Bytes& bytes, std::size_t offset, Bits bits, std::uint32_t size) {
    bytes.resize(std::max(bytes.size(), offset + size));
    for (std::uint32_t byte = 0; byte < size; ++byte) {
        bytes[offset + byte] = static_cast<std::byte>(bits >> (8 * byte));
    }
}

template <class Word>
void append(Bytes& bytes, Word word) {
    put(bytes, bytes.size(), word, sizeof word);
}

/// The bits of each field, for one GEMM.
class FieldValues {
public:
    FieldValues(const Contract& contract, const Member& member, Recipient recipient)
        : contract_(contract), launch_(member.launch), operands_(member.operands), placement_(member.placement),
          isMain_(recipient == Recipient::MainKernel), d_(placement_.d), c_(placement_.c) {
        if (contract.features.pointerArrays) {
            d_.base = placement_.batchPointers.d;
            c_.base = placement_.batchPointers.c;
        }
        // With the user's struct, it is the kernel that turns to the workspace.
        if (!isMain_ || !storesToWorkspace(contract, launch_) || launch_.passing == Passing::UserArguments) {
            return;
        }
        if (contract.splitsBy(SplitAlgorithm::SingleKernel)) {
            d_.base = placement_.workspace.base;
        } else {
            const Size& size = launch_.size;
            d_ = c_ = {.base = placement_.workspace.base, .leading = size.m, .batchStride = size.m * size.n};
        }
    }

    Bits operator[](Field field) const {
        using enum Field;
        const bool hasArrays = contract_.features.pointerArrays;
        const BatchPointers& arrays = placement_.batchPointers;
        const NumberType ofActivation = contract_.features.typeActivation.value_or(contract_.typeCompute);
        switch (field) {
        case GemmCount: return (1 + launch_.laterMembers.size()) | static_cast<std::uint32_t>(launch_.passing) << 30;
        case SplitAndStagger: return splitAndStagger();
        case Mapping: return mapping();
        case Workgroups: return (isMain_ ? mainGrid(contract_, launch_) : followUpGrid(contract_, launch_))[0];
        case Seed: return operands_.roundingSeed;
        case GroupTable: return placement_.followUpArguments;
        case UsersStructs: return launch_.passing == Passing::UserArguments ? placement_.followUpArguments : 0;
        case M: return launch_.size.m;
        case N: return launch_.size.n;
        case Batches: return launch_.size.batch;
        case K: return launch_.size.k;
        case D: return d_.base;
        case C: return c_.base;
        case A: return hasArrays ? arrays.a : placement_.a.base;
        case ScalesOfA: return placement_.blockScalesA.base;
        case B: return hasArrays ? arrays.b : placement_.b.base;
        case ScalesOfB: return placement_.blockScalesB.base;
        case SparseMetadata: return placement_.sparseMetadata.base;
        case Workspace:
        case FollowUpWorkspace: return placement_.workspace.base;
        case Flags:
        case Counters: return placement_.flags.base;
        case LeadingD: return d_.leading;
        case BatchStrideD: return d_.batchStride;
        case LeadingC: return c_.leading;
        case BatchStrideC: return c_.batchStride;
        case LeadingA: return placement_.a.leading;
        case BatchStrideA: return placement_.a.batchStride;
        case LeadingScalesOfA: return placement_.blockScalesA.leading;
        case BatchStrideScalesOfA: return placement_.blockScalesA.batchStride;
        case LeadingB: return placement_.b.leading;
        case BatchStrideB: return placement_.b.batchStride;
        case LeadingScalesOfB: return placement_.blockScalesB.leading;
        case BatchStrideScalesOfB: return placement_.blockScalesB.batchStride;
        case LeadingMetadata: return placement_.sparseMetadata.leading;
        case BatchStrideMetadata: return placement_.sparseMetadata.batchStride;
        case Alpha: return scalar(operands_.alpha, operands_.imaginaryAlpha);
        case Beta: return scalar(operands_.beta, operands_.imaginaryBeta);
        case ScaleA: return placement_.scaleA.base;
        case ScaleB: return placement_.scaleB.base;
        case ScaleC: return placement_.scaleC.base;
        case ScaleD: return placement_.scaleD.base;
        case ScaleAlphaVec: return placement_.scaleAlphaVec.base;
        case Bias: return hasArrays ? arrays.bias : placement_.bias.base;
        case BiasType: return formatOf(launch_.biasType).argumentCode;
        case BiasStride: return placement_.bias.batchStride;
        case FactorDim: return launch_.vectorsAlongN ? 1 : 0;
        case E: return placement_.e.base;
        case LeadingE: return placement_.e.leading;
        case BatchStrideE: return placement_.e.batchStride;
        case ActivationAlpha: return number(operands_.activationArguments[0], ofActivation);
        case ActivationBeta: return number(operands_.activationArguments[1], ofActivation);
        case ActivationSelector: return static_cast<std::uint32_t>(launch_.activation);
        case Amax: return placement_.amax.base;
        case AmaxWorkspace: return placement_.amaxWorkspace.base;
        case AmaxCounter: return placement_.amaxCounter.base;
        case RealD: return placement_.d.base;
        case SplitZero:
        case BatchOffset: return 0;
        default: return ofStreamK(field);
        }
    }

private:
    /// An f16 fills its word twice, for packed instructions. A bf16 is widened.
    static std::uint64_t number(double value, NumberType type) {
        const std::uint64_t bits = formatOf(type).encode(value);
        return type == NumberType::F16 ? bits << 16 | bits : (type == NumberType::Bf16 ? bits << 16 : bits);
    }

    Bits scalar(double real, double imaginary) const {
        const NumberFormat& format = formatOf(contract_.typeCompute);
        const Bits high = format.isComplex() ? Bits{format.encode(imaginary)} << format.part().bits : 0;
        return high | number(real, format.type);
    }

    bool passesMapping() const { return !contract_.host || contract_.host->takesUsersMapping; }

    std::uint32_t splitAndStagger() const {
        const Ordering& ordering = launch_.ordering;
        const bool holdsMapping = contract_.convention.version == 0 && passesMapping();
        return (contract_.streamK ? 0 : ordering.split) |
               (holdsMapping ? std::uint32_t{static_cast<std::uint8_t>(ordering.workGroupMapping)} << 8 : 0) |
               std::uint32_t{ordering.splitRoundRobin} << 14 | std::uint32_t{ordering.splitCoalesced} << 15 |
               ordering.staggerU << 16 | ordering.staggerShift << 24 | ordering.staggerMapping << 29;
    }

    std::uint32_t mapping() const {
        const Ordering& ordering = launch_.ordering;
        if (!passesMapping()) {
            return 0;
        }
        return contract_.convention.version == 1
                   ? static_cast<std::uint32_t>(ordering.workGroupMapping)
                   : static_cast<std::uint16_t>(ordering.workGroupMapping) | ordering.xcc << 16 |
                         static_cast<std::uint32_t>(ordering.xccGroup) << 22;
    }

    std::uint32_t ofStreamK(Field field) const {
        using enum Field;
        const Tile tiles = tilesOf(contract_, launch_.size);
        const StreamKShares shares = sharesOf(contract_, launch_);
        const auto shiftOf = [](std::uint32_t divisor) {
            const auto [factor, shift, adds] = reciprocalOf(divisor);
            return shift | std::uint32_t{adds} << 31;
        };
        switch (field) {
        case TilesMagic: return reciprocalOf(tiles.m).factor;
        case TilesShift: return shiftOf(tiles.m);
        case TileIterations: return shares.iterationsPerTile;
        case IterationsMagic: return reciprocalOf(shares.iterationsPerTile).factor;
        case IterationsShift: return shiftOf(shares.iterationsPerTile);
        case BatchTilesMagic: return reciprocalOf(tiles.m * tiles.n).factor;
        case BatchTilesShift: return shiftOf(tiles.m * tiles.n);
        case AllIterations: return shares.tiles * shares.iterationsPerTile;
        case WorkgroupIterations: return shares.iterationsPerWorkgroup;
        case StreamKGrid: return shares.grid;
        case SplitTiles: return shares.splitTiles;
        default: return shares.extraIterations;
        }
    }

    const Contract& contract_;
    const Launch& launch_;
    const Operands& operands_;
    const Placement& placement_;
    bool isMain_;
    Layout d_;
    Layout c_;
};

/// hipBLASLt's public struct. It is the same for every problem type, with 16 bytes each for alpha and beta.
void appendUserArguments(Bytes& bytes, const FieldValues& values) {
    using enum Field;
    const auto add = [&](std::size_t size, std::initializer_list<Field> fields) {
        for (const Field field : fields) {
            const std::size_t start = bytes.size();
            append(bytes, values[field]);
            bytes.resize(start + size);
        }
    };
    add(4, {M, N, Batches, K});
    add(8, {D, C, A, B});
    add(4, {LeadingD, BatchStrideD, LeadingC, BatchStrideC, LeadingA, BatchStrideA, LeadingB, BatchStrideB});
    add(16, {Alpha, Beta});
    add(8, {ScaleA, ScaleB, ScaleC, ScaleD, ScaleAlphaVec, Bias});
    add(4, {BiasType, BiasStride});
    add(8, {E});
    add(4, {LeadingE, BatchStrideE, ActivationAlpha, ActivationBeta, ActivationSelector});
}

Bytes packMembers(const Contract& contract, std::span<const Member> members) {
    const bool isUsers = members.front().launch.passing == Passing::UserArguments;
    Bytes bytes;
    std::uint32_t workgroups = 0;
    for (const Member& member : isUsers ? std::span<const Member>() : members) {
        append(bytes, workgroups);
        workgroups += workgroupsOfMember(contract, member.launch);
    }
    const std::vector<Slot> slots = slotsOf(contract, Recipient::MainKernel);
    for (const Member& member : members) {
        const FieldValues values(contract, member, Recipient::MainKernel);
        if (isUsers) {
            appendUserArguments(bytes, values);
            continue;
        }
        for (const Slot& slot : slots) {
            if (!isOfWholeLaunch(slot.field) && slot.field != Field::BatchOffset) {
                put(bytes, bytes.size(), values[slot.field], slot.size);
            }
        }
    }
    return bytes;
}

/// What the kernel itself is passed in a grouped call.
std::vector<Field> groupFieldsOf(const Convention& convention) {
    using enum Field;
    if (convention.headerWords == 0) {
        return {GemmCount, UsersStructs, GroupTable, Workgroups, SplitAndStagger, Counters, Workspace};
    }
    std::vector fields{GemmCount, SplitAndStagger, Mapping, Workgroups};
    fields.resize(convention.headerWords);
    if (convention.passesBothPointers) {
        fields.push_back(UsersStructs);
    }
    fields.push_back(GroupTable);
    if (std::ranges::count(fields, Workgroups) == 0) {
        fields.push_back(Workgroups);
    }
    fields.insert(fields.end(), {Counters, Workspace});
    return fields;
}

} // namespace

std::vector<Slot> slotsOf(const Contract& contract, Recipient recipient) {
    if (contract.host && !contract.host->slots.empty()) {
        return contract.host->slots;
    }
    std::vector<Field> fields = fieldsOf(contract, contract.convention.headerWords);
    if (recipient == Recipient::FollowUp) {
        fields.push_back(Field::FollowUpWorkspace);
    }
    return slotsOf(contract, fields);
}

ArgumentBlock packArguments(const Contract& contract, const Launch& launch, const Operands& operands,
                            const Placement& placement, Recipient recipient) {
    const FieldValues values(contract, {launch, operands, placement}, recipient);
    ArgumentBlock block{.slots = slotsOf(contract, recipient)};
    for (const Slot& slot : block.slots) {
        put(block.bytes, slot.offset, values[slot.field], slot.size);
    }
    return block;
}

GroupArguments packGroup(const Contract& contract, std::span<const Member> members) {
    using enum Field;
    const Member& first = members.front();
    const FieldValues values(contract, first, Recipient::MainKernel);
    GroupArguments arguments{.members = packMembers(contract, members)};
    for (const Slot& slot : slotsOf(contract, groupFieldsOf(contract.convention))) {
        Bits value = values[slot.field];
        if (slot.field == GemmCount) {
            // Without a header, the pointers tell how the group is passed.
            value = members.size() | (contract.convention.headerWords == 0 ? 0 : value >> 30 << 30);
        } else if (value == 0 && (slot.field == Counters || slot.field == Workspace)) {
            constexpr std::uint64_t unmapped = 1U << 30;
            value = values[GroupTable] + unmapped; // A host passes these two whether they are needed or not.
        }
        put(arguments.kernel, slot.offset, value, slot.size);
    }
    return arguments;
}

} // namespace kernelpin::gemm
