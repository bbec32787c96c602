#include "harness/gemm/data/arguments.hpp"

#include "harness/gemm/contract/fields.hpp"
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/grid/helper_calls.hpp"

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
          recipient_(recipient), d_(placement_.d), c_(placement_.c) {
        d_.base = pointerTo(d_, placement_.batchPointers.d);
        c_.base = pointerTo(c_, placement_.batchPointers.c);
        // With the user's struct, it is the kernel that turns to the workspace.
        if (recipient != Recipient::MainKernel || !storesToWorkspace(contract, launch_) ||
            launch_.passing == Passing::UserArguments) {
            return;
        }
        if (contract.splitsBy(SplitAlgorithm::SingleKernel)) {
            d_.base = placement_.workspace.base;
        } else {
            const Size& size = launch_.size;
            const bool keepsArrays = contract.streamK && contract.features.pointerArrays; // An oversight of the host.
            for (Layout* const layout : {&d_, &c_}) {
                *layout = {.base = keepsArrays ? layout->base : placement_.workspace.base,
                           .leading = size.m,
                           .batchStride = size.m * size.n};
            }
        }
    }

    Bits operator[](Field field) const { return whereHelpersDiffer(field).value_or(usual(field)); }

private:
    static std::uint64_t pointerTo(const Layout& layout, const PointerArray& array) {
        return array.base != 0 ? array.base : layout.base;
    }

    std::optional<Bits> whereHelpersDiffer(Field field) const {
        using enum Field;
        if (recipient_ == Recipient::BetaOnly) {
            const bool isLeading = field == LeadingD || field == LeadingC || field == LeadingWorkspace;
            const bool isBatchStride = field == BatchStrideD || field == BatchStrideC || field == BatchStrideWorkspace;
            if ((isLeading && launch_.size.n == 1) || (isBatchStride && launch_.size.batch == 1)) {
                return 0;
            }
        } else if (recipient_ == Recipient::Conversion) {
            if (contract_.helpers->addsIntoWorkspace && (field == Alpha || field == Beta || field == Slices)) {
                return field == Slices ? 1 : number(field == Alpha ? 1 : 0, contract_.typeCompute);
            }
            if (field == E && contract_.features.pointerArrays) {
                return 0; // The host has no array for it.
            }
        } else if (recipient_ == Recipient::Reduction && (field == FollowUpWorkspace || field == Bias)) {
            return field == Bias ? placement_.reducedBias.base : placement_.bias.base;
        }
        return std::nullopt;
    }

    /// hipBLASLt gives every GEMM of a group the start of all their counters, and TensileLite's client each its own.
    std::uint64_t pointerTo(const Scratch& counters) const {
        return counters.base - (contract_.host || counters.base == 0 ? 0 : counterOffsetOf(contract_, launch_));
    }

    std::uint32_t batchPadding() const {
        const std::vector<HelperCall> calls = helperCallsOf(contract_, launch_);
        return std::ranges::find(calls, recipient_, &HelperCall::role)->paddingOf(launch_.size);
    }

    Bits usual(Field field) const {
        using enum Field;
        const BatchPointers& arrays = placement_.batchPointers;
        const NumberType ofActivation = contract_.features.typeActivation.value_or(contract_.typeCompute);
        switch (field) {
        case GemmCount: return (1 + launch_.laterMembers.size()) | static_cast<std::uint32_t>(launch_.passing) << 30;
        case SplitAndStagger: return splitAndStagger();
        case Mapping: return mapping();
        case Workgroups: return (recipient_ == Recipient::MainKernel ? mainGrid : followUpGrid)(contract_, launch_)[0];
        case Seed: return operands_.roundingSeed;
        case GroupTable: return placement_.followUpArguments;
        case UsersStructs: return launch_.passing == Passing::UserArguments ? placement_.followUpArguments : 0;
        case M: return launch_.size.m;
        case N: return launch_.size.n;
        case Batches: return launch_.size.batch;
        case K: return launch_.size.k;
        case D: return d_.base;
        case C: return c_.base;
        case A: return pointerTo(placement_.a, arrays.a);
        case ScalesOfA: return placement_.blockScalesA.base;
        case B: return pointerTo(placement_.b, arrays.b);
        case ScalesOfB: return placement_.blockScalesB.base;
        case SparseMetadata: return placement_.sparseMetadata.base;
        case Workspace:
        case FollowUpWorkspace: return placement_.workspace.base;
        case Flags: return placement_.flags.base;
        case Counters: return pointerTo(placement_.flags.base != 0 ? placement_.flags : placement_.amaxCounter);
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
        case Bias: return pointerTo(placement_.bias, arrays.bias);
        case BiasType: return formatOf(launch_.biasType).argumentCode;
        case BiasStride: return placement_.bias.batchStride;
        case FactorDim: return launch_.vectorsAlongN ? 1 : 0;
        case E: return placement_.e.base;
        case LeadingE: return placement_.e.leading;
        case BatchStrideE: return placement_.e.batchStride;
        case ActivationAlpha: return number(operands_.activationArguments[0], ofActivation);
        case ActivationBeta: return number(operands_.activationArguments[1], ofActivation);
        case ActivationSelector: return selectorOf(contract_, launch_.activation);
        case Amax: return placement_.amax.base;
        case AmaxWorkspace: return placement_.amaxWorkspace.base;
        case AmaxCounter: return pointerTo(placement_.amaxCounter);
        case RealD: return pointerTo(placement_.d, arrays.d);
        case SplitZero: return 0;
        case BatchOffsetD: return arrays.d.offset;
        case BatchOffsetC: return arrays.c.offset;
        case BatchOffsetA: return arrays.a.offset;
        case BatchOffsetB: return arrays.b.offset;
        case LeadingWorkspace: return launch_.size.m;
        case BatchStrideWorkspace: return launch_.size.m * launch_.size.n;
        case Slices: return launch_.ordering.split;
        case BatchMode: return launch_.passing == Passing::PointerArrays ? 1 : 0;
        case BatchPadding: return batchPadding();
        default: return ofStreamK(field);
        }
    }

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
        // The host launches a beta-only kernel for a factor above 1, so a library gives atomic Stream-K one.
        const std::uint32_t unusedFactor = contract_.helpers && contract_.addsAtomically() ? 2 : 0;
        return (contract_.streamK ? unusedFactor : ordering.split) |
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
    Recipient recipient_;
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

/// Where each GEMM starts, in the units of `lengthOf`, then the arguments of each.
template <class Length>
void appendTable(Bytes& bytes, const Contract& contract, std::span<const Member> members, Recipient recipient,
                 const Length& lengthOf) {
    std::uint32_t start = 0;
    for (const Member& member : members) {
        append(bytes, start);
        start += lengthOf(member.launch);
    }
    const std::vector<Slot> slots = slotsOf(contract, recipient);
    for (const Member& member : members) {
        const FieldValues values(contract, member, recipient);
        for (const Slot& slot : slots) {
            if (!isOfWholeLaunch(slot.field) && !isBatchOffset(slot.field)) {
                put(bytes, bytes.size(), values[slot.field], slot.size);
            }
        }
    }
}

Bytes packMembers(const Contract& contract, std::span<const Member> members) {
    Bytes bytes;
    if (members.front().launch.passing == Passing::UserArguments) {
        for (const Member& member : members) {
            appendUserArguments(bytes, FieldValues(contract, member, Recipient::MainKernel));
        }
    } else {
        appendTable(bytes, contract, members, Recipient::MainKernel,
                    [&](const Launch& member) { return workgroupsOfMember(contract, member); });
    }
    return bytes;
}

/// Its table follows that of the GEMMs.
void packConversion(const Contract& contract, std::span<const Member> members, const HelperCall& call,
                    GroupArguments& arguments) {
    const std::uint64_t firstWorkItems = members.front().placement.followUpArguments + arguments.members.size();
    appendTable(arguments.members, contract, members, call.role,
                [&](const Launch& member) { return call.workgroupsFor(member.size) * call.threads; });
    append(arguments.conversion, firstWorkItems);
    append(arguments.conversion, std::uint64_t{0}); // The user's structs.
    append(arguments.conversion, firstWorkItems + members.size() * sizeof(std::uint32_t));
    append(arguments.conversion, static_cast<std::uint32_t>(members.size()));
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
    for (const HelperCall& call : helperCallsOf(contract, first.launch)) {
        packConversion(contract, members, call, arguments);
    }
    return arguments;
}

} // namespace kernelpin::gemm
