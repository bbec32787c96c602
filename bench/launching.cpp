// `verify` of two HIP kernels with a launch file, against another emulator on the same code objects.
#include "bench/programs.hpp"
#include "harness/launch_file/npy.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/json.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>

namespace kernelpin::bench {
namespace fs = std::filesystem;
namespace {

using Floats = std::vector<float>;

/// A kernel whose arguments are its inputs, its one output and a length.
struct HipLaunch {
    std::string title;
    fs::path source;
    std::string symbol;
    std::array<unsigned, 3> grid{};
    std::vector<Floats> inputs;
    Floats expected;
    double tolerance = 0; ///< Relative.
    unsigned length = 0;
};

constexpr std::array<unsigned, 3> hipBlock{256, 1, 1};

/// Multiples of 1/8 in [-2, 2), so that a matmul's sums are exact in any order.
Floats randomFloats(std::size_t count, unsigned seed) {
    std::mt19937 random(seed);
    Floats values(count);
    std::ranges::generate(values, [&] { return static_cast<float>(random() % 32) / 8 - 2; });
    return values;
}

HipLaunch softmaxOf(unsigned rows) {
    constexpr unsigned columns = 4000;
    const Floats x = randomFloats(std::size_t{rows} * columns, 1);
    Floats y;
    for (auto row = x.begin(); row != x.end(); row += columns) {
        const double sum =
            std::transform_reduce(row, row + columns, 0.0, std::plus(), [](double value) { return std::exp(value); });
        std::transform(row, row + columns, std::back_inserter(y),
                       [&](double value) { return static_cast<float>(std::exp(value) / sum); });
    }
    return {.title = fmt::format("softmax of {} x {}", rows, columns),
            .source = "examples/hip/softmax.hip",
            .symbol = "_Z7softmaxPKfPfi",
            .grid = {rows, 1, 1},
            .inputs = {x},
            .expected = y,
            .tolerance = 1e-5,
            .length = columns};
}

HipLaunch matmulOf(unsigned length) {
    constexpr unsigned tile = 16;
    const std::size_t n = length;
    const Floats a = randomFloats(n * n, 2);
    const Floats b = randomFloats(n * n, 3);
    Floats c(n * n);
    for (std::size_t element = 0; element < c.size(); ++element) {
        for (std::size_t k = 0; k < n; ++k) {
            c[element] += a[element / n * n + k] * b[k * n + element % n];
        }
    }
    return {.title = fmt::format("matmul of {0} x {0} x {0}", length),
            .source = "bench/kernels/matmul.hip",
            .symbol = "matmul",
            .grid = {length / tile, length / tile, 1},
            .inputs = {a, b},
            .expected = c,
            .length = length};
}

std::string_view bytesOf(const Floats& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

void saveNpy(const fs::path& path, const Floats& values) {
    run::Array array = run::Array::zeros(*run::elementTypeNamed("f32"), {values.size()});
    std::memcpy(array.bytes.data(), values.data(), array.bytes.size());
    support::writeFile(path, launch_file::writeNpy(array));
}

fs::path writeLaunchFile(const HipLaunch& launch, const fs::path& folder) {
    std::string text = fmt::format("format: 1\nkernels:\n- name: {}\n  launches:\n  - grid: [{}]\n    block: [{}]\n"
                                   "    args:\n",
                                   launch.symbol, fmt::join(launch.grid, ", "), fmt::join(hipBlock, ", "));
    for (std::size_t index = 0; index < launch.inputs.size(); ++index) {
        saveNpy(folder / fmt::format("input{}.npy", index), launch.inputs[index]);
        text += fmt::format("    - {{in: f32, file: input{}.npy}}\n", index);
    }
    saveNpy(folder / "expected.npy", launch.expected);
    text += fmt::format("    - {{out: f32, expect: expected.npy, rtol: {:f}}}\n    - {{i32: {}}}\n", launch.tolerance,
                        launch.length);
    support::writeFile(folder / "launch.yaml", text);
    return folder / "launch.yaml";
}

void checkPeerOutput(const HipLaunch& launch, const std::string& bytes) {
    Floats output(launch.expected.size());
    if (bytes.size() != bytesOf(output).size()) {
        throw support::InputError(fmt::format("the peer emulator left {} bytes for the {}, not {}", bytes.size(),
                                              launch.title, bytesOf(output).size()));
    }
    std::memcpy(output.data(), bytes.data(), bytes.size());
    const auto [value, expected] = std::ranges::mismatch(output, launch.expected, [&](float found, float right) {
        return std::abs(found - right) <= launch.tolerance * std::abs(right);
    });
    if (value != output.end()) {
        throw support::InputError(fmt::format("the peer emulator's {} is wrong: element {} is {}, not {}", launch.title,
                                              value - output.begin(), *value, *expected));
    }
}

double timePeerEmulator(const HipLaunch& launch, const fs::path& object, const Options& options) {
    const support::TemporaryFolder folder;
    auto arguments = nlohmann::ordered_json::array();
    const auto addBuffer = [&](const Floats& values) {
        fs::path path = folder.path() / fmt::format("arg{}.bin", arguments.size());
        support::writeFile(path, bytesOf(values));
        arguments.push_back({{"buffer", path.string()}});
        return path;
    };
    std::ranges::for_each(launch.inputs, addBuffer);
    const fs::path output = addBuffer(Floats(launch.expected.size(), NAN));
    arguments.push_back({{"i32", launch.length}});
    const fs::path request = folder.path() / "launch.json";
    support::writeJson(request, {{"code_object", object.string()},
                                 {"arch", options.launchArch},
                                 {"kernel", launch.symbol},
                                 {"grid", launch.grid},
                                 {"block", hipBlock},
                                 {"args", arguments}});

    const support::ProcessResult peer = runPeer(options.peerEmulator, request);
    const double seconds = std::strtod(peer.out.c_str(), nullptr);
    if (!peer.succeeded() || !std::isfinite(seconds) || seconds <= 0) {
        throw support::InputError(
            fmt::format("the peer emulator gave no time for the {}, and ended with status {}\n{}{}", launch.title,
                        peer.exitCode, peer.out, peer.err));
    }
    checkPeerOutput(launch, support::readFile(output));
    return seconds;
}

} // namespace

void measureLaunching(const Options& options, const Report& report) {
    for (const HipLaunch& launch : {softmaxOf(options.launchSize), matmulOf(options.launchSize)}) {
        const support::TemporaryFolder folder;
        const fs::path object = folder.path() / "kernel.co";
        // In CU mode a barrier needs no cache invalidation, which not every emulator knows.
        runToEnd({"clang-22", "-x", "hip", "-nogpulib", "-nogpuinc", "-Iexamples/hip/without_rocm", "-O3", "-mcumode",
                  "--offload-device-only", "--no-gpu-bundle-output", "--offload-arch=" + options.launchArch,
                  launch.source, "-o", object});
        const Command verify = kernelpinCommand(
            options, folder.path(),
            {"verify", object, "--launch-file", writeLaunchFile(launch, folder.path()), "--no-cache", "-j1"});
        std::vector<double> ours(options.repeats);
        std::ranges::generate(ours, [&] { return cpuSecondsOf([&] { runToEnd(verify); }); });
        report({fmt::format("`verify` of a {} from a launch file, against the peer emulator", launch.title),
                median(ours),
                options.peerEmulator.empty() ? std::nullopt : std::optional(timePeerEmulator(launch, object, options)),
                Goal{Goal::Bound::AtLeast, 10}});
    }
}

} // namespace kernelpin::bench
