#include "generator/target/target.hpp"

#include <algorithm>
#include <array>

namespace kernelpin::target {
namespace {

constexpr std::array targets{
    Target{Arch::Gfx90a, "gfx90a", 64, 65536, 256, 512, 102, Float8Format::None, false},
    Target{Arch::Gfx942, "gfx942", 64, 65536, 256, 512, 102, Float8Format::Fnuz, false},
    Target{Arch::Gfx950, "gfx950", 64, 163840, 256, 512, 102, Float8Format::Ocp, true},
};

} // namespace

std::span<const Target> allTargets() {
    return targets;
}

const Target* findTarget(std::string_view name) {
    const auto* found = std::ranges::find(targets, name, &Target::name);
    return found == targets.end() ? nullptr : found;
}

} // namespace kernelpin::target
