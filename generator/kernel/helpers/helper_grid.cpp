#include "generator/kernel/helpers/helper_grid.hpp"

#include "generator/kernel/batch_pointers.hpp"
#include "generator/kernel/helpers/helper_arguments.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"

namespace kernelpin::kernel {
namespace {

constexpr std::array sizeArguments{Argument::M, Argument::N};
constexpr int threadBits = log2Of(solution::helperThreads);

/// A count above zero, divided by 2^bits and rounded up.
Reg piecesOf(Builder& b, Reg count, Operand bits) {
    return b.scalar(Op::SAddU32, {b.scalar(Op::SLshrB32, {b.scalar(Op::SSubU32, {count, 1}), bits}), 1});
}

Reg timesBatches(Builder& b, const Entry& entry, Reg first, Reg second) {
    const Reg product = b.scalar(Op::SMulI32, {first, second});
    return entry.has(Argument::Batches) ? b.scalar(Op::SMulI32, {product, entry.word(Argument::Batches)}) : product;
}

} // namespace

HelperGrid::HelperGrid(Builder& b, const solution::HelperPlan& plan, const Entry& entry, Reg workgroup)
    : b_(b), solution_(plan.solution), entry_(entry), workgroup_(workgroup) {
    b.comment("The shape of a tile");
    const int widthBits = log2Of(solution_.parameters.storeVectorWidth);
    const Reg elements = timesBatches(b, entry, entry.word(Argument::M), entry.word(Argument::N));
    workgroups_ = piecesOf(b, elements, log2Of(plan.elements));

    // The top bit of 2v - 1 is at the logarithm of v, rounded up.
    const Reg vectors = piecesOf(b, entry.word(Argument::M), widthBits);
    const Reg zeros = b.scalar(Op::SFlbitI32B32, {b.scalar(Op::SSubU32, {timesPowerOfTwo(b, vectors, 2), 1})});
    const Reg laneBits = b.scalar(Op::SMinU32, {b.scalar(Op::SSubU32, {31, zeros}), threadBits});
    sideBits_ = {b.scalar(Op::SAddU32, {laneBits, widthBits}), b.scalar(Op::SSubU32, {threadBits, laneBits})};
    for (const int side : {0, 1}) {
        tiles_[side] = piecesOf(b, entry.word(sizeArguments[side]), sideBits_[side]);
    }
    origin_ = {b.vector(Op::VLshlrevB32, {widthBits, b.vector(Op::VBfeU32, {entry.threadId, 0, laneBits})}),
               b.vector(Op::VLshrrevB32, {laneBits, entry.threadId})};
}

OutputTile HelperGrid::locate(const Entry& entry, Reg number) {
    OutputTile outputTile;
    auto& [m, n] = outputTile.spans;
    const Division alongM = divide(b_, number, tiles_[0]);
    m.index = alongM.remainder;
    n.index = alongM.quotient;
    if (solution_.problem.batched) {
        const Division alongN = divide(b_, n.index, tiles_[1]);
        n.index = alongN.remainder;
        outputTile.batch = alongN.quotient;
    }
    for (const int side : {0, 1}) {
        TileSpan& span = outputTile.spans[side];
        span.tiles = tiles_[side];
        span.first = b_.scalar(Op::SLshlB32, {span.index, sideBits_[side]});
        span.rows = b_.scalar(Op::SSubU32, {entry.word(sizeArguments[side]), span.first});
    }
    n.rows = b_.scalar(Op::SMinU32, {n.rows, b_.scalar(Op::SLshlB32, {1, sideBits_[1]})});
    return outputTile;
}

void HelperGrid::forEachTile(const Body& body) {
    const Label next = b_.label("next_tile");
    if (entry_.has(Argument::BatchMode)) {
        b_.comment("With arrays of pointers, the host rounds each batch up to whole workgroups");
        const Label needed = b_.label("needed");
        b_.branchIf(Op::SCmpLtU32, workgroup_, workgroups_, needed);
        b_.emit(Op::SEndpgm);
        b_.place(needed);
    }
    const Reg tiles = timesBatches(b_, entry_, tiles_[0], tiles_[1]);
    const Reg number = b_.scalar(Op::SMovB32, {workgroup_});
    b_.place(next);
    const Entry entry = entry_.reloaded(b_);
    const OutputTile outputTile = locate(entry, number);
    pointAtBatch(b_, solution_, entry, outputTile);
    body(entry, outputTile, origin_);
    b_.emit(Op::SAddU32, {number, number, workgroups_});
    b_.branchIf(Op::SCmpLtU32, number, tiles, next);
}

std::pair<Entry, Reg> findInTable(Builder& b, const solution::HelperPlan& plan, const Entry& launch) {
    b.comment("The last GEMM whose threads start no later than this workgroup's");
    const Reg thread = timesPowerOfTwo(b, launch.workgroupId, solution::helperThreads);
    const Reg found = b.scalar(Op::SMovB32, {0});
    const Reg start = b.scalar(Op::SMovB32, {0});
    const Reg end = b.scalar(Op::SMovB32, {launch.word(Argument::GemmCount)});
    const Label next = b.label("next_half");
    b.place(next);
    const Reg middle = b.scalar(Op::SLshrB32, {b.scalar(Op::SAddU32, {found, end}), 1});
    const Reg address = b.sgpr(2);
    offsetPointer(b, address, launch, Argument::GroupStarts, timesPowerOfTwo(b, middle, 4), 0);
    const Reg itsStart = b.scalar(Op::SLoadDword, {address, 0});
    b.emit(Op::SCmpLeU32, {itsStart, thread});
    b.emit(Op::SCselectB32, {found, middle, found});
    b.emit(Op::SCselectB32, {start, itsStart, start});
    b.emit(Op::SCselectB32, {end, end, middle});
    b.branchIf(Op::SCmpGtI32, b.scalar(Op::SSubU32, {end, found}), 1, next);

    std::vector<ArgumentSlot> layout = conversionLayout(plan.solution);
    const Reg record = b.sgpr(2);
    offsetPointer(b, record, launch, Argument::GroupArguments, timesConstant(b, found, argumentBytes(layout)), 0);
    const Reg workgroup = b.scalar(Op::SLshrB32, {b.scalar(Op::SSubU32, {thread, start}), threadBits});
    return {launch.at(b, record, std::move(layout)), workgroup};
}

} // namespace kernelpin::kernel
