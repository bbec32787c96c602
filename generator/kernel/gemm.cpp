#include "generator/kernel/gemm.hpp"

#include "generator/kernel/epilogue.hpp"
#include "generator/kernel/k_loop.hpp"

namespace kernelpin::kernel {

ir::Program buildGemm(const Solution& solution) {
    Builder b(*solution.target);
    const Entry entry(b, solution);
    // Clearing needs no argument, so it hides their latency.
    Accumulators accumulators(b, solution);
    const WorkItem work = locateWork(b, solution, entry);
    emitKLoop(b, solution, entry, work, accumulators);
    emitEpilogue(b, solution, entry, work, accumulators);
    b.emit(Op::SEndpgm);
    return b.finish();
}

} // namespace kernelpin::kernel
