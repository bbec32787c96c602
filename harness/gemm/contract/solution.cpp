// The claims are those that TensileLite's Contractions.py turns into predicates, and its host then checks.
#include "harness/gemm/contract/solution.hpp"

#include "harness/support/hash.hpp"

#include <bit>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <numeric>

namespace kernelpin::gemm {
namespace {

using nlohmann::json;

constexpr int mostThreads = 1024;
constexpr std::uint64_t bufferOffsets = std::uint64_t{1} << 32;
/// Launches of a kernel whose least size has more products than this would take minutes.
constexpr double mostProductsOfLeastSize = 1 << 27;

class SolutionReader {
public:
    SolutionReader(const Settings& settings, std::shared_ptr<const ProblemType> problem)
        : settings_(settings), gemm_(problem->gemm), solution_{.problem = std::move(problem)} {}

    Solution read() {
        const Settings stamp = settings_.map("CustomKernel");
        solution_.handWrittenKernel =
            stamp.has("name") && !stamp.flag("generated") ? stamp.text("name") : settings_.text("CustomKernelName");
        parameters_.host.isHandWritten = !solution_.handWrittenKernel.empty();
        parameters_.calls.grouped = solution_.problem->isGrouped;
        parameters_.calls.single = !solution_.problem->isGrouped;
        parameters_.fusesActivation = settings_.flag("ActivationFused", true);
        parameters_.unmodelled = unmodelledKeyOf(settings_);
        readHostSupport(settings_, parameters_);
        readTile();
        readAssertions();
        readBufferLimits();
        readScaleOrder();
        readDivision();
        readOrdering();

        solution_.words = wordsOf(settings_, gemm_);
        solution_.waveSize = std::max(settings_.integer("WavefrontSize", 64, -1, 64), 0);
        solution_.ldsBytes = settings_.integer("LdsNumBytes", 0, 0, INT32_MAX);
        solution_.digest = digest();
        if (parameters_.host.isHandWritten) {
            solution_.settings = std::make_shared<json>(settings_.all());
        }
        return std::move(solution_);
    }

private:
    void leaveOut(std::string_view key) { parameters_.unmodelled = fmt::format("{}: {}", key, shown(settings_[key])); }

    std::uint32_t extent(std::string_view key, int otherwise) const {
        const int value = settings_.integer(key, otherwise, 1, maxExtent);
        if (value == 0) {
            settings_.refuse(key, fmt::format("a whole number from 1 to {}", maxExtent));
        }
        return value;
    }

    /// Merging logic files renumbers their solutions, which changes nothing else.
    std::string digest() const {
        std::string text;
        for (const auto& item : settings_.all().items()) {
            if (item.key() != "SolutionIndex") {
                text += item.key() + item.value().dump(-1, ' ', false, json::error_handler_t::replace);
            }
        }
        return support::longHexDigest(text);
    }

    /// The long form of MatrixInstruction is M, N, K, blocks, blocks along M, the wave tile and the waves.
    std::optional<std::array<std::uint64_t, 2>> tileOfWaves(const std::vector<std::uint32_t>& instruction) {
        std::vector<std::uint32_t> block = settings_.counts("MIBlock", mostThreads);
        std::vector<std::uint32_t> waves = settings_.counts("MIWaveGroup", mostThreads);
        waveTile_ = settings_.counts("MIWaveTile", mostThreads);
        if (instruction.size() == 9) {
            const std::uint32_t alongM = instruction[4] * instruction[7];
            const std::uint32_t blocksM = std::min(alongM, instruction[3]);
            const std::uint32_t allWaves = instruction[7] * instruction[8];
            const std::uint32_t wavesM = std::min(alongM / blocksM, allWaves);
            block = {instruction[0], instruction[1], instruction[2], instruction[3], blocksM, instruction[3] / blocksM};
            waves = {wavesM, allWaves / wavesM};
            waveTile_ = {instruction[5], instruction[6]};
        }
        if (instruction.empty() || block.size() != 6 || waves.size() != 2 || waveTile_.size() != 2) {
            return std::nullopt;
        }
        solution_.matrixInstruction = {block[0], block[1], block[3]};
        return {{std::uint64_t{block[0]} * block[4] * waveTile_[0] * waves[0],
                 std::uint64_t{block[1]} * block[5] * waveTile_[1] * waves[1]}};
    }

    void readTile() {
        const auto derived = tileOfWaves(settings_.counts("MatrixInstruction", mostThreads));
        // The stored tile of a hand-written kernel is often that of the solution that it was copied from.
        if (derived && (parameters_.host.isHandWritten || !settings_.has("MacroTile0"))) {
            if (std::ranges::max(*derived) > maxExtent) {
                settings_.refuse("MatrixInstruction", fmt::format("one that gives a tile of at most {}", maxExtent));
            }
            parameters_.m.tile = (*derived)[0];
            parameters_.n.tile = (*derived)[1];
        } else {
            parameters_.m.tile = extent("MacroTile0", 0);
            parameters_.n.tile = extent("MacroTile1", 0);
        }
        parameters_.k.tile = extent("DepthU", 0);
        solution_.threads = settings_.integer("NumThreads", 0, 1, mostThreads);
        for (const std::size_t side : {0, 1}) {
            const int width = settings_.integer(fmt::format("GlobalReadVectorWidth{}", "AB"[side]), -1, -2, maxExtent);
            parameters_.readWidths.at(side) = width > 0 ? std::optional<std::uint32_t>(width) : std::nullopt;
        }
    }

    void readAssertions() {
        parameters_.m.multiple = extent("AssertFree0ElementMultiple", 1);
        parameters_.n.multiple = extent("AssertFree1ElementMultiple", 1);
        parameters_.k.multiple = extent("AssertSummationElementMultiple", 1);
        if (settings_.has("BatchSizeEqual")) {
            claim("BatchSizeEqual", 2, settings_.integer("BatchSizeEqual", 1, 1, INT32_MAX));
        }
        for (const auto& item : settings_.all().items()) {
            const std::string& key = item.key();
            // Arithmetic intensity only steers the choice among solutions.
            const bool isRead = key.starts_with("AssertAI") || key == "AssertFree0ElementMultiple" ||
                                key == "AssertFree1ElementMultiple" || key == "AssertSummationElementMultiple";
            if (key == "AssertSizeEqual" || key == "AssertSizeGreaterThan" || key == "AssertSizeLessThan" ||
                key == "AssertSizeMultiple") {
                readSizeAssertion(key);
            } else if (key.starts_with("Assert") && !isRead && isSwitchedOn(item.value()) && item.value() != -1) {
                leaveOut(key);
            }
        }
    }

    /// A map from the number of an index to a size. Without batches, K is index 2.
    void readSizeAssertion(const std::string& key) {
        const Settings sizes = settings_.map(key);
        for (const auto& item : sizes.all().items()) {
            const std::size_t index = std::string_view(gemm_.batched ? "0123" : "01 2").find(item.key());
            const bool isSize = item.value().is_number_integer() && item.value() >= -1 && item.value() < INT32_MAX;
            if (item.key().size() != 1 || index == std::string_view::npos || !isSize) {
                settings_.refuse(key, "a map from an index to a size, such as {3: 512}");
            }
            if (item.value() > 0) {
                claim(key, index, item.value().get<std::uint32_t>());
            }
        }
    }

    void claim(std::string_view key, std::size_t index, std::uint32_t size) {
        Extent batch;
        Limits& limits = parameters_.limits;
        Extent& length = *std::array{&parameters_.m, &parameters_.n, &batch, &parameters_.k}.at(index);
        std::uint32_t& most = *std::array{&limits.m, &limits.n, &limits.batch, &limits.k}.at(index);
        if (key.ends_with("Multiple")) {
            length.multiple = std::lcm(length.multiple, std::min(size, maxExtent + 1));
        } else if (key.ends_with("GreaterThan")) {
            length.minimum = std::max(length.minimum, size + 1);
        } else if (key.ends_with("LessThan")) {
            most = std::min(most, size - 1);
        } else {
            length.minimum = std::max(length.minimum, size);
            most = std::min(most, size);
        }
        const double products = 1.0 * parameters_.m.minimum * parameters_.n.minimum * parameters_.k.minimum;
        if (batch.minimum > 1 || batch.multiple > 1 || length.multiple > maxExtent ||
            products > mostProductsOfLeastSize) {
            leaveOut(key);
        }
    }

    /// A tile's offsets, with the shift of an edge's last vector, must fit in 32 bits.
    void readBufferLimits() {
        const auto span = [&](std::size_t side, bool isFreeContiguous, const Extent& free, NumberType type) {
            const std::uint32_t width = parameters_.readWidths.at(side).value_or(maxExtent);
            return bufferOffsets - (isFreeContiguous && free.multiple < width ? formatOf(type).bytesOf(width) : 0);
        };
        if (settings_.flag("BufferLoad", true)) {
            parameters_.limits.spanA = span(0, !gemm_.transposeA, parameters_.m, gemm_.typeA);
            parameters_.limits.spanB = span(1, gemm_.transposeB, parameters_.n, gemm_.typeB);
        }
        if (settings_.flag("BufferStore", true)) {
            parameters_.limits.spanOutputs = bufferOffsets;
        }
    }

    void readScaleOrder() {
        const std::string format = settings_.text("MXScaleFormat");
        if (format == "NoSwizzle") {
            parameters_.scaleOrder = ScaleOrder::Plain;
        } else if (format == "HostPreSwizzle") {
            parameters_.scaleOrder = ScaleOrder::HostPreSwizzle;
        } else if (format == "InMemorySwizzle") {
            parameters_.scaleOrder = ScaleOrder::InMemorySwizzle;
        }
    }

    void readStreamK() {
        const std::string strategy = settings_.text("TileProcessingStrategy", "None");
        const int mode = strategy == "None" ? settings_.integer("StreamK", 0, 0, INT32_MAX) : 3;
        if (mode > 3) {
            leaveOut("StreamK");
        } else if (strategy != "None" && strategy != "StreamK" && strategy != "DataParallel") {
            leaveOut("TileProcessingStrategy");
        }
        if (mode != 0) {
            const int formerMapping = settings_.integer("StreamKXCCMapping", 0, 0, maxExtent);
            const int mapping = std::max(formerMapping, settings_.integer("PersistentXCCMapping", 0, 0, maxExtent));
            parameters_.streamK = {.mode = mode,
                                   .atomic = settings_.flag("StreamKAtomic"),
                                   .xccMapping = static_cast<std::uint32_t>(mapping),
                                   .keepsTilesWhole =
                                       strategy == "DataParallel" || settings_.flag("StreamKForceDPOnly")};
            parameters_.streamK->setDebug(settings_.integer("DebugStreamK", 0, 0, 3));
        }
    }

    void readDivision() {
        readStreamK();
        solution_.split = parameters_.streamK ? 0 : settings_.integer("GlobalSplitU", 1, -1, 16383);
        if (solution_.split == 0) {
            return;
        }
        const std::string algorithm = settings_.text("GlobalSplitUAlgorithm", "MultipleBuffer");
        if (algorithm == "MultipleBuffer") {
            parameters_.algorithm = SplitAlgorithm::MultipleBuffer;
        } else if (algorithm == "SingleBuffer") {
            parameters_.algorithm = SplitAlgorithm::SingleBuffer;
        } else if (algorithm == "MultipleBufferSingleKernel") {
            parameters_.algorithm = SplitAlgorithm::SingleKernel;
            readSynchronizerSize();
        } else {
            leaveOut("GlobalSplitUAlgorithm");
        }
    }

    /// The host's estimate of the counters that a tile takes.
    void readSynchronizerSize() {
        const int batch = settings_.integer("NumElementsPerBatchStore", 0, -1, INT32_MAX);
        if (waveTile_.size() == 2 && solution_.threads != 0) {
            const std::uint64_t elements = parameters_.m.tile * parameters_.n.tile / solution_.threads;
            const std::uint64_t counters =
                (batch > 0 ? elements / batch : 1) * waveTile_[0] * waveTile_[1] * (solution_.threads / 64);
            parameters_.mostTiles = runtime433.counters / std::max<std::uint64_t>(counters, 1);
        }
    }

    void readOrdering() {
        Ordering ordering{.workGroupMapping = settings_.integer("WorkGroupMapping", 8, INT16_MIN, INT16_MAX),
                          .split = static_cast<std::uint32_t>(std::max(solution_.split, 1))};
        // The host keeps the low byte.
        ordering.staggerU = settings_.integer("StaggerU", 32, 0, INT16_MAX) & UINT8_MAX;
        if (ordering.staggerU != 0) {
            const std::uint64_t stride = std::max(settings_.integer("StaggerUStride", 256, -1, INT32_MAX), 0);
            const std::uint64_t trip = formatOf(gemm_.convertedA.value_or(gemm_.typeA)).bytesOf(parameters_.k.tile);
            ordering.staggerShift = stride > trip ? std::bit_width((stride - 1) / trip) : 0;
            ordering.staggerMapping = settings_.integer("StaggerUMapping", 0, 0, 7);
        }
        ordering.splitCoalesced = settings_.flag("GlobalSplitUCoalesced");
        ordering.splitRoundRobin = settings_.flag("GlobalSplitUWorkGroupMappingRoundRobin");
        const auto xcc = static_cast<unsigned>(std::abs(settings_.integer("WorkGroupMappingXCC", 1, -1023, 1023)));
        const int group = settings_.integer("WorkGroupMappingXCCGroup", -1, -1, 1023);
        // The host never picks a solution that breaks this rule.
        if (std::has_single_bit(xcc) && xcc < 64 && std::max(group, 0) % xcc == 0) {
            ordering.xcc = xcc;
            ordering.xccGroup = group;
        }
        parameters_.orderings = {ordering};
    }

    const Settings& settings_;
    const Contract& gemm_;
    Solution solution_;
    Parameters& parameters_ = solution_.parameters;
    std::vector<std::uint32_t> waveTile_;
};

} // namespace

Solution solutionOf(const Settings& settings, std::shared_ptr<const ProblemType> problem) {
    return SolutionReader(settings, std::move(problem)).read();
}

void readHostSupport(const Settings& settings, Parameters& parameters) {
    const Settings support = settings.map("InternalSupportParams");
    Host& host = parameters.host;
    if (support.has("KernArgsVersion")) {
        host.argumentVersion = support.integer("KernArgsVersion", 0, 0, INT32_MAX);
    }
    if (support.has("UseUniversalArgs")) {
        host.universalArguments = support.flag("UseUniversalArgs");
    }
    host.takesUsersSplit = support.flag("SupportUserGSU", host.takesUsersSplit);
    host.takesUsersMapping = support.flag("SupportCustomWGM", host.takesUsersMapping);
    parameters.staggers = support.flag("SupportCustomStaggerU", parameters.staggers);
}

} // namespace kernelpin::gemm
