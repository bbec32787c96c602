#include "harness/emulator/isa/decode_kernel.hpp"

#include "harness/emulator/isa/dual_issue.hpp"
#include "harness/rules/resources.hpp"

#include <unordered_map>

namespace kernelpin::emulator {
namespace {

Emulations gatherOpcodes() {
    Emulations opcodes;
    for (const auto add :
         {addControlOpcodes, addSynchronisationOpcodes, addModeOpcodes, addWmmaOpcodes, addScalarFloatOpcodes,
          addScalarAluOpcodes, addScalarMemoryOpcodes, addVectorIntegerOpcodes, addVectorFloatOpcodes,
          addVectorCompareOpcodes, addCrossLaneOpcodes, addMatrixOpcodes, addVectorMemoryOpcodes, addLdsOpcodes,
          addLdsTransposeOpcodes, addCacheControlOpcodes, addMicroscaledOpcodes, addTensorOpcodes}) {
        add(opcodes);
    }
    renameOpcodes(opcodes);
    return opcodes;
}

struct Refusal {
    FindingKind kind;
    std::string message;
};

Behaviour refusal(FindingKind kind, std::string message) {
    const auto report = [](Wave& wave, const void* operation) {
        const auto& refused = *static_cast<const Refusal*>(operation);
        wave.fault(refused.kind, "{}", refused.message);
    };
    return {.action = {report, std::make_shared<Refusal>(Refusal{kind, std::move(message)})}, .isRefused = true};
}

struct SpoiledSource {
    Register number;
    Action action;
};

/// On gfx11, a 64-bit multiply-add cannot rely on a source that its result overlaps (LLVM's mad-intra-fwd-bug). That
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
        throw Unmodelled(fmt::format("the opcode {}", mnemonic));
    }
    Action action;
    Decoder decoder(kernel, index, text, action);
    opcode->decode(decoder);
    decoder.finish();
    if (decoder.isOn(gfx11) && (mnemonic == "v_mad_u64_u32" || mnemonic == "v_mad_i64_i32")) {
        spoilOverwrittenHighAddend(decoder.statement(), action);
    }
    return action;
}

Behaviour decodeInstruction(DecodedKernel& kernel, InstructionIndex index) {
    const Instruction& instruction = kernel.code.instructions[index];
    try {
        if (!isDualIssue(instruction.text)) {
            return {decodeText(kernel, index, instruction.text)};
        }
        const auto [first, second] = splitDualIssue(instruction.text);
        return {joinDualIssue(instruction, decodeText(kernel, index, first), decodeText(kernel, index, second))};
    } catch (const Unmodelled& unmodelled) {
        kernel.gaps.push_back(
            {index, fmt::format("{} is not modelled for {}", unmodelled.what(), nameOf(kernel.image.target))});
        return refusal(FindingKind::NotModelled, kernel.gaps.back().message);
    }
}

Behaviour behaviourOf(DecodedKernel& kernel, InstructionIndex index, const rules::RegisterBudget& registers) {
    Behaviour behaviour = decodeInstruction(kernel, index);
    std::optional<std::string> excess = registers.excessOf(kernel.code.instructions[index]);
    return excess ? refusal(FindingKind::ResourceLimit, std::move(*excess)) : behaviour;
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

void summarise(const DecodedKernel& kernel, InstructionIndex index, Behaviour& behaviour) {
    const Instruction& instruction = kernel.code.instructions[index];
    behaviour.isLastInRun = kernel.code.isLastInRun(index);
    behaviour.meetsHazard = !kernel.hazards.straightHazardsAt(index).empty();
    behaviour.mayStartWatch = mayStartWatch(kernel, instruction);
    behaviour.isUnusual = behaviour.isLastInRun || instruction.is(trait::jump | trait::writesExec);
    behaviour.isQueued = instruction.queue != Queue::None;
    behaviour.banks = instruction.banks;
    behaviour.bankBitsUsed = instruction.bankBitsUsed;
    for (const RegisterUse& use : instruction.uses()) {
        if (use.range.first < reg::exec && use.role != Role::Ambient && !behaviour.isRefused) {
            behaviour.loadable.at(behaviour.loadableCount++) = use.range;
        }
    }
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
    const rules::RegisterBudget registers(code, kernel->descriptor);
    kernel->behaviours.reserve(code.instructions.size());
    for (InstructionIndex index = 0; index < code.instructions.size(); ++index) {
        summarise(*kernel, index, kernel->behaviours.emplace_back(behaviourOf(*kernel, index, registers)));
    }
    for (const rules::Erratum& erratum : kernel->errata) {
        kernel->behaviours[erratum.instruction].meetsErratum = true;
    }
    return kernel;
}

} // namespace kernelpin::emulator
