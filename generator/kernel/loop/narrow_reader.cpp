#include "generator/kernel/loop/narrow_reader.hpp"

#include "generator/kernel/loop/byte_reader.hpp"
#include "generator/kernel/loop/fragment_packer.hpp"
#include "generator/kernel/matrix_layout.hpp"

#include <numeric>

namespace kernelpin::kernel {
namespace {

int offsetOf(const InputTile& tile, TilePoint<int> point) {
    const int element =
        tile.kContiguousInLds ? point.row * tile.depth + point.depth : point.depth * tile.rows + point.row;
    return element * config::bitsOf(tile.type) / 8;
}

/// A tuple for each fragment of each step.
ReadPlan planFragments(const Solution& solution, const InputTile& tile, int pieceBytes) {
    const int bits = config::bitsOf(tile.type);
    const int inputs = solution.inputsOf(tile);
    const int groupDepth = tile.depthGrain.of(solution.groupDepth());
    const int bytes = inputs * bits / 8;
    ReadPlan plan;
    plan.fragments.resize(solution.stepsPerGroup());
    for (int step = 0; step < solution.stepsPerGroup(); ++step) {
        for (int fragment = 0; fragment < tile.waveTile; ++fragment) {
            const int row = inputRowOfFragment(solution, tile, fragment);
            const int tuple = plan.addTuple(solution, bytes, pieceBytes, [&](int group, int byte) {
                // A piece of 6-bit elements may start inside one, so it counts from the start of its run.
                const int run = tile.kContiguousInLds ? tile.depthRun * bits / 8 : pieceBytes;
                const int slot = step * inputs + (byte - byte % run) * 8 / bits;
                return offsetOf(tile, {row, group * groupDepth + depthOfSlot(solution, tile, slot)}) + byte % run;
            });
            plan.fragments[step].push_back({tuple, 0, bytes});
        }
    }
    return plan;
}

Op opcodeOf(const target::TransposingRead& read) {
    const bool isCdna = read.arch == target::Arch::Gfx950;
    switch (read.bits) {
    case 16: return isCdna ? Op::DsReadB64TrB16 : Op::DsLoadTr16B128;
    case 8: return Op::DsReadB64TrB8;
    default: return Op::DsReadB64TrB4;
    }
}

} // namespace

std::shared_ptr<FragmentReader> makePackedReader(const LoopContext& context, const InputTile& tile) {
    const Solution& solution = context.solution;
    const int runBytes = tile.depthRun * config::bitsOf(tile.type) / 8;
    ReadPlan plan = planFragments(solution, tile, std::gcd(runBytes, widestAccess));
    const TilePoint<ThreadMap> own = readPointOfThread(solution, tile);
    plan.ofThread =
        mapOfBits(solution, [&](int thread) { return offsetOf(tile, {own.row.at(thread), own.depth.at(thread)}); });
    return std::make_shared<ByteReader>(context, tile, std::move(plan));
}

std::shared_ptr<FragmentReader> makeTransposingReader(const LoopContext& context, const InputTile& tile) {
    const Solution& solution = context.solution;
    const target::TransposingRead& read = *tile.transposingRead;
    ReadPlan plan = planFragments(solution, tile, read.bytes());
    plan.op = opcodeOf(read);
    // A lane addresses what other lanes need: the first of their rows, at a K within their run.
    const TilePoint<ThreadMap> own = readPointOfThread(solution, tile);
    int receiver = read.elements / 2;
    plan.ofThread = mapOfBits(solution, [&](int thread) {
        const int depth = thread < solution.target->waveSize ? read.depthOfLaneBit.at(log2Of(thread)) : 0;
        if (depth > 0) {
            return offsetOf(tile, {0, depth});
        }
        receiver *= 2;
        return offsetOf(tile, {own.row.at(receiver), own.depth.at(receiver)});
    });
    return std::make_shared<ByteReader>(context, tile, std::move(plan));
}

} // namespace kernelpin::kernel
