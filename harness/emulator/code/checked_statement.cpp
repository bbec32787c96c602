#include "harness/emulator/code/checked_statement.hpp"

#include "harness/emulator/code/apertures.hpp"
#include "harness/isa/tokens.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::emulator {

CheckedStatement::CheckedStatement(std::string_view text, VgprBanks banks) : mnemonic_(mnemonicOf(text)) {
    Statement statement(text);
    for (Operand& operand : statement.operands) {
        if (const auto address = operand.kind == Operand::Kind::Word ? apertureNamed(operand.core) : std::nullopt) {
            operand.kind = Operand::Kind::Literal;
            operand.isWideLiteral = true;
            operand.integer = static_cast<std::int64_t>(*address);
        }
        if (banks != 0 && operand.isRegister() && operand.registers.first < reg::bankSize &&
            operand.registers.count <= reg::bankSize) {
            const BankField field = bankFieldAt(statement, operand.position);
            operand.registers.first += field == BankField::None ? 0 : bankStart(banks, field);
        }
    }
    parts_ = std::move(statement.operands);
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        if (parts_[index].kind == Operand::Kind::Word) {
            continue;
        }
        if (parts_[index].isModifier) {
            throw Unmodelled(fmt::format("{} with no comma before it", parts_[index].text));
        }
        if (index != operandCount_ && parts_[operandCount_].name() != "hwreg") {
            throw Unmodelled(fmt::format("the operand {}", parts_[operandCount_].name()));
        }
        std::swap(parts_[operandCount_++], parts_[index]);
    }
}

const Operand& CheckedStatement::operand(std::size_t index) const {
    if (index >= operandCount_) {
        throw Unmodelled(parts_.size() > operandCount_ ? fmt::format("the operand {}", parts_[operandCount_].name())
                                                       : fmt::format("{} with {} operands", mnemonic_, operandCount_));
    }
    return parts_[index];
}

std::optional<std::string_view> CheckedStatement::takeText(std::string_view name) {
    for (std::size_t index = operandCount_; index < parts_.size(); ++index) {
        if (parts_[index].text.starts_with(name) && parts_[index].name() == name) {
            const std::string_view value = parts_[index].value();
            parts_[index] = parts_.back();
            parts_.pop_back();
            return value;
        }
    }
    return std::nullopt;
}

std::int64_t fieldValue(std::int64_t value) {
    if (!std::in_range<std::int32_t>(value) && !std::in_range<std::uint32_t>(value)) {
        throw Unmodelled(fmt::format("the value {}", value));
    }
    return value;
}

std::int64_t CheckedStatement::takeInteger(std::string_view name, std::int64_t absent) {
    const std::optional<std::string_view> text = takeText(name);
    const std::optional<std::int64_t> value = text ? parseInteger(*text) : absent;
    if (!value) {
        throw Unmodelled(fmt::format("the value '{}'", *text));
    }
    return fieldValue(*value);
}

unsigned CheckedStatement::takeBits(std::string_view name, unsigned absent) {
    const std::optional<std::string_view> list = takeText(name);
    return list ? bitsInList(*list) : absent;
}

void CheckedStatement::requireAllTaken() const {
    if (parts_.size() > operandCount_) {
        throw Unmodelled(fmt::format("'{}' on {}", parts_[operandCount_].name(), mnemonic_));
    }
}

} // namespace kernelpin::emulator
