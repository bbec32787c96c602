#include "generator/kernel/row_vector.hpp"

#include "generator/kernel/conversion.hpp"
#include "generator/kernel/memory_access.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"
#include "generator/solution/limits.hpp"

#include <algorithm>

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

/// Whether the limits keep every element's offset within 32 bits.
bool staysWithinReach(const Solution& solution, Side side, const std::vector<DataType>& types) {
    using solution::Limits;
    const Limits limits = solution::limitsOf(solution);
    const std::int64_t length = std::min(limits.sizes.at(side == Side::A ? Limits::M : Limits::N),
                                         limits.workgroups * solution.input(side).rows);
    return length << shiftOf(std::ranges::max(types, {}, shiftOf)) <= solution::bufferReach;
}

} // namespace

void forBiasType(Builder& b, const Entry& entry, std::span<const DataType> types,
                 const std::function<void(DataType)>& emit) {
    const Label done = b.label("type_done");
    for (const DataType type : types) {
        const bool isLast = type == types.back();
        const Label otherType = b.label("other_type");
        if (!isLast) {
            b.branchIf(Op::SCmpLgU32, entry.word(Argument::BiasType), typeCodeOf(type), otherType);
        }
        emit(type);
        if (!isLast) {
            b.emit(Op::SBranch, {done});
            b.place(otherType);
        }
    }
    if (types.size() > 1) {
        b.place(done);
    }
}

RowVector::RowVector(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                     Argument pointer, Side side)
    : b_(b), entry_(entry), side_(side), stride_(outputTile.along(side).stride), compute_(solution.problem.compute),
      types_(pointer == Argument::Bias ? solution::storableBiasTypes(solution.problem) : std::vector{compute_}),
      descriptor_(newDescriptor(b)) {
    const TileSpan& span = outputTile.along(side);
    const Operand shift = elementShift();
    if (pointer == Argument::Bias && outputTile.batch) {
        const Reg offset = multiplyWide(b, *outputTile.batch, entry.word(Argument::BatchStrideBias));
        addWide(b, offset, span.first, 0);
        b.emit(Op::SLshlB64, {offset, offset, shift});
        offsetPointer(b, descriptor_, entry, pointer, offset[0], offset[1]);
    } else if (staysWithinReach(solution, side, types_)) {
        offsetPointer(b, descriptor_, entry, pointer, b.scalar(Op::SLshlB32, {span.first, shift}), 0);
    } else {
        const Operand bytes = shift.isRegister() ? Operand(b.scalar(Op::SLshlB32, {1, shift})) : 1 << shift.value;
        const Reg offset = multiplyWide(b, span.first, bytes);
        offsetPointer(b, descriptor_, entry, pointer, offset[0], offset[1]);
    }
    Reg length = span.rows;
    if (stride_) {
        const Reg last = b.scalar(Op::SMulI32, {b.scalar(Op::SSubU32, {span.rows, 1}), *stride_});
        length = b.scalar(Op::SAddU32, {last, 1});
    }
    sizeWindow(b, descriptor_, Op::SLshlB32, length, shift);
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

void RowVector::loadAs(DataType type, Reg firstRow, const Elements& elements) {
    // One element a load, so that the range check finds the edge exactly.
    const int bytes = config::bytesOf(type);
    const std::optional<Reg> step = stride_ ? std::optional(timesPowerOfTwo(b_, *stride_, bytes)) : std::nullopt;
    const Reg start = step ? b_.vector(Op::VMulU32U24, {*step, firstRow})
                           : (bytes == 1 ? firstRow : b_.vector(Op::VLshlrevB32, {shiftOf(type), firstRow}));
    for (const auto& [row, element] : elements) {
        Address address{start, row * bytes};
        if (row > 0 && (step || address.offset >= StorePlan::offsetReach)) {
            const Operand distance = step ? Operand(b_.scalar(Op::SMulI32, {*step, row})) : address.offset;
            address = {b_.vector(Op::VAddU32, {distance, start}), 0};
        }
        loadBuffer(b_, element, bytes, descriptor_, address);
    }
    for (const auto& [row, element] : elements) {
        widen(b_, type, compute_, element, 0, element);
    }
}

std::vector<Reg> RowVector::load(const StorePlan& plan, BatchOrigin origin) {
    Elements elements;
    std::vector<Reg> byValue;
    for (int value = 0; value < plan.vectors() * plan.width; ++value) {
        const int row = side_ == Side::A ? plan.rowOf(value) : plan.columnOf(value);
        if (!elements.contains(row)) {
            elements[row] = b_.vgpr(registersFor(config::bytesOf(compute_)));
        }
        byValue.push_back(elements[row]);
    }
    forBiasType(b_, entry_, types_,
                [&](DataType type) { loadAs(type, side_ == Side::A ? origin.row : origin.column, elements); });
    return byValue;
}

} // namespace kernelpin::kernel
