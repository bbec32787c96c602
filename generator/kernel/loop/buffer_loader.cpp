#include "generator/kernel/loop/buffer_loader.hpp"

#include "generator/kernel/loop/tile_source.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"
#include "generator/solution/byte_tile.hpp"
#include "generator/solution/swizzle.hpp"

#include <numeric>

namespace kernelpin::kernel {
namespace {

/// Registers that the tail fills before it stops to pass them on.
constexpr int tailRegistersInFlight = 32;
/// Under UseSgprForGRO. More would take too many scalar registers.
constexpr int linesPerVectorRegister = 8;
/// A buffer instruction's offset field has 12 bits.
constexpr int stretchBytes = 4096;

} // namespace

int raggedUnit(const Solution& solution, const InputTile& tile) {
    const int perDword = std::max(1, 4 / tile.globalBytes());
    const bool checksDwords = solution.target->rangeChecksEachDword && solution.parameters.bufferLoad;
    const int unit = checksDwords ? perDword : std::max(perDword, tile.loadWidth);
    return !tile.kContiguous && tile.rowMultiple % tile.loadWidth != 0 && tile.rowMultiple % unit != 0 ? unit : 1;
}

int guardLines(const Solution& solution) {
    int lines = 0;
    for (const InputTile& tile : solution.inputs) {
        if (const int unit = raggedUnit(solution, asBytes(tile)); unit > 1) {
            lines = std::max(lines, unit * tile.depthGrain.elements - 1);
        }
    }
    return lines;
}

int leastRemainder(const Solution& solution) {
    return std::gcd(solution.parameters.assertSummationElementMultiple, solution.depth());
}

BufferLoader::BufferLoader(const LoopContext& context, const InputTile& tile, LoadPlan plan)
    : b_(context.b), solution_(context.solution), tile_(tile), plan_(std::move(plan)),
      threadId_(context.entry.threadId), ringShift_(context.walk.ringShift) {
    const TileSource source = locateTile(context, tile);
    rows_ = source.rows;
    leadingBytes_ = source.leadingBytes;
    descriptor_ = newDescriptor(b_);
    if (!solution_.parameters.bufferLoad) {
        b_.addressGlobally(descriptor_);
    }
    cursor_.emplace(b_, context.walk, descriptor_.slice(0, 2), source.origin, source.tripBytes, tile.kContiguous);
    emitLineOffsets();
}

std::pair<BufferLoader::Stretch, int> BufferLoader::stretchOf(int vector) const {
    const auto [line, position] = placeInMemory(tile_, plan_.vectors[vector]);
    const int offset = position * tile_.globalBytes();
    return {{offset / stretchBytes, line}, offset % stretchBytes};
}

/// Each line has a vector register, or under UseSgprForGRO a scalar distance from one that several share.
void BufferLoader::emitLineOffsets() {
    for (int vector = 0; vector < std::ssize(plan_.vectors); ++vector) {
        lines_[stretchOf(vector).first];
    }
    std::map<int, Reg> distances;
    const auto bytesOf = [&](int lines) {
        if (!distances.contains(lines)) {
            distances[lines] = timesConstant(b_, leadingBytes_, lines);
        }
        return distances[lines];
    };
    const auto [line, position] = placeInMemory(solution_, tile_, plan_.ofThread);
    const Reg lineStart = b_.vector(Op::VMulLoU32, {leadingBytes_, line.emit(b_, threadId_, solution_.threads)});
    const Reg own =
        b_.vector(Op::VAddU32, {lineStart, (position * tile_.globalBytes()).emit(b_, threadId_, solution_.threads)});
    const int sharing = solution_.parameters.useSgprForGro == 1 ? linesPerVectorRegister : 1;
    Reg base = own;
    int baseLine = 0;
    int index = 0;
    for (auto& [stretch, address] : lines_) {
        const auto [along, each] = stretch;
        if (each == 0 && along > 0) {
            base = b_.vector(Op::VAddU32, {along * stretchBytes, own});
            baseLine = index = 0;
        }
        if (index++ % sharing != 0) {
            address.scalar = bytesOf(each - baseLine);
        } else if (each != baseLine) {
            base = b_.vector(Op::VAddU32, {bytesOf(each - baseLine), base});
            baseLine = each;
        }
        address.base = base;
    }
}

std::vector<Reg> BufferLoader::newVectors() {
    std::vector<Reg> vectors(plan_.vectors.size());
    std::ranges::generate(vectors, [&] { return b_.vgpr(registersFor(vectorBytes())); });
    return vectors;
}

Address BufferLoader::splitAddressOf(int vector) const {
    const auto [stretch, offset] = stretchOf(vector);
    Address address = lines_.at(stretch);
    address.offset = offset;
    return address;
}

Address BufferLoader::vectorAddressOf(int vector) {
    const Address address = splitAddressOf(vector);
    return {address.scalar.count > 0 ? b_.vector(Op::VAddU32, {address.scalar, address.base}) : address.base,
            address.offset};
}

Address BufferLoader::addressOf(int vector) {
    return solution_.target->rangeChecksScalarOffset ? splitAddressOf(vector) : vectorAddressOf(vector);
}

void BufferLoader::loadVector(int vector, Reg destination) {
    loadBuffer(b_, destination, vectorBytes(), descriptor_, addressOf(vector), cachePolicy());
}

/// Rounded up to whole units.
Reg BufferLoader::rowsInBytes(int unit) {
    const Reg bytes = timesPowerOfTwo(b_, rows_, tile_.globalBytes());
    const int unitBytes = unit * tile_.globalBytes();
    return unit > 1 ? b_.scalar(Op::SAndB32, {b_.scalar(Op::SAddU32, {bytes, unitBytes - 1}), -unitBytes}) : bytes;
}

void BufferLoader::beginTrips(Reg firstTrip, Reg trips) {
    cursor_->beginWalk(firstTrip, trips);
    if (ringShift_) {
        addWide(b_, descriptor_, timesPowerOfTwo(b_, *ringShift_, tile_.globalBytes()), 0);
    }
    if (tile_.kContiguous) {
        limitWindow(b_, descriptor_, b_.scalar(Op::SSubU32, {rows_, 1}), leadingBytes_,
                    tile_.depth * tile_.globalBytes() * (tile_.isSwizzled ? solution::swizzleBandRows : 1));
    } else {
        // The range check drops a unit that is partly outside. The K loop leaves enough lines for the tail that the
        // rest of this one is still inside the tensor.
        limitWindow(b_, descriptor_, tile_.depthGrain.of(solution_.depth()) - 1, leadingBytes_,
                    rowsInBytes(raggedUnit(solution_, tile_)));
    }
}

void BufferLoader::beginTail() {
    if (ringShift_) {
        ringBytes_ = cursor_->moveToOrigin();
    } else {
        cursor_->moveToEnd();
    }
}

/// Each load is as wide as the asserted multiples allow, so that it lies wholly inside or outside the tensor.
int BufferLoader::tailWidth() const {
    if (tile_.kContiguous) {
        const int multiple = solution_.parameters.assertSummationElementMultiple;
        return std::gcd(tile_.loadWidth, tile_.depthGrain.of(multiple));
    }
    return raggedUnit(solution_, tile_) > 1 ? tile_.rowMultiple : tile_.loadWidth;
}

/// Beyond K, lines fail the range check by themselves; positions within a line need a guard.
BufferLoader::TailOffsets BufferLoader::openTail(Reg depthLeft) {
    if (tailRepeats(solution_)) {
        forgetWindowSize(b_, descriptor_);
    }
    TailOffsets offsets;
    if (!tile_.kContiguous) {
        const auto lineBytes = rowsInBytes(1);
        limitWindow(b_, descriptor_, b_.scalar(Op::SSubU32, {depthLeft, 1}), leadingBytes_, lineBytes);
        return offsets;
    }
    offsets.position = plan_.ofThread.position.emit(b_, threadId_, solution_.threads);
    // Any integer times zero is zero, so one input's zeros are enough: B's if its lines run across K, or else A's.
    // That saving is made only beside matrix instructions.
    const bool otherHasZeros = tile_.side == Side::B || !solution_.b().kContiguous;
    if (solution_.sumType() != DataType::I32 || solution_.matrix->isMultiplyAdd() || !otherHasZeros) {
        offsets.edge.emplace(b_, depthLeft, offsets.position);
        offsets.edge->inside(0); // The window's arithmetic fills the wait states after it.
    }
    const Reg lastLine = b_.scalar(Op::SSubU32, {rows_, 1});
    const Reg bytesLeft =
        tile_.isSwizzled
            ? countIn(b_, {swizzleRun(tile_), solution::swizzleBandRows * solution::swizzleRunBytes}, depthLeft)
            : timesPowerOfTwo(b_, depthLeft, tile_.globalBytes());
    limitWindow(b_, descriptor_, lastLine, leadingBytes_,
                ringShift_ ? b_.scalar(Op::SAddU32, {bytesLeft, ringBytes_}) : bytesLeft);
    return offsets;
}

/// The whole trips have skipped the first elements of K, and taken as many from the start of the tail. So positions
/// below the shift stay at the start of K, and the others jump to the tail.
Reg BufferLoader::ringJump(TailOffsets& offsets, int position) {
    if (!offsets.jumps.contains(position)) {
        const Reg stays = b_.mask(Op::VCmpGtI32, b_.scalar(Op::SSubU32, {*ringShift_, position}), offsets.position);
        offsets.jumps[position] = b_.vector(Op::VCndmaskB32, {b_.vector(Op::VMovB32, {ringBytes_}), 0, stays});
    }
    return offsets.jumps[position];
}

/// Pieces of a dword or more land in their place in `data`. Narrower ones get a register each.
std::vector<Reg> BufferLoader::loadPieces(int vector, Reg data, TailOffsets& offsets) {
    const int width = tailWidth();
    const int bytes = width * tile_.globalBytes();
    const int position = plan_.vectors[vector].position;
    Address start = offsets.edge ? vectorAddressOf(vector) : addressOf(vector);
    if (ringShift_) {
        start.base = b_.vector(Op::VAddU32, {start.base, ringJump(offsets, position)});
    }
    std::vector<Reg> pieces;
    for (int first = 0; first < tile_.loadWidth; first += width) {
        const bool inPlace = bytes >= 4 || width == tile_.loadWidth;
        pieces.push_back(inPlace ? data.slice(first * tile_.globalBytes() / 4, registersFor(bytes)) : b_.vgpr());
        Address address = start;
        address.base = offsets.edge ? offsets.edge->guard(start.base, position + first) : start.base;
        address.offset += first * tile_.globalBytes();
        loadBuffer(b_, pieces.back(), bytes, descriptor_, address, cachePolicy());
    }
    return pieces;
}

void BufferLoader::loadTail(Reg depthLeft, std::span<const Reg> data, bool whole,
                            const std::function<void(const Piece&)>& pass) {
    TailOffsets offsets = openTail(countIn(b_, tile_.depthGrain, depthLeft));
    const int width = tailWidth();
    const auto finish = [&](int vector, std::span<const Reg> pieces) {
        if (!whole) {
            for (int index = 0; index < std::ssize(pieces); ++index) {
                pass({vector, index * width, width, pieces[index]});
            }
            return;
        }
        const std::size_t perRegister = pieces.size() / data[vector].count;
        for (int index = 0; index < data[vector].count && perRegister > 1; ++index) {
            joinNarrow(b_, data[vector][index], pieces.subspan(index * perRegister, perRegister),
                       width * tile_.globalBytes());
        }
        pass({vector, 0, tile_.loadWidth, data[vector]});
    };
    const int batchSize = tailRegistersInFlight / std::max(registersFor(vectorBytes()), tile_.loadWidth / width);
    for (int begin = 0; begin < loads(); begin += batchSize) {
        const int end = std::min(begin + batchSize, loads());
        std::vector<std::vector<Reg>> pieces;
        for (int vector = begin; vector < end; ++vector) {
            pieces.push_back(loadPieces(vector, data[vector], offsets));
        }
        for (int vector = begin; vector < end; ++vector) {
            finish(vector, pieces[vector - begin]);
        }
    }
}

} // namespace kernelpin::kernel
