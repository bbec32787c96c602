#pragma once

#include "harness/audit/routine_flow.hpp"

namespace kernelpin::audit {

/// Proves from a routine's text that an edit is no fault, whatever the inputs. docs/evaluators/mutate.md lists the
/// proofs.
class HarmlessEdits {
public:
    explicit HarmlessEdits(const Routine& routine) : routine_(routine), flow_(RoutineFlow::of(routine)) {}

    /// `after` stands for one of the routine's instructions. It is empty if that is dropped.
    bool includes(const Line& instruction, std::string_view after) const;
    /// The same for the edits of the kinds that depend on values, which may be several instructions.
    bool includesValueEdit(const Line& instruction, std::string_view after) const;

private:
    std::size_t indexOf(const Line& instruction) const;
    bool divertsSpareResult(std::size_t index, std::string_view after) const;
    bool leadsOnlyToTheEnd(std::size_t index) const;
    bool keepsConstant(std::size_t index, std::string_view after) const;
    bool waitsForNothing(std::size_t index, const isa::Waits& after) const;
    bool leavesNeededBits(std::size_t index, std::string_view after) const;
    bool mayPadHazard(std::size_t index) const;

    const Routine& routine_;
    std::unique_ptr<RoutineFlow> flow_; ///< May be null.
};

} // namespace kernelpin::audit
