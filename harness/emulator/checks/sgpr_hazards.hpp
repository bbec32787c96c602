#pragma once

#include "harness/emulator/checks/finding_log.hpp"

#include <array>
#include <bitset>

namespace kernelpin::emulator {

/// On gfx120x, once a VALU has read a pair of SGPRs, a later write to it can stay hidden from the next reader unless
/// s_wait_alu comes between. This follows one wave by the rules of LLVM's AMDGPUWaitSGPRHazards.
class SgprHazards {
public:
    /// The fields of s_wait_alu that are zero.
    struct Waits {
        bool scalarWrites = false; ///< sa_sdst
        bool vectorWrites = false; ///< va_sdst
        bool vccWrites = false;    ///< va_vcc
    };

    void wait(const Waits& waits);
    void step(const Instruction& instruction, const Place& place, FindingLog& findings);

private:
    /// The SGPRs, VCC and the trap temporaries.
    static constexpr unsigned count = reg::m0 - reg::firstScalar;
    using Registers = std::bitset<count>;

    void read(RegisterRange range, bool isVector, const Place& place, FindingLog& findings);

    std::bitset<count / 2> pairsReadByValu_;
    Registers writtenBySalu_;
    Registers writtenByValu_;
    std::array<InstructionIndex, count> writers_{};
};

} // namespace kernelpin::emulator
