// Instructions that change how a wave treats the instructions after them.

#include "harness/emulator/code/vgpr_banks.hpp"
#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {
namespace {

void setBanks(Wave& wave, const VgprBanks& banks) {
    wave.banks = banks;
}

/// The operand's upper byte repeats the earlier setting, for the trap handler.
void decodeSetBanks(Decoder& decoder) {
    decoder.run<setBanks>(static_cast<VgprBanks>(decoder.takeInteger()));
}

} // namespace

void addModeOpcodes(Opcodes& opcodes) {
    opcodes.push_back({"s_set_vgpr_msb", gfx1250, decodeSetBanks});
}

} // namespace kernelpin::emulator
