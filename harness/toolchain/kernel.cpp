#include "harness/toolchain/kernel.hpp"

namespace kernelpin::toolchain {

std::optional<emulator::KernelImage> Kernel::image() const {
    const auto emulated = emulator::targetNamed(target);
    if (!emulated) {
        return std::nullopt;
    }
    return emulator::KernelImage{.target = *emulated, .listing = listing, .entry = entry, .descriptor = descriptor};
}

} // namespace kernelpin::toolchain
