#include "harness/gemm/host_steps.hpp"

#include "harness/gemm/data/transfer.hpp"
#include "harness/gemm/oracle/reference.hpp"

#include <algorithm>

namespace kernelpin::gemm {
namespace {

using emulator::DeviceMemory;

/// The workspace as dense slices, whose batches follow one another.
Layout workspaceLayout(const DeviceProblem& problem) {
    const Size& size = problem.launch().size;
    return {.type = problem.contract().typeCompute,
            .base = problem.placement().workspace.base,
            .leading = size.m,
            .batchStride = size.m * size.n};
}

void writeWhole(const DeviceProblem& problem, DeviceMemory& memory, const Layout& layout, const Matrix& matrix) {
    const Excerpt& whole = problem.excerpt();
    writeMatrix(memory, layout, matrix, {whole.rows, whole.columns, whole.batches});
}

void writeBetaTimesC(const DeviceProblem& problem, DeviceMemory& memory) {
    const Launch& launch = problem.launch();
    const Operands& operands = problem.operands();
    Matrix start(launch.size.m, launch.size.n, launch.size.batch);
    if (launch.readsC()) {
        std::ranges::transform(operands.c.values, start.values.begin(), [&](double c) { return operands.beta * c; });
    }
    writeWhole(problem, memory,
               storesToWorkspace(problem.contract(), launch) ? workspaceLayout(problem) : problem.placement().d, start);
}

/// Leaves the outputs poison, and so missing, if any of the workspace is.
void reduceWorkspace(const DeviceProblem& problem, DeviceMemory& memory) {
    const Contract& contract = problem.contract();
    const Size& size = problem.launch().size;
    const Scratch& workspace = problem.placement().workspace;
    if (!memory.isDefined(workspace.base, workspace.bytes)) {
        return;
    }
    // A single buffer has had alpha and beta applied. Slices hold the accumulators as they are.
    const bool holdsRawSums = contract.splitsBy(SplitAlgorithm::MultipleBuffer);
    const NumberFormat& format =
        formatOf(holdsRawSums && formatOf(contract.typeA).isInteger() ? NumberType::I32 : contract.typeCompute);
    std::vector<double> slices(workspace.bytes / format.bytes);
    readElements(memory, workspace.base, format, slices);
    Matrix linear(size.m, size.n, size.batch);
    for (std::size_t index = 0; index < slices.size(); ++index) {
        linear.values[index % linear.values.size()] += slices[index];
    }
    const Reference reference(contract, problem.launch(), problem.operands());
    for (std::size_t batch = 0; batch < size.batch && holdsRawSums; ++batch) {
        for (std::size_t column = 0; column < size.n; ++column) {
            reference.scaleAndAdd({linear.column(column, batch), size.m}, column, batch);
        }
    }
    Matrix output = linear;
    std::ranges::transform(linear.values, output.values.begin(),
                           [&](double x) { return formatOf(contract.typeD).round(reference.finish(x).least); });
    writeWhole(problem, memory, problem.placement().d, output);
    if (contract.typeE) {
        std::ranges::transform(linear.values, output.values.begin(),
                               [&](double x) { return formatOf(*contract.typeE).round(reference.auxiliary(x).least); });
        writeWhole(problem, memory, problem.placement().e, output);
    }
}

} // namespace

void runOnHost(When when, const DeviceProblem& problem, DeviceMemory& memory) {
    if (when == When::Before) {
        writeBetaTimesC(problem, memory);
    } else {
        reduceWorkspace(problem, memory);
    }
}

} // namespace kernelpin::gemm
