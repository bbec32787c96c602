#include "harness/emulator/code/target.hpp"

namespace kernelpin::emulator {
namespace {

constexpr std::uint32_t kibibyte = 1024;

// In the order of `Target`.
// clang-format off
constexpr TargetFacts rows[] = {
    {Target::Gfx90a,  "gfx90a",  64,  64 * kibibyte,  512,  8},
    {Target::Gfx942,  "gfx942",  64,  64 * kibibyte,  512,  8},
    {Target::Gfx950,  "gfx950",  64, 160 * kibibyte,  512,  8},
    {Target::Gfx1100, "gfx1100", 32,  64 * kibibyte, 1536,  8},
    {Target::Gfx1101, "gfx1101", 32,  64 * kibibyte, 1536,  8},
    {Target::Gfx1102, "gfx1102", 32,  64 * kibibyte, 1024,  8},
    {Target::Gfx1200, "gfx1200", 32,  64 * kibibyte, 1536,  8},
    {Target::Gfx1201, "gfx1201", 32,  64 * kibibyte, 1536,  8},
    {Target::Gfx1250, "gfx1250", 32, 320 * kibibyte, 1024, 16},
};
// clang-format on

} // namespace

std::span<const TargetFacts> allTargetFacts() {
    return rows;
}

const TargetFacts& factsOf(Target target) {
    return rows[static_cast<unsigned>(target)];
}

} // namespace kernelpin::emulator
