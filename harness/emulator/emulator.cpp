#include "harness/emulator/emulator.hpp"

#include "harness/emulator/isa/decode_kernel.hpp"
#include "harness/emulator/machine/scheduler.hpp"

namespace kernelpin::emulator {

Program::Program(KernelImage image) : kernel_(decodeKernel(std::move(image))) {}

const KernelImage& Program::image() const {
    return kernel_->image;
}

const Code& Program::code() const {
    return kernel_->code;
}

bool Program::preloadsKernargs() const {
    return kernel_->code.preloadEntry.has_value();
}

const std::vector<Gap>& Program::gaps() const {
    return kernel_->gaps;
}

Outcome Program::run(const Dispatch& dispatch, DeviceMemory& memory) const {
    return runDispatch(*kernel_, dispatch, memory);
}

bool hasOpcode(Target target, std::string_view mnemonic) {
    return findOpcode(target, mnemonicOf(mnemonic)) != nullptr;
}

} // namespace kernelpin::emulator
