#include "harness/emulator/checks/sgpr_hazards.hpp"

namespace kernelpin::emulator {
namespace {

bool isFollowed(RegisterRange range) {
    return !range.isVector() && range.end() <= reg::m0;
}

unsigned indexOf(Register number) {
    return number - reg::firstScalar;
}

} // namespace

void SgprHazards::wait(const Waits& waits) {
    const Registers vcc = Registers(0b11) << indexOf(reg::vcc);
    if (waits.scalarWrites) {
        writtenBySalu_.reset();
    }
    if (waits.vectorWrites) {
        writtenByValu_ &= vcc;
    }
    if (waits.vccWrites) {
        writtenByValu_ &= ~vcc;
    }
}

void SgprHazards::read(RegisterRange range, bool isVector, const Place& place, FindingLog& findings) {
    const unsigned pair = indexOf(range.first) / 2;
    if (!pairsReadByValu_[pair]) {
        pairsReadByValu_[pair] = isVector;
        return;
    }
    const bool isVcc = range.overlaps(vccPair);
    if (!isVector) {
        wait({.vectorWrites = !isVcc, .vccWrites = isVcc}); // The scalar unit waits for these by itself.
    }
    for (Register number = range.first; number < range.end(); ++number) {
        const unsigned index = indexOf(number);
        if (writtenBySalu_[index] || writtenByValu_[index]) {
            findings.report(FindingKind::Hazard, place.after(writers_[index]),
                            "a VALU's earlier read of {} may hide its new value; s_wait_alu depctr_{}(0) is needed "
                            "(LLVM AMDGPUWaitSGPRHazards)",
                            registerName(Target::Gfx1201, number),
                            writtenBySalu_[index] ? "sa_sdst" : (isVcc ? "va_vcc" : "va_sdst"));
            return;
        }
    }
}

void SgprHazards::step(const Instruction& instruction, const Place& place, FindingLog& findings) {
    if (instruction.is(trait::buffer) || instruction.queue == Queue::ScalarMemory) {
        wait({true, true, true});
        return;
    }
    const bool isVector = instruction.is(trait::valu);
    if (!isVector && !instruction.is(trait::salu | trait::branch)) {
        return;
    }
    for (const RegisterUse& use : instruction.uses()) {
        if (use.role != Role::Written && isFollowed(use.range)) {
            read(use.range, isVector, place, findings);
        }
    }
    for (const RegisterUse& use : instruction.uses()) {
        if (use.role != Role::Written || !isFollowed(use.range) || !pairsReadByValu_[indexOf(use.range.first) / 2]) {
            continue;
        }
        for (Register number = use.range.first; number < use.range.end(); ++number) {
            const unsigned index = indexOf(number);
            if (use.range.overlaps(vccPair)) { // Only its last writer counts.
                writtenBySalu_.reset(index);
                writtenByValu_.reset(index);
            }
            (isVector ? writtenByValu_ : writtenBySalu_).set(index);
            writers_[index] = place.instruction;
        }
    }
}

} // namespace kernelpin::emulator
