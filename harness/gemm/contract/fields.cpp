#include "harness/gemm/contract/fields.hpp"

#include <algorithm>
#include <array>

namespace kernelpin::gemm {
namespace {

enum class Kind { Word, Pointer, Scalar, OfActivation };

struct Row {
    Field field;
    std::string_view description;
    Kind kind;
    std::array<std::string_view, 4> names;
};

constexpr std::array fieldRows{
    Row{Field::GemmCount, "the GEMM count", Kind::Word, {"Gemm info"}},
    Row{Field::SplitAndStagger, "the stagger word", Kind::Word, {"kernel info0", "kernel info", "internalArgs"}},
    Row{Field::Mapping, "the mapping word", Kind::Word, {"kernel info1"}},
    Row{Field::Workgroups, "the workgroup count", Kind::Word, {"numWG"}},
    Row{Field::GroupTable, "the address of the group's arguments", Kind::Pointer, {}},
    Row{Field::UsersStructs, "the address of the user's structs", Kind::Pointer, {}},
    Row{Field::Seed, "the seed", Kind::Word, {"RNDSeed"}},
    Row{Field::M, "M", Kind::Word, {"SizesFree0"}},
    Row{Field::N, "N", Kind::Word, {"SizesFree1"}},
    Row{Field::Batches, "the batch count", Kind::Word, {"SizesFree2"}},
    Row{Field::K, "K", Kind::Word, {"SizesSum0"}},
    Row{Field::D, "D", Kind::Pointer, {"D"}},
    Row{Field::C, "C", Kind::Pointer, {"C"}},
    Row{Field::A, "A", Kind::Pointer, {"A"}},
    Row{Field::ScalesOfA, "the block scales of A", Kind::Pointer, {"MXSA"}},
    Row{Field::B, "B", Kind::Pointer, {"B"}},
    Row{Field::ScalesOfB, "the block scales of B", Kind::Pointer, {"MXSB"}},
    Row{Field::SparseMetadata, "the sparse metadata", Kind::Pointer, {"MetaData"}},
    Row{Field::Workspace, "the workspace", Kind::Pointer, {"AddressWS"}},
    Row{Field::Flags, "the flags", Kind::Pointer, {"AddressFlags"}},
    Row{Field::LeadingD, "a leading dimension", Kind::Word, {"strideD0"}},
    Row{Field::BatchStrideD, "a batch stride", Kind::Word, {"strideD1"}},
    Row{Field::LeadingC, "a leading dimension", Kind::Word, {"strideC0"}},
    Row{Field::BatchStrideC, "a batch stride", Kind::Word, {"strideC1"}},
    Row{Field::LeadingA, "a leading dimension", Kind::Word, {"strideA0"}},
    Row{Field::BatchStrideA, "a batch stride", Kind::Word, {"strideA1"}},
    Row{Field::LeadingScalesOfA, "a leading dimension", Kind::Word, {"strideMXSA0"}},
    Row{Field::BatchStrideScalesOfA, "a batch stride", Kind::Word, {"strideMXSA1"}},
    Row{Field::LeadingB, "a leading dimension", Kind::Word, {"strideB0"}},
    Row{Field::BatchStrideB, "a batch stride", Kind::Word, {"strideB1"}},
    Row{Field::LeadingScalesOfB, "a leading dimension", Kind::Word, {"strideMXSB0"}},
    Row{Field::BatchStrideScalesOfB, "a batch stride", Kind::Word, {"strideMXSB1"}},
    Row{Field::LeadingMetadata, "a leading dimension", Kind::Word, {"strideMetadata0"}},
    Row{Field::BatchStrideMetadata, "a batch stride", Kind::Word, {"strideMetadata1"}},
    Row{Field::Alpha, "alpha", Kind::Scalar, {"alpha"}},
    Row{Field::Beta, "beta", Kind::Scalar, {"beta"}},
    Row{Field::ScaleA, "scaleA", Kind::Pointer, {"AddressScaleA"}},
    Row{Field::ScaleB, "scaleB", Kind::Pointer, {"AddressScaleB"}},
    Row{Field::ScaleC, "scaleC", Kind::Pointer, {"AddressScaleC"}},
    Row{Field::ScaleD, "scaleD", Kind::Pointer, {"AddressScaleD"}},
    Row{Field::ScaleAlphaVec, "scaleAlphaVec", Kind::Pointer, {"AddressScaleAlphaVec"}},
    Row{Field::Bias, "bias", Kind::Pointer, {"bias"}},
    Row{Field::BiasType, "the bias type", Kind::Word, {"biasType"}},
    Row{Field::BiasStride, "the bias stride", Kind::Word, {"StrideBias"}},
    Row{Field::FactorDim, "factorDim", Kind::Word, {"factorDim", "biasDim"}},
    Row{Field::E, "E", Kind::Pointer, {"E"}},
    Row{Field::LeadingE, "a leading dimension", Kind::Word, {"StrideE0"}},
    Row{Field::BatchStrideE, "a batch stride", Kind::Word, {"StrideE1"}},
    Row{Field::ActivationAlpha, "an activation argument", Kind::OfActivation, {"activationAlpha"}},
    Row{Field::ActivationBeta, "an activation argument", Kind::OfActivation, {"activationBeta"}},
    Row{Field::ActivationSelector, "the activation selector", Kind::Word, {"activationType"}},
    Row{Field::Amax, "amax", Kind::Pointer, {"AddrAmaxOut"}},
    Row{Field::AmaxWorkspace, "the workspace of amax", Kind::Pointer, {"AmaxWS"}},
    Row{Field::AmaxCounter, "the counter of amax", Kind::Pointer, {"AmaxSync"}},
    Row{Field::RealD, "the real D", Kind::Pointer, {"dstD"}},
    Row{Field::Counters, "the counters", Kind::Pointer, {"Synchronizer"}},
    Row{Field::SplitZero, "the split's zero", Kind::Word, {"GSUSync"}},
    Row{Field::TilesMagic, "a magic number", Kind::Word, {"MagicNumberProblemNumGroupTiles0"}},
    Row{Field::TilesShift, "a magic shift", Kind::Word, {"MagicShiftProblemNumGroupTiles0"}},
    Row{Field::TileIterations, "the iterations of a tile", Kind::Word, {"ItersPerTile"}},
    Row{Field::IterationsMagic, "a magic number", Kind::Word, {"MagicNumberItersPerTile"}},
    Row{Field::IterationsShift, "a magic shift", Kind::Word, {"MagicShiftItersPerTile"}},
    Row{Field::BatchTilesMagic, "a magic number", Kind::Word, {"MagicNumProblemNumGroupTiles0By1"}},
    Row{Field::BatchTilesShift, "a magic shift", Kind::Word, {"MagicShiftProblemNumGroupTiles0By1"}},
    Row{Field::AllIterations, "the iterations in all", Kind::Word, {"TotalIters"}},
    Row{Field::WorkgroupIterations, "the iterations of a workgroup", Kind::Word, {"SKItersPerWG"}},
    Row{Field::StreamKGrid, "the Stream-K grid", Kind::Word, {"skGrid"}},
    Row{Field::SplitTiles, "the split tiles", Kind::Word, {"skTiles"}},
    Row{Field::ExtraIterations, "the extra iterations", Kind::Word, {"skExtraIters"}},
    Row{Field::BatchOffsetD, "a batch offset", Kind::Pointer, {"batchOffsetD"}},
    Row{Field::BatchOffsetC, "a batch offset", Kind::Pointer, {"batchOffsetC"}},
    Row{Field::BatchOffsetA, "a batch offset", Kind::Pointer, {"batchOffsetA"}},
    Row{Field::BatchOffsetB, "a batch offset", Kind::Pointer, {"batchOffsetB"}},
    Row{Field::FollowUpWorkspace, "the workspace", Kind::Pointer, {}},
    Row{Field::LeadingWorkspace, "a leading dimension", Kind::Word, {}},
    Row{Field::BatchStrideWorkspace, "a batch stride", Kind::Word, {}},
    Row{Field::Slices, "the number of slices", Kind::Word, {}},
    Row{Field::BatchMode, "the batch mode", Kind::Word, {}},
    Row{Field::BatchPadding, "the padding of a batch", Kind::Word, {}},
};

static_assert(std::ranges::all_of(fieldRows,
                                  [](const Row& row) { return &row == &fieldRows[static_cast<int>(row.field)]; }));

const Row& rowOf(Field field) {
    return fieldRows.at(static_cast<std::size_t>(field));
}

class FieldList {
public:
    explicit FieldList(const Contract& contract) : contract_(contract) {}

    std::vector<Field> ofMainKernel(std::uint32_t headerWords) {
        using enum Field;
        const Convention& convention = contract_.convention;
        const bool streams = contract_.streamK.has_value();
        const bool hasTwoTiles = streams && contract_.streamK->mode > 1;
        fields_ = {GemmCount, SplitAndStagger, Mapping, Workgroups};
        fields_.resize(headerWords);
        addTensors();
        add(true, {Alpha});
        add(contract_.useBeta, {Beta});
        if (convention.hasShortStreamK) {
            add(streams, {TileIterations, IterationsMagic, IterationsShift, WorkgroupIterations});
            add(hasTwoTiles, {StreamKGrid, SplitTiles});
        }
        add(headerWords == 0, {SplitAndStagger});
        addEpilogue();
        add(contract_.splitsBy(SplitAlgorithm::SingleKernel), {RealD, Counters, SplitZero});
        if (!convention.hasShortStreamK) {
            add(streams, {TilesMagic, TilesShift, TileIterations, IterationsMagic, IterationsShift, BatchTilesMagic,
                          BatchTilesShift, AllIterations, WorkgroupIterations});
            add(hasTwoTiles, {StreamKGrid, SplitTiles, ExtraIterations});
        }
        add(passesBatchOffsets(), {BatchOffsetD, BatchOffsetC, BatchOffsetA, BatchOffsetB});
        add(contract_.features.stochasticRounding, {Seed});
        return std::move(fields_);
    }

    std::vector<Field> ofBetaOnly() {
        using enum Field;
        const bool writesD = !contract_.helpers->addsIntoWorkspace;
        const bool addsBias = writesD && contract_.addsBias();
        add(true, {writesD ? D : FollowUpWorkspace, C});
        add(addsBias, {Bias});
        if (writesD) {
            addScales();
        }
        addStrides(writesD, LeadingD, BatchStrideD);
        addStrides(!writesD, LeadingWorkspace, BatchStrideWorkspace);
        addStrides(true, LeadingC, BatchStrideC);
        add(addsBias, {BiasStride});
        add(writesD && ((addsBias && contract_.bias == Along::Either) || contract_.scaleAlphaVec == Along::Either),
            {FactorDim});
        addSizesOfD();
        add(true, {Beta});
        return std::move(fields_);
    }

    std::vector<Field> ofConversion() {
        using enum Field;
        const bool hasBias = contract_.addsBias() || contract_.summedOperand();
        const bool hasSpareDim =
            contract_.convention.convertsWithSpareFactorDim && contract_.scaleAlphaVec != Along::Nothing;
        add(contract_.typeE.has_value(), {E});
        add(true, {D, FollowUpWorkspace, C});
        add(hasBias, {Bias});
        addScales();
        add(true, {Alpha, Beta});
        addActivation();
        addStrides(contract_.typeE.has_value(), LeadingE, BatchStrideE);
        addStrides(true, LeadingD, BatchStrideD);
        addStrides(true, LeadingWorkspace, BatchStrideWorkspace);
        addStrides(true, LeadingC, BatchStrideC);
        add(hasBias, {BiasStride});
        addSizesOfD();
        add(true, {Slices});
        add((hasBias && contract_.bias == Along::Either) || contract_.scaleAlphaVec == Along::Either || hasSpareDim,
            {FactorDim});
        add(passesBatchOffsets(), {BatchMode, BatchPadding, BatchOffsetD, BatchOffsetC});
        add(contract_.features.stochasticRounding, {Seed});
        return std::move(fields_);
    }

private:
    void add(bool isPassed, std::initializer_list<Field> fields) {
        if (isPassed) {
            fields_.insert(fields_.end(), fields);
        }
    }

    void addStrides(bool isPassed, Field leading, Field batchStride) {
        add(isPassed, {leading});
        add(isPassed && contract_.batched, {batchStride});
    }

    bool passesBatchOffsets() const { return contract_.convention.passesBatchOffsets && !contract_.calls.grouped; }

    void addSizesOfD() {
        add(true, {Field::M, Field::N});
        add(contract_.batched, {Field::Batches});
    }

    void addScales() {
        using enum Field;
        add(contract_.scaleAB != InputScale::None, {ScaleA, ScaleB});
        add(contract_.scaleCD, {ScaleC, ScaleD});
        add(contract_.scaleAlphaVec != Along::Nothing, {ScaleAlphaVec});
    }

    void addActivation() {
        using enum Field;
        if (const auto only = contract_.features.onlyActivation) {
            add(argumentCountOf(*only) > 0, {ActivationAlpha});
            add(argumentCountOf(*only) > 1, {ActivationBeta});
        } else {
            add(contract_.activations != ActivationSet::None, {ActivationAlpha, ActivationBeta, ActivationSelector});
        }
    }

    void addTensors() {
        using enum Field;
        const bool scalesA = contract_.blockScalingA.has_value();
        const bool scalesB = contract_.blockScalingB.has_value();
        const bool isSparse = contract_.features.sparse.has_value();
        addSizesOfD();
        add(true, {K, D, C, A});
        add(scalesA, {ScalesOfA});
        add(true, {B});
        add(scalesB, {ScalesOfB});
        add(isSparse, {SparseMetadata});
        add(contract_.exchangesPartialTiles() &&
                !(contract_.convention.hasShortStreamK && contract_.streamK->keepsTilesWhole),
            {Workspace, Flags});
        addStrides(true, LeadingD, BatchStrideD);
        addStrides(true, LeadingC, BatchStrideC);
        addStrides(true, LeadingA, BatchStrideA);
        addStrides(scalesA, LeadingScalesOfA, BatchStrideScalesOfA);
        addStrides(true, LeadingB, BatchStrideB);
        addStrides(scalesB, LeadingScalesOfB, BatchStrideScalesOfB);
        addStrides(isSparse, LeadingMetadata, BatchStrideMetadata);
    }

    void addEpilogue() {
        using enum Field;
        const Features& features = contract_.features;
        const bool hasBias = contract_.bias != Along::Nothing;
        addScales();
        add(hasBias, {Bias});
        add(hasBias && !contract_.sumsD(), {BiasType, BiasStride});
        add(contract_.choosesVectorDimension(), {FactorDim});
        add(contract_.typeE.has_value(), {E});
        addStrides(contract_.typeE.has_value(), LeadingE, BatchStrideE);
        addActivation();
        add(features.amax, {Amax, AmaxWorkspace, AmaxCounter});
    }

    const Contract& contract_;
    std::vector<Field> fields_;
};

} // namespace

std::string_view nameOf(Field field) {
    return rowOf(field).description;
}

std::optional<Field> fieldNamed(std::string_view name) {
    const auto* const row =
        std::ranges::find_if(fieldRows, [&](const Row& each) { return std::ranges::count(each.names, name) != 0; });
    return name.empty() || row == fieldRows.end() ? std::nullopt : std::optional(row->field);
}

bool isWord(Field field) {
    return rowOf(field).kind == Kind::Word;
}

std::uint32_t bytesOf(const Contract& contract, Field field) {
    const auto ofNumber = [](NumberType type) {
        return std::max<std::uint32_t>(formatOf(type).bytes, sizeof(std::uint32_t));
    };
    switch (rowOf(field).kind) {
    case Kind::Word: return sizeof(std::uint32_t);
    case Kind::Scalar: return ofNumber(contract.typeCompute);
    case Kind::OfActivation: {
        // The host widens only a bf16. TensileLite's own kernels take a word for each, whatever it passes.
        const NumberType type = activationTypeOf(contract);
        return contract.host || type == NumberType::Bf16 ? ofNumber(type) : formatOf(type).bytes;
    }
    case Kind::Pointer: break;
    }
    return sizeof(std::uint64_t);
}

std::vector<Field> fieldsOf(const Contract& contract, std::uint32_t headerWords) {
    return FieldList(contract).ofMainKernel(headerWords);
}

std::vector<Slot> slotsOf(const Contract& contract, Recipient recipient) {
    using enum Field;
    if (recipient == Recipient::BetaOnly) {
        return slotsOf(contract, FieldList(contract).ofBetaOnly());
    }
    if (recipient == Recipient::Reduction) {
        return slotsOf(contract, std::array{FollowUpWorkspace, Bias, M, N, LeadingWorkspace});
    }
    if (recipient == Recipient::Conversion) {
        std::vector<Slot> slots = slotsOf(contract, FieldList(contract).ofConversion());
        // These are the only arguments that a host aligns.
        const auto offsets = std::ranges::find(slots, BatchOffsetD, &Slot::field);
        const std::uint32_t padding = offsets == slots.end() ? 0 : (0 - offsets->offset) % offsets->size;
        std::for_each(offsets, slots.end(), [&](Slot& slot) { slot.offset += padding; });
        return slots;
    }
    if (contract.host && !contract.host->slots.empty()) {
        return contract.host->slots;
    }
    std::vector<Field> fields = fieldsOf(contract, contract.convention.headerWords);
    if (recipient == Recipient::FollowUp) {
        fields.push_back(FollowUpWorkspace);
    }
    return slotsOf(contract, fields);
}

std::string_view usersStructLacks(const Contract& contract) {
    const Features& features = contract.features;
    if (contract.blockScalingA || contract.blockScalingB) {
        return "block scales";
    }
    if (features.sparse || features.amax) {
        return features.amax ? "amax" : "sparse metadata";
    }
    if (features.pointerArrays) {
        return "pointer arrays";
    }
    const NumberType type = activationTypeOf(contract);
    const bool takesArguments = std::ranges::count(fieldsOf(contract, 0), Field::ActivationAlpha) != 0;
    return !takesArguments || type == NumberType::F32 || type == NumberType::I32
               ? ""
               : "activation arguments other than f32 and i32";
}

std::vector<Slot> slotsOf(const Contract& contract, std::span<const Field> fields) {
    std::vector<Slot> slots;
    for (const Field field : fields) {
        slots.push_back({field, slots.empty() ? 0 : slots.back().offset + slots.back().size, bytesOf(contract, field)});
    }
    return slots;
}

} // namespace kernelpin::gemm
