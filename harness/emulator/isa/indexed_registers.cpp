#include "harness/emulator/isa/indexed_registers.hpp"

#include "harness/emulator/isa/decode_kernel.hpp"

namespace kernelpin::emulator {
namespace {

// While gfx9's indexing is on, M0 holds the index and a bit for each field that it applies to: the three sources, then
// the destination.
constexpr std::uint32_t indexBits = 0xFF;
constexpr unsigned fieldsShift = 12;
constexpr std::uint32_t fieldBits = 0xF << fieldsShift;
constexpr unsigned destinationField = 3;
constexpr std::uint32_t toSource = 1;
constexpr std::uint32_t toDestination = 1U << destinationField;

/// Beyond every register file. It stands for any larger offset, and for one that is undefined.
constexpr std::uint32_t farOffset = 0x7FF;

struct Offsets {
    std::uint32_t fields = 0;
    std::uint32_t source = 0;
    std::uint32_t destination = 0;
    bool isUndefined = false;

    std::uint32_t key() const { return fields << 24 | source << 12 | destination << 1 | (isUndefined ? 1 : 0); }
};

Offsets offsetsOf(Indexing indexing, ScalarValue m0) {
    const auto offset = [&](unsigned shift, std::uint32_t bits) -> std::uint32_t {
        return (m0.poison >> shift & bits) != 0 ? farOffset
                                                : std::min<std::uint64_t>(m0.bits >> shift & bits, farOffset);
    };
    constexpr std::uint32_t tenBits = 0x3FF;
    const std::uint32_t whole = offset(0, allBits);
    switch (indexing) {
    case Indexing::Source: return {toSource, whole, 0, m0.poison != 0};
    case Indexing::Destination: return {toDestination, 0, whole, m0.poison != 0};
    case Indexing::Both: return {toSource | toDestination, whole, whole, m0.poison != 0};
    case Indexing::Apart:
        return {toSource | toDestination, offset(0, tenBits), offset(16, tenBits),
                (m0.poison & (tenBits << 16 | tenBits)) != 0};
    case Indexing::None: break;
    }
    if ((m0.poison & fieldBits) != 0) {
        return {fieldBits >> fieldsShift, farOffset, farOffset, true};
    }
    const std::uint32_t index = offset(0, indexBits);
    return {static_cast<std::uint32_t>(m0.bits & fieldBits) >> fieldsShift, index, index, index == farOffset};
}

/// One past the last register that an index can reach from this one.
Register endOfFile(Register first, Target target) {
    if (first >= reg::firstScalar) {
        return std::max<Register>(first + 1, isIn(target, gfx9) ? reg::flatScratch : reg::vcc);
    }
    return first >= reg::firstAgpr ? reg::firstScalar : isIn(target, gfx1250) ? reg::firstAgpr : reg::bankSize;
}

std::string textOf(RegisterRange range) {
    const std::string first = registerName(range.first);
    const int number = std::stoi(first.substr(1));
    return range.count == 1 ? first : fmt::format("{}[{}:{}]", first[0], number, number + range.count - 1);
}

/// An instruction's text with the offsets added, or what keeps them from being added.
struct Renumbering {
    std::string text;
    RegisterRange source; ///< The last that has an offset.
    bool losesSource = false;
    bool losesDestination = false;
    bool splitsPair = false;
};

Renumbering renumber(const DecodedKernel& kernel, const Instruction& instruction, const Offsets& offsets) {
    const Statement statement(instruction.text);
    const Opcode& opcode = *instruction.opcode;
    const bool swaps = opcode.has(form::writesTwoOperands) && opcode.has(form::readsDestination);
    const unsigned results = opcode.has(form::writesTwoOperands) && !swaps ? 2 : 1;
    Renumbering result;
    const std::string_view text = instruction.text;
    std::size_t copied = 0;
    for (const Operand& operand : statement.operands) {
        const unsigned field = operand.position < results ? destinationField : operand.position - results;
        const std::uint32_t offset = field == destinationField ? offsets.destination : offsets.source;
        RegisterRange range = operand.registers;
        if (!operand.isRegister() || range.isVector() == instruction.is(trait::salu)) {
            continue;
        }
        const Register end = endOfFile(range.first, kernel.image.target);
        const BankField bank = instruction.banks == 0 ? BankField::None : bankFieldAt(statement, operand.position);
        range.first += bank == BankField::None ? 0 : bankStart(instruction.banks, bank);
        if ((offsets.fields >> field & 1) != 0 && offset != 0) {
            range.first += offset;
            result.splitsPair |= !range.isVector() && range.count == 2 && offset % 2 != 0 && offset != farOffset;
            if (range.end() > end || kernel.registers->excessOf(range)) {
                (field == destinationField || swaps ? result.losesDestination : result.losesSource) = true;
                continue;
            }
            result.source = field == destinationField ? result.source : range;
        }
        if (range != operand.registers) {
            const std::size_t start = operand.core.begin() - text.begin();
            result.text.append(text.substr(copied, start - copied)).append(textOf(range));
            copied = start + operand.core.size();
        }
    }
    result.text += text.substr(copied);
    return result;
}

void leaveResultsUndefined(Wave& wave, const void* operation) {
    Lanes poison;
    poison.fill(allBits);
    for (const RegisterUse& use : static_cast<const Instruction*>(operation)->uses()) {
        for (Register number = use.range.first; use.isWritten && number < use.range.end(); ++number) {
            if (use.range.isVector()) {
                wave.vectors.write(number, Lanes{}, &poison, wave.exec());
            } else {
                wave.scalars.write(number, {0, allBits});
            }
        }
    }
}

constexpr std::string_view lostSource = "the indexed source is beyond the registers that the descriptor declares";

bool isMove(const Instruction& instruction) {
    return instruction.opcode->name.find("_mov") != std::string::npos;
}

IndexedInstruction decodeRenumbered(const DecodedKernel& kernel, InstructionIndex index, const Renumbering& renumbered,
                                    bool isUndefined) {
    const Instruction& named = kernel.code.instructions[index];
    IndexedInstruction result{describe(Statement(renumbered.text), kernel.code.dialect)};
    Instruction& instruction = result.instruction;
    instruction.text = renumbered.text;
    instruction.banks = named.banks;
    instruction.bankBitsUsed = named.bankBitsUsed;
    // The guides do not say what an index does to a matrix, or to the old value that SDWA keeps.
    const bool isObscure =
        named.is(trait::matrix) || (named.is(trait::partialResult) && named.text.find("PRESERVE") != std::string::npos);
    const bool losesRegister = renumbered.losesDestination || (renumbered.losesSource && !isMove(named));
    if (losesRegister && isUndefined) {
        result.behaviour = refusal(FindingKind::Poison, "an undefined index chooses a register");
    } else if (renumbered.losesDestination) {
        result.behaviour = refusal(FindingKind::ResourceLimit,
                                   "the indexed destination is beyond the registers that the descriptor declares");
    } else if (losesRegister) {
        result.behaviour = refusal(FindingKind::ResourceLimit, std::string(lostSource));
    } else if (renumbered.splitsPair) {
        result.behaviour = refusal(FindingKind::Illegal, "the index of a pair of SGPRs is odd");
    } else if (isObscure && renumbered.text != named.text) {
        result.behaviour = refusal(FindingKind::NotModelled, "indexing the registers of this form is not modelled");
    } else {
        result.behaviour = behaviourOf(kernel, index, instruction);
    }
    return result;
}

/// s_set_gpr_idx_*: each changes some bits of M0, or turns indexing on or off.
struct IndexSetting {
    std::optional<ScalarSource> index;
    std::optional<std::uint32_t> fields;
    std::optional<bool> isOn;
};

void setIndexing(Wave& wave, const IndexSetting& setting) {
    ScalarValue m0 = wave.scalars.read(reg::m0);
    const auto replace = [&](std::uint64_t bits, ScalarValue value) {
        m0 = {(m0.bits & ~bits) | (value.bits & bits), (m0.poison & ~bits) | (value.poison & bits)};
    };
    if (setting.index) {
        replace(indexBits, setting.index->read(wave));
    }
    if (setting.fields) {
        replace(fieldBits, {*setting.fields << fieldsShift});
    }
    wave.scalars.write(reg::m0, m0);
    if (setting.isOn) {
        wave.mode.bits = (wave.mode.bits & ~Mode::indexesRegisters) | (*setting.isOn ? Mode::indexesRegisters : 0);
    }
}

std::uint32_t takeFields(Decoder& decoder) {
    const std::optional<std::string_view> list = decoder.statement().takeText("gpr_idx");
    if (!list) {
        decoder.refuse("this mode");
    }
    std::uint32_t fields = 0;
    for (const std::string_view name : {"DST", "SRC2", "SRC1", "SRC0"}) {
        fields = fields << 1 | (list->find(name) != std::string_view::npos ? 1 : 0);
    }
    return fields;
}

Emulation settingOpcode(std::string mnemonic, bool hasIndex, bool hasFields, std::optional<bool> isOn) {
    return {std::move(mnemonic), gfx9, [=](Decoder& decoder) {
                decoder.run<setIndexing>(
                    IndexSetting{hasIndex ? std::optional(decoder.takeScalarSource(32)) : std::nullopt,
                                 hasFields ? std::optional(takeFields(decoder)) : std::nullopt, isOn});
            }};
}

struct RelativeMove {
    const char* mnemonic;
    Targets targets;
    Indexing indexing;
    const char* plain; ///< What it does once its registers are known.
};

constexpr RelativeMove relativeMoves[] = {
    {"s_movrels_b32", everyTarget, Indexing::Source, "s_mov_b32"},
    {"s_movrels_b64", everyTarget, Indexing::Source, "s_mov_b64"},
    {"s_movreld_b32", everyTarget, Indexing::Destination, "s_mov_b32"},
    {"s_movreld_b64", everyTarget, Indexing::Destination, "s_mov_b64"},
    {"s_movrelsd_2_b32", sinceGfx11, Indexing::Apart, "s_mov_b32"},
    {"v_movrels_b32", sinceGfx11, Indexing::Source, "v_mov_b32"},
    {"v_movreld_b32", sinceGfx11, Indexing::Destination, "v_mov_b32"},
    {"v_movrelsd_b32", sinceGfx11, Indexing::Both, "v_mov_b32"},
    {"v_movrelsd_2_b32", sinceGfx11, Indexing::Apart, "v_mov_b32"},
    {"v_swaprel_b32", sinceGfx11, Indexing::Apart, "v_swap_b32"},
};

} // namespace

Indexing indexingOf(const Instruction& instruction) {
    if (instruction.is(trait::hidesRegisters)) {
        for (const RelativeMove& move : relativeMoves) {
            if (instruction.opcode->name == move.mnemonic) {
                return move.indexing;
            }
        }
    }
    return Indexing::None;
}

IndexedInstructions::Entry IndexedInstructions::decode(const DecodedKernel& kernel, InstructionIndex index,
                                                       ScalarValue m0) {
    const Instruction& named = kernel.code.instructions[index];
    const Offsets offsets = offsetsOf(kernel.behaviours[index].indexing, m0);
    const Renumbering renumbered = renumber(kernel, named, offsets);
    Entry entry{decodeRenumbered(kernel, index, renumbered, offsets.isUndefined)};
    if (isMove(named) && !entry.usual.behaviour.isRefused) {
        entry.movedSource = renumbered.source;
        entry.losesSource = renumbered.losesSource;
        entry.spoiled = entry.usual;
        Behaviour& spoiled = entry.spoiled.behaviour;
        spoiled.action = {leaveResultsUndefined, std::make_shared<Instruction>(entry.usual.instruction)};
        spoiled.loadable = {};
        spoiled.loadable.add(entry.usual.instruction.result());
        spoiled.hasMoreLoadable = false;
    }
    return entry;
}

const IndexedInstruction& IndexedInstructions::resolve(const Wave& wave) {
    const DecodedKernel& kernel = wave.device->kernel;
    const ScalarValue m0 = wave.scalars.read(reg::m0);
    const Offsets offsets = offsetsOf(kernel.behaviours[wave.current].indexing, m0);
    const std::uint64_t key = std::uint64_t{wave.current} << 32 | offsets.key();
    auto found = known_.find(key);
    if (found == known_.end()) {
        found = known_.emplace(key, decode(kernel, wave.current, m0)).first;
    }
    const Entry& entry = found->second;
    if (entry.losesSource) {
        if (!offsets.isUndefined) {
            suspicions_.report(FindingKind::ResourceLimit, wave.place(), "{}", lostSource);
        }
        return entry.spoiled;
    }
    if (entry.movedSource.count != 0 && wave.waits.touchesPending(entry.movedSource)) {
        wave.waits.check(kernel.code, entry.usual.instruction, wave.place(), suspicions_);
        return entry.spoiled;
    }
    return entry.usual;
}

void addIndexingOpcodes(Emulations& opcodes) {
    opcodes.insert(opcodes.end(), {
                                      settingOpcode("s_set_gpr_idx_on", true, true, true),
                                      settingOpcode("s_set_gpr_idx_off", false, false, false),
                                      settingOpcode("s_set_gpr_idx_idx", true, false, std::nullopt),
                                      settingOpcode("s_set_gpr_idx_mode", false, true, std::nullopt),
                                  });
    for (const RelativeMove& move : relativeMoves) {
        opcodes.push_back({move.mnemonic, move.targets,
                           [&move](Decoder& decoder) { findOpcode(decoder.target(), move.plain)->decode(decoder); }});
    }
}

} // namespace kernelpin::emulator
