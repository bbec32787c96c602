#include "tests/harness/emulator/register_dump.hpp"

#include <fmt/core.h>

namespace kernelpin::emulator::testing {

void RegisterDump::put(unsigned base, unsigned lane, unsigned bit, unsigned width, std::uint64_t value) {
    for (unsigned done = 0; done < width; done += 32 - (bit + done) % 32) {
        std::uint32_t& dword = dwords.at((base - first + (bit + done) / 32) * lanes + lane);
        const std::uint64_t field = ((std::uint64_t{1} << std::min(width - done, 32U)) - 1) << (bit + done) % 32;
        dword = (dword & ~field) | (value >> done << (bit + done) % 32 & field);
    }
}

std::uint32_t RegisterDump::get(unsigned base, unsigned lane, unsigned bit, unsigned width) const {
    const auto dwordAt = [&](unsigned position) { return dwords.at((base - first + position / 32) * lanes + lane); };
    const std::uint64_t both = std::uint64_t{dwordAt(bit + width - 1)} << 32 | dwordAt(bit);
    return both >> bit % 32 & ((std::uint64_t{1} << width) - 1);
}

std::string vgprs(unsigned first, unsigned count) {
    return count == 1 ? fmt::format("v{}", first) : fmt::format("v[{}:{}]", first, first + count - 1);
}

TestKernel kernelAround(Target target, const RegisterDump& input, const std::string& text, const RegisterDump& output) {
    const bool isGfx9 = isIn(target, isa::gfx9);
    const auto transfer = [&](const char* verb, const RegisterDump& dump, const char* buffer) {
        std::string lines;
        for (unsigned index = 0; index < dump.count; ++index) {
            lines += fmt::format("s_movk_i32 s12, {}\nbuffer_{}_{} v{}, v1, {}, s12 offen\n", 4 * dump.lanes * index,
                                 verb, isGfx9 ? "dword" : "b32", dump.first + index, buffer);
        }
        return lines;
    };
    return {fmt::format("{}{}\n{}\n.rept 20\nv_nop\n.endr\n{}", transfer("load", input, "s[4:7]"),
                        isGfx9 ? "s_waitcnt vmcnt(0)" : "s_wait_idle", text, transfer("store", output, "s[8:11]")),
            target,
            isGfx9 ? ".amdhsa_accum_offset 128" : fmt::format(".amdhsa_wavefront_size32 {:d}", input.lanes == 32)};
}

Launch launchFor(const RegisterDump& input, const RegisterDump& output) {
    return {.input = input.dwords, .threads = input.lanes, .outputDwords = output.count * output.lanes};
}

} // namespace kernelpin::emulator::testing
