#include "generator/kernel/output_window.hpp"

#include "generator/kernel/edge_guard.hpp"
#include "generator/kernel/scalar_math.hpp"

namespace kernelpin::kernel {

OutputWindow::Tensor OutputWindow::tensorOf(const Solution& solution, Output output) {
    using enum Argument;
    const config::ProblemType& problem = solution.problem;
    const config::Parameters& parameters = solution.parameters;
    switch (output) {
    case Output::C: return {{C, LeadingC, BatchStrideC}, problem.output, parameters.nonTemporalC};
    case Output::D: return {{D, LeadingD, BatchStrideD}, problem.output, parameters.nonTemporalD};
    default: return {{E, LeadingE, BatchStrideE}, *problem.auxiliary, parameters.nonTemporalE};
    }
}

OutputWindow::OutputWindow(Builder& b, const Solution& solution, const Entry& entry, const WorkItem& work,
                           const StorePlan& plan, Output output)
    : b_(b), plan_(plan), tensor_(tensorOf(solution, output)), bytes_(config::bytesOf(tensor_.type)),
      rowMultiple_(solution.a().rowMultiple), rows_(work.along(Side::A).rows), descriptor_(newDescriptor(b)),
      leadingBytes_(timesPowerOfTwo(b, entry.word(tensor_.arguments.leading), bytes_)) {
    const TileSpan& columns = work.along(Side::B);
    if (columns.stride) {
        leadingBytes_ = b.scalar(Op::SMulI32, {leadingBytes_, *columns.stride});
    }
    addressElement(b, descriptor_, entry, work, tensor_.arguments, bytes_, work.along(Side::A).first, columns.first);
    limitWindow(b, descriptor_, b.scalar(Op::SSubU32, {columns.rows, 1}), leadingBytes_,
                timesPowerOfTwo(b, rows_, bytes_));
    for (std::size_t index = 1; index < plan.columns.size(); ++index) {
        const int step = plan.columns[index] - plan.columns[index - 1];
        if (!columnSteps_.contains(step)) {
            columnSteps_[step] = step == 1 ? leadingBytes_ : b.scalar(Op::SMulI32, {leadingBytes_, step});
        }
    }
}

void OutputWindow::walk(int count, Reg start, Reg firstRow, const Access& access) {
    EdgeGuard edge(b_, rows_, firstRow);
    for (int rowVector = 0; rowVector < std::ssize(plan_.rows); ++rowVector) {
        for (int first = 0; first < plan_.width; first += count) {
            // A tile spans under 2 GiB, so an offset that is out of range stays so from column to column.
            Reg offset = edge.guard(start, plan_.rows[rowVector] + first);
            for (int column = 0; column < std::ssize(plan_.columns); ++column) {
                if (column > 0) {
                    offset = b_.vector(Op::VAddU32,
                                       {columnSteps_[plan_.columns[column] - plan_.columns[column - 1]], offset});
                }
                const int vector = rowVector * static_cast<int>(plan_.columns.size()) + column;
                access({vector, first, count, {offset, (plan_.rows[rowVector] + first) * bytes_}});
            }
        }
    }
}

void OutputWindow::forEachPiece(BatchOrigin origin, const Access& access, const std::function<void()>& finish) {
    const Reg columnStart = b_.vector(Op::VMulLoU32, {leadingBytes_, origin.column});
    const Reg start = b_.vector(Op::VLshlAddU32, {origin.row, log2Of(bytes_), columnStart});
    const auto path = [&](int count) {
        walk(count, start, origin.row, access);
        finish();
    };
    if (rowMultiple_ % plan_.width == 0) {
        path(plan_.width);
        return;
    }
    const Label ragged = b_.label("ragged");
    const Label joined = b_.label("joined");
    b_.scalar(Op::SAndB32, {rows_, plan_.width - 1});
    b_.emit(Op::SCbranchScc1, {ragged});
    path(plan_.width);
    b_.emit(Op::SBranch, {joined});
    b_.place(ragged);
    path(rowMultiple_);
    b_.place(joined);
}

} // namespace kernelpin::kernel
