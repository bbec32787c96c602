// The beta-only and conversion kernels run the main kernel's epilogue, on a vector for each thread.
#include "generator/kernel/helpers/helper.hpp"

#include "generator/kernel/arithmetic.hpp"
#include "generator/kernel/conversion.hpp"
#include "generator/kernel/epilogue.hpp"
#include "generator/kernel/helpers/bias_sums.hpp"
#include "generator/kernel/helpers/helper_arguments.hpp"
#include "generator/kernel/helpers/helper_grid.hpp"
#include "generator/kernel/split/workspace.hpp"

namespace kernelpin::kernel {
namespace {

using solution::HelperKind;
using solution::HelperPlan;
using solution::Reduction;

/// The host passes a leading dimension of 0 for one column, which would bring every column inside the window.
Entry withLeading(Builder& b, const Entry& entry, Argument leading) {
    return entry.with(leading, {b.scalar(Op::SMaxI32, {entry.word(leading), entry.word(Argument::M)})});
}

void loadScaledC(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                 const SumBatch& batch) {
    const config::ProblemType& problem = solution.problem;
    const Label done = b.label("c_loaded");
    b.branchIf(Op::SCmpEqU32, entry.magnitude(b, Argument::Beta), 0, done);
    OutputWindow c(b, solution, entry, outputTile, batch.plan, Output::C);
    const Reg data = b.vgpr(registersFor(c.elementBytes()));
    const auto load = [&](const OutputWindow::Piece& piece) {
        loadBuffer(b, data, c.elementBytes(), c.descriptor(), piece.address);
    };
    c.forEachPiece(batch.place, load, [] {});
    const auto widened = widen(b, problem.output, problem.compute, data, 0);
    Arithmetic(b, problem.compute).addProduct(batch.vectors.front(), entry.number(b, Argument::Beta), widened);
    b.place(done);
}

/// Writes the terms that do not depend on A and B. Those in the workspace get their bias from the conversion kernel.
void emitBetaOnly(Builder& b, const HelperPlan& plan, const Entry& launch) {
    const Solution& solution = plan.solution;
    HelperGrid grid(b, plan, launch, launch.workgroupId);
    grid.forEachTile([&](const Entry& given, const OutputTile& outputTile, BatchOrigin origin) {
        const Entry entry = withLeading(b, given, Argument::LeadingC);
        if (solution.split.reduction == Reduction::AtomicsInWorkspace) {
            emitEpilogueOfVector(b, sumsOf(solution, solution.problem.compute), withSliceAsD(b, solution, entry),
                                 outputTile, origin,
                                 [&](const SumBatch& batch) { loadScaledC(b, solution, entry, outputTile, batch); });
            return;
        }
        Solution terms = solution;
        terms.stores.scalesSums = false;
        emitEpilogueOfVector(b, terms, withLeading(b, entry, Argument::LeadingD), outputTile, origin,
                             [](const SumBatch&) {});
    });
}

void emitConversion(Builder& b, const HelperPlan& plan, const Entry& launch) {
    const Solution& solution = plan.solution;
    const auto [own, workgroup] =
        solution.problem.groupedGemm ? findInTable(b, plan, launch) : std::pair(launch, launch.workgroupId);
    HelperGrid grid(b, plan, own, workgroup);
    grid.forEachTile([&](const Entry& entry, const OutputTile& outputTile, BatchOrigin origin) {
        // The terms of the bias's gradient replace the first slice.
        const Entry finishing = entry.with(Argument::BiasTerms, entry.pointer(Argument::Workspace));
        emitEpilogueOfVector(b, solution, finishing, outputTile, origin, [&](const SumBatch& batch) {
            addSlices(b, solution, entry, outputTile, entry.word(Argument::Slices), batch);
        });
    });
    if (solution.problem.sumsInput()) {
        addSlicesOfBias(b, solution, own, workgroup, grid.workgroups());
    }
}

} // namespace

ir::Program buildHelper(const HelperPlan& plan) {
    Builder b(*plan.solution.target);
    const Entry launch(b, plan.solution, helperLayout(plan));
    switch (plan.kind) {
    case HelperKind::BetaOnly: emitBetaOnly(b, plan, launch); break;
    case HelperKind::Conversion: emitConversion(b, plan, launch); break;
    case HelperKind::BiasReduction: emitBiasReduction(b, plan, launch); break;
    }
    b.emit(Op::SEndpgm);
    return b.finish();
}

} // namespace kernelpin::kernel
