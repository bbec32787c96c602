#include "library/select/device.hpp"

#include <algorithm>
#include <array>

namespace kernelpin::library {
namespace {

struct Device {
    std::string_view target;
    int computeUnits;
};

constexpr auto devices = std::to_array<Device>({
    {"gfx90a", 110},  // One die of an MI250X.
    {"gfx942", 304},  // MI300X
    {"gfx950", 256},  // MI355X
    {"gfx1100", 96},  // RX 7900 XTX
    {"gfx1101", 60},  // RX 7800 XT
    {"gfx1102", 32},  // RX 7600
    {"gfx1103", 12},  // Radeon 780M
    {"gfx1150", 16},  // Radeon 890M
    {"gfx1151", 40},  // Radeon 8060S
    {"gfx1152", 8},   // Radeon 860M
    {"gfx1153", 4},   // Radeon 840M
    {"gfx1200", 32},  // RX 9060 XT
    {"gfx1201", 64},  // RX 9070 XT
    {"gfx1250", 256}, // An assumption.
});

} // namespace

int usualComputeUnits(std::string_view target) {
    const auto* found = std::ranges::find(devices, target, &Device::target);
    return found != devices.end() ? found->computeUnits : 1;
}

int computeUnitsOf(const Hardware& hardware) {
    return hardware.computeUnits != 0 ? hardware.computeUnits : usualComputeUnits(hardware.target);
}

} // namespace kernelpin::library
