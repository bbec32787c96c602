#include "generator/kernel/group.hpp"

#include "generator/kernel/die_mapping.hpp"
#include "generator/kernel/launch_words.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"
#include "generator/kernel/user_arguments.hpp"
#include "generator/solution/convention.hpp"

namespace kernelpin::kernel {
namespace {

/// Walks the GEMMs in order, and counts their workgroups from their sizes. The host's table also lists where each GEMM
/// starts, but a user's structs do not, and their sizes may have changed on the device since the grid was chosen.
class Search {
public:
    Search(Builder& b, const Solution& solution, const Entry& launch)
        : b_(b), solution_(solution), launch_(launch),
          member_{.position = b.scalar(Op::SMovB32, {positionOnDies(b, solution, launch)}),
                  .source = readField(b, launch, argumentSource),
                  .arguments = b.sgpr(2),
                  .takesUserArguments = takesUserArguments(solution)} {}

    GroupMember find() {
        const Label next = b_.label("next_gemm");
        const Label found = b_.label("gemm_found");
        if (solution_.split.reduction == solution::Reduction::LastArrival || solution_.problem.amax) {
            member_.counters = copyOf(Argument::GroupCounters);
            if (member_.takesUserArguments) {
                member_.workspace = copyOf(Argument::GroupWorkspace);
            }
        }
        b_.comment("The GEMM of this workgroup");
        b_.emit(Op::SAddU32, {member_.arguments[0], launch_.address()[0], headerBytes});
        b_.emit(Op::SAddcU32, {member_.arguments[1], launch_.address()[1], 0});
        b_.branchIf(Op::SCmpEqU32, member_.source, static_cast<int>(ArgumentSource::Inline), found);

        const Reg left = readField(b_, launch_, gemmCount);
        Operand starts = timesPowerOfTwo(b_, left, wordBytes);
        Operand recordBytes = argumentBytes(argumentLayout(solution_)) - headerBytes;
        if (member_.takesUserArguments) {
            // A select has room for only one literal.
            recordBytes = b_.scalar(Op::SMovB32, {recordBytes});
            b_.emit(Op::SCmpEqU32, {member_.source, static_cast<int>(ArgumentSource::UserStructs)});
            starts = b_.scalar(Op::SCselectB32, {0, starts});
            recordBytes = b_.scalar(Op::SCselectB32, {userArgumentBytes, recordBytes});
        }
        offsetPointer(b_, member_.arguments, launch_, Argument::GroupArguments, starts, 0);

        b_.place(next);
        const Reg sizes = b_.scalar(Op::SLoadDwordx4, {member_.arguments, 0}, 4);
        const std::optional<Reg> layers = layersOf(sizes);
        const Reg tiles = tilesOfMatrix(b_, solution_, sizes[0], sizes[1]);
        const Reg workgroups = layers ? b_.scalar(Op::SMulI32, {tiles, *layers}) : tiles;
        b_.branchIf(Op::SCmpLtU32, member_.position, workgroups, found);
        b_.emit(Op::SSubU32, {member_.position, member_.position, workgroups});
        addWide(b_, member_.arguments, recordBytes, 0);
        skipScratch(sizes, layers);
        b_.emit(Op::SSubU32, {left, left, 1});
        b_.branchIf(Op::SCmpGtI32, left, 0, next);
        b_.emit(Op::SEndpgm);
        b_.place(found);
        return member_;
    }

private:
    Reg copyOf(Argument pointer) {
        const Reg pair = b_.sgpr(2);
        b_.emit(Op::SMovB32, {pair[0], launch_.word(pointer, 0)});
        b_.emit(Op::SMovB32, {pair[1], launch_.word(pointer, 1)});
        return pair;
    }

    /// Batches times slices.
    std::optional<Reg> layersOf(Reg sizes) {
        const std::optional<Reg> batches = solution_.problem.batched ? std::optional(sizes[2]) : std::nullopt;
        if (!solution_.split.hasSlices) {
            return batches;
        }
        const Reg slices = readField(b_, launch_, splitFactor);
        return batches ? b_.scalar(Op::SMulI32, {*batches, slices}) : slices;
    }

    /// Steps over one GEMM's counters and partial sums.
    void skipScratch(Reg sizes, std::optional<Reg> layers) {
        if (member_.counters) {
            // Amax needs only one, so any number of GEMMs fit.
            const int counters =
                solution_.problem.amax ? 1 : solution::conventionOf(solution_.parameters.runtime).countersPerGemm;
            addWide(b_, *member_.counters, counters * wordBytes, 0);
        }
        if (member_.workspace) {
            const Reg elements = multiplyWide(b_, sizes[0], sizes[1]);
            const Reg each = timesPowerOfTwo(b_, *layers, config::bytesOf(solution_.sumType()));
            const Reg bytes = multiplyWide(b_, elements[0], each);
            addWide(b_, *member_.workspace, bytes[0], multiplyAdd(b_, elements[1], each, bytes[1]));
        }
    }

    Builder& b_;
    const Solution& solution_;
    const Entry& launch_;
    GroupMember member_;
};

} // namespace

Entry enterGroup(Builder& b, const Solution& solution, const Entry& launch) {
    return launch.ofMember(b, solution, Search(b, solution, launch).find());
}

} // namespace kernelpin::kernel
