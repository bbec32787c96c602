#include "harness/emulator/code/registers.hpp"

#include <fmt/core.h>

namespace kernelpin::emulator {

std::string registerName(Register number) {
    switch (number) {
    case reg::vcc: return "vcc_lo";
    case reg::vcc + 1: return "vcc_hi";
    case reg::m0: return "m0";
    case reg::exec: return "exec_lo";
    case reg::exec + 1: return "exec_hi";
    case reg::scc: return "scc";
    default: break;
    }
    if (number >= reg::firstScalar) {
        return fmt::format("s{}", number - reg::firstScalar);
    }
    return number >= reg::firstAgpr ? fmt::format("a{}", number - reg::firstAgpr) : fmt::format("v{}", number);
}

} // namespace kernelpin::emulator
