#include "generator/kernel/work_item.hpp"

#include "generator/kernel/line_alignment.hpp"
#include "generator/kernel/scalar_math.hpp"

namespace kernelpin::kernel {
namespace {

Reg bitField(Builder& b, Reg word, int first, int bits) {
    return b.scalar(Op::SBfeU32, {word, bits << 16 | first});
}

/// Workgroups that run together should share rows of A and B in the L2 cache. So tiles are visited in bands that are
/// |mapping| tiles thick, across the band first. A positive mapping stacks the bands along N, a negative one along M.
void mapToBands(Builder& b, const Entry& entry, Reg serial, WorkItem& work) {
    auto& [m, n] = work.spans;
    const Reg mapping = b.scalar(Op::SSextI32I16, {entry.word(Argument::Mapping)});
    const Reg thickness = b.scalar(Op::SMaxI32, {b.scalar(Op::SAbsI32, {mapping}), 1});
    b.emit(Op::SCmpLtI32, {mapping, 0});
    const Reg tilesAlong = b.scalar(Op::SCselectB32, {n.tiles, m.tiles});
    const Reg tilesAcross = b.scalar(Op::SCselectB32, {m.tiles, n.tiles});

    const auto [band, inBand] = divide(b, serial, b.scalar(Op::SMulI32, {thickness, tilesAlong}));
    const Reg bandStart = b.scalar(Op::SMulI32, {band, thickness});
    const Reg thisThickness = b.scalar(Op::SMinU32, {thickness, b.scalar(Op::SSubU32, {tilesAcross, bandStart})});
    const auto [along, inThickness] = divide(b, inBand, thisThickness);
    const Reg across = b.scalar(Op::SAddU32, {bandStart, inThickness});

    b.emit(Op::SCmpLtI32, {mapping, 0});
    m.index = b.scalar(Op::SCselectB32, {across, along});
    n.index = b.scalar(Op::SCselectB32, {along, across});
}

/// The number that StaggerUMapping picks to tell workgroups apart.
Reg staggerKey(Builder& b, const Entry& entry, const WorkItem& work) {
    const auto& [m, n] = work.spans;
    const Reg column =
        work.batch ? b.scalar(Op::SAddU32, {b.scalar(Op::SMulI32, {*work.batch, n.tiles}), n.index}) : n.index;
    const Reg serial = b.scalar(Op::SAddU32, {b.scalar(Op::SMulI32, {column, m.tiles}), m.index});
    const std::array<Operand, 4> keys{m.index, n.index, work.batch ? Operand(*work.batch) : 0, serial};

    const Reg mapping = b.scalar(Op::SLshrB32, {entry.word(Argument::SplitAndStagger), 29});
    Operand key = -1;
    for (int index = 0; index < std::ssize(keys); ++index) {
        b.emit(Op::SCmpEqU32, {mapping, index});
        key = b.scalar(Op::SCselectB32, {keys[index], key});
    }
    return key.reg;
}

} // namespace

WorkItem locateWork(Builder& b, const Solution& solution, const Entry& entry) {
    b.comment("The tile of this workgroup");
    const std::array sizes{entry.word(Argument::M), entry.word(Argument::N)};
    WorkItem work;
    for (const int side : {0, 1}) {
        const int rows = solution.inputs[side].rows;
        work.spans[side].tiles = divideByConstant(b, b.scalar(Op::SAddU32, {sizes[side], rows - 1}), rows);
    }
    Reg serial = entry.workgroupId;
    if (entry.workgroupY) {
        serial = b.scalar(Op::SAddU32, {b.scalar(Op::SMulI32, {*entry.workgroupY, work.spans[0].tiles}), serial});
        work.batch = solution.problem.batched ? entry.workgroupZ : std::nullopt;
    } else if (solution.problem.batched) {
        const Division split = divide(b, serial, b.scalar(Op::SMulI32, {work.spans[0].tiles, work.spans[1].tiles}));
        work.batch = split.quotient;
        serial = split.remainder;
    }
    mapToBands(b, entry, serial, work);
    for (const int side : {0, 1}) {
        const int rows = solution.inputs[side].rows;
        TileSpan& span = work.spans[side];
        span.first = b.scalar(Op::SMulI32, {span.index, rows});
        span.rows = b.scalar(Op::SMinU32, {b.scalar(Op::SSubU32, {sizes[side], span.first}), rows});
    }
    if (solution.parameters.bAddrInterleave) {
        interleaveColumns(b, solution, work.spans[1]);
    }
    return work;
}

Reg staggeredStart(Builder& b, const Entry& entry, const WorkItem& work, Reg trips) {
    // Workgroups that start at different K spread over the memory channels. There are StaggerU starting points,
    // 2^shift trips apart, or the largest power of two that K has room for.
    b.comment("Stagger");
    const Reg packed = entry.word(Argument::SplitAndStagger);
    const Reg shift = bitField(b, packed, 24, 5);
    const Reg wanted = bitField(b, packed, 16, 8);
    const Reg points = b.scalar(Op::SMinU32, {wanted, b.scalar(Op::SLshrB32, {trips, shift})});
    // With no point at all the count of leading zeros is -1, and a shift by that clears the mask.
    const Reg mask = b.scalar(Op::SLshrB32, {0x7fffffff, b.scalar(Op::SFlbitI32B32, {points})});
    return b.scalar(Op::SLshlB32, {b.scalar(Op::SAndB32, {staggerKey(b, entry, work), mask}), shift});
}

} // namespace kernelpin::kernel
