#include "harness/emulator/code/vgpr_banks.hpp"

#include <algorithm>
#include <vector>

namespace kernelpin::emulator {
namespace {

enum class Field { Source0, Source1, Source2, Destination, None };

bool mentions(std::string_view mnemonic, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return mnemonic.find(part) != mnemonic.npos; });
}

/// The field of each operand in turn, as in LLVM's getVGPRLoweringOperandTables. Later operands are in the first bank.
std::vector<Field> fieldsOf(const Statement& statement) {
    using enum Field;
    const std::string_view mnemonic = statement.mnemonic();
    if (mnemonic.starts_with("buffer_")) {
        return {Destination, Source0}; // A store's data too.
    }
    if (mnemonic.starts_with("ds_") || mnemonic.starts_with("global_")) {
        constexpr std::size_t operandsOfReturningAtomic = 4;
        const bool returns = mentions(mnemonic, {"_load", "_rtn", "permute", "swizzle"}) ||
                             (mnemonic.starts_with("global_") && statement.operandCount() == operandsOfReturningAtomic);
        return returns ? std::vector{Destination, Source0, Source1, Source2} : std::vector{Source0, Source1, Source2};
    }
    if (mnemonic.starts_with("v_cmpx_")) {
        return {Source0, Source1};
    }
    if (mentions(mnemonic, {"_co_", "v_div_scale_"})) {
        return {Destination, None, Source0, Source1, Source2};
    }
    if (mentions(mnemonic, {"_fmamk_"})) {
        return {Destination, Source0, None, Source2};
    }
    return {Destination, Source0, Source1, Source2};
}

} // namespace

VgprBanks applyBanks(Statement& statement, VgprBanks banks) {
    constexpr unsigned fieldMask = 3;
    const std::vector<Field> fields = fieldsOf(statement);
    VgprBanks used = 0;
    for (std::size_t index = 0; index < std::min(fields.size(), statement.operandCount()); ++index) {
        Operand& operand = statement.operand(index);
        if (fields[index] == Field::None || !operand.isRegister() || !operand.registers.isVector()) {
            continue;
        }
        const unsigned shift = 2 * static_cast<unsigned>(fields[index]);
        operand.registers.first += (banks >> shift & fieldMask) * reg::bankSize;
        if (operand.registers.end() > reg::firstScalar) {
            throw Unmodelled("a range of VGPRs that passes the last bank");
        }
        used |= fieldMask << shift;
    }
    return used;
}

} // namespace kernelpin::emulator
