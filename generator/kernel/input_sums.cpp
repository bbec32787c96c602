#include "generator/kernel/input_sums.hpp"

#include "generator/kernel/conversion.hpp"
#include "generator/kernel/launch_words.hpp"
#include "generator/kernel/matrix_layout.hpp"
#include "generator/kernel/memory_access.hpp"
#include "generator/kernel/output_window.hpp"
#include "generator/kernel/row_vector.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/scales.hpp"
#include "generator/kernel/tensor_window.hpp"

namespace kernelpin::kernel {
namespace {

constexpr int sumBytes = 4;

} // namespace

InputSums::InputSums(Builder& b, const Solution& solution)
    : b_(b), solution_(solution), tile_(solution.summedInput()), sums_(tile_.waveTile) {
    b.comment("Clear the sums for the bias");
    std::ranges::generate(sums_, [&] { return b.vector(Op::VMovB32, {0}); });
}

void InputSums::add(int fragment, Reg elements) {
    const Reg sum = sums_.at(fragment);
    for (int index = 0; index < elements.count * 4 / config::bytesOf(tile_.type); ++index) {
        if (tile_.type == DataType::F16) {
            b_.emit(Op::VFmaMixF32, {sum, elements[index / 2], 1.0F, sum}).sourceByte = index % 2 * 2;
        } else {
            b_.emit(Op::VAddF32, {sum, widen(b_, tile_.type, DataType::F32, elements, index), sum});
        }
    }
}

std::vector<Reg> InputSums::gather(Reg threadId) {
    // A line of LDS has one part of K for every row.
    const int threads = solution_.threads;
    const int splits = solution_.parameters.localSplitU;
    const int depthLanes = solution_.matrix->depthLanes();
    const ThreadMap part =
        inputDepthOfThread(solution_, 1) + ThreadMap::field(log2Of(threads / splits), splits) * depthLanes;
    const Reg own = ((inputRowOfThread(solution_, tile_) + part * tile_.rows) * sumBytes).emit(b_, threadId, threads);
    meetOtherWaves(b_, solution_);
    // Waves that differ only along the other side have the same sums, so the first of them writes.
    const Label written = b_.label("sums_written");
    const bool isA = tile_.side == Side::A;
    if (const int copies = (isA ? solution_.b() : solution_.a()).waves; copies > 1) {
        const int waveBits = (copies - 1) * solution_.target->waveSize * (isA ? solution_.a().waves : 1);
        b_.scalar(Op::SAndB32, {b_.scalar(Op::VReadfirstlaneB32, {threadId}), waveBits});
        b_.emit(Op::SCbranchScc1, {written});
    }
    for (int fragment = 0; fragment < tile_.waveTile; ++fragment) {
        writeLds(b_, {sums_[fragment], 0, sumBytes}, {own, inputRowOfFragment(solution_, tile_, fragment) * sumBytes},
                 sumBytes);
    }
    b_.place(written);
    meetOtherWaves(b_, solution_);

    std::vector<Reg> totals;
    for (int first = 0; first < tile_.rows; first += threads) {
        const Reg row = b_.vector(Op::VMinI32, {tile_.rows - first - 1, threadId});
        const Reg address = b_.vector(Op::VLshlrevB32, {log2Of(sumBytes), row});
        std::vector<Reg> parts(depthLanes * splits);
        for (int line = 0; line < std::ssize(parts); ++line) {
            parts[line] = b_.vgpr();
            readLds(b_, parts[line], sumBytes, {address, (line * tile_.rows + first) * sumBytes}, sumBytes);
        }
        for (const Reg other : std::span(parts).subspan(1)) {
            b_.emit(Op::VAddF32, {parts[0], other, parts[0]});
        }
        totals.push_back(parts[0]);
    }
    return totals;
}

void InputSums::store(const Entry& entry, const TileSpan& span, Argument pointer, Reg first, DataType type,
                      std::span<const Reg> totals) {
    const int bytes = config::bytesOf(type);
    const Reg descriptor = newDescriptor(b_);
    const Reg start = timesPowerOfTwo(b_, first, bytes);
    offsetPointer(b_, descriptor, entry, pointer, start[0], start[1]);
    // The window ends with the tile's last row, which leaves out the threads beyond it.
    const Reg step = span.stride ? timesPowerOfTwo(b_, *span.stride, bytes) : b_.scalar(Op::SMovB32, {bytes});
    const Reg lastRow = b_.scalar(Op::SSubU32, {b_.scalar(Op::SMinU32, {span.rows, tile_.rows}), 1});
    limitWindow(b_, descriptor, lastRow, step, bytes);
    Narrowing narrowing(b_, b_.target(), DataType::F32, type, 1);
    for (int index = 0; index < std::ssize(totals); ++index) {
        const Reg row = b_.vector(Op::VAddU32, {index * solution_.threads, entry.threadId});
        const Reg offset = b_.vector(Op::VMulU32U24, {step, row});
        storeBuffer(b_, {narrowing.pack(totals[index]), 0, bytes}, descriptor, {offset, 0});
    }
}

void InputSums::deliver(const Entry& entry, const OutputTile& outputTile) {
    b_.comment("The gradient of the bias. The host has room for that of one batch");
    const Label done = b_.label("sums_delivered");
    const Reg across = outputTile.along(tile_.side == Side::A ? Side::B : Side::A).index;
    b_.branchIf(Op::SCmpLgU32, outputTile.batch ? b_.scalar(Op::SOrB32, {across, *outputTile.batch}) : across, 0, done);
    branchIfNull(b_, entry, Argument::Bias, done);
    const std::vector<Reg> totals = gather(entry.threadId);
    const TileSpan& span = outputTile.along(tile_.side);
    if (outputTile.slice) {
        // Each slice has a vector in the workspace, after all the slices of D.
        const Reg slices = readField(b_, entry, splitFactor);
        const Reg matrices =
            outputTile.batch ? b_.scalar(Op::SMulI32, {slices, entry.word(Argument::Batches)}) : slices;
        const Reg first = denseElements(b_, entry, matrices);
        const Reg earlier =
            multiplyWide(b_, *outputTile.slice, entry.word(tile_.side == Side::A ? Argument::M : Argument::N));
        addWide(b_, first, earlier[0], earlier[1]);
        addWide(b_, first, span.first, 0);
        store(entry, span, Argument::Workspace, first, DataType::F32, totals);
    } else {
        const Reg first = multiplyWide(b_, span.first, 1);
        forBiasType(b_, entry, solution::storableBiasTypes(solution_.problem),
                    [&](DataType type) { store(entry, span, Argument::Bias, first, type, totals); });
    }
    b_.place(done);
}

} // namespace kernelpin::kernel
