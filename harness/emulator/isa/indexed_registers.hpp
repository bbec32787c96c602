#pragma once

#include "harness/emulator/machine/wave.hpp"

#include <unordered_map>

namespace kernelpin::emulator {

/// An instruction with the registers that it touches for one value of M0.
struct IndexedInstruction {
    Instruction instruction;
    Behaviour behaviour;
};

/// Adds M0 to the register numbers of relative moves, and of any vector ALU instruction while gfx9's indexing is on.
/// The result is decoded like any other instruction, so the checks of waits and of the register budget see it too.
class IndexedInstructions {
public:
    explicit IndexedInstructions(const KernelImage& image) : suspicions_(image) {}

    /// For the wave's current instruction. The result lasts as long as this does.
    const IndexedInstruction& resolve(const Wave& wave);

    /// A compiler may move an element out of an array before it tests the index. So a move from a register that is
    /// pending or undeclared gives an undefined value, and these findings hold only if such a value is used.
    std::vector<Finding> takeSuspicions() { return suspicions_.take(); }

private:
    struct Entry {
        IndexedInstruction usual;
        IndexedInstruction spoiled; ///< With an undefined result.
        RegisterRange movedSource;  ///< Empty unless it is a move whose source is indexed.
        bool losesSource = false;
    };

    static Entry decode(const DecodedKernel& kernel, InstructionIndex index, ScalarValue m0);

    std::unordered_map<std::uint64_t, Entry> known_;
    FindingLog suspicions_;
};

/// Which operands the instruction indexes by itself.
Indexing indexingOf(const Instruction& instruction);

} // namespace kernelpin::emulator
