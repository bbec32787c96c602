#pragma once

#include <cstdlib>
#include <string>

// The seeded sweeps are short by default. The environment makes them longer, or moves them.
namespace kernelpin::tests {

inline int sweepSetting(const char* variable, int byDefault) {
    const char* text = std::getenv(variable);
    return text != nullptr ? std::stoi(text) : byDefault;
}

inline int sweepSeed() {
    return sweepSetting("KERNELPIN_SWEEP_SEED", 1);
}

} // namespace kernelpin::tests
