#include "generator/kernel/helpers/bias_sums.hpp"

#include "generator/kernel/arithmetic.hpp"
#include "generator/kernel/conversion.hpp"
#include "generator/kernel/edge_guard.hpp"
#include "generator/kernel/memory_access.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/scales.hpp"
#include "generator/kernel/split/workspace.hpp"
#include "generator/kernel/tensor_window.hpp"

namespace kernelpin::kernel {
namespace {

/// Lines in the workspace. All are scalar registers.
struct Lines {
    Reg count;
    Reg length;
    Reg leading;
};

/// A workgroup sums so many `rows` of the lines. Each of its `parts` takes every so many lines.
class LineSum {
public:
    LineSum(Builder& b, const Solution& solution, const Entry& entry, int rows, int parts)
        : b_(b), solution_(solution), entry_(entry), rows_(rows), parts_(parts), type_(solution.problem.compute),
          bytes_(config::bytesOf(type_)) {}

    /// Writes the bias from row `first` on.
    void emit(const Lines& lines, Reg first) {
        const Reg rows = b_.scalar(Op::SMinU32, {b_.scalar(Op::SSubU32, {lines.length, first}), rows_});
        const Reg row = parts_ == 1 ? entry_.threadId : b_.vector(Op::VAndB32, {rows_ - 1, entry_.threadId});
        const Reg start = timesPowerOfTwo(b_, first, bytes_);
        const Reg sum = addLines(lines, start, rows, row);
        if (parts_ > 1) {
            addParts(sum, row);
        }
        store(sum, first, rows);
    }

private:
    Reg bytesUpTo(Reg index) { return b_.vector(Op::VLshlrevB32, {log2Of(bytes_), index}); }

    Reg addLines(const Lines& lines, Reg start, Reg rows, Reg row) {
        const Reg leadingBytes = timesPowerOfTwo(b_, lines.leading, bytes_);
        Reg offset = bytesUpTo(row);
        if (parts_ > 1) {
            const Reg part = b_.vector(Op::VLshrrevB32, {log2Of(rows_), entry_.threadId});
            offset = b_.vector(Op::VAddU32, {b_.vector(Op::VMulLoU32, {leadingBytes, part}), offset});
        }
        const Address address{EdgeGuard(b_, rows, row).guard(offset, 0), 0};
        const Reg descriptor = newDescriptor(b_);
        offsetPointer(b_, descriptor, entry_, Argument::Workspace, start, 0);
        const Reg sum = b_.vgpr(registersFor(bytes_));
        clearRegisters(b_, sum);
        const Reg left = b_.scalar(Op::SMovB32, {lines.count});
        const Label next = b_.label("next_line");
        b_.place(next);
        const Reg present = b_.scalar(Op::SMinU32, {left, parts_});
        forgetWindowSize(b_, descriptor);
        const auto lineBytes = timesPowerOfTwo(b_, rows, bytes_);
        limitWindow(b_, descriptor, b_.scalar(Op::SSubU32, {present, 1}), leadingBytes, lineBytes);
        const Reg term = b_.vgpr(sum.count);
        loadBuffer(b_, term, bytes_, descriptor, address);
        Arithmetic(b_, type_).add(sum, term);
        addWide(b_, descriptor, timesPowerOfTwo(b_, leadingBytes, parts_), 0);
        b_.emit(Op::SSubU32, {left, left, present});
        b_.branchIf(Op::SCmpLgU32, left, 0, next);
        return sum;
    }

    /// Only the first part ends with the whole sum.
    void addParts(Reg sum, Reg row) {
        writeLds(b_, {sum, 0, bytes_}, {bytesUpTo(entry_.threadId), 0}, bytes_);
        b_.emit(Op::SBarrier);
        const Reg place = bytesUpTo(row);
        std::vector<Reg> others;
        for (int part = 1; part < parts_; ++part) {
            readLds(b_, others.emplace_back(b_.vgpr(sum.count)), bytes_, {place, part * rows_ * bytes_}, bytes_);
        }
        for (const Reg other : others) {
            Arithmetic(b_, type_).add(sum, other);
        }
    }

    /// The range check leaves the store to the first part.
    void store(Reg sum, Reg first, Reg rows) {
        const DataType type = solution_.problem.biasTypes.front();
        const int bytes = config::bytesOf(type);
        const Reg descriptor = newDescriptor(b_);
        offsetPointer(b_, descriptor, entry_, Argument::Bias, timesPowerOfTwo(b_, first, bytes), 0);
        sizeWindow(b_, descriptor, Op::SLshlB32, rows, log2Of(bytes));
        const Reg packed = Narrowing(b_, *solution_.target, type_, type, 1).pack(sum);
        storeBuffer(b_, {packed, 0, bytes}, descriptor,
                    {b_.vector(Op::VLshlrevB32, {log2Of(bytes), entry_.threadId}), 0});
    }

    Builder& b_;
    const Solution& solution_;
    const Entry& entry_;
    int rows_;
    int parts_;
    DataType type_;
    int bytes_;
};

} // namespace

void emitBiasReduction(Builder& b, const solution::HelperPlan& plan, const Entry& entry) {
    LineSum(b, plan.solution, entry, plan.elements, plan.columns)
        .emit({entry.word(Argument::N), entry.word(Argument::M), entry.word(Argument::LeadingD)},
              timesConstant(b, entry.workgroupId, plan.elements));
}

void addSlicesOfBias(Builder& b, const Solution& solution, const Entry& entry, Reg workgroup, Reg workgroups) {
    b.comment("The gradient of the bias, whose slices follow those of D");
    const Label next = b.label("next_rows");
    const Label done = b.label("bias_summed");
    branchIfNull(b, entry, Argument::Bias, done);
    const Reg length = entry.word(solution.problem.biasSource == config::BiasSource::A ? Argument::M : Argument::N);
    const Reg slices = entry.word(Argument::Slices);
    const Reg start = bytesOfSlices(b, solution, entry, slices);
    addWide(b, start, entry.word(Argument::Workspace, 0), entry.word(Argument::Workspace, 1));
    const Reg first = b.scalar(Op::SLshlB32, {workgroup, log2Of(solution.threads)});
    b.place(next);
    b.branchIf(Op::SCmpLeU32, length, first, done);
    LineSum(b, solution, entry.with(Argument::Workspace, {start[0], start[1]}), solution.threads, 1)
        .emit({slices, length, length}, first);
    b.emit(Op::SAddU32, {first, first, timesPowerOfTwo(b, workgroups, solution.threads)});
    b.emit(Op::SBranch, {next});
    b.place(done);
}

} // namespace kernelpin::kernel
