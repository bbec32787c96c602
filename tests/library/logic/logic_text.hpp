#pragma once

#include <fmt/core.h>
#include <string>
#include <vector>

namespace kernelpin::tests {

/// The parts of a logic file that tests vary.
struct LogicText {
    std::string architecture = "gfx942";
    std::string problemKeys;                   ///< Further keys, each with a comma before it.
    std::vector<std::string> solutionKeys{""}; ///< Likewise, for each solution. The first is on line 6.
    std::string rows = "[[64, 64, 1, 64], [0, 1.0]]";
    std::string matching = "Equality";
    std::string version = "4.33.0";
    std::string metric = "DeviceEfficiency";

    /// TN f16, with a tile of 16 by 16.
    std::string text() const {
        std::string solutions;
        for (const std::string& keys : solutionKeys) {
            solutions +=
                fmt::format("{} - {{MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1]{}}}\n",
                            solutions.empty() ? "-" : " ", keys);
        }
        return fmt::format(R"(- {{MinimumRequiredVersion: {}}}
- schedule
- {}
- [Device 0049]
- {{DataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false, Batched: true{}}}
{}- {}
- [{}]
- null
- null
- {}
- {}
)",
                           version, architecture, problemKeys, solutions,
                           matching == "Range" ? "[0, 1, 2, 3, 4, 5, 6, 7]" : "[2, 3, 0, 1]", rows, metric, matching);
    }
};

} // namespace kernelpin::tests
