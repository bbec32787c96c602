// Decodes the operands and modifiers of vector ALU instructions: VOP1, VOP2, VOP3, VOP3P, VOPC, SDWA, DPP and
// the 16-bit registers of gfx11. gfx12's scalar floats come here too.

#include "harness/emulator/isa/vector_alu.hpp"

#include "harness/emulator/isa/result_modifiers.hpp"

namespace kernelpin::emulator {
namespace {

constexpr BitField lowHalfMask{0, 16};
constexpr BitField highHalf{16, 16};

bool hasBit(unsigned bits, unsigned index) {
    return (bits >> index & 1) != 0;
}

/// An inline float where a source has 16 bits or fewer. The type of the sources is at the end of a mnemonic.
U64 sixteenBitConstant(const Decoder& decoder, std::string_view mnemonic, const Operand& operand, LaneType type) {
    const U32 single = bitsOf(static_cast<float>(operand.real));
    if (mnemonic.ends_with("_f16") || (type.isFloat && !type.isBf16)) {
        return narrow<f16>(floatOf(single));
    }
    // gfx1250's bf16 instructions see the f32, whose upper half op_sel has to choose. So do the integer ones.
    return mnemonic.ends_with("_bf16") && !decoder.isOn(gfx1250) ? single >> 16 : single;
}

class VectorDecoder {
public:
    VectorDecoder(Decoder& decoder, const VectorOpcode& opcode)
        : decoder_(decoder), statement_(decoder.statement()), opcode_(opcode), kernel_(opcode.kernel),
          opSel_(statement_.takeBits("op_sel")) {}

    void decode();

private:
    void takeDestinations();
    void takeSources();
    void takePlainSources();
    void takePackedSources();
    void takeMixedSources();
    void takeDotModifiers();
    void takeUnpackedSources();
    void placeResult();
    VectorSource takeSource(LaneType type, unsigned registerCount);
    U64 constantOf(const Operand& operand, LaneType type) const;
    /// Whether the source taken last holds the two 16-bit factors of a dot product.
    bool isPair() const { return writtenSources_ <= 2 && statement_.mnemonic().starts_with("v_dot2"); }
    std::optional<BitField> takeSdwaField(std::string_view name);
    BitField takeByteSel() { return {static_cast<std::uint8_t>(8 * (statement_.takeInteger("byte_sel") & 3)), 8}; }
    /// Clears a bit of op_sel, so that any left at the end is known to be unmodelled.
    bool takeOpSel(unsigned index);

    Decoder& decoder_;
    CheckedStatement& statement_;
    const VectorOpcode& opcode_;
    const LaneKernel& kernel_;
    unsigned opSel_;
    unsigned writtenSources_ = 0; ///< How many the statement lists.
    Operand::Half resultHalf_ = Operand::Half::Unnamed;
    VectorOperation operation_;
};

bool VectorDecoder::takeOpSel(unsigned index) {
    const bool isSet = hasBit(opSel_, index);
    opSel_ &= ~(1U << index);
    return isSet;
}

std::optional<BitField> VectorDecoder::takeSdwaField(std::string_view name) {
    static constexpr std::pair<std::string_view, BitField> fields[] = {
        {"BYTE_0", {0, 8}},      {"BYTE_1", {8, 8}},   {"BYTE_2", {16, 8}}, {"BYTE_3", {24, 8}},
        {"WORD_0", lowHalfMask}, {"WORD_1", highHalf}, {"DWORD", {}},
    };
    const std::optional<std::string_view> text = statement_.takeText(name);
    if (!text) {
        return std::nullopt;
    }
    for (const auto& [spelling, field] : fields) {
        if (spelling == *text) {
            return field;
        }
    }
    decoder_.refuse(*text);
}

U64 VectorDecoder::constantOf(const Operand& operand, LaneType type) const {
    if (type.bits == 64 && type.isSigned && operand.kind == Operand::Kind::Literal && !decoder_.isOn(gfx1250)) {
        return I64{static_cast<I32>(operand.integer)};
    }
    if (type.isMask() || (type.bits >= 32 && !isPair())) {
        return constantBits(operand, type.isMask() ? waveSize : type.bits, type.isFloat);
    }
    // An integer fills the whole dword, which SDWA and op_sel can see.
    const std::string_view mnemonic = statement_.mnemonic();
    const U64 bits = operand.kind == Operand::Kind::Real ? sixteenBitConstant(decoder_, mnemonic, operand, type)
                                                         : constantBits(operand, 32, false);
    // Since gfx11, an inline constant fills both halves of a pair that op_sel does not choose from.
    const bool lacksOpSel =
        opcode_.form == VectorForm::PackedAccumulating || (isPair() && mnemonic != "v_dot2_f32_f16");
    const bool fillsBoth = lacksOpSel && operand.kind != Operand::Kind::Literal && decoder_.isOn(sinceGfx11);
    return fillsBoth ? (bits & 0xFFFF) * 0x1'0001 : bits;
}

VectorSource VectorDecoder::takeSource(LaneType type, unsigned registerCount) {
    const Operand& operand = decoder_.takeOperand();
    const bool isShuffled =
        operation_.dpp != nullptr && writtenSources_ == shuffledSourceOf(statement_.mnemonic(), decoder_.target());
    ++writtenSources_;
    const U32 signs = isPair() ? f32Sign | f16.sign() : type.sign();
    VectorSource source{.type = type,
                        .isShuffled = isShuffled,
                        .signExtends = operand.signExtended,
                        .clearedSigns = operand.absolute ? signs : 0,
                        .flippedSigns = operand.negated ? signs : 0};
    if (operand.half != Operand::Half::Unnamed) {
        source.field = operand.half == Operand::Half::High ? highHalf : lowHalfMask;
        takeOpSel(writtenSources_ - 1); // It says the same.
    }
    if (isShuffled && !(operand.isRegister() && operand.registers.isVector())) {
        decoder_.refuse("DPP on a scalar source");
    }
    if (!operand.isRegister()) {
        source.constant = constantOf(operand, type);
    } else if (operand.registers.count == registerCount && !(type.isMask() && operand.registers.isVector())) {
        source.registers = operand.registers;
    } else {
        decoder_.refuse(fmt::format("this form of source {}", writtenSources_));
    }
    return source;
}

void VectorDecoder::takeDestinations() {
    if (operation_.isScalar) {
        if (kernel_.hasFlag) {
            operation_.flags = {reg::scc, 1};
        } else {
            operation_.destination = decoder_.takeScalarResult(1);
        }
        return;
    }
    if (kernel_.result.bits != 0) {
        const unsigned bits = kernel_.result.bits * operation_.partCount;
        resultHalf_ = std::exchange(statement_.operand(0).half, Operand::Half::Unnamed);
        operation_.destination = decoder_.takeVectors(bits == 64 ? 2 : 1);
    }
    if (opcode_.flagsToExec && decoder_.isOn(sinceGfx11)) {
        operation_.flags = decoder_.exec(); // They go nowhere else.
        return;
    }
    if (kernel_.hasFlag) {
        operation_.flags = decoder_.takeScalarResult(decoder_.maskDwords());
    }
    operation_.flagsToExec = opcode_.flagsToExec;
}

void VectorDecoder::takePlainSources() {
    const VectorForm form = opcode_.form;
    for (unsigned index = 0; index < kernel_.sourceCount; ++index) {
        const LaneType type = kernel_.sources[index];
        VectorSource& source = operation_.sources[0][index];
        const bool isLast = index + 1 == kernel_.sourceCount;
        if (isLast && form == VectorForm::Accumulating) {
            source = {.registers = operation_.destination,
                      .type = type,
                      .field = resultHalf_ == Operand::Half::High ? highHalf : BitField{}};
        } else if (isLast && form == VectorForm::ReadsVcc) {
            source = {decoder_.vcc(), type};
        } else if (isLast && form == VectorForm::MixedSignDot) {
            source = {.type = type, .constant = statement_.takeBits("neg_lo")};
        } else if (isLast && opcode_.variant) {
            source = {.type = type, .constant = *opcode_.variant};
        } else if (isLast && form == VectorForm::TruthTable) {
            source = {.type = type, .constant = static_cast<U64>(statement_.takeInteger("bitop3"))};
        } else {
            source = takeSource(type, type.isMask() ? decoder_.maskDwords() : type.dwords());
        }
        const bool readsHalf = form == VectorForm::Unpacking ? decoder_.isOn(sinceGfx12) : type.bits == 16;
        if (readsHalf && (takeOpSel(index) || statement_.mnemonic() == "s_cvt_hi_f32_f16")) {
            source.field = highHalf;
        }
        if (type.bits == 8 && form == VectorForm::Plain && decoder_.isOn(sinceGfx12)) {
            source.field = takeByteSel();
        }
        if (index < 2) {
            source.field = takeSdwaField(index == 0 ? "src0_sel" : "src1_sel").value_or(source.field);
        }
    }
}

void VectorDecoder::takePackedSources() {
    const unsigned opSelHigh = statement_.takeBits("op_sel_hi", ~0U);
    const std::array negated{statement_.takeBits("neg_lo"), statement_.takeBits("neg_hi")};
    const bool isMove = opcode_.form == VectorForm::PackedMove;
    const LaneType type = kernel_.sources[0];
    const auto element = [&](VectorSource source, bool high) {
        if (type.bits == 16) {
            source.field = high ? highHalf : lowHalfMask;
        } else if (source.registers.count != 0) {
            // gfx1250 reads only the first of a pair of SGPRs, for both elements.
            const bool readsSecond = high && (source.registers.isVector() || decoder_.isOn(gfx9));
            source.registers = {static_cast<Register>(source.registers.first + (readsSecond ? 1 : 0)), 1};
        } else if (high && source.constant != 0 && decoder_.isOn(gfx9)) {
            decoder_.refuse("the high half of a constant");
        }
        return source;
    };
    for (unsigned index = 0; index < (isMove ? 2 : kernel_.sourceCount); ++index) {
        const bool isDestination = opcode_.form == VectorForm::PackedAccumulating && index + 1 == kernel_.sourceCount;
        const VectorSource whole =
            isDestination ? VectorSource{operation_.destination, type} : takeSource(type, type.bits == 16 ? 1 : 2);
        if (isMove) {
            operation_.sources[index][0] = element(whole, takeOpSel(index));
            continue;
        }
        operation_.sources[0][index] = element(whole, takeOpSel(index));
        operation_.sources[1][index] = element(whole, hasBit(opSelHigh, index));
        for (unsigned part = 0; part < 2; ++part) {
            operation_.sources[part][index].flippedSigns ^= hasBit(negated[part], index) ? type.sign() : 0;
        }
    }
    // On 16-bit integers it flips the top bit too.
    if ((negated[0] | negated[1]) != 0 && isMove) {
        decoder_.refuse("negation");
    }
}

void VectorDecoder::takeMixedSources() {
    const unsigned halves = statement_.takeBits("op_sel_hi");
    const LaneType half{16, true, statement_.mnemonic().ends_with("bf16")};
    for (unsigned index = 0; index < kernel_.sourceCount; ++index) {
        const bool isHalf = hasBit(halves, index);
        const bool isHigh = takeOpSel(index);
        VectorSource& source = operation_.sources[0][index];
        source = takeSource(isHalf ? half : kernel_.sources[index], 1);
        if (isHalf) {
            source.field = isHigh ? highHalf : lowHalfMask;
            source.widens = true;
        }
    }
}

void VectorDecoder::takeDotModifiers() {
    auto& sources = operation_.sources[0];
    const bool hasPairs = statement_.mnemonic().starts_with("v_dot2");
    const unsigned opSelHigh = statement_.takeBits("op_sel_hi", ~0U);
    const unsigned negatedLow = statement_.takeBits("neg_lo");
    const unsigned negatedHigh = statement_.takeBits("neg_hi");
    // With bytes for factors, only the sum has modifiers, and its neg_hi takes the magnitude.
    const unsigned mayBeNegatedLow = !kernel_.result.isFloat ? 0 : (hasPairs ? 7 : 4);
    const unsigned mayBeNegatedHigh = !kernel_.result.isFloat ? 0 : (hasPairs ? 3 : 4);
    if ((negatedLow & ~mayBeNegatedLow) != 0 || (negatedHigh & ~mayBeNegatedHigh) != 0) {
        decoder_.refuse("this negation");
    }
    if (!hasPairs && (opSelHigh & 3) != 3) {
        decoder_.refuse("op_sel_hi");
    }
    for (unsigned index = 0; hasPairs && index < 2; ++index) {
        sources[index].takesHigh = {takeOpSel(index), hasBit(opSelHigh, index)};
        sources[index].flippedSigns ^=
            (hasBit(negatedLow, index) ? f16.sign() : 0) | (hasBit(negatedHigh, index) ? f32Sign : 0);
    }
    sources[2].flippedSigns ^= hasBit(negatedLow, 2) ? f32Sign : 0;
    sources[2].clearedSigns |= hasBit(negatedHigh, 2) ? f32Sign : 0;
}

void VectorDecoder::takeUnpackedSources() {
    takePlainSources();
    VectorSource& first = operation_.sources[0][0];
    const std::uint8_t width = kernel_.sources[0].bits;
    if (first.field.width < 2 * width) {
        decoder_.refuse("a source with room for one element");
    }
    first.field.width = width;
    operation_.sources[1][0] = first;
    operation_.sources[1][0].field.shift += width;
}

void VectorDecoder::takeSources() {
    switch (opcode_.form) {
    case VectorForm::Packed:
    case VectorForm::PackedAccumulating:
    case VectorForm::PackedMove: takePackedSources(); break;
    case VectorForm::Mixed:
    case VectorForm::MixedHigh: takeMixedSources(); break;
    case VectorForm::Packing:
        for (unsigned part = 0; part < 2; ++part) {
            operation_.sources[part][0] = takeSource(kernel_.sources[0], 1);
            if (kernel_.sources[0].bits == 16 && takeOpSel(part)) {
                operation_.sources[part][0].field = highHalf;
            }
        }
        break;
    case VectorForm::Unpacking: takeUnpackedSources(); break;
    case VectorForm::Dot:
    case VectorForm::MixedSignDot:
        takePlainSources();
        takeDotModifiers();
        break;
    default: takePlainSources();
    }
}

void VectorDecoder::placeResult() {
    const VectorForm form = opcode_.form;
    const unsigned bits = kernel_.result.bits * operation_.partCount;
    // LLVM's op_sel has a bit for each source and then one for the destination.
    const bool isMixed = form == VectorForm::Mixed || form == VectorForm::MixedHigh;
    if (form == VectorForm::IntoByte && decoder_.isOn(sinceGfx12)) {
        operation_.field = takeByteSel();
    } else if (resultHalf_ != Operand::Half::Unnamed) {
        operation_.field = resultHalf_ == Operand::Half::High ? highHalf : lowHalfMask;
        opSel_ = 0; // What is left of it says the same.
    } else if (form == VectorForm::IntoByte) {
        const unsigned byte = (takeOpSel(2) ? 1 : 0) + (takeOpSel(3) ? 2 : 0);
        operation_.field = {static_cast<std::uint8_t>(8 * byte), 8};
    } else if (bits == 16 && !operation_.isScalar) {
        const unsigned resultBit = form == VectorForm::Accumulating ? kernel_.sourceCount : writtenSources_;
        if (form == VectorForm::MixedHigh || takeOpSel(resultBit)) {
            operation_.field = highHalf;
            if (form == VectorForm::Accumulating) {
                operation_.sources[0][resultBit - 1].field = highHalf;
            }
        } else if (decoder_.isOn(sinceGfx11) || isMixed || form == VectorForm::KeepsHalf ||
                   form == VectorForm::Packing) {
            operation_.field = lowHalfMask;
        }
    }
    if (!operation_.field.isWhole()) {
        operation_.unusedBits = UnusedBits::Preserve;
    }

    const std::optional<std::string_view> unused = statement_.takeText("dst_unused");
    if (const std::optional<BitField> field = takeSdwaField("dst_sel"); field && !field->isWhole()) {
        if (operation_.destination.count != 1) {
            decoder_.refuse("dst_sel");
        }
        operation_.field = *field;
        operation_.unusedBits = unused == "UNUSED_PRESERVE" ? UnusedBits::Preserve
                                : unused == "UNUSED_SEXT"   ? UnusedBits::SignExtend
                                                            : UnusedBits::Zero;
    }
}

void VectorDecoder::decode() {
    const VectorForm form = opcode_.form;
    const bool hasTwoParts = form == VectorForm::Packed || form == VectorForm::PackedAccumulating ||
                             form == VectorForm::PackedMove || form == VectorForm::Packing ||
                             form == VectorForm::Unpacking;
    operation_.isScalar = statement_.mnemonic().starts_with("s_") || statement_.mnemonic().starts_with("v_s_");
    operation_.dpp = takeDpp(decoder_);
    operation_.kernel = kernel_.run;
    operation_.sourceCount = kernel_.sourceCount;
    operation_.partCount = hasTwoParts ? 2 : 1;
    operation_.poison = opcode_.poison;
    operation_.result = kernel_.result;

    takeDestinations();
    takeSources();
    takeResultModifiers(decoder_, opcode_, operation_);
    placeResult();
    applyFloatRules(kernel_, operation_);
    for (auto& part : operation_.sources) {
        for (VectorSource& source : part) {
            source.isModified = source.isShuffled || !source.field.isWhole() || source.movesHalves() ||
                                (source.clearedSigns | source.flippedSigns) != 0;
        }
    }
    if (opSel_ != 0) {
        decoder_.refuse("this op_sel");
    }
    setVectorAction(decoder_, operation_);
}

} // namespace

void addVectorOpcodes(Emulations& opcodes, std::initializer_list<VectorOpcode> rows) {
    for (const VectorOpcode& row : rows) {
        opcodes.push_back(
            {row.mnemonic, row.targets, [row](Decoder& decoder) { VectorDecoder(decoder, row).decode(); }});
    }
}

} // namespace kernelpin::emulator
