#include "harness/record/instruction_parser.hpp"

#include "harness/record/mix.hpp"
#include "harness/record/tokens.hpp"
#include "harness/support/hash.hpp"

#include <algorithm>
#include <utility>

namespace kernelpin::record {
namespace {

using support::hash64;

constexpr std::uint32_t wordBytes = 4;
constexpr auto npos = std::string_view::npos;

/// Keeps operands of different kinds from hashing alike.
enum OperandKind : std::uint8_t { VectorRegister, AccumulationRegister, ScalarRegister, FixedRegister, Number, Word };

/// Modifiers that change nothing. LLVM prints some of them always, and others never.
constexpr std::array<std::string_view, 11> neutralModifiers = {
    "op_sel:[0,0]", "op_sel:[0,0,0]", "op_sel:[0,0,0,0]",           "dst_sel:DWORD", "src0_sel:DWORD", "src1_sel:DWORD",
    "neg_lo:[0,0]", "neg_hi:[0,0]",   "dst_unused:UNUSED_PRESERVE", "row_mask:0xf",  "bank_mask:0xf"};
constexpr std::array<std::string_view, 6> zeroByDefault = {"offset", "offset0", "offset1", "cbsz", "abid", "blgp"};

/// Waits that name their counter in the mnemonic, from gfx10 on.
constexpr std::array<std::pair<std::string_view, Queue>, 6> countedWaits = {{
    {"s_waitcnt_vscnt", Queue::Store},
    {"s_wait_loadcnt", Queue::Load},
    {"s_wait_storecnt", Queue::Store},
    {"s_wait_dscnt", Queue::Lds},
    {"s_wait_asynccnt", Queue::Async},
    {"s_wait_tensorcnt", Queue::Tensor},
}};

template <std::size_t Count>
bool isAmong(const std::array<std::string_view, Count>& words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

bool removeAround(std::string_view& text, std::string_view prefix, std::string_view suffix) {
    if (text.size() <= prefix.size() + suffix.size() || !text.starts_with(prefix) || !text.ends_with(suffix)) {
        return false;
    }
    text = text.substr(prefix.size(), text.size() - prefix.size() - suffix.size());
    return true;
}

class Parser {
public:
    Parser(Dialect dialect, std::vector<RegisterUse>& uses)
        : generation_(dialect.generation), isSource_(dialect.isSource), isGfx9_(generation_ == Generation::Gfx9),
          uses_(uses) {}

    Instruction parse(std::string_view text) {
        auto [mnemonic, rest] = splitWord(text);
        if (isSource_ && !isGfx9_ && mnemonic == "v_cvt_pkrtz_f16_f32") {
            mnemonic = "v_cvt_pk_rtz_f16_f32"; // The assembler still takes the old name.
        }
        const Opcode& opcode = opcodeOf(mnemonic);
        result_.opcode = &opcode;
        result_.traits = opcode.traits;
        result_.shape = opcode.hash;
        result_.firstUse = uses_.size();
        if (opcode.has(Branch)) {
            const std::size_t comma = rest.rfind(',');
            rest = rest.substr(0, comma == npos ? 0 : comma + 1);
            text = rest.empty() ? mnemonic : text.substr(0, rest.data() + rest.size() - text.data());
        }
        result_.text = text;

        if (opcode.name == "s_waitcnt") {
            readCounters(rest);
        } else {
            readOperands(rest);
        }
        result_.shape = mix(result_.shape, modifiers_);
        assignRoles();
        addImplicitUses();
        assignQueue();
        result_.useCount = uses_.size() - result_.firstUse;
        result_.size = size(mnemonic);
        return std::move(result_);
    }

private:
    void readOperands(std::string_view text) {
        bool isFirst = true;
        for (Token token = takeToken(text); !token.text.empty(); token = takeToken(text)) {
            if (token.text == "::") {
                beginSecondHalf(takeToken(text).text);
                isFirst = true;
            } else if (std::exchange(isFirst, false) || token.followsComma) {
                readOperand(token.text);
                ++operandCount_;
            } else {
                readModifier(token.text);
            }
        }
    }

    /// A dual-issue instruction is two that read their sources together.
    void beginSecondHalf(std::string_view mnemonic) {
        const Opcode& second = opcodeOf(mnemonic);
        result_.shape = mix(result_.shape, second.hash);
        result_.traits |= second.traits & ReadsVcc;
        secondDestination_ = uses_.size();
        firstOperandOfHalf_ = operandCount_;
        readsSecondDestination_ = second.has(ReadsDestination);
    }

    void readOperand(std::string_view text) {
        // LLVM prints a scalar load's offset of 0 as `null` on gfx11.
        if (isSource_ && generation_ == Generation::Gfx11 && text == "0" && result_.text.starts_with("s_load_")) {
            text = "null";
        }
        const bool namesHalf = text.find('.') != npos;
        std::optional<RegisterUse> use = parseRegister(text);
        if (!use) {
            if (const auto constant = parseConstant(text, result_.opcode->floatWidth)) {
                addConstant(*constant);
                return;
            }
            if (removeAround(text, "[", "]")) {
                for (Token token = takeToken(text); !token.text.empty(); token = takeToken(text)) {
                    addRegisterOrWord(token.text, parseRegister(token.text));
                }
                return;
            }
            readSourceModifiers(text);
            use = parseRegister(text);
        }
        if (use && !namesHalf) {
            noteImpliedHalf(*use);
        }
        addRegisterOrWord(text, use);
    }

    void readSourceModifiers(std::string_view& text) {
        const auto note = [&](bool isPresent, std::string_view name) {
            if (isPresent) {
                result_.shape = mix(result_.shape, hash64(name));
                needsLongEncoding_ = true;
            }
        };
        note(removeAround(text, "-", "") || removeAround(text, "neg(", ")"), "neg");
        note(removeAround(text, "|", "|") || removeAround(text, "abs(", ")"), "abs");
        note(removeAround(text, "sext(", ")"), "sext");
        for (const std::string_view half : {".l", ".h"}) {
            if (removeAround(text, "", half)) {
                noteHalf(half);
                return;
            }
        }
    }

    void noteHalf(std::string_view half) {
        result_.shape = mix(result_.shape, hash64(half));
        result_.traits |= operandCount_ == 0 ? ReadsDestination : 0U;
    }

    /// Whether the operand in hand has 16 bits, by the types that end the mnemonic: that of the sources comes last.
    bool isHalfOperand() const {
        const std::string_view name = result_.opcode->name;
        if (isGfx9_ || !name.starts_with("v_") || name.starts_with("v_pk_") || name.find("_mix") != npos ||
            result_.has(Matrix) || name.starts_with("v_dot")) {
            return false;
        }
        if (name.starts_with("v_cvt_pk")) {
            return name.ends_with(operandCount_ == 0 ? "8_f32" : "8"); // A pair of 8-bit floats.
        }
        const bool namesResultType = name.starts_with("v_cvt_") || name.starts_with("v_pack_");
        return (operandCount_ == 0 && namesResultType ? name.substr(0, name.rfind('_')) : name).ends_with("16");
    }

    /// Source text may leave out what LLVM prints from gfx11 on: the `.l` or `.h` of a 16-bit operand.
    void noteImpliedHalf(const RegisterUse& use) {
        constexpr unsigned shortHalfRegisters = 128;
        if (!isSource_ || use.first >= reg::agpr || !isHalfOperand()) {
            return;
        }
        namesHighHalfRegister_ |= use.first >= shortHalfRegisters;
        if (result_.text.find("op_sel:[1") == npos) {
            noteHalf(operandCount_ == 0 && result_.text.find("op_sel:[0,0,1]") != npos ? ".h" : ".l");
        }
    }

    void addConstant(Constant constant) {
        if (result_.has(ShortImmediate)) {
            constant = {constant.bits & 0xffffU, 0, true};
        }
        result_.shape = mix(mix(result_.shape, Number), std::uint64_t{constant.highBits} << 32 | constant.bits);
        result_.immediate = constant.bits;
        hasLiteral_ |= !constant.isInline;
        noteOperand(std::nullopt);
    }

    void addRegisterOrWord(std::string_view text, std::optional<RegisterUse> use) {
        noteOperand(use);
        if (!use) {
            result_.shape = mix(mix(result_.shape, Word), hash64(text));
            return;
        }
        // VCC is a register like any other where the text names it: the allocator may choose it.
        const OperandKind kind = use->first < reg::agpr   ? VectorRegister
                                 : use->first < reg::sgpr ? AccumulationRegister
                                 : use->first < reg::ttmp ? ScalarRegister
                                                          : FixedRegister;
        const std::uint64_t fixedNumber = kind == FixedRegister ? use->first : 0;
        result_.shape = mix(mix(result_.shape, kind), fixedNumber << 16 | use->count);
        use->isRead = true;
        use->bankField = kind == VectorRegister && generation_ == Generation::Gfx125 ? bankField() : BankField::None;
        uses_.push_back(*use);
    }

    /// Of the operand in hand. Results come first, then the sources in order.
    BankField bankField() const {
        const std::string_view name = result_.opcode->name;
        const std::size_t position = operandCount_ - firstOperandOfHalf_;
        const bool returns = result_.text.find("_RETURN") != npos;
        const bool hasResult = name.starts_with("buffer_") || returns || // A buffer's data counts as one.
                               !(result_.has(WritesNoOperand) || name.starts_with("v_cmpx_"));
        const std::size_t results = !hasResult                                                    ? 0
                                    : result_.has(WritesTwoOperands) && name.find("swap") == npos ? 2
                                                                                                  : 1;
        if (position < results) {
            return BankField::Destination;
        }
        const bool isBanked =
            position - results <= static_cast<std::size_t>(BankField::Source2) && name.find("_ld_scale") == npos;
        return isBanked ? static_cast<BankField>(position - results) : BankField::None;
    }

    void noteOperand(std::optional<RegisterUse> use) {
        if (operandCount_ < operands_.size()) {
            operands_[operandCount_] = use ? use->first : noRegister;
        }
    }

    void readModifier(std::string_view text) {
        const std::size_t colon = text.find(':');
        const std::string_view name = text.substr(0, colon);
        const auto value = parseInteger(colon == npos ? std::string_view() : text.substr(colon + 1));
        needsLongEncoding_ = true;
        if (value == 0 && isAmong(zeroByDefault, name)) {
            return;
        }
        const bool isPackedDefault = name == "op_sel_hi" && text.find('0') == npos && result_.text.starts_with("v_pk_");
        if (name != "offset" && name != "offen") {
            noteEffectOf(name, text);
            if (isAmong(neutralModifiers, text) || isPackedDefault) {
                return;
            }
        }
        // The assembler takes bound_ctrl:0 to mean bound_ctrl:1.
        modifiers_ += name == "bound_ctrl" ? hash64(name) : value ? mix(hash64(name), *value) : hash64(text);
    }

    void noteEffectOf(std::string_view name, std::string_view text) {
        const bool isAtomic = result_.has(ReadsMemory) && result_.has(WritesMemory);
        if (name == "lds") {
            result_.traits |= WritesNoOperand | ReadsM0 | (result_.has(ReadsMemory) ? WritesLds : ReadsLds);
        } else if (isAtomic && (name == "glc" || name == "sc0" || text.ends_with("_RETURN"))) {
            const bool hasOwnDestination = result_.text.starts_with("global_") || result_.text.starts_with("flat_");
            result_.traits = (result_.traits & ~WritesNoOperand) | (hasOwnDestination ? 0U : ReadsDestination);
        } else if (name == "dst_sel") {
            writesPart_ = text != "dst_sel:DWORD";
        } else if (name == "dst_unused") {
            writesPart_ &= text == "dst_unused:UNUSED_PRESERVE";
        } else if (name.starts_with("row_") || name.starts_with("wave_") || name == "quad_perm" || name == "dpp8") {
            writesPart_ = true; // Lanes with no source keep their value.
        }
    }

    void readCounters(std::string_view text) {
        const unsigned mostVmcnt = 63;
        const unsigned mostLgkmcnt = isGfx9_ ? 15 : 63;
        const unsigned mostExpcnt = 7;
        for (Token token = takeToken(text); !token.text.empty(); token = takeToken(text)) {
            const auto readCounter = [&](std::string_view opening, unsigned most, Queue queue) {
                std::string_view number = token.text;
                const auto count = removeAround(number, opening, ")") ? parseInteger(number) : std::nullopt;
                if (count && *count != most) {
                    modifiers_ += mix(hash64(opening), *count);
                    setWait(queue, *count);
                }
                return count.has_value();
            };
            if (!readCounter("vmcnt(", mostVmcnt, Queue::Load) && !readCounter("lgkmcnt(", mostLgkmcnt, Queue::Lds) &&
                !readCounter("expcnt(", mostExpcnt, Queue::None) && token.text != "&") {
                modifiers_ += hash64(token.text);
            }
        }
    }

    void setWait(Queue queue, std::uint8_t count) {
        if (queue != Queue::None) {
            result_.waitCounts[static_cast<std::size_t>(queue)] = count;
        }
    }

    void assignRoles() {
        const auto markWritten = [&](std::size_t index, bool isAlsoRead) {
            if (index < uses_.size()) {
                uses_[index].isWritten = true;
                uses_[index].isRead = isAlsoRead;
            }
        };
        // From gfx10 on, v_cmpx writes EXEC alone and names only its two sources.
        if (result_.has(WritesNoOperand) || (!isGfx9_ && result_.text.starts_with("v_cmpx_"))) {
            return;
        }
        std::size_t next = result_.firstUse;
        for (std::size_t operand = 0; operand < (result_.has(WritesTwoOperands) ? 2U : 1U); ++operand) {
            if (operands_[operand] != noRegister) {
                const bool isPartial = writesPart_ && operands_[operand] < reg::sgpr;
                markWritten(next++, result_.has(ReadsDestination) || isPartial);
            }
        }
        if (secondDestination_) {
            markWritten(*secondDestination_, readsSecondDestination_);
        }
    }

    void addImplicitUses() {
        const auto add = [&](std::uint16_t first, std::uint16_t count, bool isRead, bool isWritten) {
            if (isRead || isWritten) {
                uses_.push_back({first, count, isRead, isWritten});
            }
        };
        add(reg::exec, 2, result_.has(ReadsExec), result_.has(WritesExec));
        add(reg::scc, 1, result_.has(ReadsScc), result_.has(WritesScc));
        add(reg::vcc, 2, result_.has(ReadsVcc), false);
        add(reg::m0, 1, result_.has(ReadsM0), false);
    }

    void assignQueue() {
        const std::string_view name = result_.opcode->name;
        if (result_.has(VectorMemory)) {
            const bool isStore = result_.has(WritesMemory) && result_.has(WritesNoOperand);
            result_.queue = isGfx9_                        ? Queue::Load // vmcnt counts stores too.
                            : name.starts_with("tensor_")  ? Queue::Tensor
                            : name.find("_async_") != npos ? Queue::Async
                            : isStore                      ? Queue::Store
                                                           : Queue::Load;
        } else if (name.starts_with("ds_")) {
            result_.queue = Queue::Lds;
        } else if (result_.has(Wait) && result_.immediate) {
            for (const auto& [wait, queue] : countedWaits) {
                if (name == wait) {
                    setWait(queue, *result_.immediate);
                } else if (name.starts_with(wait) && name.ends_with("cnt_dscnt")) {
                    setWait(queue, *result_.immediate >> 8);
                    setWait(Queue::Lds, *result_.immediate);
                }
            }
        }
    }

    /// The 32-bit vector encodings take a VGPR as their second source, and only VCC as a mask or a carry.
    bool fitsShortEncoding() const {
        const bool namesNoResult = !isGfx9_ && result_.text.starts_with("v_cmpx_");
        const std::size_t secondSource = namesNoResult ? 1 : result_.has(WritesTwoOperands) ? 3 : 2;
        const bool hasMaskResult = result_.text.starts_with("v_cmp") && !namesNoResult;
        for (std::size_t i = 0; i < std::min(operandCount_, operands_.size()); ++i) {
            const bool isMask = i > secondSource || (i == 0 && hasMaskResult) || (i == 1 && secondSource == 3);
            if (isMask ? operands_[i] != reg::vcc : i == secondSource && operands_[i] >= reg::agpr) {
                return false;
            }
        }
        const bool hasShortForm = isGfx9_ ? result_.has(OneWordVectorAlu)
                                          : (result_.has(OneWordVectorAlu) && !result_.has(TwoWordsSinceGfx11)) ||
                                                result_.has(OneWordSinceGfx11) ||
                                                (result_.has(OneWordSinceGfx12) && generation_ >= Generation::Gfx12);
        return hasShortForm && !needsLongEncoding_ && !namesHighHalfRegister_;
    }

    std::uint32_t size(std::string_view mnemonic) const {
        if (result_.has(VectorMemory) && generation_ >= Generation::Gfx12) {
            return 3 * wordBytes;
        }
        if (result_.has(TwoWords)) {
            return 2 * wordBytes;
        }
        if (mnemonic == undecodedWord) {
            return wordBytes;
        }
        const bool isLong = mnemonic.starts_with("v_") && !mnemonic.ends_with("_e32") &&
                            (mnemonic.ends_with("_e64") || !fitsShortEncoding());
        // The scaled matrix instructions are a prefix and an instruction, both long.
        const std::uint32_t words = mnemonic.starts_with("v_mfma_scale_") || mnemonic.starts_with("v_wmma_scale") ? 4
                                    : isLong                                                                      ? 2
                                                                                                                  : 1;
        return (words + (hasLiteral_ ? 1 : 0)) * wordBytes;
    }

    static constexpr std::uint16_t noRegister = reg::count;

    Generation generation_;
    bool isSource_;
    bool isGfx9_;
    std::vector<RegisterUse>& uses_;
    Instruction result_;
    std::uint64_t modifiers_ = 0; ///< A sum, because their order is free.
    std::size_t operandCount_ = 0;
    std::size_t firstOperandOfHalf_ = 0;
    std::array<std::uint16_t, 5> operands_{noRegister, noRegister, noRegister, noRegister, noRegister};
    std::optional<std::size_t> secondDestination_;
    bool readsSecondDestination_ = false;
    bool writesPart_ = false;
    bool hasLiteral_ = false;
    bool needsLongEncoding_ = false;
    bool namesHighHalfRegister_ = false; ///< The short encodings spend a bit of the number on the half.
};

} // namespace

Instruction parseInstruction(std::string_view text, Dialect dialect, std::vector<RegisterUse>& uses) {
    return Parser(dialect, uses).parse(text);
}

} // namespace kernelpin::record
