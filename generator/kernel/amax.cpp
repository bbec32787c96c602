// The host gives a workspace with an element for each workgroup, and a counter that is zero between launches.
#include "generator/kernel/amax.hpp"

#include "generator/kernel/conversion.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/split/signal.hpp"

#include <map>

namespace kernelpin::kernel {

Amax::Amax(Builder& b, const Solution& solution, const OutputTile& outputTile)
    : b_(b), solution_(solution), outputTile_(outputTile), type_(*solution.problem.amax),
      greatest_(b.vector(Op::VMovB32, {0})) {}

void Amax::take(const StorePlan& plan, const BatchPlace& place, std::span<const Reg> values) {
    b_.comment("The largest magnitude");
    EdgeGuard rows = place.edge;
    EdgeGuard columns(b_, outputTile_.along(Side::B).rows, place.origin.column);
    // The masks of the shorter side stay in registers, and each line along it needs one more.
    const bool byRows = plan.rows.size() * plan.width >= plan.columns.size();
    std::map<int, std::map<int, Reg>> lines;
    for (int value = 0; value < std::ssize(values); ++value) {
        const int row = plan.rowOf(value);
        const int column = plan.columnOf(value);
        lines[byRows ? row : column][byRows ? column : row] = values[value];
    }
    for (const auto& [line, elements] : lines) {
        Operand ofLine = 0;
        for (const auto& [position, value] : elements) {
            const Reg kept = b_.vector(Op::VCndmaskB32, {0, value, (byRows ? columns : rows).inside(position)});
            ofLine = b_.vector(Op::VMax3F32, {ofLine, kept, -kept});
        }
        keepGreater(b_.vector(Op::VCndmaskB32, {0, ofLine, (byRows ? rows : columns).inside(line)}));
    }
}

void Amax::foldLanes(Reg slot) {
    for (int distance = solution_.target->waveSize / 2; distance > 0; distance /= 2) {
        const Reg other = b_.vgpr();
        writeLds(b_, {greatest_, 0, wordBytes}, {slot, 0}, wordBytes);
        readLds(b_, other, wordBytes, {b_.vector(Op::VXorB32, {distance * wordBytes, slot}), 0}, wordBytes);
        keepGreater(other);
    }
}

void Amax::store(const Entry& entry, Argument pointer, Operand index, Reg offset) {
    const int bytes = config::bytesOf(type_);
    const Reg descriptor = newDescriptor(b_);
    offsetPointer(b_, descriptor, entry, pointer,
                  index.isRegister() ? Operand(timesPowerOfTwo(b_, index.reg, bytes)) : index.value * bytes, 0);
    sizeWindow(b_, descriptor, bytes);
    // Rounding keeps the order, so the greatest of rounded maxima is the rounded greatest.
    const Reg packed = Narrowing(b_, b_.target(), DataType::F32, type_, 1).pack(b_.vector(Op::VMovB32, {greatest_}));
    storeBuffer(b_, {packed, 0, bytes}, descriptor, {offset, 0}, {.coherent = true});
}

void Amax::readWorkspace(const Entry& entry, Reg count, Reg offset) {
    const int bytes = config::bytesOf(type_);
    const int waveSize = solution_.target->waveSize;
    const Reg descriptor = newDescriptor(b_);
    offsetPointer(b_, descriptor, entry, Argument::AmaxWorkspace, 0, 0);
    sizeWindow(b_, descriptor, Op::SLshlB32, count, log2Of(bytes));
    const Reg position = b_.vector(Op::VMovB32, {offset});
    const Label next = b_.label("next_maxima");
    b_.place(next);
    // Lanes beyond the last element read zero.
    const Reg loaded = b_.vgpr();
    loadBuffer(b_, loaded, bytes, descriptor, {position, 0}, {.coherent = true});
    keepGreater(widen(b_, type_, DataType::F32, loaded, 0));
    b_.emit(Op::VAddU32, {position, waveSize * bytes, position});
    b_.emit(Op::SSubU32, {count, count, waveSize});
    b_.branchIf(Op::SCmpGtI32, count, 0, next);
}

void Amax::deliver(const Entry& entry) {
    const Label done = b_.label("amax_delivered");
    b_.comment("The workgroup's largest magnitude, through LDS that the tiles no longer need");
    const Seat seat(b_, solution_, entry);
    const Reg slot = b_.vector(Op::VLshlrevB32, {log2Of(wordBytes), entry.threadId});
    meetOtherWaves(b_, solution_);
    if (solution_.waves() > 1) {
        writeLds(b_, {greatest_, 0, wordBytes}, {slot, 0}, wordBytes);
        meetOtherWaves(b_, solution_);
        b_.branchIf(Op::SCmpLgU32, seat.wave, 0, done);
    }
    for (int wave = 1; wave < solution_.resultWaves(); ++wave) {
        const Reg other = b_.vgpr();
        readLds(b_, other, wordBytes, {slot, wave * solution_.target->waveSize * wordBytes}, wordBytes);
        keepGreater(other);
    }
    foldLanes(slot);
    const Reg offset = b_.vector(Op::VLshlrevB32, {log2Of(config::bytesOf(type_)), seat.lane});
    store(entry, Argument::AmaxWorkspace, tileNumber(b_, outputTile_), offset);

    b_.comment("The last workgroup to arrive gathers those of all");
    const auto& [m, n] = outputTile_.spans;
    const Reg count = b_.scalar(Op::SMulI32, {m.tiles, n.tiles});
    if (solution_.problem.batched) {
        b_.emit(Op::SMulI32, {count, count, entry.word(Argument::Batches)});
    }
    Signal counter(b_, entry, seat, b_.scalar(Op::SMovB32, {0}));
    b_.branchIf(Op::SCmpLgU32, b_.scalar(Op::SAddU32, {counter.countArrival(), 1}), count, done);
    counter.consume(count);
    readWorkspace(entry, count, offset);
    foldLanes(slot);
    store(entry, Argument::Amax, 0, offset);
    b_.place(done);
}

} // namespace kernelpin::kernel
