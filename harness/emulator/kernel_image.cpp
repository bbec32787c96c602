#include "harness/emulator/kernel_image.hpp"

#include "harness/emulator/code/target.hpp"

namespace kernelpin::emulator {

std::optional<Target> targetNamed(std::string_view name) {
    for (const TargetFacts& facts : allTargetFacts()) {
        if (facts.name == name) {
            return facts.target;
        }
    }
    return std::nullopt;
}

std::string_view nameOf(Target target) {
    return factsOf(target).name;
}

unsigned waveSizeOf(Target target) {
    return factsOf(target).lanes;
}

} // namespace kernelpin::emulator
