#include "harness/emulator/code/registers.hpp"

#include "harness/emulator/code/target.hpp"

#include <fmt/core.h>

namespace kernelpin::emulator {

std::string registerName(Target target, Register number) {
    switch (number) {
    case reg::vcc: return "vcc_lo";
    case reg::vcc + 1: return "vcc_hi";
    case reg::m0: return "m0";
    case reg::exec: return "exec_lo";
    case reg::exec + 1: return "exec_hi";
    case reg::scc: return "scc";
    default: break;
    }
    if (number >= reg::firstTtmp) {
        return fmt::format("ttmp{}", number - reg::firstTtmp);
    }
    if (number >= reg::firstScalar) {
        return fmt::format("s{}", number - reg::firstScalar);
    }
    const bool isAgpr = isIn(target, gfx9) && number >= reg::firstAgpr;
    return isAgpr ? fmt::format("a{}", number - reg::firstAgpr) : fmt::format("v{}", number);
}

} // namespace kernelpin::emulator
