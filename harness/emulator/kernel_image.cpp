#include "harness/emulator/kernel_image.hpp"

namespace kernelpin::emulator {

std::optional<Target> targetNamed(std::string_view name) {
    for (const Target target : {Target::Gfx90a, Target::Gfx942, Target::Gfx950}) {
        if (nameOf(target) == name) {
            return target;
        }
    }
    return std::nullopt;
}

std::string_view nameOf(Target target) {
    switch (target) {
    case Target::Gfx90a: return "gfx90a";
    case Target::Gfx942: return "gfx942";
    case Target::Gfx950: return "gfx950";
    }
    return {};
}

} // namespace kernelpin::emulator
