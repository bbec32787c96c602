#include "harness/audit/spare_cases.hpp"

#include "generator/config/read_config.hpp"

#include <fmt/core.h>

namespace kernelpin::audit {
namespace {

struct Spare {
    std::string_view target;
    std::string_view problem;
    std::string_view parameters;
};

constexpr std::string_view scaledBytes = "DataType: F8, DestDataType: S, MXBlockA: 32, MXBlockB: 32";

// clang-format off
constexpr auto spares = std::to_array<Spare>({
    {"gfx942", "DataType: H, DataTypeA: F8, Activation: True, ActivationType: all, UseBias: 1, UseE: True",
     "MatrixInstruction: [16, 16, 16, 1, 1, 4, 4, 2, 1], DepthU: 64, WorkGroupMappingXCC: 2"},
    {"gfx942", "DataType: H", "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 1, 2], DepthU: 64, BAddrInterleave: True"},
    {"gfx942", "DataType: H, TransposeA: False, TransposeB: True",
     "MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2], DepthU: 32, GlobalSplitU: 2"},
    {"gfx942", "DataType: S, HighPrecisionAccumulate: False",
     "MatrixInstruction: [16, 16, 4, 1, 1, 2, 2, 2, 2], DepthU: 32, LocalReadVectorWidth: 1, StreamK: 3"},
    {"gfx942", "DataType: H",
     "MatrixInstruction: [16, 16, 16, 1, 1, 1, 1, 2, 2], DepthU: 32, DirectToLds: True, GlobalReadVectorWidthA: 2, "
     "GlobalReadVectorWidthB: 2, PrefetchGlobalRead: 2"},
    {"gfx942", "DataType: H, GroupedGemm: True", "MatrixInstruction: [16, 16, 16, 1, 1, 1, 1, 1, 1], DepthU: 32"},
    {"gfx950", "DataType: H, TransposeA: False", "MatrixInstruction: [16, 16, 32, 1, 1, 1, 1, 2, 2], DepthU: 64"},
    {"gfx942", "DataType: H, Sparse: 1",
     "MatrixInstruction: [16, 16, 32, 1, 1, 4, 1, 1, 1], DepthU: 64, LdsPadMetadata: 4, LdsBlockSizePerPadMetadata: 64"},
    {"gfx942", "DataType: H, Sparse: 1",
     "MatrixInstruction: [16, 16, 32, 1, 1, 2, 1, 1, 1], DepthU: 64, DirectToLds: 2, GlobalReadVectorWidthA: 2"},
    {"gfx942", "DataType: C, ComputeDataType: C", "MatrixInstruction: [16, 16, 4, 1, 1, 1, 1, 1, 1], DepthU: 8"},
    {"gfx950", scaledBytes, "MatrixInstruction: [16, 16, 128, 1, 1, 2, 2, 1, 1], DepthU: 256"},
    {"gfx1250", scaledBytes,
     "MatrixInstruction: [16, 16, 128, 1, 1, 4, 4, 2, 2], DepthU: 256, TDMInst: 3, LdsPadMXSA: 16, LdsPadMXSB: 16, "
     "LdsBlockSizePerPadMXSA: 256, LdsBlockSizePerPadMXSB: 256"},
    {"gfx1250", "DataType: B", "MatrixInstruction: [16, 16, 32, 1, 1, 1, 1, 2, 2], DepthU: 64"},
    {"gfx1250", "DataType: B", "MatrixInstruction: [16, 16, 32, 1, 1, 1, 1, 2, 2], DepthU: 64, TDMInst: 3"},
    {"gfx1250", "DataType: B",
     "MatrixInstruction: [16, 16, 32, 1, 1, 1, 1, 1, 1], DepthU: 64, TDMInst: 3, PrefetchGlobalRead: 2"},
});
// clang-format on

constexpr std::string_view configOfOne = R"(
BenchmarkProblems:
  - - {{OperationType: GEMM, ComputeDataType: S, Batched: True, UseBeta: True,
        <<: {{HighPrecisionAccumulate: True, TransposeA: True, TransposeB: False}}, {}}}
    - ForkParameters: [Groups: [[{{WavefrontSize: -1, {}}}]]]
)";

} // namespace

std::vector<corpus::Case> spareCases() {
    std::vector<corpus::Case> cases;
    for (const Spare& spare : spares) {
        const std::string text = fmt::format(configOfOne, spare.problem, spare.parameters);
        const auto config = std::make_shared<const config::Config>(config::readConfig(*config::parseDocument(text)));
        const std::string name = fmt::format("spare {}", cases.size());
        cases.push_back(corpus::casesOf(name, config, *target::findTarget(spare.target)).front());
    }
    return cases;
}

} // namespace kernelpin::audit
