#include "generator/kernel/entry.hpp"

#include "generator/solution/multiply_adds.hpp"

#include "generator/kernel/user_arguments.hpp"
#include "generator/solution/convention.hpp"

namespace kernelpin::kernel {
namespace {

void loadScalars(Builder& b, Reg destination, Reg address, int firstDword) {
    constexpr std::array loads{Op::SLoadDword, Op::SLoadDwordx2, Op::SLoadDwordx4, Op::SLoadDwordx8};
    b.emit(loads.at(log2Of(destination.count)), {destination, address, 4 * firstDword});
}

/// On gfx9, firmware that preloads enters 256 bytes in. Older firmware enters at the top, and needs the same registers
/// loaded.
Reg preload(Builder& b, Reg address) {
    const Reg preloaded = b.entryRegisters(ir::RegFile::Scalar, address.count, preloadedDwords);
    if (b.target().family != target::Family::Gfx9) {
        return preloaded;
    }
    const Label start = b.label("preloaded");
    b.comment("For firmware that does not preload arguments");
    for (const auto& [first, count] : {std::pair(0, 2), {2, 8}, {10, 1}}) {
        loadScalars(b, preloaded.slice(first, count), address, first);
    }
    b.emit(Op::WaitForScalars);
    b.emit(Op::SBranch, {start});
    b.emit(Op::Align, {log2Of(256)});
    b.place(start);
    return preloaded;
}

void appendEach(std::vector<Reg>& dwords, Reg tuple) {
    for (int index = 0; index < tuple.count; ++index) {
        dwords.push_back(tuple[index]);
    }
}

/// The sequence with which LLVM and TensileLite begin, on the registers that they use. The prefetch is the wave's first
/// vector memory instruction, and stands outside any clause.
void emitEntrySequence(Builder& b, Reg threadId) {
    b.comment("The entry sequence that the hardware requires");
    const Reg base = b.entryRegisters(ir::RegFile::Scalar, 64, 2);
    b.emit(Op::SMovB64, {base, 0});
    b.emit(Op::VNop);
    b.emit(Op::GlobalPrefetch, {threadId, base});
}

Reg findWorkgroupId(Builder& b, const Solution& solution) {
    if (b.target().family == target::Family::Gfx12) {
        return b.scalar(Op::SMovB32, {ir::Special::Ttmp9});
    }
    return b.entryRegisters(ir::RegFile::Scalar, declaredUserSgprs(solution), 1);
}

/// Fills each register that has a place in `sources`, in dwords, with the widest loads that stay aligned.
void gather(Builder& b, Reg tuple, Reg address, std::span<const std::optional<int>> sources) {
    for (int index = 0; index < tuple.count;) {
        int run = 0;
        while (sources[index] && index + run < tuple.count && sources[index + run] == *sources[index] + run) {
            ++run;
        }
        if (run == 0) {
            ++index;
            continue;
        }
        const int alignment = index == 0 ? tuple.count : index & -index;
        const int count = std::min(alignment, static_cast<int>(std::bit_floor(static_cast<unsigned>(run))));
        loadScalars(b, tuple.slice(index, count), address, *sources[index]);
        index += count;
    }
}

} // namespace

int declaredUserSgprs(const Solution& solution) {
    return std::max(userSgprs(solution.parameters.preloadKernArgs), solution.target->leastInitialSgprs - 1);
}

Entry::Entry(Builder& b, const Solution& solution)
    : Entry(b, solution, solution.problem.groupedGemm ? groupLayout() : argumentLayout(solution)) {}

Entry::Entry(Builder& b, const Solution& solution, std::vector<ArgumentSlot> layout)
    : threadId(b.entryRegisters(ir::RegFile::Vector, 0, 1)),
      compute_(solution::sumsInHalves(solution.problem) ? DataType::F16 : solution.problem.compute),
      layout_(std::move(layout)), address_(b.entryRegisters(ir::RegFile::Scalar, 0, 2)) {
    if (b.target().needsEntrySequence) {
        emitEntrySequence(b, threadId);
    }
    workgroupId = findWorkgroupId(b, solution);
    if (b.target().family == target::Family::Gfx12 && !solution::conventionOf(solution.parameters.runtime).flatGrid &&
        !solution.split.streams()) {
        workgroupY = b.scalar(Op::SAndB32, {ir::Special::Ttmp7, 0xffff});
        if (solution.problem.batched) {
            workgroupZ = b.scalar(Op::SLshrB32, {ir::Special::Ttmp7, 16});
        }
    }
    if (solution.parameters.preloadKernArgs) {
        appendEach(dwords_, preload(b, address_));
    }
    loadMissing(b);
}

std::vector<Entry::Piece> Entry::declareUpTo(Builder& b, int bytes) {
    std::vector<Piece> pieces;
    while (std::ssize(dwords_) < registersFor(bytes)) {
        const auto first = static_cast<int>(dwords_.size());
        int end = registersFor(bytes);
        // A tuple is kept for as long as any of it is needed, and these are needed only at the start.
        for (const Argument passing : {Argument::GroupArguments, Argument::BatchOffsetD}) {
            if (has(passing) && slotOf(passing).offset / 4 > first) {
                end = std::min(end, slotOf(passing).offset / 4);
            }
        }
        const auto count = static_cast<int>(std::min(8U, std::bit_floor(static_cast<unsigned>(end - first))));
        pieces.push_back({b.sgpr(count), first});
        appendEach(dwords_, pieces.back().tuple);
    }
    return pieces;
}

void Entry::loadMissing(Builder& b) {
    b.comment("Arguments");
    for (const auto& [tuple, first] : declareUpTo(b, member ? headerBytes : argumentBytes(layout_))) {
        loadScalars(b, tuple, address_, first);
    }
    if (member) {
        loadMember(b);
    }
}

void Entry::loadMember(Builder& b) {
    const std::vector<Piece> pieces = declareUpTo(b, argumentBytes(layout_));
    const Label user = b.label("user_struct");
    const Label loaded = b.label("gemm_loaded");
    if (member->takesUserArguments) {
        b.branchIf(Op::SCmpEqU32, member->source, static_cast<int>(ArgumentSource::UserStructs), user);
    }
    for (const auto& [tuple, first] : pieces) {
        loadScalars(b, tuple, member->arguments, first - headerBytes / 4);
    }
    if (member->counters) {
        b.emit(Op::SCmpEqU32, {member->source, static_cast<int>(ArgumentSource::Inline)});
        for (const int half : {0, 1}) {
            const Reg own = word(Argument::Signals, half);
            b.emit(Op::SCselectB32, {own, own, (*member->counters)[half]});
        }
    }
    if (member->takesUserArguments) {
        b.emit(Op::SBranch, {loaded});
        b.place(user);
        loadUserStruct(b, pieces);
        b.place(loaded);
    }
}

void Entry::loadUserStruct(Builder& b, std::span<const Piece> pieces) const {
    std::vector<std::optional<int>> sources;
    for (const ArgumentSlot& slot : layout_) {
        const std::optional<int> offset = userOffsetOf(slot.argument);
        for (int index = 0; index < slot.bytes / 4; ++index) {
            sources.push_back(offset ? std::optional(*offset / 4 + index) : std::nullopt);
        }
    }
    for (const auto& [tuple, first] : pieces) {
        gather(b, tuple, member->arguments, std::span(sources).subspan(first));
    }
    if (member->workspace) {
        for (const int half : {0, 1}) {
            b.emit(Op::SMovB32, {word(Argument::Workspace, half), (*member->workspace)[half]});
            b.emit(Op::SMovB32, {word(Argument::Signals, half), (*member->counters)[half]});
        }
    }
}

Entry Entry::ofMember(Builder& b, const Solution& solution, const GroupMember& found) const {
    Entry own = *this;
    own.member = found;
    own.layout_ = argumentLayout(solution);
    own.dwords_.resize(headerBytes / 4);
    own.loadMissing(b);
    return own;
}

Entry Entry::at(Builder& b, Reg from, std::vector<ArgumentSlot> layout) const {
    Entry other = *this;
    other.address_ = from;
    other.layout_ = std::move(layout);
    return other.reloaded(b);
}

Entry Entry::with(Argument argument, const std::vector<Reg>& words) const {
    Entry other = *this;
    // A search finds the first slot of an argument.
    other.layout_.insert(other.layout_.begin(), {.argument = argument, .offset = 4 * static_cast<int>(dwords_.size())});
    other.dwords_.insert(other.dwords_.end(), words.begin(), words.end());
    return other;
}

bool Entry::has(Argument argument) const {
    return std::ranges::find(layout_, argument, &ArgumentSlot::argument) != layout_.end();
}

Entry Entry::reloaded(Builder& b) const {
    Entry fresh = *this;
    fresh.dwords_.clear();
    fresh.loadMissing(b);
    return fresh;
}

const ArgumentSlot& Entry::slotOf(Argument argument) const {
    return layout_.at(std::ranges::find(layout_, argument, &ArgumentSlot::argument) - layout_.begin());
}

Reg Entry::word(Argument argument, int index) const {
    return dwords_[slotOf(argument).offset / 4 + index];
}

Reg Entry::number(Builder& b, Argument argument) const {
    if (compute_ == DataType::F16) {
        return b.vector(Op::VCvtF32F16, {word(argument)});
    }
    const int words = registersFor(config::bytesOf(compute_));
    if (words == 1) {
        return word(argument);
    }
    const Reg tuple = b.sgpr(words);
    for (int index = 0; index < words; ++index) {
        b.emit(Op::SMovB32, {tuple[index], word(argument, index)});
    }
    return tuple;
}

Reg Entry::magnitude(Builder& b, Argument argument) const {
    if (compute_ == DataType::F16) {
        return b.scalar(Op::SAndB32, {word(argument), 0x7fff});
    }
    if (compute_ == DataType::I32) {
        return word(argument);
    }
    const bool isDouble = config::partOf(compute_) == DataType::F64;
    const auto ofPart = [&](int first) {
        const Reg top = b.scalar(Op::SAndB32, {word(argument, first + (isDouble ? 1 : 0)), 0x7fffffff});
        return isDouble ? b.scalar(Op::SOrB32, {top, word(argument, first)}) : top;
    };
    const Reg real = ofPart(0);
    return config::isComplex(compute_) ? b.scalar(Op::SOrB32, {real, ofPart(isDouble ? 2 : 1)}) : real;
}

} // namespace kernelpin::kernel
