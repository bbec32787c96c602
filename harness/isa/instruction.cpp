// What an instruction reads and writes, from its opcode's form and its modifiers.
#include "harness/isa/instruction.hpp"

#include "harness/isa/timing.hpp"

#include <algorithm>

namespace kernelpin::isa {
namespace {

/// An atomic gives back the old value only if it is asked to. LLVM has no name for two of the hints that ask.
bool returnsOldValue(const Statement& statement) {
    return std::ranges::any_of(statement.operands, [](const Operand& word) {
        return word.isModifier && (word.text == "glc" || word.text == "sc0" || word.text.ends_with("_RETURN") ||
                                   word.text == "th:TH_ATOMIC_0x5" || word.text == "th:TH_ATOMIC_0x7");
    });
}

BankField bankFieldOf(const Opcode& opcode, unsigned results, unsigned position) {
    // A buffer's data has the destination's field, even in a store. So has the LDS address of an asynchronous load.
    const bool loadsToLds = opcode.queue == Queue::Async && opcode.is(trait::readsMemory);
    results = std::max(results, opcode.is(trait::buffer) || loadsToLds ? 1U : 0U);
    if (position < results) {
        return BankField::Destination;
    }
    const unsigned source = position - results;
    const bool isScale = opcode.is(trait::valu) && opcode.has(form::writesNoOperand);
    return source <= static_cast<unsigned>(BankField::Source2) && !isScale ? static_cast<BankField>(source)
                                                                           : BankField::None;
}

/// One statement, or one half of a dual one.
class Half {
public:
    Half(const Statement& statement, const Dialect& dialect)
        : statement_(statement), dialect_(dialect), opcode_(opcodeOf(statement.mnemonic)), traits_(opcode_.traits),
          form_(opcode_.form) {
        if (is(trait::vmem | trait::smem)) {
            readMemoryModifiers();
        } else if (is(trait::valu)) {
            readVectorModifiers();
        } else if (needsM0()) {
            form_ |= form::readsM0;
        }
        // From gfx10 on, v_cmpx writes EXEC alone and names only its two sources.
        const bool namesNoResult = has(form::compares) && has(form::writesExec) && !isGfx9();
        results_ = has(form::writesNoOperand) || namesNoResult ? 0 : has(form::writesTwoOperands) ? 2 : 1;
    }

    const Opcode& opcode() const { return opcode_; }

    BankField bankFieldAt(unsigned position) const {
        const bool swaps = results_ == 2 && has(form::readsDestination);
        return bankFieldOf(opcode_, swaps ? 1 : results_, position);
    }

    RegisterRange registersOf(const Operand& operand) const {
        const bool isMask = operand.position < results_
                                ? is(trait::valu) && (has(form::compares) || operand.position == 1)
                                : roleOfSource(operand) == Role::Selector;
        const RegisterRange range = operand.registers;
        const bool isPair = isMask && dialect_.lanes == 64 && !range.isVector() && range.first < reg::scc - 1;
        return isPair ? RegisterRange{range.first, 2} : range;
    }

    void addOperands(Instruction& instruction) {
        for (const Operand& operand : statement_.operands) {
            if (operand.isRegister() && (!operand.isModifier || opcode_.queue == Queue::Export)) {
                add(instruction, useOf(operand));
            } else if (operand.isWhole() && !operand.isModifier) {
                instruction.immediate = static_cast<std::uint32_t>(operand.integer);
            }
        }
        instruction.traits |= traits_;
    }

    void addImplied(Instruction& instruction, const Half* second) const {
        const auto imply = [&](RegisterRange range, bool isRead, Role role, bool isWritten) {
            if (isRead || isWritten) {
                const RegisterUse use{range, isRead ? role : Role::None, isWritten};
                add(instruction, use);
            }
        };
        const std::uint16_t maskDwords = dialect_.lanes == 32 ? 1 : 2;
        imply({reg::exec, maskDwords}, has(form::readsExec), Role::Ambient, has(form::writesExec));
        imply({reg::scc, 1}, has(form::readsScc), Role::Source, has(form::writesScc));
        const Role vccRole = std::max(roleOfVcc(), second != nullptr ? second->roleOfVcc() : Role::None);
        imply({reg::vcc, maskDwords}, vccRole != Role::None, vccRole, false);
        imply({reg::m0, 1}, has(form::readsM0), Role::Source, has(form::writesM0));
    }

private:
    bool is(Traits any) const { return (traits_ & any) != 0; }
    bool has(Form any) const { return (form_ & any) != 0; }
    bool isGfx9() const { return dialect_.generation == Generation::Gfx9; }

    static void add(Instruction& instruction, const RegisterUse& use) {
        if (instruction.useCount == instruction.useList.size()) {
            instruction.traits |= trait::hidesRegisters;
            return;
        }
        instruction.useList[instruction.useCount++] = use;
        instruction.traits |= use.isWritten && use.range.overlaps(execPair) ? trait::writesExec : 0;
    }

    /// The long form of a dual selection names its mask.
    Role roleOfVcc() const {
        if (!has(form::readsVcc)) {
            return Role::None;
        }
        return !has(form::selectsLast) ? Role::Source : statement_.at(3) != nullptr ? Role::Ambient : Role::Selector;
    }

    /// M0 holds an export's row, and the number of a barrier's members even if an immediate names the barrier.
    bool needsM0() const {
        if (is(trait::barrier)) {
            return opcode_.name == "s_barrier_init" && !std::ranges::any_of(statement_.operands, &Operand::isRegister);
        }
        return opcode_.queue == Queue::Export && statement_.valueOf("row_en");
    }

    /// Ray tracing changes some sources in place: the address of its stack, and a ray's origin and direction.
    bool isUpdated(const Operand& operand) const {
        const auto index = &operand - statement_.operands.data();
        if (opcode_.queue == Queue::Bvh) {
            return (index == 3 || index == 4) &&
                   (opcode_.name.starts_with("image_bvh8_") || opcode_.name.starts_with("image_bvh_dual_"));
        }
        return index == 1 && is(trait::lds) && opcode_.name.starts_with("ds_bvh_stack_");
    }

    void readMemoryModifiers() {
        if (statement_.valueOf("lds")) {
            form_ |= form::writesNoOperand | form::readsM0;
            traits_ |= trait::loadsToLds | (is(trait::readsMemory) ? trait::writesLds : trait::readsLds);
        }
        if (is(trait::atomic) && returnsOldValue(statement_)) {
            const bool hasOwnDestination = opcode_.name.starts_with("global_") || is(trait::flat);
            form_ = (form_ & ~form::writesNoOperand) | (hasOwnDestination ? 0 : form::readsDestination);
        }
        const std::string_view scope = statement_.valueOf("scope").value_or("");
        if (scope != "SCOPE_DEV" && scope != "SCOPE_SYS") {
            traits_ &= ~(trait::writesBackDevice | trait::invalidatesDevice);
        }
        if (is(trait::writesMemory) && !is(trait::atomic)) {
            traits_ |= is(trait::vmem) && scope == "SCOPE_SYS" ? trait::systemScopeStore : 0;
            traits_ |= is(trait::smem) && !statement_.valueOf("glc") ? trait::cachedScalarStore : 0;
        }
    }

    void readVectorModifiers() {
        traits_ |= statement_.mnemonic.ends_with("_dpp") ? trait::dpp : 0;
        if (statement_.operands.empty()) {
            return;
        }
        keepsPart_ = statement_.operands.front().half != Operand::Half::Unnamed;
        for (const Operand& word : statement_.operands) {
            const std::string_view name = word.isModifier ? word.name() : "";
            if (name == "dst_sel" && word.value() != "DWORD") {
                keepsPart_ = statement_.valueOf("dst_unused").value_or("UNUSED_PRESERVE") == "UNUSED_PRESERVE";
                traits_ |= trait::partialResult;
            } else if (name.starts_with("row_") || name.starts_with("wave_") || name == "quad_perm" || name == "dpp8") {
                keepsPart_ = true; // Lanes with no source keep their value.
                traits_ |= trait::dpp;
            } else if (name == "op_sel" && movesResult(word.value())) {
                traits_ |= trait::partialResult;
            } else if (word.core == "src_vccz" || word.core == "src_execz") {
                traits_ |= word.core == "src_vccz" ? trait::readsVccz : trait::readsExecz;
            }
        }
    }

    /// The last bit of op_sel is the destination's. A conversion to a byte has two.
    bool movesResult(std::string_view opSel) const {
        const std::string_view name = opcode_.name;
        if (name.starts_with("v_pk_") || name.find("_mix") != std::string_view::npos ||
            is(trait::dot | trait::permutesLanes) || has(form::writesNoOperand)) {
            return false;
        }
        const bool makesByte = name.starts_with("v_cvt_sr_") || name.starts_with("v_cvt_scalef32_sr_") ||
                               name.starts_with("v_cvt_scalef32_pk_fp4_");
        return opSel.ends_with("1]") || (makesByte && opSel.ends_with(",1,0]") && bitsInList(opSel) >> 2 != 0);
    }

    Role roleOfResult(const Operand& operand) const {
        if (has(form::readsDestination)) {
            return is(trait::dot | trait::matrix) ? Role::Accumulator
                   : is(trait::vmem)              ? Role::StoreData
                                                  : Role::Source;
        }
        return has(form::keepsDestination) || (keepsPart_ && operand.registers.isVector()) ? Role::Kept : Role::None;
    }

    Role roleOfSource(const Operand& operand) const {
        const unsigned source = operand.position - results_;
        if (has(form::selectsLast) && source == 2) {
            return Role::Selector;
        }
        if (is(trait::readsLane | trait::writesLane) && source == 1) {
            return Role::LaneSelect;
        }
        if (is(trait::dot | trait::matrix) && !is(trait::sparse) && source == 2) {
            return Role::Accumulator;
        }
        if (is(trait::vmem) && is(trait::writesMemory) && !is(trait::loadsToLds) && !has(form::readsDestination)) {
            const bool listsDataFirst = is(trait::buffer) || opcode_.name.starts_with("image_") ||
                                        opcode_.name.find("_addtid_") != std::string::npos;
            return source == (listsDataFirst ? 0 : 1) ? Role::StoreData : Role::Source;
        }
        return Role::Source;
    }

    RegisterUse useOf(const Operand& operand) {
        const bool isResult = operand.position < results_;
        RegisterUse use{registersOf(operand), isResult ? roleOfResult(operand) : roleOfSource(operand),
                        isResult || isUpdated(operand)};
        if (dialect_.generation == Generation::Gfx125 && use.range.first < reg::firstAgpr) {
            use.bankField = bankFieldAt(operand.position);
        }
        if (use.role == Role::StoreData && use.range.count > 2 && !opcode_.name.starts_with("image_")) {
            const Operand* offset = is(trait::buffer) ? statement_.at(3) : nullptr;
            traits_ |= offset != nullptr && offset->isRegister() ? trait::wideStoreSgprOffset : trait::wideStore;
        }
        return use;
    }

    const Statement& statement_;
    const Dialect& dialect_;
    const Opcode& opcode_;
    Traits traits_;
    Form form_;
    unsigned results_ = 0;
    bool keepsPart_ = false;
};

} // namespace

RegisterRange Instruction::result() const {
    const auto found = std::ranges::find_if(uses(), [](const RegisterUse& use) { return use.isWritten; });
    return found == uses().end() ? RegisterRange{} : found->range;
}

bool Instruction::writes(RegisterRange range) const {
    return std::ranges::any_of(uses(),
                               [&](const RegisterUse& use) { return use.isWritten && use.range.overlaps(range); });
}

bool Instruction::fetches(RegisterRange range) const {
    return std::ranges::any_of(uses(),
                               [&](const RegisterUse& use) { return use.isFetched() && use.range.overlaps(range); });
}

void Instruction::place(std::uint32_t start, std::uint32_t bytes) {
    address = start;
    size = bytes;
    if (immediate && is(trait::branch)) {
        target = start + bytes + 4 * static_cast<std::int16_t>(*immediate);
    } else if (immediate && is(trait::indirectJump) && opcode->name.starts_with("s_add_pc_")) {
        target = start + bytes + *immediate;
    }
}

Instruction describe(const Statement& statement, const Dialect& dialect) {
    Instruction instruction;
    Half first(statement, dialect);
    instruction.opcode = &first.opcode();
    first.addOperands(instruction);
    if (statement.secondHalf.empty()) {
        first.addImplied(instruction, nullptr);
    } else {
        // A dual-issue instruction is two that read their sources together.
        const Statement rest(statement.secondHalf);
        Half second(rest, dialect);
        second.addOperands(instruction);
        first.addImplied(instruction, &second);
    }
    addTiming(statement, dialect, instruction);
    return instruction;
}

RegisterRange registersOf(const Statement& statement, const Operand& operand, const Dialect& dialect) {
    return Half(statement, dialect).registersOf(operand);
}

BankField bankFieldAt(const Statement& statement, unsigned position) {
    return Half(statement, {.generation = Generation::Gfx125}).bankFieldAt(position);
}

} // namespace kernelpin::isa
