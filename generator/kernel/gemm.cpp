#include "generator/kernel/gemm.hpp"

#include "generator/kernel/batch_pointers.hpp"
#include "generator/kernel/epilogue.hpp"
#include "generator/kernel/group.hpp"
#include "generator/kernel/local_split.hpp"
#include "generator/kernel/loop/k_loop.hpp"
#include "generator/kernel/split/slices.hpp"
#include "generator/kernel/split/stream_k.hpp"

namespace kernelpin::kernel {
namespace {

/// For a workgroup with one tile, and all of its K or one slice.
void emitTile(Builder& b, const Solution& solution, const Entry& launch) {
    // Clearing needs no argument, so it hides their latency.
    Accumulators accumulators(b, solution);
    const Entry entry = solution.problem.groupedGemm ? enterGroup(b, solution, launch) : launch;
    const OutputTile outputTile = locateOwnTile(b, solution, entry);
    pointAtBatch(b, solution, entry, outputTile);
    const auto share = outputTile.slice ? std::optional(shareOfSlice(b, solution, entry, outputTile)) : std::nullopt;
    emitKLoop(b, solution, entry, outputTile, accumulators, share);
    const Label end = b.label("end");
    std::optional<Amax> amax;
    if (solution.problem.amax) {
        amax.emplace(b, solution, outputTile);
    }
    skipLaterSplits(b, solution, entry.threadId, end);
    // Four tensors leave the loop no scalar registers to keep the epilogue's arguments in.
    Entry arguments = entry;
    if (solution.isMicroscaled()) {
        arguments = entry.reloaded(b);
        pointAtBatch(b, solution, arguments, outputTile);
    }
    if (share) {
        deliverSlice(b, solution, arguments, outputTile, accumulators);
    } else {
        emitEpilogue(b, solution, arguments, outputTile, accumulators, amax ? &*amax : nullptr);
    }
    b.place(end);
    if (amax) {
        amax->deliver(entry.reloaded(b));
    }
}

} // namespace

ir::Program buildGemm(const Solution& solution) {
    Builder b(*solution.target);
    const Entry entry(b, solution);
    if (solution.split.streams()) {
        emitStreamK(b, solution, entry);
    } else {
        emitTile(b, solution, entry);
    }
    b.emit(Op::SEndpgm);
    return b.finish();
}

} // namespace kernelpin::kernel
