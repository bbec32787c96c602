#include "harness/emulator/machine/mode.hpp"

namespace kernelpin::emulator {

Mode modeOf(const Descriptor& descriptor) {
    return {descriptor.floatMode | (descriptor.clampsNanToZero ? Mode::dx10Clamp : 0) |
            (descriptor.ieeeMode ? Mode::ieee : 0) | (descriptor.clampsF16Overflow ? Mode::f16Overflow : 0)};
}

} // namespace kernelpin::emulator
