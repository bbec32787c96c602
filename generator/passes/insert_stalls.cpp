// The hazards of gfx11 and gfx12. Their hardware checks most dependences itself, and `s_nop` resolves none of the
// rest: those take an idle vector instruction, or a wait for the ALU. Each rule names the function of LLVM that it
// follows, in GCNHazardRecognizer unless it says otherwise.
#include "generator/passes/control_flow.hpp"
#include "generator/passes/passes.hpp"

#include <algorithm>
#include <bitset>

namespace kernelpin::passes {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Reg;
using ir::Unit;
using target::Arch;

bool usesVectorUnit(const Instruction& each) {
    return each.unit() == Unit::Vector || each.unit() == Unit::Transcendental || each.unit() == Unit::Matrix;
}

bool touchesResult(const Instruction& earlier, const Instruction& later) {
    return later.reads(earlier.result()) || later.result().overlaps(earlier.result());
}

/// The vector instructions that must come between two on gfx1250, where the slow units run beside the ordinary one.
/// Accumulators are only ever chained whole, which the hardware handles.
int coexecutionGap(const Instruction& earlier, const Instruction& later) {
    const bool overwritesSource = later.result().file == ir::RegFile::Vector && earlier.reads(later.result());
    if (earlier.unit() == Unit::Transcendental) {
        // fixVALUTransCoexecutionHazards
        return later.unit() != Unit::Transcendental && (later.reads(earlier.result()) || overwritesSource) ? 1 : 0;
    }
    // fixWMMACoexecutionHazards
    const bool conflicts = later.unit() != Unit::Matrix && (touchesResult(earlier, later) || overwritesSource);
    return conflicts ? earlier.matrix->resultWaitStates : 0;
}

/// Slow vector instructions, each with the number of vector instructions since.
class SlowResults {
public:
    explicit SlowResults(Arch arch) : arch_(arch) {}

    void step(const Instruction& instruction, std::vector<Instruction>& before) {
        if (!usesVectorUnit(instruction)) {
            return;
        }
        int idle = 0;
        if (arch_ == Arch::Gfx1250) {
            for (const auto& [earlier, distance] : recent_) {
                idle = std::max(idle, coexecutionGap(*earlier, instruction) - distance);
            }
            before.insert(before.end(), idle, Instruction(Op::VNop));
        } else if (std::ranges::any_of(recent_,
                                       [&](const Recent& each) { return instruction.reads(each.first->result()); })) {
            // fixVALUTransUseHazard
            before.emplace_back(Op::SWaitVectorResults);
            recent_.clear();
        }
        for (Recent& each : recent_) {
            each.second += idle + 1;
        }
        recent_.emplace_back(&instruction, 0);
        std::erase_if(recent_, [&](const Recent& each) { return each.second >= horizonOf(*each.first); });
    }

    bool merge(const SlowResults& other) { return addMissing(recent_, other.recent_); }

private:
    using Recent = std::pair<const Instruction*, int>;

    int horizonOf(const Instruction& each) const {
        constexpr int gfx1100Transcendental = 6;
        if (each.unit() == Unit::Transcendental) {
            return arch_ == Arch::Gfx1100 ? gfx1100Transcendental : 1;
        }
        return each.unit() == Unit::Matrix ? each.matrix->resultWaitStates : 0;
    }

    Arch arch_;
    std::vector<Recent> recent_;
};

using Registers = std::bitset<128>;

Registers registersOf(Reg reg) {
    return reg.file == ir::RegFile::Scalar ? Registers((1ULL << reg.count) - 1) << reg.index : Registers();
}

/// fixVALUMaskWriteHazard. On gfx11 a wave of 64 reads a lane mask in two passes. The next value of those registers may
/// then not be forwarded, and its readers must wait for the write.
/// Such waves have one more hazard, fixVALUPartialForwardingHazard, which `useGlobalAddresses` meets where it writes
/// EXEC.
class MaskWrites {
public:
    void step(const Instruction& instruction, std::vector<Instruction>& before) {
        Registers read;
        for (const ir::Operand& source : instruction.sources()) {
            read |= registersOf(source.reg);
        }
        if ((read & byScalar_).any()) {
            before.emplace_back(Op::SWaitScalarWrites);
            byScalar_.reset();
        }
        if ((read & byVector_).any()) {
            before.emplace_back(Op::SWaitMaskWrites);
            byVector_.reset();
        }
        if (instruction.op == Op::VCndmaskB32) {
            masks_ |= registersOf(instruction.sources().back().reg);
        } else if (usesVectorUnit(instruction) || instruction.unit() == Unit::Scalar) {
            const Registers rewritten = registersOf(instruction.result()) & masks_;
            (usesVectorUnit(instruction) ? byVector_ : byScalar_) |= rewritten;
            masks_ &= ~rewritten;
        }
    }

    bool merge(const MaskWrites& other) {
        const Registers changes =
            (other.masks_ & ~masks_) | (other.byScalar_ & ~byScalar_) | (other.byVector_ & ~byVector_);
        masks_ |= other.masks_;
        byScalar_ |= other.byScalar_;
        byVector_ |= other.byVector_;
        return changes.any();
    }

private:
    Registers masks_; ///< Read as masks, and not written since.
    Registers byScalar_;
    Registers byVector_;
};

/// AMDGPUWaitSGPRHazards. Once gfx1201's vector unit has read a pair of scalar registers, a new value in that pair is
/// not forwarded, and its readers must wait for the write.
class ScalarWrites {
public:
    void step(const Instruction& instruction, std::vector<Instruction>& before) {
        if ((instruction.isBuffer() && !instruction.isGlobal()) || instruction.unit() == Unit::ScalarLoad) {
            byScalar_ = byVector_ = {};
        }
        const bool isVector = usesVectorUnit(instruction);
        if (!isVector && instruction.unit() != Unit::Scalar) {
            return;
        }
        Registers read;
        for (const ir::Operand& source : instruction.sources()) {
            read |= registersOf(source.reg);
            if (isVector) {
                watched_ |= pairsOf(source.reg);
                watchedOnEveryPath_ |= pairsOf(source.reg);
            } else if (source.isRegister() && (registersOf(source.reg[0]) & watchedOnEveryPath_).any()) {
                byVector_.reset(); // The scalar unit waits for the vector unit's writes by itself.
            }
        }
        if ((read & byScalar_).any()) {
            before.emplace_back(Op::SWaitScalarWrites);
            byScalar_.reset();
        }
        if (isVector && (read & byVector_).any()) {
            before.emplace_back(Op::SWaitMaskWrites);
            byVector_.reset();
        }
        if ((pairsOf(instruction.result()) & watched_).any()) {
            (isVector ? byVector_ : byScalar_) |= registersOf(instruction.result());
        }
    }

    bool merge(const ScalarWrites& other) {
        const Registers changes = (other.watched_ & ~watched_) | (watchedOnEveryPath_ & ~other.watchedOnEveryPath_) |
                                  (other.byScalar_ & ~byScalar_) | (other.byVector_ & ~byVector_);
        watched_ |= other.watched_;
        watchedOnEveryPath_ &= other.watchedOnEveryPath_;
        byScalar_ |= other.byScalar_;
        byVector_ |= other.byVector_;
        return changes.any();
    }

private:
    static Registers pairsOf(Reg reg) {
        const int before = reg.index % 2;
        return registersOf(reg.slice(-before, (before + reg.count + 1) / 2 * 2));
    }

    Registers watched_;
    Registers watchedOnEveryPath_;
    Registers byScalar_;
    Registers byVector_;
};

} // namespace

void insertStalls(ir::Program& program) {
    const target::Target& target = *program.target;
    if (target.arch == Arch::Gfx1201) {
        insertAlongPaths(program, ScalarWrites());
    } else if (target.arch == Arch::Gfx1250 || !target.forwardsTranscendentals) {
        insertAlongPaths(program, SlowResults(target.arch));
    }
    if (target.family == target::Family::Gfx11 && target.waveSize == 64) {
        insertAlongPaths(program, MaskWrites());
    }
}

} // namespace kernelpin::passes
