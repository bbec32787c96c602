#pragma once

#include "harness/emulator/checks/finding_log.hpp"
#include "harness/emulator/checks/hazard_rules.hpp"
#include "harness/emulator/code/instruction.hpp"

#include <span>
#include <vector>

namespace kernelpin::emulator {

/// Two instructions with too few wait states between them, if a wave runs from one to the other.
struct Hazard {
    InstructionIndex producer = 0;
    InstructionIndex consumer = 0;
    const HazardRule* rule = nullptr;
    unsigned needed = 0;
    unsigned present = 0;
};

/// What has run between two instructions, beyond the number of wait states.
struct Interval {
    bool execIsReplaced = false;
    bool valuHasDrained = false;
    std::uint8_t transcendentals = 0;

    /// The interval with one more instruction, or with another interval, at either end.
    Interval with(const Instruction& instruction) const;
    Interval with(const Interval& other) const;
    bool operator==(const Interval&) const = default;
};

/// An instruction that may cause a hazard, and what has happened since it ran.
struct Producer {
    InstructionIndex index = 0;
    unsigned elapsed = 0; ///< Wait states.
    Interval since;

    bool operator==(const Producer&) const = default;
};

/// A kernel's hazards. Those within straight code are found once; those across a jump, when a wave takes it.
class HazardMap {
public:
    HazardMap() = default;
    /// Marks the consumers of hazards in `code`, which must outlive this.
    HazardMap(Target target, std::span<Instruction> code);

    std::span<const Hazard> straightHazardsAt(InstructionIndex consumer) const;
    /// Adds the hazards between `producer` and the code from `start` on.
    void scan(Producer state, InstructionIndex start, std::vector<Hazard>& hazards) const;

    /// The most wait states that any rule asks for after the instruction.
    unsigned reachOf(InstructionIndex producer) const { return reach_[producer]; }
    unsigned longestReach() const { return longestReach_; }
    const Instruction& instruction(InstructionIndex index) const { return code_[index]; }

private:
    std::span<const Instruction> code_;
    std::vector<const HazardRule*> rules_;
    std::vector<std::uint8_t> reach_;
    unsigned longestReach_ = 0;
    std::vector<Hazard> straight_; ///< Sorted by consumer.
};

/// The end of one wave's path through the code, as far back as a hazard can reach.
class HazardPath {
public:
    void reset(InstructionIndex entry, bool heedsCautions);
    void jump(const HazardMap& map, InstructionIndex from, InstructionIndex to);

    bool mayMeetHazard(const Instruction& instruction) const {
        return instruction.is(trait::meetsHazard) || !acrossJump_.empty();
    }
    void check(const HazardMap& map, const Place& place, FindingLog& findings) const;

private:
    InstructionIndex landing_ = 0;  ///< Where the last jump led.
    std::vector<Producer> inReach_; ///< What could still cause a hazard there.
    std::vector<Producer> scratch_;
    std::vector<Hazard> acrossJump_;
    bool heedsCautions_ = false;
};

} // namespace kernelpin::emulator
