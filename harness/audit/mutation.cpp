#include "harness/audit/mutation.hpp"

#include "harness/support/text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <fmt/core.h>
#include <map>
#include <random>
#include <set>
#include <vector>

namespace kernelpin::audit {
namespace {

/// Words of a mnemonic that name different operations on the same operands.
const std::vector<std::vector<std::string_view>> rivalWords{
    {"add", "sub", "mul"},
    {"addc", "subb"},
    {"addk", "mulk"},
    {"sub", "subrev"},
    {"and", "or", "xor"},
    {"andn2", "and", "orn2"},
    {"lshl", "lshr"},
    {"lshlrev", "lshrrev"},
    {"ashr", "lshl"},
    {"ashrrev", "lshlrev"},
    {"min", "max"},
    {"med3", "min3", "max3"},
    {"fma", "min3"},
    {"add3", "or3"},
    {"mov", "not"},
    {"abs", "not"},
    {"exp", "rcp", "log"},
    {"rndne", "trunc", "floor"},
    {"hi", "lo"},
    {"f16", "bf16"},
    {"fp8", "bf8"},
    {"scc0", "scc1"},
    {"vccz", "vccnz"},
    {"execz", "execnz"},
    {"u", "o"},
    {"eq", "ne", "lg", "neq", "lt", "le", "gt", "ge"},
    {"byte", "short", "dword"},
    {"ubyte", "ushort", "dword"},
    {"sbyte", "ushort"},
    {"b8", "b16", "b32"},
    {"u8", "u16", "b32"},
    {"tr4", "tr8"},
};

/// Values that a modifier spells out, and could have instead.
const std::vector<std::vector<std::string_view>> rivalValues{
    {"MATRIX_FMT_FP8", "MATRIX_FMT_BF8"},
    {"MATRIX_FMT_FP6", "MATRIX_FMT_BF6"},
    {"MATRIX_SCALE_ROW0", "MATRIX_SCALE_ROW1"},
    {"MATRIX_SCALE_FMT_E8", "MATRIX_SCALE_FMT_E5M3", "MATRIX_SCALE_FMT_E4M3"},
    {"SCOPE_CU", "SCOPE_SE", "SCOPE_DEV"},
};

std::vector<std::string> rivalsAmong(const std::vector<std::vector<std::string_view>>& groups, std::string_view word) {
    std::vector<std::string> rivals;
    for (const auto& group : groups) {
        for (const std::string_view other : group) {
            if (other != word && std::ranges::count(group, word) != 0) {
                rivals.emplace_back(other);
            }
        }
    }
    return rivals;
}

/// A part of an instruction's text, and what could stand there instead.
struct Edit {
    std::string_view part;
    std::vector<std::string> replacements;
};

struct Instruction {
    std::size_t line = 0;
    std::string_view text;

    std::string_view mnemonic() const { return text.substr(0, text.find_first_of(" \t")); }
};

std::vector<Instruction> instructionsOf(std::string_view assembly) {
    constexpr std::array<std::string_view, 8> prefixes{"s_",      "v_",    "ds_",      "buffer_",
                                                       "global_", "flat_", "scratch_", "tensor_"};
    std::vector<Instruction> instructions;
    std::size_t number = 0;
    for (const std::string_view line : support::linesOf(assembly)) {
        ++number;
        const std::string_view text = support::trimmed(line.substr(0, line.find("//")));
        const auto startsText = [&](std::string_view prefix) { return text.starts_with(prefix); };
        if (std::ranges::any_of(prefixes, startsText) && !text.ends_with(':')) {
            instructions.push_back({number, text});
        }
    }
    return instructions;
}

/// The names, numbers and register ranges after the mnemonic. Remarks are left out, and so is a list in
/// brackets that is no register.
std::vector<std::string_view> wordsOf(const Instruction& instruction) {
    const auto isInWord = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-';
    };
    const std::string_view text = instruction.text;
    std::vector<std::string_view> words;
    for (std::size_t start = instruction.mnemonic().size(); start < text.size();) {
        if (text.substr(start).starts_with("/*")) {
            start = std::min(text.find("*/", start), text.size()) + 2;
            continue;
        }
        std::size_t end = start;
        while (end < text.size() && isInWord(text[end])) {
            ++end;
        }
        if (end < text.size() && text[end] == '[') {
            end = std::min(text.find(']', end), text.size() - 1) + 1;
        }
        if (end != start && text[start] != '[') {
            words.push_back(text.substr(start, end - start));
        }
        start = std::max(end, start + 1);
    }
    return words;
}

std::optional<std::int64_t> integerOf(std::string_view word) {
    const bool isHex = word.starts_with("0x");
    word.remove_prefix(isHex ? 2 : 0);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, isHex ? 16 : 10);
    const bool fits = value >= INT32_MIN && value <= UINT32_MAX;
    return error == std::errc() && end == word.data() + word.size() && fits ? std::optional(value) : std::nullopt;
}

/// A register file's letter, and how many registers the operand spans.
using RegisterShape = std::pair<char, std::int64_t>;

std::optional<RegisterShape> shapeOf(std::string_view word) {
    if (word.front() != 's' && word.front() != 'v' && word.front() != 'a') {
        return std::nullopt;
    }
    if (integerOf(word.substr(1))) {
        return RegisterShape{word.front(), 1};
    }
    const auto ends =
        word.ends_with(']') ? support::split(word.substr(2, word.size() - 3), ':') : support::split("", ':');
    const auto first = integerOf(ends.front());
    const auto last = integerOf(ends.back());
    return first && last ? std::optional(RegisterShape{word.front(), *last - *first + 1}) : std::nullopt;
}

class Seeder {
public:
    explicit Seeder(const std::vector<Instruction>& instructions) {
        for (const Instruction& instruction : instructions) {
            for (const std::string_view word : wordsOf(instruction)) {
                if (const auto shape = shapeOf(word)) {
                    registers_[*shape].insert(word);
                }
            }
        }
    }

    /// The ways to give an instruction this kind of fault. Those of ChangeRegister still lack their replacements.
    std::vector<Edit> editsOf(const Instruction& instruction, FaultKind kind) const {
        const bool isBarrier = instruction.mnemonic().starts_with("s_barrier");
        const std::vector<Edit> drop{{instruction.text, {""}}};
        switch (kind) {
        case FaultKind::DropInstruction: return isBarrier ? std::vector<Edit>() : drop;
        case FaultKind::DropBarrier: return isBarrier ? drop : std::vector<Edit>();
        case FaultKind::LoosenWait: return isWait(instruction) ? waitEdits(instruction) : std::vector<Edit>();
        case FaultKind::ChangeOpcode: return opcodeEdits(instruction);
        case FaultKind::ChangeRegister: return registerEdits(instruction);
        case FaultKind::ChangeImmediate: break;
        }
        return isWait(instruction) ? std::vector<Edit>() : immediateEdits(instruction);
    }

    /// Other operands of the same shape that the kernel uses. They hold live values, so they hide better than a
    /// register that was never written.
    std::vector<std::string> rivalsOf(std::string_view operand) const {
        std::vector<std::string> rivals;
        for (const std::string_view other : registers_.at(shapeOf(operand).value())) {
            if (other != operand) {
                rivals.emplace_back(other);
            }
        }
        return rivals;
    }

private:
    static bool isWait(const Instruction& instruction) { return instruction.mnemonic().starts_with("s_wait"); }

    static std::vector<Edit> waitEdits(const Instruction& instruction) {
        std::vector<Edit> edits;
        for (const std::string_view word : wordsOf(instruction)) {
            if (const auto count = integerOf(word)) {
                edits.push_back({word, {std::to_string(*count + 1)}});
                if (instruction.mnemonic().ends_with("cnt_dscnt")) {
                    constexpr std::int64_t firstCounterUnit = 1 << 8;
                    edits.push_back({word, {std::to_string(*count + firstCounterUnit)}});
                }
            }
        }
        return edits;
    }

    static std::vector<Edit> opcodeEdits(const Instruction& instruction) {
        const std::string_view mnemonic = instruction.mnemonic();
        if (mnemonic.starts_with("v_cvt_") && wordsOf(instruction).size() == 2) {
            return {{mnemonic, {"v_mov_b32"}}};
        }
        std::vector<Edit> edits;
        for (const std::string_view word : support::split(mnemonic, '_')) {
            // Outside loads and stores a width is part of the operation's name, and has no rival.
            const bool movesData = mnemonic.starts_with("ds_") || mnemonic.starts_with("buffer_load") ||
                                   mnemonic.starts_with("buffer_store");
            if (word == "b32" && !movesData) {
                continue;
            }
            Edit edit{word, rivalsAmong(rivalWords, word)};
            if (!edit.replacements.empty()) {
                edits.push_back(std::move(edit));
            }
        }
        return edits;
    }

    std::vector<Edit> registerEdits(const Instruction& instruction) const {
        std::vector<Edit> edits;
        for (const std::string_view word : wordsOf(instruction)) {
            if (const auto shape = shapeOf(word); shape && registers_.at(*shape).size() > 1) {
                edits.push_back({word});
            }
        }
        return edits;
    }

    static std::vector<Edit> immediateEdits(const Instruction& instruction) {
        std::vector<Edit> edits;
        for (const std::string_view word : wordsOf(instruction)) {
            const auto value = integerOf(word);
            if (value && instruction.mnemonic() == "s_nop") {
                // A longer pause is no fault.
                if (*value > 0) {
                    edits.push_back({word, {std::to_string(*value - 1)}});
                }
            } else if (value) {
                Edit& edit = edits.emplace_back(word);
                for (const std::int64_t other : std::set{*value + 1, *value - 1, *value * 2, *value / 2}) {
                    if (other != *value) {
                        edit.replacements.push_back(word.starts_with("0x") ? fmt::format("{:#x}", other)
                                                                           : std::to_string(other));
                    }
                }
            } else if (word.find_first_not_of("-.0123456789") == std::string_view::npos) {
                edits.push_back(
                    {word, {word.starts_with('-') ? std::string(word.substr(1)) : "-" + std::string(word), "0"}});
            } else if (std::vector<std::string> rivals = rivalsAmong(rivalValues, word); !rivals.empty()) {
                edits.push_back({word, std::move(rivals)});
            }
        }
        return edits;
    }

    std::map<RegisterShape, std::set<std::string_view>> registers_;
};

std::string withReplaced(std::string_view text, std::string_view part, std::string_view replacement) {
    return std::string(text).replace(part.data() - text.data(), part.size(), replacement);
}

} // namespace

std::string_view nameOf(FaultKind kind) {
    switch (kind) {
    case FaultKind::DropInstruction: return "drop-instruction";
    case FaultKind::DropBarrier: return "drop-barrier";
    case FaultKind::LoosenWait: return "loosen-wait";
    case FaultKind::ChangeOpcode: return "change-opcode";
    case FaultKind::ChangeRegister: return "change-register";
    case FaultKind::ChangeImmediate: break;
    }
    return "change-immediate";
}

std::optional<Mutant> seedFault(std::string_view assembly, FaultKind kind, std::uint64_t seed) {
    std::vector<Instruction> sites = instructionsOf(assembly);
    const Seeder seeder(sites);
    std::erase_if(sites, [&](const Instruction& site) { return seeder.editsOf(site, kind).empty(); });
    if (sites.empty()) {
        return std::nullopt;
    }
    // The engine's sequence is the same in every standard library; the distributions' are not.
    std::mt19937_64 random(seed);
    const auto pick = [&](const auto& choices) { return choices[random() % choices.size()]; };
    const Instruction site = pick(sites);
    const Edit edit = pick(seeder.editsOf(site, kind));
    const std::string replacement =
        pick(kind == FaultKind::ChangeRegister ? seeder.rivalsOf(edit.part) : edit.replacements);
    return Mutant{.kind = kind,
                  .line = site.line,
                  .before = std::string(site.text),
                  .after = withReplaced(site.text, edit.part, replacement),
                  .assembly = withReplaced(assembly, edit.part, replacement)};
}

} // namespace kernelpin::audit
