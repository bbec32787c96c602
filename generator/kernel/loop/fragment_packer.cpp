#include "generator/kernel/loop/fragment_packer.hpp"

#include "generator/kernel/byte_selectors.hpp"
#include "generator/kernel/loop/bfloat16_split.hpp"
#include "generator/kernel/matrix_layout.hpp"
#include "generator/kernel/scales.hpp"

#include <utility>

namespace kernelpin::kernel {

// Without scales, any order of K serves as long as A and B share it. So a lane then takes all of a read in one run.
int runOf(const Solution& solution, const InputTile& tile) {
    return tile.depthRun > 0 ? tile.depthRun : solution.readRunOf(tile);
}

TilePoint<ThreadMap> readPointOfThread(const Solution& solution, const InputTile& tile) {
    const int splits = solution.parameters.localSplitU;
    const ThreadMap split = ThreadMap::field(log2Of(solution.threads / splits), splits);
    return {inputRowOfThread(solution, tile), inputDepthOfThread(solution, runOf(solution, tile)) +
                                                  split * tile.depthGrain.of(solution.depth() / splits)};
}

int depthOfSlot(const Solution& solution, const InputTile& tile, int slot) {
    const int inRun = slot % runOf(solution, tile);
    return (slot - inRun) * solution.matrix->depthLanes() + inRun;
}

FragmentPacker::FragmentPacker(const LoopContext& context, const InputTile& tile)
    : b_(context.b), solution_(context.solution), tile_(tile), bytes_(tile.ldsBytes()),
      inputs_(solution_.inputsOf(tile)) {
    const int readRun = solution_.readRunOf(tile);
    for (int run = 0; run < solution_.runsPerGroup; ++run) {
        for (int depth = 0; depth < (tile.kContiguousInLds ? 1 : readRun); ++depth) {
            for (int fragment = 0; fragment < tile.waveTile; fragment += tile.kContiguousInLds ? 1 : tile.vectorWidth) {
                points_.push_back({inputRowOfFragment(solution_, tile, fragment), run * readRun + depth});
            }
        }
    }
    if (!tile.kContiguousInLds && bytes_ < 4 && tile.vectorWidth > 1) {
        const auto selector = [&](bool needed, int bits) { return needed ? b_.scalar(Op::SMovB32, {bits}) : Reg{}; };
        joinHalves_ = {selector(true, joinLowHalves), selector(true, joinHighHalves)};
        interleaveBytes_ = {selector(bytes_ == 1, interleaveLowBytes),
                            selector(bytes_ == 1 && tile.vectorWidth > 2, interleaveHighBytes)};
    }
    if (tile.ldsType != tile.type) {
        const auto dither = ditherFor(b_, solution_, context.entry, tile.type, tile.side);
        converter_.emplace(b_, *solution_.target, tile.ldsType, tile.type, inputs_,
                           scaleBeforeNarrowing(b_, solution_, context.entry, tile), dither);
    }
}

TilePoint<int> FragmentPacker::pointOf(int index, int group, int element) const {
    auto [row, slot] = points_[index];
    (tile_.kContiguousInLds ? slot : row) += element;
    return {row, depthOfSlot(solution_, tile_, slot) + group * tile_.depthGrain.of(solution_.groupDepth())};
}

bool FragmentPacker::mergesHalves() const {
    return solution_.target->mergesHalfLoads && tile_.route != solution::Route::DirectToVgpr &&
           !tile_.kContiguousInLds && tile_.vectorWidth == 1 && bytes_ < 4 && inputs_ * bytes_ >= 4;
}

bool FragmentPacker::landsInPlace() const {
    return mergesHalves() ? bytes_ == 2 : !tile_.kContiguousInLds && tile_.vectorWidth == 1 && bytes_ >= 4;
}

FragmentPacker::Landing FragmentPacker::newLanding() {
    if (landsInPlace()) {
        return newLandingInPlace();
    }
    Landing landing;
    for (int index = 0; index < reads(); ++index) {
        landing.push_back(fillsHighHalf(index) ? landing[index - 2 * tile_.waveTile]
                                               : b_.vgpr(registersFor(elementsPerRead() * bytes_)));
    }
    return landing;
}

FragmentPacker::Landing FragmentPacker::newLandingInPlace() {
    Landing landing(points_.size());
    for (int step = 0; step < solution_.stepsPerGroup(); ++step) {
        for (int fragment = 0; fragment < tile_.waveTile; ++fragment) {
            const Reg tuple = b_.vgpr(fragmentRegisters());
            for (int element = 0; element < inputs_; ++element) {
                landing[(step * inputs_ + element) * tile_.waveTile + fragment] =
                    tuple.slice(element * bytes_ / 4, registersFor(bytes_));
            }
        }
    }
    return landing;
}

Reg FragmentPacker::sourceOf(const Landing& landing, int step, int fragment, int element) const {
    const int depth = step * inputs_ + element;
    const Reg vector = landing[(depth * tile_.waveTile + fragment) / tile_.vectorWidth];
    return vector[fragment % tile_.vectorWidth * bytes_ / 4];
}

Reg FragmentPacker::gather(const Landing& landing, int step, int fragment) {
    if (inputs_ == 1 || landsInPlace()) {
        return sourceOf(landing, step, fragment, 0).slice(0, fragmentRegisters());
    }
    const Reg tuple = b_.vgpr(fragmentRegisters());
    const int parts = bytes_ / 4;
    for (int index = 0; index < tuple.count; ++index) {
        b_.emit(Op::VMovB32, {tuple[index], sourceOf(landing, step, fragment, index / parts)[index % parts]});
    }
    return tuple;
}

/// Transposes: a read's register holds one K of several fragments, and a fragment's holds several K of one.
/// `packed` are the one or two fragments that share a pair of elements in each read.
void FragmentPacker::packNarrow(const Landing& landing, int step, int firstFragment, std::span<Reg> packed) {
    const int firstByte = firstFragment % tile_.vectorWidth * bytes_;
    const auto source = [&](int element) { return sourceOf(landing, step, firstFragment, element); };
    const auto half = [&](int element) {
        return bytes_ == 2 ? source(element)
                           : b_.vector(Op::VPermB32,
                                       {source(element + 1), source(element), interleaveBytes_.at(firstByte % 4 / 2)});
    };
    std::ranges::generate(packed, [&] { return b_.vgpr(fragmentRegisters()); });
    for (int index = 0; index < fragmentRegisters(); ++index) {
        if (mergesHalves()) {
            b_.emit(Op::VLshlOrB32, {packed[0][index], source(index * 4 + 1), 8, source(index * 4)});
            continue;
        }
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

/// An index of one or two bytes. The instruction does not look at the rest of its register.
Reg FragmentPacker::packShort(const Landing& landing, int step, int fragment) {
    const int shift = fragment % tile_.vectorWidth % 4 * 8;
    const auto lowered = [&](int element) {
        const Reg source = sourceOf(landing, step, fragment, element);
        return shift == 0 ? source : b_.vector(Op::VLshrrevB32, {shift, source});
    };
    if (inputs_ == 1) {
        return lowered(0);
    }
    const Reg first = sourceOf(landing, step, fragment, 0);
    const Reg low = tile_.vectorWidth == 1 ? first : b_.vector(Op::VBfeU32, {first, shift, 8});
    return b_.vector(Op::VLshlOrB32, {lowered(1), 8, low});
}

/// Values that were only gathered are taken from where they landed. Their copies are then unread, and get dropped.
Reg FragmentPacker::split(const Landing& landing, int step, int fragment, Reg gathered) {
    std::vector<Reg> values(inputs_);
    for (int element = 0; element < inputs_; ++element) {
        const bool isCopy = !tile_.kContiguousInLds && !converter_;
        values[element] = isCopy ? sourceOf(landing, step, fragment, element) : gathered[element];
    }
    return splitIntoBfloat16(b_, values, solution_.problem.sumsInput() && solution_.summedInput().side == tile_.side);
}

FragmentReader::Fragments FragmentPacker::fragments(const Landing& landing,
                                                    const FragmentReader::BeforePack& beforePack) {
    const int stepsPerRun = solution_.stepsPerGroup() / solution_.runsPerGroup;
    const int packedTogether = std::min(tile_.vectorWidth, 2);
    FragmentReader::Fragments result(solution_.stepsPerGroup(), std::vector<Reg>(tile_.waveTile));
    for (int step = 0; step < std::ssize(result); ++step) {
        for (int fragment = 0; fragment < tile_.waveTile; ++fragment) {
            beforePack(step, fragment);
            if (tile_.kContiguousInLds) {
                const Reg run = landing[step / stepsPerRun * tile_.waveTile + fragment];
                result[step][fragment] = run.slice(step % stepsPerRun * fragmentRegisters(), fragmentRegisters());
            } else if (bytes_ >= 4 || landsInPlace()) {
                result[step][fragment] = gather(landing, step, fragment);
            } else if (inputs_ * bytes_ < 4) {
                result[step][fragment] = packShort(landing, step, fragment);
            } else if (fragment % packedTogether == 0) {
                packNarrow(landing, step, fragment, std::span(result[step]).subspan(fragment, packedTogether));
            }
            if (converter_) {
                const Reg converted = b_.vgpr(registersFor(inputs_ * solution_.inputBytes()));
                converter_->convert(converted, std::exchange(result[step][fragment], converted));
            }
            if (solution_.problem.xf32ByBf16) {
                result[step][fragment] = split(landing, step, fragment, result[step][fragment]);
            }
        }
    }
    return result;
}

} // namespace kernelpin::kernel
