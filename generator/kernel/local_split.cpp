#include "generator/kernel/local_split.hpp"

#include "generator/kernel/memory_access.hpp"
#include "generator/kernel/thread_map.hpp"

namespace kernelpin::kernel {
namespace {

/// Up to four accumulator registers, which one LDS access moves.
std::vector<std::vector<Reg>> quadsOf(const Accumulators& accumulators) {
    std::vector<std::vector<Reg>> quads;
    for (const Reg tuple : accumulators.tuples()) {
        for (int index = 0; index < tuple.count; ++index) {
            if (quads.empty() || quads.back().size() == widestAccess / 4) {
                quads.emplace_back();
            }
            quads.back().push_back(tuple[index]);
        }
    }
    return quads;
}

Reg gather(Builder& b, const std::vector<Reg>& quad) {
    const Reg values = b.vgpr(widestAccess / 4);
    for (int index = 0; index < values.count; ++index) {
        const Reg source = quad[index % quad.size()];
        b.emit(source.file == ir::RegFile::Accumulator ? Op::VAccvgprRead : Op::VMovB32, {values[index], source});
    }
    return values;
}

void scatter(Builder& b, const std::vector<Reg>& quad, Reg values) {
    for (int index = 0; index < std::ssize(quad); ++index) {
        b.emit(quad[index].file == ir::RegFile::Accumulator ? Op::VAccvgprWrite : Op::VMovB32,
               {quad[index], values[index]});
    }
}

Op additionOf(const Solution& solution) {
    switch (config::partOf(solution.a().type)) {
    case DataType::F64: return Op::VAddF64;
    case DataType::I8: return Op::VAddU32;
    default: return Op::VAddF32;
    }
}

} // namespace

void reduceSplits(Builder& b, const Solution& solution, Reg threadId, Accumulators& accumulators) {
    // A row of LDS has one quad of every thread beyond the first split. As many rows as fit go in each round.
    const int splits = solution.parameters.localSplitU;
    const int perSplit = solution.threads / splits;
    // If the first split shares its wave with others, it writes along with them.
    const int firstWriter = perSplit < solution.target->waveSize ? 0 : perSplit;
    const int rowBytes = (solution.threads - firstWriter) * widestAccess;
    const auto rows = static_cast<std::size_t>(std::min(solution.splitLdsBytes, 1 << 16) / rowBytes);
    const int width = solution.registersPerPart();

    b.comment("Add up the splits of K");
    const Reg firstThread = b.scalar(Op::VReadfirstlaneB32, {threadId});
    const auto addressAmong = [&](int threads) {
        return (ThreadMap::field(0, threads) * widestAccess).emit(b, threadId, solution.threads);
    };
    const Reg readAddress = addressAmong(firstWriter == 0 ? perSplit : solution.threads);
    const Reg writeAddress = firstWriter == 0 ? addressAmong(solution.threads)
                                              : b.vector(Op::VSubrevU32, {perSplit * widestAccess, readAddress});
    const std::vector<std::vector<Reg>> quads = quadsOf(accumulators);
    b.emit(Op::SBarrier);
    for (std::span rest(quads); !rest.empty();) {
        const std::span round = rest.first(std::min(rows, rest.size()));
        rest = rest.subspan(round.size());

        const Label written = b.label("split_written");
        if (firstWriter > 0) {
            b.branchIf(Op::SCmpLtI32, firstThread, firstWriter, written);
        }
        for (int row = 0; row < std::ssize(round); ++row) {
            writeLds(b, {gather(b, round[row]), 0, widestAccess}, {writeAddress, row * rowBytes}, widestAccess);
        }
        b.place(written);
        b.emit(Op::SBarrier);

        const Label added = b.label("split_added");
        b.branchIf(Op::SCmpGtI32, firstThread, perSplit - 1, added);
        for (int row = 0; row < std::ssize(round); ++row) {
            const Reg sums = gather(b, round[row]);
            for (int split = 1; split < splits; ++split) {
                const Reg part = b.vgpr(sums.count);
                readLds(b, part, widestAccess,
                        {readAddress, row * rowBytes + (split * perSplit - firstWriter) * widestAccess}, widestAccess);
                for (int index = 0; index < std::ssize(round[row]); index += width) {
                    const Reg sum = sums.slice(index, width);
                    b.emit(additionOf(solution), {sum, sum, part.slice(index, width)});
                }
            }
            scatter(b, round[row], sums);
        }
        b.place(added);
        if (!rest.empty()) {
            b.emit(Op::SBarrier);
        }
    }
}

Reg rowOfFirstSplit(Builder& b, const Solution& solution, Reg threadId, Reg row, Reg rows) {
    const int perSplit = solution.threads / solution.parameters.localSplitU;
    if (perSplit >= solution.target->waveSize) {
        return row;
    }
    const Reg beyond = b.vector(Op::VMovB32, {b.scalar(Op::SAddU32, {rows, solution.a().rows})});
    return b.vector(Op::VCndmaskB32, {beyond, row, b.mask(Op::VCmpGtU32, perSplit, threadId)});
}

void skipLaterSplits(Builder& b, const Solution& solution, Reg threadId, Label target) {
    const int splits = solution.parameters.localSplitU;
    if (splits > 1) {
        b.branchIf(Op::SCmpGtI32, b.scalar(Op::VReadfirstlaneB32, {threadId}), solution.threads / splits - 1, target);
    }
}

} // namespace kernelpin::kernel
