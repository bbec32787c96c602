#include "harness/emulator/loaded_data.hpp"

#include <array>

namespace kernelpin::emulator {

void mapData(const isa::KernelImage& image, DeviceMemory& memory) {
    static constexpr std::array<std::byte, 4096> zeros{};
    for (const auto& section : image.data) {
        const std::uint64_t base = isa::loadAddress + section->address;
        if (memory.find(base, section->size) != nullptr) {
            continue;
        }
        memory.map(section->name, base, section->size, section->isWritable ? Access::ReadWrite : Access::ReadOnly);
        memory.write(base, std::as_bytes(std::span(section->bytes)));
        for (std::uint64_t done = section->bytes.size(); done < section->size; done += zeros.size()) {
            memory.write(base + done, std::span(zeros).first(std::min(zeros.size(), section->size - done)));
        }
        // A variable is no output, so an undefined value in it is a finding only where it is used.
        memory.allowPoison(base);
    }
}

} // namespace kernelpin::emulator
