#include "harness/audit/fault_site.hpp"

#include "harness/isa/statement.hpp"
#include "harness/isa/tokens.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <utility>

namespace kernelpin::audit {

std::string_view codeOf(std::string_view line) {
    return support::trimmed(line.substr(0, std::min(line.find("//"), line.find(';'))));
}

std::vector<Line> instructionsOf(std::string_view assembly) {
    using namespace isa::trait;
    std::vector<Line> instructions;
    std::size_t number = 0;
    bool startsKernel = true;
    for (const std::string_view line : support::linesOf(assembly)) {
        ++number;
        const std::string_view text = codeOf(line);
        if (text.ends_with(':') || text.starts_with('.')) {
            startsKernel = startsKernel || (text.ends_with(':') && !text.starts_with(".L"));
        } else if (isa::opcodeOf(text).is(salu | smem | valu | matrix | vmem | lds) &&
                   !Line{0, text}.mnemonic().ends_with(':')) {
            instructions.push_back({number, text, std::exchange(startsKernel, false)});
        }
    }
    return instructions;
}

std::vector<std::string_view> wordsOf(const Line& instruction) {
    std::vector<std::string_view> words;
    for (std::string_view text = instruction.text; !text.empty();) {
        const isa::Statement statement(text);
        for (const isa::Operand& operand : statement.operands) {
            if (operand.kind != isa::Operand::Kind::Word) {
                words.push_back(operand.absolute || operand.signExtended ? operand.core : operand.text);
                continue;
            }
            words.push_back(operand.name());
            std::string_view values = operand.value().starts_with('[') ? "" : operand.value();
            for (isa::Token value = isa::takeToken(values); !value.text.empty(); value = isa::takeToken(values)) {
                words.push_back(value.text);
            }
        }
        text = statement.secondHalf;
    }
    return words;
}

std::optional<std::int64_t> integerOf(std::string_view word) {
    const std::optional<std::int64_t> value = isa::parseInteger(word);
    return value && *value >= INT32_MIN && *value <= UINT32_MAX ? value : std::nullopt;
}

std::optional<isa::RegisterRange> registersOf(std::string_view word) {
    const std::optional<isa::RegisterRange> registers = isa::parseRegisters(word);
    return registers && registers->first < isa::reg::vcc ? registers : std::nullopt;
}

std::string withReplaced(std::string_view text, std::string_view part, std::string_view replacement) {
    return std::string(text).replace(part.data() - text.data(), part.size(), replacement);
}

} // namespace kernelpin::audit
