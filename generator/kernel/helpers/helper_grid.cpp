#include "generator/kernel/helpers/helper_grid.hpp"

#include "generator/kernel/batch_pointers.hpp"
#include "generator/kernel/helpers/helper_arguments.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"

namespace kernelpin::kernel {
namespace {

constexpr int threadBits = log2Of(solution::helperThreads);

} // namespace

HelperGrid::HelperGrid(Builder& b, const solution::HelperPlan& plan, const Entry& entry, Reg workgroup)
    : b_(b), plan_(plan), entry_(entry), workgroup_(workgroup),
      batchElements_(b.scalar(Op::SMulI32, {entry.word(Argument::M), entry.word(Argument::N)})),
      batchItems_(entry.has(Argument::BatchPadding)
                      ? b.scalar(Op::SAddU32, {batchElements_, entry.word(Argument::BatchPadding)})
                      : batchElements_) {}

Reg HelperGrid::workgroups() {
    const Reg items = plan_.solution.problem.batched
                          ? b_.scalar(Op::SMulI32, {batchItems_, entry_.word(Argument::Batches)})
                          : batchItems_;
    return divideByConstant(b_, b_.scalar(Op::SAddU32, {items, plan_.elements - 1}), plan_.elements);
}

std::pair<OutputTile, BatchOrigin> HelperGrid::locate(const Entry& entry, Reg position, Reg count) {
    const Reg rows = entry.word(Argument::M);
    const auto [column, row] = divide(b_, position, rows);
    OutputTile outputTile;
    auto& [m, n] = outputTile.spans;
    m.first = b_.scalar(Op::SMovB32, {0});
    m.rows = rows;
    n.first = column;
    n.rows = b_.scalar(Op::SMinU32, {b_.scalar(Op::SSubU32, {entry.word(Argument::N), column}), b_.target().waveSize});

    const Reg lane = b_.vector(Op::VAndB32, {b_.target().waveSize - 1, entry.threadId});
    const Reg inRun = b_.vector(Op::VLshlrevB32, {log2Of(plan_.solution.parameters.storeVectorWidth), lane});
    const Reg inTile = b_.vector(Op::VAddU32, {row, inRun});
    const Reg ownColumn = divideInLanes(b_, inTile, rows);
    const Reg ownRow = b_.vector(Op::VSubU32, {inTile, b_.vector(Op::VMulLoU32, {rows, ownColumn})});
    // Lanes beyond the run get a row beyond M, which masks them.
    const Reg isInRun = b_.mask(Op::VCmpGtU32, count, inRun);
    return {outputTile, {b_.vector(Op::VCndmaskB32, {b_.vector(Op::VMovB32, {rows}), ownRow, isInRun}), ownColumn}};
}

void HelperGrid::forEachTile(const Body& body) {
    b_.comment("The elements of this wave");
    const Solution& solution = plan_.solution;
    const int waveSize = b_.target().waveSize;
    const int each = plan_.elements / solution.threads;
    const Reg thread =
        multiplyAdd(b_, workgroup_, solution.threads, b_.scalar(Op::VReadfirstlaneB32, {entry_.threadId}));
    const auto [batch, position] = divide(b_, timesPowerOfTwo(b_, thread, each), batchItems_);
    const Operand batches = solution.problem.batched ? Operand(entry_.word(Argument::Batches)) : 1;
    const Reg left = b_.scalar(Op::SMovB32, {waveSize * each});
    const Label next = b_.label("next_run");
    const Label done = b_.label("runs_done");
    b_.place(next);
    b_.branchIf(Op::SCmpLeU32, batches, batch, done);
    if (entry_.has(Argument::BatchPadding)) {
        b_.branchIf(Op::SCmpLeU32, batchElements_, position, done);
    }
    const int width = solution.parameters.storeVectorWidth;
    const Reg most = width == each ? left : b_.scalar(Op::SMinU32, {left, waveSize * width});
    const Reg count = b_.scalar(Op::SMinU32, {most, b_.scalar(Op::SSubU32, {batchElements_, position})});

    const Entry entry = entry_.reloaded(b_);
    auto [outputTile, origin] = locate(entry, position, count);
    outputTile.batch = solution.problem.batched ? std::optional(batch) : std::nullopt;
    pointAtBatch(b_, solution, entry, outputTile);
    body(entry, outputTile, origin);

    b_.emit(Op::SAddU32, {position, position, count});
    b_.emit(Op::SCmpEqU32, {position, batchItems_});
    b_.emit(Op::SCselectB32, {position, 0, position});
    b_.emit(Op::SAddcU32, {batch, batch, 0});
    b_.emit(Op::SSubU32, {left, left, count});
    b_.branchIf(Op::SCmpLgU32, left, 0, next);
    b_.place(done);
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
