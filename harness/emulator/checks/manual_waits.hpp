#pragma once

#include "harness/emulator/checks/finding_log.hpp"
#include "harness/emulator/checks/sgpr_hazards.hpp"
#include "harness/emulator/checks/unfinished_uses.hpp"

namespace kernelpin::emulator {

/// The counts of s_wait_alu that a check follows. Each field's largest value waits for nothing.
struct AluCounts {
    unsigned vectorResults = 15; ///< va_vdst
    unsigned memorySources = 7;  ///< vm_vsrc
    SgprHazards::Waits scalars;
};

/// The dependences that gfx12 can leave to the kernel, for one wave:
///
/// - In expert scheduling mode, a memory instruction does not wait for a VALU's result (va_vdst), nor does a write wait
///   for a memory instruction to read its VGPRs (vm_vsrc).
/// - On gfx1250, an access may be replayed until its address is translated, and needs its operands again (xcnt).
/// - On gfx120x, a write to an SGPR that a VALU has read may stay hidden (see SgprHazards).
///
/// The rules are those of LLVM's SIInsertWaitcnts.
class ManualWaits {
public:
    /// `heedsCautions` asks for the waits that LLVM always inserts, whatever mode the wave is in.
    void reset(Target target, bool heedsCautions);
    bool isActive() const { return isExpert_ || replaysGroups_ || checksSgprs_; }

    void setExpertScheduling(bool isOn);
    void setGroupReplay(bool isOn);
    void waitForAlu(const AluCounts& counts);
    void waitForTranslations(unsigned count);

    /// Reports what the instruction should have waited for, and notes what it starts. Call it before it runs.
    void step(const Instruction& instruction, const WaitCounters& waits, const Place& place, FindingLog& findings);

private:
    void stepExpert(const Instruction& instruction, const WaitCounters& waits, const Place& place,
                    FindingLog& findings);
    void stepReplay(const Instruction& instruction, const WaitCounters& waits, const Place& place,
                    FindingLog& findings);

    Target target_ = Target::Gfx1250;
    bool isExpert_ = false;
    bool replaysGroups_ = false;
    bool alwaysChecksReplay_ = false;
    bool checksSgprs_ = false;
    UnfinishedUses vectorResults_{AluCounts{}.vectorResults};
    UnfinishedUses memorySources_{WaitCounters::largestCapacity};
    UnfinishedUses translations_{WaitCounters::largestCapacity};
    SgprHazards sgprs_;
};

} // namespace kernelpin::emulator
