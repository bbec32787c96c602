#include "harness/emulator/isa/decode_kernel.hpp"

#include "harness/emulator/isa/dual_issue.hpp"
#include "harness/emulator/isa/indexed_registers.hpp"
#include "harness/emulator/isa/polling.hpp"

#include <unordered_map>

namespace kernelpin::emulator {
namespace {

Emulations gatherOpcodes() {
    Emulations opcodes;
    for (const auto add :
         {addControlOpcodes,      addMessageOpcodes,       addIndexingOpcodes,     addSynchronisationOpcodes,
          addModeOpcodes,         addWmmaOpcodes,          addScalarFloatOpcodes,  addScalarAluOpcodes,
          addScalarMemoryOpcodes, addVectorIntegerOpcodes, addVectorFloatOpcodes,  addVectorCompareOpcodes,
          addCrossLaneOpcodes,    addMatrixOpcodes,        addVectorMemoryOpcodes, addLdsOpcodes,
          addLdsTransposeOpcodes, addCacheControlOpcodes,  addMicroscaledOpcodes,  addTensorOpcodes}) {
        add(opcodes);
    }
    renameOpcodes(opcodes);
    return opcodes;
}

struct Refusal {
    FindingKind kind;
    std::string message;
};

struct SpoiledSource {
    Register number;
    Action action;
};

/// On gfx110x, a 64-bit multiply-add cannot rely on a source that its result overlaps (LLVM's mad-intra-fwd-bug). That
/// does no harm if the source is the high addend and the high result is not used, so the source is made undefined.
void spoilOverwrittenHighAddend(const CheckedStatement& statement, Action& action) {
    const RegisterRange addend = statement.operand(statement.operandCount() - 1).registers;
    const Register result = statement.operand(0).registers.first;
    if (addend.count != 2 || addend.first + 1 != result) {
        return;
    }
    const auto run = [](Wave& wave, const void* operation) {
        const auto& spoiled = *static_cast<const SpoiledSource*>(operation);
        Lanes poison;
        poison.fill(allBits);
        wave.vectors.write(spoiled.number, Lanes{}, &poison, wave.exec());
        spoiled.action.run(wave, spoiled.action.operation.get());
    };
    action = {run, std::make_shared<SpoiledSource>(SpoiledSource{result, action})};
}

Action decodeText(const DecodedKernel& kernel, InstructionIndex index, std::string_view text) {
    const std::string_view mnemonic = mnemonicOf(text);
    const Emulation* opcode = findOpcode(kernel.image.target, mnemonic);
    if (opcode == nullptr) {
        throw Unmodelled(mnemonic == undecodedWord ? "a word that this LLVM cannot decode"
                                                   : fmt::format("the opcode {}", mnemonic));
    }
    Action action;
    Decoder decoder(kernel, index, text, action);
    opcode->decode(decoder);
    decoder.finish();
    if (decoder.isOn(gfx110x) && (mnemonic == "v_mad_u64_u32" || mnemonic == "v_mad_i64_i32")) {
        spoilOverwrittenHighAddend(decoder.statement(), action);
    }
    return action;
}

Behaviour decodeInstruction(const DecodedKernel& kernel, InstructionIndex index, const Instruction& instruction,
                            std::vector<Gap>* gaps) {
    try {
        if (!isDualIssue(instruction.text)) {
            return {decodeText(kernel, index, instruction.text)};
        }
        if (kernel.descriptor.lanes == waveSize) {
            return refusal(FindingKind::Illegal, "a wave of 64 has no dual-issue instructions");
        }
        const auto [first, second] = splitDualIssue(instruction.text);
        return {joinDualIssue(instruction, decodeText(kernel, index, first), decodeText(kernel, index, second))};
    } catch (const Unmodelled& unmodelled) {
        std::string message = fmt::format("{} is not modelled for {}", unmodelled.what(), nameOf(kernel.image.target));
        if (gaps != nullptr) {
            gaps->push_back({index, message});
        }
        return refusal(FindingKind::NotModelled, std::move(message));
    }
}

bool mayStartWatch(const DecodedKernel& kernel, const Instruction& instruction) {
    rules::WaveModes first;
    first.follow(instruction);
    constexpr rules::WaveModes every{true, true, ~std::uint64_t{0}};
    const bool changesModes = instruction.is(trait::setsHardwareRegister) ||
                              (first.pairsReadByValu != 0 && isIn(kernel.image.target, gfx120x));
    return std::ranges::any_of(kernel.watchRules, [&](const rules::WatchRule* rule) {
        return changesModes || rule->starts(instruction, first) || rule->starts(instruction, every);
    });
}

void summarise(const DecodedKernel& kernel, InstructionIndex index, const Instruction& instruction,
               Behaviour& behaviour) {
    behaviour.isLastInRun = kernel.code.isLastInRun(index);
    behaviour.meetsHazard = !kernel.hazards.straightHazardsAt(index).empty();
    behaviour.meetsErratum = std::ranges::binary_search(kernel.errata, index, {}, &rules::Erratum::instruction);
    behaviour.indexing = indexingOf(instruction);
    behaviour.mayStartWatch = mayStartWatch(kernel, instruction);
    behaviour.isUnusual = behaviour.isLastInRun || instruction.is(trait::jump | trait::writesExec);
    behaviour.isQueued = instruction.queue != Queue::None;
    behaviour.banks = instruction.banks;
    behaviour.bankBitsUsed = instruction.bankBitsUsed;
    for (const RegisterUse& use : instruction.uses()) {
        if (isLoadable(use) && !behaviour.isRefused) {
            behaviour.hasMoreLoadable |= !behaviour.loadable.add(use.range);
        }
    }
    behaviour.needsChecks = behaviour.isRefused || behaviour.indexing != Indexing::None || behaviour.meetsHazard ||
                            behaviour.meetsErratum || behaviour.mayStartWatch || behaviour.bankBitsUsed != 0 ||
                            behaviour.hasMoreLoadable;
}

} // namespace

const Emulations& allOpcodes() {
    static const Emulations opcodes = gatherOpcodes();
    return opcodes;
}

const Emulation* findOpcode(Target target, std::string_view mnemonic) {
    static const auto byMnemonic = [] {
        std::unordered_multimap<std::string_view, const Emulation*> index;
        for (const Emulation& opcode : allOpcodes()) {
            index.emplace(opcode.mnemonic, &opcode);
        }
        return index;
    }();
    for (auto [entry, end] = byMnemonic.equal_range(mnemonic); entry != end; ++entry) {
        if ((entry->second->targets & only(target)) != 0) {
            return entry->second;
        }
    }
    return nullptr;
}

Behaviour refusal(FindingKind kind, std::string message) {
    const auto report = [](Wave& wave, const void* operation) {
        const auto& refused = *static_cast<const Refusal*>(operation);
        wave.fault(refused.kind, "{}", refused.message);
    };
    return {.action = {report, std::make_shared<Refusal>(Refusal{kind, std::move(message)})}, .isRefused = true};
}

Behaviour behaviourOf(const DecodedKernel& kernel, InstructionIndex index, const Instruction& instruction,
                      std::vector<Gap>* gaps) {
    Behaviour behaviour = decodeInstruction(kernel, index, instruction, gaps);
    if (std::optional<std::string> excess = kernel.registers->excessOf(instruction)) {
        behaviour = refusal(FindingKind::ResourceLimit, std::move(*excess));
    }
    summarise(kernel, index, instruction, behaviour);
    return behaviour;
}

std::shared_ptr<const DecodedKernel> decodeKernel(KernelImage image) {
    auto kernel = std::make_shared<DecodedKernel>();
    kernel->image = std::move(image);
    kernel->descriptor = readDescriptor(kernel->image.target, kernel->image.descriptor);
    kernel->code = decode(kernel->image);
    const Code& code = kernel->code;
    kernel->hazards = HazardMap(kernel->image.target, code.instructions);
    kernel->errata = rules::findErrata(kernel->image, kernel->descriptor, code);
    kernel->watchRules = rules::watchRulesFor(code);
    kernel->hasLoadsToLds = code.has(trait::loadsToLds);
    kernel->hasCompareAndSwap = code.has(trait::comparesAndSwaps);
    kernel->synchronisesInLds = synchronisesInLds(code);
    kernel->registers.emplace(code, kernel->descriptor);
    kernel->behaviours.reserve(code.instructions.size());
    for (InstructionIndex index = 0; index < code.instructions.size(); ++index) {
        kernel->behaviours.push_back(behaviourOf(*kernel, index, code.instructions[index], &kernel->gaps));
    }
    return kernel;
}

} // namespace kernelpin::emulator
