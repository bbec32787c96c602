#include "generator/kernel/output_window.hpp"

#include "generator/kernel/scalar_math.hpp"

namespace kernelpin::kernel {

std::optional<Reg> raggedReach(Builder& b, const Solution& solution, const OutputTile& outputTile,
                               const StorePlan& plan) {
    if (solution.a().rowMultiple % plan.width == 0) {
        return std::nullopt;
    }
    b.scalar(Op::SAndB32, {outputTile.along(Side::A).rows, plan.width - 1});
    return b.scalar(Op::SCselectB32, {plan.rows.back() + plan.width, 0});
}

Reg denseElements(Builder& b, const Entry& entry, Reg matrices) {
    const Reg each = multiplyWide(b, entry.word(Argument::M), entry.word(Argument::N));
    const Reg all = multiplyWide(b, each[0], matrices);
    b.emit(Op::SAddU32, {all[1], all[1], b.scalar(Op::SMulI32, {each[1], matrices})});
    return all;
}

BatchPlace::BatchPlace(Builder& b, const OutputTile& outputTile, BatchOrigin first, std::optional<Reg> reach)
    : origin(first), edge(b, outputTile.along(Side::A).rows, first.row) {
    edge.inside(0);
    if (reach) {
        cutLanes = edge.endsBefore(*reach);
    }
}

OutputWindow::Tensor OutputWindow::tensorOf(const Solution& solution, Output output) {
    using enum Argument;
    const config::ProblemType& problem = solution.problem;
    const config::Parameters& parameters = solution.parameters;
    switch (output) {
    case Output::C: return {{C, LeadingC, BatchStrideC}, problem.output, parameters.nonTemporalC};
    case Output::D: return {{D, LeadingD, BatchStrideD}, problem.output, parameters.nonTemporalD};
    case Output::BiasTerms: return {{BiasTerms, M, Unread}, problem.compute, 0};
    default: return {{E, LeadingE, BatchStrideE}, *problem.auxiliary, parameters.nonTemporalE};
    }
}

OutputWindow::OutputWindow(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                           const StorePlan& plan, Output output)
    : b_(b), plan_(plan), tensor_(tensorOf(solution, output)), bytes_(config::bytesOf(tensor_.type)),
      rowMultiple_(solution.a().rowMultiple), descriptor_(newDescriptor(b)),
      leadingBytes_(timesPowerOfTwo(b, entry.word(tensor_.arguments.leading), bytes_)) {
    if (!solution.parameters.bufferStore) {
        b.addressGlobally(descriptor_);
    }
    const TileSpan& columns = outputTile.along(Side::B);
    if (columns.stride) {
        leadingBytes_ = b.scalar(Op::SMulI32, {leadingBytes_, *columns.stride});
    }
    const bool isDense = output == Output::BiasTerms;
    addressElement(b, descriptor_, entry, isDense ? OutputTile{} : outputTile, tensor_.arguments, bytes_,
                   outputTile.along(Side::A).first, columns.first);
    if (isDense && outputTile.batch) {
        const Reg skipped = timesPowerOfTwo(b, denseElements(b, entry, *outputTile.batch), bytes_);
        addWide(b, descriptor_, skipped[0], skipped[1]);
    }
    const auto lineBytes = timesPowerOfTwo(b, outputTile.along(Side::A).rows, bytes_);
    limitWindow(b, descriptor_, b.scalar(Op::SSubU32, {columns.rows, 1}), leadingBytes_, lineBytes);
    for (std::size_t index = 1; index < plan.columns.size(); ++index) {
        const int step = plan.columns[index] - plan.columns[index - 1];
        if (!columnSteps_.contains(step)) {
            columnSteps_[step] = step == 1 ? leadingBytes_ : b.scalar(Op::SMulI32, {leadingBytes_, step});
        }
    }
}

void OutputWindow::walk(int count, Reg start, EdgeGuard edge, const Access& access) {
    std::vector<Reg> columnStarts{start};
    const auto accessPiece = [&](int piece, int column) {
        if (column == std::ssize(columnStarts)) {
            const Reg step = columnSteps_[plan_.columns[column] - plan_.columns[column - 1]];
            columnStarts.push_back(b_.vector(Op::VAddU32, {step, columnStarts.back()}));
        }
        const int rowVector = piece * count / plan_.width;
        const int first = piece * count % plan_.width;
        const int row = plan_.rows[rowVector] + first;
        const int vector = rowVector * static_cast<int>(plan_.columns.size()) + column;
        access({vector, first, count, {edge.guard(columnStarts[column], row), row * bytes_}});
    };

    // What the inner loop runs over stays in registers: a guard for each piece, or a start for each column.
    const int pieces = static_cast<int>(plan_.rows.size()) * plan_.width / count;
    const int columns = static_cast<int>(plan_.columns.size());
    for (int index = 0; index < pieces * columns; ++index) {
        if (pieces < columns) {
            accessPiece(index % pieces, index / pieces);
        } else {
            accessPiece(index / columns, index % columns);
        }
    }
}

void OutputWindow::forEachPiece(const BatchPlace& place, const Access& access, const std::function<void()>& finish) {
    const Reg columnStart = b_.vector(Op::VMulLoU32, {leadingBytes_, place.origin.column});
    const Reg start = b_.vector(Op::VLshlAddU32, {place.origin.row, log2Of(bytes_), columnStart});
    const auto path = [&](int count) {
        walk(count, start, place.edge, access);
        finish();
    };
    if (!place.cutLanes) {
        path(plan_.width);
        return;
    }
    const Label ragged = b_.label("ragged");
    const Label joined = b_.label("joined");
    const Reg cut = *place.cutLanes;
    b_.scalar(Op::SOrB32, {cut[0], cut[cut.count - 1]});
    b_.emit(Op::SCbranchScc1, {ragged});
    path(plan_.width);
    b_.emit(Op::SBranch, {joined});
    b_.place(ragged);
    path(rowMultiple_);
    b_.place(joined);
}

} // namespace kernelpin::kernel
