#include "harness/gemm/contract/contract.hpp"

#include "harness/gemm/contract/fields.hpp"

#include <bit>
#include <charconv>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>
#include <tuple>

namespace kernelpin::gemm {
namespace {

using nlohmann::json;

constexpr int metadataFormat = 1;

[[noreturn]] void reject(std::string_view key, const json& value, std::string_view expected) {
    throw BadMetadata(fmt::format("in .kernelpin, {} is {} but must be {}", key, value.dump(), expected));
}

std::int64_t integerOf(std::string_view key, const json& value, std::int64_t least, std::int64_t most) {
    if (!value.is_number_integer() || value.get<double>() < least || value.get<double>() > most) {
        reject(key, value, fmt::format("a whole number from {} to {}", least, most));
    }
    return value.get<std::int64_t>();
}

NumberType typeOf(std::string_view key, const json& value) {
    if (!value.is_string()) {
        reject(key, value, "the name of a type");
    }
    const auto type = numberTypeNamed(value.get<std::string>());
    if (!type || (formatOf(*type).family == NumberFormat::Family::Scale)) {
        throw NotExecutable(fmt::format("the reference has no type {} ({})", value.dump(), key));
    }
    return *type;
}

/// The types of fewer than 8 bits are for A and B alone.
NumberType wholeByteTypeOf(std::string_view key, const json& value) {
    const NumberType type = typeOf(key, value);
    if (formatOf(type).bytes == 0) {
        throw NotExecutable(fmt::format("the reference has {} only for A and B ({})", value.dump(), key));
    }
    return type;
}

/// A map whose keys must all be read: one that this version does not know may change what the kernel computes.
class Fields {
public:
    explicit Fields(const json& map) : map_(map) {
        if (!map.is_object()) {
            reject("an entry", map, "a map");
        }
    }

    bool has(const std::string& key) const { return map_.contains(key); }

    const json& at(const std::string& key) {
        if (!map_.contains(key)) {
            throw BadMetadata(fmt::format(".kernelpin lacks {}", key));
        }
        read_.insert(key);
        return map_[key];
    }

    int integer(const std::string& key, int least, int most) { return integerOf(key, at(key), least, most); }
    NumberType type(const std::string& key) { return typeOf(key, at(key)); }
    Along along(const std::string& key) { return static_cast<Along>(integer(key, 0, static_cast<int>(Along::Either))); }

    int integerOr(int absent, const std::string& key, int least, int most) {
        return has(key) ? integer(key, least, most) : absent;
    }

    bool flagOr(bool absent, const std::string& key) { return has(key) ? flag(key) : absent; }

    /// The enumerator whose place in `names` the value has.
    template <typename Enum>
    Enum choice(const std::string& key, std::initializer_list<std::string_view> names) {
        const json& value = at(key);
        // LLVM's assembler makes a number of a name such as "5.0", even in quotes.
        const auto* const found = std::ranges::find(names, value.is_string() ? value.get<std::string>() : value.dump());
        if (found == names.end()) {
            reject(key, value, fmt::format("one of {}", fmt::join(names, ", ")));
        }
        return static_cast<Enum>(found - names.begin());
    }

    bool flag(const std::string& key) {
        const json& value = at(key);
        if (!value.is_boolean()) {
            reject(key, value, "true or false");
        }
        return value.get<bool>();
    }

    const json& list(const std::string& key) {
        const json& value = at(key);
        if (!value.is_array()) {
            reject(key, value, "a list");
        }
        return value;
    }

    template <typename Number>
    std::vector<Number> counts(const std::string& key, std::size_t count, Number most) {
        const json& values = list(key);
        if (values.size() != count) {
            reject(key, values, fmt::format("a list of {} numbers", count));
        }
        std::vector<Number> numbers;
        for (const json& value : values) {
            numbers.push_back(integerOf(key, value, 1, most));
        }
        return numbers;
    }

    std::vector<std::uint32_t> extents(const std::string& key, std::size_t count) {
        return counts(key, count, maxExtent);
    }

    void requireAllRead() const {
        for (const auto& item : map_.items()) {
            if (!read_.contains(item.key())) {
                throw NotExecutable(fmt::format("the launcher does not know the .kernelpin key {}", item.key()));
            }
        }
    }

private:
    const json& map_;
    std::set<std::string> read_;
};

void require(bool holds, std::string_view rule) {
    if (!holds) {
        throw BadMetadata(fmt::format("in .kernelpin, {}", rule));
    }
}

/// The limits are the widths of the fields in the argument block.
Ordering orderingOf(const json& entry, const Contract& contract) {
    Fields fields(entry);
    Ordering ordering;
    ordering.workGroupMapping = fields.integer("work_group_mapping", INT16_MIN, INT16_MAX);
    ordering.staggerU = fields.integer("stagger_u", 0, 255);
    ordering.staggerShift = fields.integer("stagger_shift", 0, 31);
    ordering.staggerMapping = fields.integer("stagger_mapping", 0, 7);
    ordering.split = fields.integerOr(1, "split", 1, 16383);
    ordering.splitCoalesced = fields.flagOr(false, "split_coalesced");
    ordering.splitRoundRobin = fields.flagOr(false, "split_round_robin");
    ordering.xcc = fields.integerOr(1, "xcc", 1, 32);
    ordering.xccGroup = fields.integerOr(-1, "xcc_group", -1, 1023);
    fields.requireAllRead();
    require(ordering.split == 1 || contract.split, "a launch has a split, but there is no global_split_u");
    require(ordering.split > 1 || !contract.split || contract.split->runsUnsplit,
            "a launch has no split, but global_split_u lacks unsplit");
    require(ordering.xcc == 1 || contract.mapsXcc, "a launch has an xcc, but there is no xcc_mapping");
    require(std::has_single_bit(ordering.xcc) && std::max(ordering.xccGroup, 0) % ordering.xcc == 0,
            "xcc must be a power of two that divides xcc_group");
    return ordering;
}

BlockScaling blockScalingOf(const json& entry) {
    constexpr std::array scaleTypes{NumberType::E8, NumberType::E5m3, NumberType::Fp8};
    Fields fields(entry);
    const BlockScaling scaling{
        .block = static_cast<std::uint32_t>(fields.integer("block", 1, 128)),
        .type = scaleTypes.at(fields.choice<std::size_t>("type", {"e8", "e5m3", "fp8"})),
        .order = fields.choice<ScaleOrder>("layout", {"plain", "host_pre_swizzle", "in_memory_swizzle"})};
    fields.requireAllRead();
    return scaling;
}

void readInputs(Fields& fields, Contract& contract) {
    contract.typeA = fields.type("type_a");
    contract.typeB = fields.type("type_b");
    if (fields.has("type_mac_a")) {
        contract.convertedA = fields.type("type_mac_a");
    }
    if (fields.has("type_mac_b")) {
        contract.convertedB = fields.type("type_mac_b");
    }
    contract.xf32 = fields.flagOr(false, "xf32");
    if (fields.has("mx_a")) {
        contract.blockScalingA = blockScalingOf(fields.at("mx_a"));
    }
    if (fields.has("mx_b")) {
        contract.blockScalingB = blockScalingOf(fields.at("mx_b"));
    }
    contract.transposeA = fields.flag("transpose_a");
    contract.transposeB = fields.flag("transpose_b");
    contract.batched = fields.flag("batched");

    Features& features = contract.features;
    features.pointerArrays = fields.flagOr(false, "pointer_arrays");
    require(!features.pointerArrays || contract.batched, "pointer_arrays needs batched");
    if (fields.has("sparse")) {
        features.sparse = fields.choice<Side>("sparse", {"a", "b"});
    }
    if (fields.has("sparse_metadata")) {
        features.transposedMetadata = fields.choice<bool>("sparse_metadata", {"along_k", "across_k"});
        require(features.sparse.has_value(), "sparse_metadata needs sparse");
    }
}

/// These say how A and B are laid out and multiplied, and so rest on all that `readInputs` has read.
void readOperandForms(Fields& fields, Contract& contract) {
    Features& features = contract.features;
    features.conjugateA = fields.flagOr(false, "conjugate_a");
    features.conjugateB = fields.flagOr(false, "conjugate_b");
    features.swizzledA = fields.flagOr(false, "swizzled_a");
    features.swizzledB = fields.flagOr(false, "swizzled_b");
    features.xf32ByBf16 = fields.flagOr(false, "xf32_by_bf16");
    for (const auto& [side, type, isConjugate, hasContiguousDepth] :
         {std::tuple(Side::A, contract.typeA, features.conjugateA, contract.transposeA),
          {Side::B, contract.typeB, features.conjugateB, !contract.transposeB}}) {
        const NumberFormat& format = formatOf(type);
        require(!isConjugate || format.isComplex(), "conjugate_a and conjugate_b need a complex type");
        require(!features.isSwizzled(side) || (hasContiguousDepth && features.sparse != side && !format.isComplex() &&
                                               std::has_single_bit(format.bits)),
                "a swizzled operand is dense and real, has K contiguous, and is not of 6 bits");
        const auto& converted = side == Side::A ? contract.convertedA : contract.convertedB;
        require(!features.xf32ByBf16 || (converted.value_or(type) == NumberType::F32 && !contract.xf32),
                "xf32_by_bf16 needs f32 inputs, and excludes xf32");
    }
}

/// The reference of a complex GEMM is alpha * A * B + beta * C, all in one type.
void requirePlainIfComplex(const Contract& contract) {
    const Features& features = contract.features;
    const NumberType type = contract.typeCompute;
    const std::array types{contract.typeA,
                           contract.typeB,
                           contract.typeD,
                           contract.typeE.value_or(type),
                           contract.convertedA.value_or(type),
                           contract.convertedB.value_or(type),
                           features.amax ? features.typeAmax : type,
                           type};
    const auto isComplex = [](NumberType one) { return formatOf(one).isComplex(); };
    if (std::ranges::none_of(types, isComplex) && std::ranges::none_of(contract.biasTypes, isComplex)) {
        return;
    }
    const bool hasEpilogue = contract.bias != Along::Nothing || contract.scaleAlphaVec != Along::Nothing ||
                             contract.scaleAB != InputScale::None || contract.scaleCD || contract.typeE ||
                             contract.activations != ActivationSet::None || features.onlyActivation || features.amax;
    if (hasEpilogue || features.sparse || contract.blockScalingA || contract.blockScalingB || contract.xf32 ||
        std::ranges::count(types, type) != std::ssize(types)) {
        throw NotExecutable("the reference has complex types only for alpha * A * B + beta * C, all in one type");
    }
}

bool activates(const Contract& contract) {
    return contract.activations != ActivationSet::None || contract.features.onlyActivation;
}

void readActivation(Fields& fields, Contract& contract) {
    Features& features = contract.features;
    const json& value = fields.at("activation");
    const std::string name = value.is_string() ? value.get<std::string>() : "";
    features.onlyActivation = activationNamed(contract, name);
    if (name == "all" || name == "hipblaslt_all") {
        contract.activations = name == "all" ? ActivationSet::All : ActivationSet::HipblasltAll;
    } else if (name != "none" && !features.onlyActivation) {
        reject("activation", value, "one of none, all, hipblaslt_all, or the name of an activation");
    }
    if (fields.has("type_activation")) {
        const NumberType type = wholeByteTypeOf("type_activation", fields.at("type_activation"));
        require(activates(contract), "type_activation needs an activation");
        require(type == contract.typeD || type == contract.typeCompute,
                "type_activation must be type_d or type_compute");
        features.typeActivation = type == contract.typeCompute ? std::nullopt : std::optional(type);
    }
    const NumberType type = activationTypeOf(contract);
    require(!features.onlyActivation || !isTranscendental(*features.onlyActivation) || type == NumberType::F32 ||
                type == NumberType::F16,
            fmt::format("{} needs an activation type of f32 or f16", name));
}

void readGradient(Fields& fields, Contract& contract) {
    Features& features = contract.features;
    const bool hasBias = contract.bias != Along::Nothing;
    features.gradient = fields.flagOr(false, "gradient");
    if (fields.has("bias_source")) {
        features.biasSource = fields.choice<BiasSource>("bias_source", {"d", "a", "b"});
        require(features.gradient && hasBias, "bias_source needs gradient and a bias");
    }
    features.activationGuard = fields.flagOr(true, "activation_guard");
    require(features.activationGuard || contract.readsE(), "activation_guard needs gradient and type_e");
    if (const auto only = features.onlyActivation) {
        require(!isSlope(*only) || features.gradient, fmt::format("{} needs gradient", nameOf(*only)));
        require(isSlope(*only) || !features.gradient, "the only activation of a gradient is dgelu or drelu");
    }
    if (features.gradient) {
        require(hasBias || activates(contract), "gradient needs a bias or an activation");
        require(contract.typeE.has_value() == activates(contract),
                "a gradient has both type_e and an activation, or neither");
    }
}

void readEpilogue(Fields& fields, Contract& contract) {
    contract.typeD = wholeByteTypeOf("type_d", fields.at("type_d"));
    contract.typeCompute = fields.type("type_compute");
    if (fields.has("type_e")) {
        contract.typeE = wholeByteTypeOf("type_e", fields.at("type_e"));
    }
    contract.useBeta = fields.flag("use_beta");
    contract.bias = fields.along("bias");
    for (const json& type : fields.list("bias_types")) {
        contract.biasTypes.push_back(wholeByteTypeOf("bias_types", type));
    }
    if (contract.bias != Along::Nothing && contract.biasTypes.empty()) {
        reject("bias_types", json::array(), "at least one type when there is a bias");
    }
    contract.scaleAlphaVec = fields.along("scale_alpha_vec");
    if (fields.has("scale_ab")) {
        contract.scaleAB = fields.choice<InputScale>("scale_ab", {"none", "scalar", "vector"});
    }
    contract.scaleCD = fields.flagOr(false, "scale_cd");
    readActivation(fields, contract);
    readGradient(fields, contract);

    Features& features = contract.features;
    features.stochasticRounding = fields.flagOr(false, "stochastic_rounding");
    features.amax = fields.has("type_amax");
    if (features.amax) {
        features.typeAmax = wholeByteTypeOf("type_amax", fields.at("type_amax"));
    }
}

void readSizes(Fields& fields, Contract& contract) {
    const auto tile = fields.extents("macro_tile", 2);
    const auto multiples = fields.extents("size_multiples", 3);
    contract.m = {.tile = tile[0], .multiple = multiples[0]};
    contract.n = {.tile = tile[1], .multiple = multiples[1]};
    contract.k = {.tile = static_cast<std::uint32_t>(fields.integer("depth_u", 1, maxExtent)),
                  .multiple = multiples[2]};
    const auto endsOnByte = [](NumberType type, const Extent& contiguous) {
        return contiguous.multiple % formatOf(type).elementsInWholeBytes() == 0;
    };
    require(endsOnByte(contract.typeA, contract.transposeA ? contract.k : contract.m) &&
                endsOnByte(contract.typeB, contract.transposeB ? contract.n : contract.k),
            "size_multiples must make the contiguous dimensions of A and B whole bytes");
    for (const auto& scaling : {contract.blockScalingA, contract.blockScalingB}) {
        require(!scaling || contract.k.multiple % scaling->block == 0, "K's size multiple must be whole MX blocks");
    }

    require(!contract.features.sparse || (contract.k.multiple % 8 == 0 && contract.k.tile % 8 == 0),
            "a sparse operand needs K's size multiple and depth_u to be multiples of 8");

    contract.interleaveB = fields.integerOr(0, "interleave_b", 1, maxExtent);
    if (fields.has("k_ring_shift")) {
        Fields ring(fields.at("k_ring_shift"));
        const std::uint32_t lineBits = 8 * ring.integer("line_bytes", 8, maxExtent);
        const auto widths = ring.extents("read_widths", 2);
        ring.requireAllRead();
        contract.ringShift = {lineBits / formatOf(contract.typeB).bits, {widths[0], widths[1]}};
        require(contract.interleaveB > 1 && !contract.transposeB,
                "k_ring_shift needs an interleave_b above 1, and K contiguous in B");
    }
}

void readLimits(const json& entry, Contract& contract) {
    Fields fields(entry);
    Limits& limits = contract.limits;
    limits.coverEveryMapping = true;
    if (fields.has("sizes")) {
        const auto sizes = fields.counts<std::uint32_t>("sizes", 4, UINT32_MAX);
        std::tie(limits.m, limits.n, limits.batch, limits.k) = std::tie(sizes[0], sizes[1], sizes[2], sizes[3]);
    }
    if (fields.has("workgroups")) {
        limits.workgroups = integerOf("workgroups", fields.at("workgroups"), 1, UINT32_MAX);
    }
    if (fields.has("iterations")) {
        limits.iterations = integerOf("iterations", fields.at("iterations"), 1, UINT32_MAX);
        require(contract.streamK.has_value(), "a limit of iterations needs stream_k");
    }
    if (fields.has("tile_span")) {
        const auto spans = fields.counts("tile_span", 3, std::uint64_t{1} << 32);
        std::tie(limits.spanA, limits.spanB, limits.spanOutputs) = std::tie(spans[0], spans[1], spans[2]);
    }
    fields.requireAllRead();
}

Split splitOf(const json& entry) {
    Fields fields(entry);
    const Split split{
        .algorithm = fields.choice<SplitAlgorithm>("algorithm", {"multiple_buffer", "single_buffer", "single_kernel"}),
        .runsUnsplit = fields.flagOr(false, "unsplit"),
        .keepsWholeTiles = fields.has("workspace") && fields.choice<bool>("workspace", {"elements", "tiles"}),
        .countersPerTile = static_cast<std::uint32_t>(fields.integerOr(1, "counters_per_tile", 1, maxExtent))};
    fields.requireAllRead();
    return split;
}

StreamK streamKOf(const json& entry) {
    Fields fields(entry);
    StreamK streamK{.mode = fields.integer("mode", 1, 3),
                    .atomic = fields.flagOr(false, "atomic"),
                    .xccMapping = static_cast<std::uint32_t>(fields.integerOr(0, "xcc_mapping", 0, maxExtent)),
                    .keepsTilesWhole = fields.flagOr(false, "whole_tiles")};
    require(streamK.mode > 1 || !streamK.keepsTilesWhole, "whole_tiles needs a two-tile mode");
    const std::uint32_t debug = fields.integerOr(0, "debug", 0, 3);
    require(debug == 0 || !streamK.atomic, "atomic Stream-K has no steps for debug to omit");
    streamK.setDebug(debug);
    fields.requireAllRead();
    return streamK;
}

FollowUp followUpOf(const json& entry) {
    Fields fields(entry);
    const json& name = fields.at("kernel");
    if (!name.is_string() || name.get_ref<const std::string&>().empty()) {
        reject("kernel", name, "a name");
    }
    FollowUp followUp{name.get<std::string>(), fields.choice<When>("when", {"before", "after"})};
    fields.requireAllRead();
    return followUp;
}

/// What a library states of a solution beside its kernel shows in the names.
Helpers helpersOf(const json& names, const Contract& contract) {
    constexpr std::string_view beforeFactor = "_PostGSU";
    Helpers helpers;
    std::uint32_t greatestFactor = 0;
    for (const json& entry : names) {
        if (!entry.is_string() || std::ranges::count(helpers.names, entry.get<std::string>()) != 0) {
            reject("helpers", names, "a list of different names");
        }
        const std::string& name = helpers.names.emplace_back(entry.get<std::string>());
        helpers.addsIntoWorkspace |= contract.splitsBy(SplitAlgorithm::SingleBuffer) && name.ends_with("_GA");
        if (const std::size_t place = name.rfind(beforeFactor); place != std::string::npos) {
            std::uint32_t factor = 0;
            std::from_chars(&name[place + beforeFactor.size()], name.data() + name.size(), factor);
            greatestFactor = std::max(greatestFactor, factor);
        }
    }
    helpers.addSlicesOfStreamK = contract.streamK && greatestFactor != 0;
    require(!helpers.addSlicesOfStreamK || (contract.convention.hasShortStreamK && contract.streamK->mode > 1 &&
                                            !contract.streamK->atomic && !contract.streamK->keepsTilesWhole),
            "only a two-tile Stream-K with a fix-up, under runtime 5.0, can have a conversion kernel");
    helpers.greatestFactor = greatestFactor == 0 ? helpers.greatestFactor : greatestFactor;
    require(!helpers.addsIntoWorkspace || contract.typeD != contract.typeCompute || activates(contract),
            "a helper's name ends in _GA, but the host gives this kernel D and not the workspace");
    require(!contract.split || !contract.split->keepsWholeTiles || contract.convention.allotsWholeTiles,
            "helpers exclude workspace: tiles, which this runtime does not allot");
    return helpers;
}

void readDivision(Fields& fields, Contract& contract) {
    if (fields.has("global_split_u")) {
        contract.split = splitOf(fields.at("global_split_u"));
    }
    if (fields.has("stream_k")) {
        contract.streamK = streamKOf(fields.at("stream_k"));
    }
    if (fields.has("follow_ups")) {
        std::ranges::transform(fields.list("follow_ups"), std::back_inserter(contract.followUps), followUpOf);
    }
    if (fields.has("helpers")) {
        require(contract.followUps.empty(), "helpers and follow_ups exclude each other");
        contract.helpers = helpersOf(fields.list("helpers"), contract);
    }
    require(!contract.split || !contract.streamK, "global_split_u and stream_k exclude each other");
    require(!contract.splitsBy(SplitAlgorithm::MultipleBuffer) || contract.hasFollowUp(When::After) || contract.helpers,
            "multiple_buffer needs helpers, or a follow-up after it");
    require(!contract.addsAtomically() || contract.hasFollowUp(When::Before) || contract.helpers,
            "atomic adds need helpers, or a follow-up before them");

    contract.staggers = fields.flagOr(true, "staggers");
    contract.mapsXcc = fields.flagOr(false, "xcc_mapping");
    for (const json& entry : fields.list("launches")) {
        contract.orderings.push_back(orderingOf(entry, contract));
    }
}

void readCalls(Fields& fields, Contract& contract) {
    const Features& features = contract.features;
    const bool isGrouped = fields.flagOr(false, "grouped");
    contract.calls = {
        .single = !isGrouped, .grouped = isGrouped, .withUserArguments = fields.flagOr(false, "user_arguments")};
    if (contract.calls.withUserArguments) {
        const std::string_view lack = usersStructLacks(contract);
        require(isGrouped, "user_arguments needs grouped");
        require(lack.empty(), fmt::format("user_arguments is set, but the user's struct has no place for {}", lack));
    }
    if (isGrouped) {
        require(!contract.streamK && !contract.splitsBy(SplitAlgorithm::SingleBuffer) && contract.followUps.empty(),
                "grouped excludes stream_k, single_buffer and follow_ups");
        require(!features.stochasticRounding, "grouped excludes stochastic_rounding: a group has no seed");
        require(!contract.sumsD(), "grouped excludes a bias gradient of D: a group has no reduction");
    }
    require(!features.pointerArrays || !contract.splitsBy(SplitAlgorithm::SingleKernel),
            "pointer_arrays excludes single_kernel, to which the host passes no arrays for C and D");
    require(!features.amax || !contract.sumsD(), "type_amax excludes a bias gradient of D, which has its workspace");
    // Its workspace and counter are the ones that a division of K needs.
    require(!features.amax || (!contract.streamK && (!contract.split || contract.split->runsUnsplit)),
            "type_amax excludes stream_k, and a global_split_u without unsplit");
}

} // namespace

std::optional<Contract> contractFromMetadata(std::string_view metadataJson) {
    const json metadata = json::parse(metadataJson);
    if (!metadata.contains(".kernelpin")) {
        return std::nullopt;
    }
    Fields fields(metadata[".kernelpin"]);
    if (const int format = fields.integer("format", 1, INT32_MAX); format != metadataFormat) {
        throw NotExecutable(
            fmt::format("its .kernelpin metadata has format {}, which needs a newer kernelpin", format));
    }
    if (fields.has("follows")) {
        throw NotExecutable(fmt::format("it runs only as a follow-up of {}, which must be in its file and list it",
                                        fields.at("follows").dump()));
    }
    if (fields.flagOr(false, "helper")) {
        throw NotExecutable("it runs only as a helper, of a kernel that lists it");
    }
    Contract contract;
    if (fields.has("runtime")) {
        contract.convention =
            std::array{runtime433, runtime50}.at(fields.choice<std::size_t>("runtime", {"4.33", "5.0"}));
    }
    readInputs(fields, contract);
    readOperandForms(fields, contract);
    readEpilogue(fields, contract);
    readSizes(fields, contract);
    readDivision(fields, contract);
    readCalls(fields, contract);
    if (fields.has("limits")) {
        readLimits(fields.at("limits"), contract);
    }
    contract.takesFlatGrid = fields.flagOr(false, "flat_grid");
    if (fields.flagOr(true, "strict")) {
        contract.promises = strictPromises;
        contract.policy = strictPolicy;
    }
    fields.requireAllRead();
    requirePlainIfComplex(contract);
    constexpr std::array computeTypes{NumberType::F16, NumberType::F32, NumberType::F64, NumberType::I32};
    if (!contract.isComplex() && std::ranges::count(computeTypes, contract.typeCompute) == 0) {
        throw NotExecutable(fmt::format("the reference does not compute in {}", formatOf(contract.typeCompute).name));
    }
    return contract;
}

Links linksOf(std::string_view metadataJson) {
    if (metadataJson.find("follow") == std::string_view::npos &&
        metadataJson.find("helper") == std::string_view::npos) {
        return {}; // A library has thousands of kernels, and parsing is slow.
    }
    const auto member = [](const json& map, const char* key) { return map.contains(key) ? map[key] : json(); };
    const json map = member(json::parse(metadataJson), ".kernelpin");
    if (const json follows = member(map, "follows"); follows.is_string()) {
        return {.follows = follows.get<std::string>()};
    }
    if (member(map, "helper") == true) {
        return {.isHelper = true};
    }
    Links links;
    for (const json& entry : member(map, "follow_ups")) {
        if (const json name = member(entry, "kernel"); name.is_string()) {
            links.followUps.push_back(name.get<std::string>());
        }
    }
    for (const json& name : member(map, "helpers")) {
        if (name.is_string()) {
            links.helpers.push_back(name.get<std::string>());
        }
    }
    return links;
}

} // namespace kernelpin::gemm
