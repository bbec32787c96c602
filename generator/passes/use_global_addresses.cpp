// Under BufferLoad or BufferStore false, a tensor is reached with global instructions. They have no range check, so the
// kernel makes it: only the lanes whose whole access lies inside the window run it, and the others' loads give zero.
#include "generator/passes/passes.hpp"

#include <algorithm>
#include <utility>

namespace kernelpin::passes {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Reg;
using ir::RegFile;

enum AccessOperand { Data, LaneOffset, Descriptor, ScalarOffset };

int bytesOf(const Instruction& access) {
    switch (access.op) {
    case Op::BufferLoadUbyte:
    case Op::BufferStoreByte:
    case Op::BufferStoreByteHi: return 1;
    case Op::BufferLoadUshort:
    case Op::BufferStoreShort:
    case Op::BufferStoreShortHi: return 2;
    default: return 4 * access.operands[Data].reg.count;
    }
}

class Rewriter {
public:
    explicit Rewriter(ir::Program& program) : program_(program), code_(program.instructions) {}

    void rewrite(Instruction access) {
        const std::size_t first = code_.size();
        const Reg descriptor = access.operands[Descriptor].reg;
        Reg offset = access.operands[LaneOffset].reg;
        if (access.operandCount > ScalarOffset) {
            offset = sum(std::exchange(access.operands[ScalarOffset], {}), offset);
        }
        const Reg lastByte = sum(access.offset + bytesOf(access) - 1, offset);
        const Reg inside = declare(RegFile::Scalar, program_.target->maskRegisters());
        code_.push_back({Op::VCmpGtU32, {inside, descriptor[2], lastByte}});
        for (int part = 0; part < access.result().count; ++part) {
            code_.push_back({Op::VMovB32, {access.result()[part], 0}});
        }
        code_[first].comment = std::exchange(access.comment, nullptr);

        access.operands[LaneOffset] = offset;
        access.operands[Descriptor] = descriptor.slice(0, 2);
        access.operandCount = ScalarOffset;
        runLanes(inside);
        code_.push_back(access);
        runLanes(-1);
        // fixVALUPartialForwardingHazard: results from both sides of a write to EXEC cannot be forwarded together.
        if (program_.target->family == target::Family::Gfx11 && program_.target->waveSize == 64) {
            code_.emplace_back(Op::SWaitVectorResults);
        }
    }

private:
    Reg declare(RegFile file, int count) {
        const Reg reg{program_.virtualRegisters(), static_cast<std::uint8_t>(count), file};
        program_.tuples.push_back({reg, std::nullopt});
        return reg;
    }

    Reg sum(ir::Operand term, Reg offset) {
        const Reg result = declare(RegFile::Vector, 1);
        code_.push_back({Op::VAddU32, {result, term, offset}});
        return result;
    }

    /// Waves are always whole, so all lanes ran before.
    void runLanes(ir::Operand mask) {
        const bool isWide = program_.target->waveSize == 64;
        code_.push_back({isWide ? Op::SMovB64 : Op::SMovB32, {isWide ? ir::Special::Exec : ir::Special::ExecLo, mask}});
    }

    ir::Program& program_;
    std::vector<Instruction>& code_;
};

} // namespace

void useGlobalAddresses(ir::Program& program) {
    if (program.globalWindows.empty()) {
        return;
    }
    Rewriter rewriter(program);
    for (const Instruction& each : std::exchange(program.instructions, {})) {
        if (each.isBuffer() && std::ranges::count(program.globalWindows, each.operands[Descriptor].reg) != 0) {
            rewriter.rewrite(each);
        } else {
            program.instructions.push_back(each);
        }
    }
}

} // namespace kernelpin::passes
