#include "generator/kernel/row_vector.hpp"

#include "generator/kernel/conversion.hpp"
#include "generator/kernel/memory_access.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"

namespace kernelpin::kernel {
namespace {

/// How the bias type argument names a type.
int typeCodeOf(DataType type) {
    constexpr std::array codes{0, 1, 4, 6, 7, 8, 9, 10};
    return codes.at(static_cast<int>(type));
}

int shiftOf(DataType type) {
    return log2Of(config::bytesOf(type));
}

} // namespace

RowVector::RowVector(Builder& b, const Solution& solution, const Entry& entry, const WorkItem& work, Argument pointer,
                     std::vector<DataType> types)
    : b_(b), entry_(entry), pointer_(pointer), compute_(solution.problem.compute), types_(std::move(types)),
      descriptor_(newDescriptor(b)) {
    const TileSpan& span = work.along(Side::A);
    const Operand shift = elementShift();
    Reg offset;
    if (pointer == Argument::Bias && work.batch) {
        offset = multiplyWide(b, *work.batch, entry.word(Argument::BatchStrideBias));
        addWide(b, offset, span.first, 0);
        b.emit(Op::SLshlB64, {offset, offset, shift});
    } else {
        offset = multiplyWide(b, span.first, b.scalar(Op::SLshlB32, {1, shift}));
    }
    offsetPointer(b, descriptor_, entry, pointer, offset[0], offset[1]);
    sizeWindow(b, descriptor_, Op::SLshlB32, span.rows, shift);
}

/// log2 of the element size.
Operand RowVector::elementShift() {
    Operand shift = shiftOf(types_.back());
    for (const DataType type : types_) {
        if (shiftOf(type) != shiftOf(types_.back())) {
            b_.emit(Op::SCmpEqU32, {entry_.word(Argument::BiasType), typeCodeOf(type)});
            shift = b_.scalar(Op::SCselectB32, {shiftOf(type), shift});
        }
    }
    return shift;
}

void RowVector::branchIfNull(Label target) {
    b_.scalar(Op::SOrB32, {entry_.word(pointer_, 0), entry_.word(pointer_, 1)});
    b_.emit(Op::SCbranchScc0, {target});
}

std::vector<Reg> RowVector::load(const StorePlan& plan, Reg firstRow) {
    std::vector<Reg> values(plan.rows.size() * plan.width);
    std::ranges::generate(values, [&] { return b_.vgpr(registersFor(config::bytesOf(compute_))); });
    const Label loaded = b_.label("row_values_loaded");
    for (const DataType type : types_) {
        const bool isLast = type == types_.back();
        const Label otherType = b_.label("other_type");
        if (!isLast) {
            b_.branchIf(Op::SCmpLgU32, entry_.word(Argument::BiasType), typeCodeOf(type), otherType);
        }
        // One element a load, so that the range check finds the edge of M exactly.
        const int bytes = config::bytesOf(type);
        const Reg offset = bytes == 1 ? firstRow : b_.vector(Op::VLshlrevB32, {shiftOf(type), firstRow});
        for (int index = 0; index < std::ssize(values); ++index) {
            const int row = plan.rows[index / plan.width] + index % plan.width;
            loadBuffer(b_, values[index], bytes, descriptor_, {offset, row * bytes});
        }
        for (const Reg value : values) {
            widen(b_, type, compute_, value, 0, value);
        }
        if (!isLast) {
            b_.emit(Op::SBranch, {loaded});
            b_.place(otherType);
        }
    }
    if (types_.size() > 1) {
        b_.place(loaded);
    }
    return values;
}

} // namespace kernelpin::kernel
