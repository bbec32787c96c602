#include "generator/kernel/gemm.hpp"

#include "generator/kernel/epilogue.hpp"
#include "generator/kernel/local_split.hpp"
#include "generator/kernel/loop/k_loop.hpp"

namespace kernelpin::kernel {

ir::Program buildGemm(const Solution& solution) {
    Builder b(*solution.target);
    const Entry entry(b, solution);
    // Clearing needs no argument, so it hides their latency.
    Accumulators accumulators(b, solution);
    const WorkItem work = locateWork(b, solution, entry);
    emitKLoop(b, solution, entry, work, accumulators);
    const Label end = b.label("end");
    skipLaterSplits(b, solution, entry.threadId, end);
    emitEpilogue(b, solution, entry, work, accumulators);
    b.place(end);
    b.emit(Op::SEndpgm);
    return b.finish();
}

} // namespace kernelpin::kernel
