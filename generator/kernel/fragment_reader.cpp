#include "generator/kernel/fragment_reader.hpp"

#include "generator/kernel/byte_selectors.hpp"
#include "generator/kernel/matrix_layout.hpp"

namespace kernelpin::kernel {

FragmentReader::FragmentReader(Builder& b, const Solution& solution, const InputTile& tile, Reg threadId)
    : b_(b), solution_(solution), tile_(tile), bytes_(solution.inputBytes()),
      readBytes_((tile.kContiguousInLds ? solution.readRun : tile.vectorWidth) * bytes_) {
    // A read fetches the K run of one fragment, or one K of a vector of fragments.
    for (int depth = 0; depth < (tile.kContiguousInLds ? 1 : solution.readRun); ++depth) {
        for (int fragment = 0; fragment < tile.waveTile; fragment += tile.kContiguousInLds ? 1 : tile.vectorWidth) {
            points_.push_back({inputRowOfFragment(solution, tile, fragment), depth});
        }
    }
    std::vector<TilePoint<int>> points;
    for (int group = 0; group < solution.readGroups; ++group) {
        for (int index = 0; index < reads(); ++index) {
            for (int done = 0; done < readBytes_; done += widestAccess) {
                const auto [row, depth] = pointOf(index, group);
                points.push_back({row, depth + done / bytes_});
            }
        }
    }
    b.comment(tile.side == Side::A ? "LDS read addresses of A" : "LDS read addresses of B");
    lds_.emplace(b, solution, tile, threadId,
                 TilePoint<ThreadMap>{inputRowOfThread(solution, tile), inputDepthOfThread(solution)}, points,
                 solution.ldsBuffers - 1);

    if (!tile.kContiguousInLds && bytes_ < 4 && tile.vectorWidth > 1) {
        const auto selector = [&](bool needed, int bits) { return needed ? b.scalar(Op::SMovB32, {bits}) : Reg{}; };
        joinHalves_ = {selector(true, joinLowHalves), selector(true, joinHighHalves)};
        interleaveBytes_ = {selector(bytes_ == 1, interleaveLowBytes),
                            selector(bytes_ == 1 && tile.vectorWidth > 2, interleaveHighBytes)};
    }
}

TilePoint<int> FragmentReader::pointOf(int index, int group) const {
    return {points_[index].row, points_[index].depth + group * solution_.depth() / solution_.readGroups};
}

FragmentReader::Landing FragmentReader::newLanding() {
    Landing landing(points_.size());
    std::ranges::generate(landing, [&] { return b_.vgpr(registersFor(readBytes_)); });
    return landing;
}

void FragmentReader::read(const Landing& landing, int index, int group, int buffer) {
    // Padding may fall between the 16-byte halves of a long run.
    const auto [row, depth] = pointOf(index, group);
    const int piece = std::min(readBytes_, widestAccess);
    for (int done = 0; done < readBytes_; done += piece) {
        readLds(b_, landing[index].slice(done / 4, registersFor(piece)), piece,
                lds_->of({row, depth + done / bytes_}, buffer), tile_.padding.alignment());
    }
}

/// Transposes: a read's register holds one K of several fragments, and a fragment's holds several K of one.
/// `packed` are the one or two fragments that share a pair of elements in each read.
void FragmentReader::pack(const Landing& landing, int step, int firstFragment, std::span<Reg> packed) {
    const int inputs = solution_.matrix->inputsPerLane();
    const int firstByte = firstFragment % tile_.vectorWidth * bytes_;
    const auto source = [&](int element) {
        const int readsPerDepth = tile_.waveTile / tile_.vectorWidth;
        return landing[(step * inputs + element) * readsPerDepth + firstFragment / tile_.vectorWidth][firstByte / 4];
    };
    const auto half = [&](int element) {
        return bytes_ == 2 ? source(element)
                           : b_.vector(Op::VPermB32,
                                       {source(element + 1), source(element), interleaveBytes_.at(firstByte % 4 / 2)});
    };
    const int registers = registersFor(inputs * bytes_);
    std::ranges::generate(packed, [&] { return b_.vgpr(registers); });
    for (int index = 0; index < registers; ++index) {
        if (tile_.vectorWidth == 1) {
            std::vector<Reg> elements(4 / bytes_);
            std::ranges::generate(elements, [&, element = index * 4 / bytes_]() mutable { return source(element++); });
            joinNarrow(b_, packed[0][index], elements, bytes_);
            continue;
        }
        const Reg low = half(index * 4 / bytes_);
        const Reg high = half((index * 4 + 2) / bytes_);
        for (std::size_t which = 0; which < packed.size(); ++which) {
            b_.emit(Op::VPermB32, {packed[which][index], high, low, joinHalves_.at(which)});
        }
    }
}

FragmentReader::Fragments FragmentReader::fragments(const Landing& landing,
                                                    const std::function<void(int, int)>& aboutToPack) {
    const int registers = registersFor(solution_.matrix->inputsPerLane() * bytes_);
    const int width = tile_.vectorWidth;
    const int packedTogether = std::min(width, 2);
    Fragments result(solution_.stepsPerGroup(), std::vector<Reg>(tile_.waveTile));
    for (int step = 0; step < std::ssize(result); ++step) {
        for (int fragment = 0; fragment < tile_.waveTile; ++fragment) {
            if (tile_.kContiguousInLds) {
                result[step][fragment] = landing[fragment].slice(step * registers, registers);
            } else if (bytes_ >= 4) {
                const Reg vector = landing[(step * tile_.waveTile + fragment) / width];
                result[step][fragment] = vector.slice(fragment % width * registers, registers);
            } else if (fragment % packedTogether == 0) {
                aboutToPack(step, fragment);
                pack(landing, step, fragment, std::span(result[step]).subspan(fragment, packedTogether));
            }
        }
    }
    return result;
}

} // namespace kernelpin::kernel
