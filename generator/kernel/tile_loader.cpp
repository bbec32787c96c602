#include "generator/kernel/tile_loader.hpp"

#include "generator/kernel/scalar_math.hpp"

#include <numeric>

namespace kernelpin::kernel {
namespace {

/// Registers that the tail fills before it stops to write them.
constexpr int tailRegistersInFlight = 32;

} // namespace

TileLoader::TileLoader(Builder& b, const Solution& solution, const InputTile& tile, const Entry& entry,
                       const WorkItem& work)
    : b_(b), solution_(solution), tile_(tile), threadId_(entry.threadId), rows_(work.along(tile.side).rows),
      bytes_(solution.inputBytes()),
      lanesPerLine_(std::gcd(solution.lineLength(tile) / tile.loadWidth, solution.threads)) {
    const bool isA = tile.side == Side::A;
    const TensorArguments tensor = isA ? TensorArguments{Argument::A, Argument::LeadingA, Argument::BatchStrideA}
                                       : TensorArguments{Argument::B, Argument::LeadingB, Argument::BatchStrideB};
    b.comment(isA ? "Global addresses of A" : "Global addresses of B");
    const std::optional<Reg> first = work.along(tile.side).first;
    origin_ = b.sgpr(2);
    addressElement(b, origin_, entry, work, tensor, bytes_, tile.kContiguous ? std::nullopt : first,
                   tile.kContiguous ? first : std::nullopt);
    leadingBytes_ = timesPowerOfTwo(b, entry.word(tensor.leading), bytes_);
    descriptor_ = newDescriptor(b);
    step_ = b.sgpr(2);
    if (tile.kContiguous) {
        b.emit(Op::SMovB32, {step_[0], solution.depth() * bytes_});
    } else {
        b.emit(Op::SMulI32, {step_[0], leadingBytes_, solution.depth()});
    }
    b.emit(Op::SMovB32, {step_[1], 0});

    // Each line has a vector register, so that the range check sees its whole offset.
    const int linesPerLoad = solution.threads / lanesPerLine_;
    const ThreadMap position = ThreadMap::field(0, lanesPerLine_) * tile.loadWidth;
    const ThreadMap line = ThreadMap::field(log2Of(lanesPerLine_), linesPerLoad);
    const Reg lineStart = b.vector(Op::VMulLoU32, {leadingBytes_, line.emit(b, threadId_, solution.threads)});
    lineOffsets_.push_back(
        b.vector(Op::VAddU32, {lineStart, (position * bytes_).emit(b, threadId_, solution.threads)}));
    const int lines = solution.lineCount(tile) / linesPerLoad;
    if (lines > 1) {
        const Reg stride = timesPowerOfTwo(b, leadingBytes_, linesPerLoad);
        while (std::ssize(lineOffsets_) < lines) {
            lineOffsets_.push_back(b.vector(Op::VAddU32, {stride, lineOffsets_.back()}));
        }
    }

    std::vector<TilePoint<int>> points;
    for (int index = 0; index < lines; ++index) {
        for (int along = 0; along < solution.lineLength(tile); along += lanesPerLine_ * tile.loadWidth) {
            vectors_.push_back({index, along, b.vgpr(registersFor(tile.loadWidth * bytes_))});
            for (int element = 0; element < tile.loadWidth; ++element) {
                points.push_back(pointOf(vectors_.back(), element));
            }
        }
    }
    b.comment(isA ? "LDS write addresses of A" : "LDS write addresses of B");
    lds_.emplace(b, solution, tile, threadId_,
                 tile.kContiguous ? TilePoint<ThreadMap>{line, position} : TilePoint<ThreadMap>{position, line}, points,
                 0);
}

bool TileLoader::endsInsideDword(const Solution& solution, const InputTile& tile) {
    return !tile.kContiguous && tile.rowMultiple % tile.loadWidth != 0 &&
           tile.rowMultiple * solution.inputBytes() % 4 != 0;
}

TilePoint<int> TileLoader::pointOf(const Vector& vector, int element) const {
    const int line = vector.line * (solution_.threads / lanesPerLine_);
    const int position = vector.position + element;
    return tile_.kContiguous ? TilePoint<int>{line, position} : TilePoint<int>{position, line};
}

void TileLoader::moveToTrip(Reg trip) {
    const Reg distance = multiplyWide(b_, trip, step_[0]);
    b_.emit(Op::SAddU32, {descriptor_[0], origin_[0], distance[0]});
    b_.emit(Op::SAddcU32, {descriptor_[1], origin_[1], distance[1]});
}

Operand TileLoader::rowsInBytes(bool wholeDwords) {
    const Reg bytes = timesPowerOfTwo(b_, rows_, bytes_);
    return wholeDwords ? b_.scalar(Op::SAndB32, {b_.scalar(Op::SAddU32, {bytes, 3}), -4}) : bytes;
}

void TileLoader::beginTrips(Reg firstTrip, Reg trips) {
    moveToTrip(firstTrip);
    if (tile_.kContiguous) {
        limitWindow(b_, descriptor_, b_.scalar(Op::SSubU32, {rows_, 1}), leadingBytes_, step_[0]);
    } else {
        // The range check drops a dword that is partly outside. The K loop leaves enough lines for the tail that the
        // rest of this one is still inside the tensor.
        limitWindow(b_, descriptor_, solution_.depth() - 1, leadingBytes_,
                    rowsInBytes(endsInsideDword(solution_, tile_)));
    }
    wrap_ = multiplyWide(b_, trips, step_[0]);
    b_.emit(Op::SSubU32, {wrap_[0], step_[0], wrap_[0]});
    b_.emit(Op::SSubbU32, {wrap_[1], 0, wrap_[1]});
}

void TileLoader::load(int vector) {
    const auto& [line, position, staging] = vectors_[vector];
    loadBuffer(b_, staging, tile_.loadWidth * bytes_, descriptor_, {lineOffsets_[line], position * bytes_});
}

void TileLoader::writeElements(const Vector& vector, int first, int count, Reg data, int buffer) {
    const int run = tile_.kContiguous == tile_.kContiguousInLds ? count : 1;
    for (int element = 0; element < count; element += run) {
        writeLds(b_, {data, element * bytes_, run * bytes_}, lds_->of(pointOf(vector, first + element), buffer),
                 tile_.padding.alignment());
    }
}

void TileLoader::write(int vector, int buffer) {
    writeElements(vectors_[vector], 0, tile_.loadWidth, vectors_[vector].staging, buffer);
}

Reg TileLoader::selectStep() {
    return b_.scalar(Op::SCselectB64, {wrap_, step_}, 2);
}

void TileLoader::advance(Reg step) {
    addWide(b_, descriptor_, step[0], step[1]);
}

void TileLoader::beginTail(Reg trips) {
    moveToTrip(trips);
}

void TileLoader::advanceTail() {
    advance(step_);
}

/// Each load is as wide as the asserted multiples allow, so that it lies wholly inside or outside the tensor.
int TileLoader::tailWidth() const {
    if (tile_.kContiguous) {
        return std::gcd(tile_.loadWidth, solution_.parameters.assertSummationElementMultiple);
    }
    return endsInsideDword(solution_, tile_) ? tile_.rowMultiple : tile_.loadWidth;
}

/// Pieces of a dword or more land in their place in `data`. Narrower ones get a register each.
std::vector<Reg> TileLoader::loadPieces(const Vector& vector, Reg data, std::optional<EdgeGuard>& edge) {
    const int width = tailWidth();
    const int bytes = width * bytes_;
    std::vector<Reg> pieces;
    for (int first = 0; first < tile_.loadWidth; first += width) {
        const bool inPlace = bytes >= 4 || width == tile_.loadWidth;
        pieces.push_back(inPlace ? data.slice(first * bytes_ / 4, registersFor(bytes)) : b_.vgpr());
        const int position = vector.position + first;
        const Reg offset = edge ? edge->guard(lineOffsets_[vector.line], position) : lineOffsets_[vector.line];
        loadBuffer(b_, pieces.back(), bytes, descriptor_, {offset, position * bytes_});
    }
    return pieces;
}

void TileLoader::writePieces(const Vector& vector, Reg data, std::span<const Reg> pieces) {
    const int width = tailWidth();
    if (tile_.kContiguous != tile_.kContiguousInLds) {
        for (int index = 0; index < std::ssize(pieces); ++index) {
            writeElements(vector, index * width, width, pieces[index], 0);
        }
        return;
    }
    const std::size_t perRegister = pieces.size() / data.count;
    for (int index = 0; index < data.count && perRegister > 1; ++index) {
        joinNarrow(b_, data[index], pieces.subspan(index * perRegister, perRegister), width * bytes_);
    }
    writeElements(vector, 0, tile_.loadWidth, data, 0);
}

void TileLoader::copyTail(Reg depthLeft) {
    // Beyond K, lines fail the range check by themselves; positions within a line need a guard.
    std::optional<EdgeGuard> edge;
    if (tile_.kContiguous) {
        limitWindow(b_, descriptor_, b_.scalar(Op::SSubU32, {rows_, 1}), leadingBytes_,
                    timesPowerOfTwo(b_, depthLeft, bytes_));
        const ThreadMap position = ThreadMap::field(0, lanesPerLine_) * tile_.loadWidth;
        edge.emplace(b_, depthLeft, position.emit(b_, threadId_, solution_.threads));
    } else {
        limitWindow(b_, descriptor_, b_.scalar(Op::SSubU32, {depthLeft, 1}), leadingBytes_, rowsInBytes(false));
    }

    const int registers = registersFor(tile_.loadWidth * bytes_);
    const std::size_t batchSize = tailRegistersInFlight / std::max(registers, tile_.loadWidth / tailWidth());
    for (std::span rest(vectors_); !rest.empty();) {
        const std::span batch = rest.first(std::min(batchSize, rest.size()));
        rest = rest.subspan(batch.size());
        std::vector<Reg> data;
        std::vector<std::vector<Reg>> pieces;
        for (const Vector& vector : batch) {
            data.push_back(b_.vgpr(registers));
            pieces.push_back(loadPieces(vector, data.back(), edge));
        }
        for (std::size_t index = 0; index < batch.size(); ++index) {
            writePieces(batch[index], data[index], pieces[index]);
        }
    }
}

} // namespace kernelpin::kernel
