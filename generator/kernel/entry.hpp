#pragma once

#include "generator/kernel/argument_layout.hpp"
#include "generator/kernel/vocabulary.hpp"

namespace kernelpin::kernel {

/// The scalar registers that the launch fills before the workgroup id, unused ones included.
int declaredUserSgprs(const Solution& solution);

/// The top bits of the first argument: how a launch passes those after the header.
enum class ArgumentSource {
    Inline,
    HostTable,     ///< In device memory: where each GEMM's workgroups start, and then each GEMM's inline arguments.
    UserStructs,   ///< In device memory, a struct for each GEMM.
    PointerArrays, ///< Inline, but A, B, C and D are arrays with a pointer for each batch.
};

/// A workgroup's GEMM in a group. All are scalar registers.
struct GroupMember {
    Reg position;  ///< Among the GEMM's workgroups, after WorkGroupMappingXCC.
    Reg source;    ///< An `ArgumentSource`.
    Reg arguments; ///< The address of those after the header, or of the user's struct.
    bool takesUserArguments;
    std::optional<Reg> counters;  ///< hipBLASLt's table names the same ones for all its GEMMs.
    std::optional<Reg> workspace; ///< A user's struct names none.
};

/// What a wave knows as it starts: who it is, and its arguments.
class Entry {
public:
    /// Emits the loads of the arguments. A grouped kernel has only those of the whole group so far.
    Entry(Builder& b, const Solution& solution);
    Entry(Builder& b, const Solution& solution, std::vector<ArgumentSlot> layout);

    /// Loads other arguments, from the address in a pair of registers.
    Entry at(Builder& b, Reg from, std::vector<ArgumentSlot> layout) const;
    /// A copy in which an argument, even one that is not passed, is these registers. It cannot be reloaded.
    Entry with(Argument argument, const std::vector<Reg>& words) const;

    /// Loads the arguments of one GEMM of a group.
    Entry ofMember(Builder& b, const Solution& solution, const GroupMember& found) const;

    /// Loads the arguments anew, so that the earlier copies need not be kept.
    Entry reloaded(Builder& b) const;

    bool has(Argument argument) const;
    /// Of the launch's arguments.
    Reg address() const { return address_; }
    /// One dword of an argument. The halves of a pointer need not be neighbours.
    Reg word(Argument argument, int index = 0) const;
    std::vector<Reg> pointer(Argument argument) const { return {word(argument, 0), word(argument, 1)}; }
    /// An argument of the compute type; a double comes as an aligned pair.
    Reg number(Builder& b, Argument argument) const;
    /// Zero exactly when an argument of the compute type is, whatever its sign.
    Reg magnitude(Builder& b, Argument argument) const;

    Reg threadId;
    Reg workgroupId; ///< Along x. Only on gfx12 may a grid have further dimensions.
    std::optional<Reg> workgroupY;
    std::optional<Reg> workgroupZ;
    std::optional<GroupMember> member;

private:
    /// Registers that one load can fill, and the dword of the arguments that they start with.
    struct Piece {
        Reg tuple;
        int first;
    };

    std::vector<Piece> declareUpTo(Builder& b, int bytes);
    void loadMissing(Builder& b);
    void loadMember(Builder& b);
    void loadUserStruct(Builder& b, std::span<const Piece> pieces) const;
    const ArgumentSlot& slotOf(Argument argument) const;

    DataType compute_;
    std::vector<ArgumentSlot> layout_;
    Reg address_;
    std::vector<Reg> dwords_;
};

} // namespace kernelpin::kernel
