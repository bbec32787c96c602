// Prints the table of docs/evaluators/speed.md. A missed goal is shown and fails nothing: a busy machine can miss any.
#include "bench/bench.hpp"

#include <CLI/CLI.hpp>
#include <array>
#include <fmt/core.h>
#include <iostream>

namespace kernelpin::bench {
namespace {

struct Part {
    std::string name;
    void (*measure)(const Options&, const Report&);
};

// A program's peak memory counts that of this one and, for checking, of all that ran before. So the smaller go first.
const std::array parts{Part{"size", measureGrowing}, Part{"check", measureChecking}, Part{"emulate", measureEmulating},
                       Part{"generate", measureGenerating}};

std::string quantity(double value, Unit unit) {
    constexpr double mebibyte = 1 << 20;
    if (unit == Unit::Bytes) {
        return fmt::format("{:.0f} MiB", value / mebibyte);
    }
    return value >= 1      ? fmt::format("{:.3g} s", value)
           : value >= 1e-3 ? fmt::format("{:.3g} ms", value * 1e3)
                           : fmt::format("{:.3g} µs", value * 1e6);
}

void print(const Row& row) {
    std::string comparison = "- | - | -";
    if (row.yardstick) {
        const bool isSpeedUp = row.goal && row.goal->bound == Goal::Bound::AtLeast;
        const double ratio = isSpeedUp ? *row.yardstick / row.measured : row.measured / *row.yardstick;
        const std::string goal = row.goal ? fmt::format("{} {}: {}", isSpeedUp ? "at least" : "at most",
                                                        row.goal->ratio, row.goal->isMetBy(ratio) ? "met" : "missed")
                                          : "-";
        comparison =
            fmt::format("{} | {:.{}f} | {}", quantity(*row.yardstick, row.unit), ratio, ratio < 100 ? 2 : 0, goal);
    }
    std::cout << fmt::format("| {} | {} | {} |\n", row.work, quantity(row.measured, row.unit), comparison)
              << std::flush;
}

int run(int argc, char** argv) {
    constexpr int badUsage = 2;
    Options options{.configs = {"corpus/gemm/f16_tn.yaml"}};
    std::vector<std::string> chosen;
    std::ranges::transform(parts, std::back_inserter(chosen), &Part::name);

    CLI::App app("Measures kernelpin's speed, as ratios within one run", "scripts/bench");
    app.option_defaults()->always_capture_default();
    app.add_option("configs", options.configs, "Configs to derive and emit from")->type_name("CONFIG");
    app.add_option("--peer", options.peer, "A command that times another generator; see docs/evaluators/speed.md");
    app.add_option("--arch", options.arch, "The target to derive and emit for");
    app.add_option("--candidates", options.candidates, "How many to derive from each config");
    app.add_option("--kernels", options.kernels, "How many of those to emit");
    app.add_option("--calls", options.calls, "The scale of the large kernels")->check(CLI::Range(1, 2400));
    app.add_option("--only", chosen, "The parts to measure")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(chosen));
    app.add_option("--corpus", options.corpus, "The corpus to check")->check(CLI::ExistingDirectory);
    app.add_option("--program", options.program, "The kernelpin that checks it");
    app.add_option("--llvm", options.llvm, "The folder of LLVM's programs");
    try {
        app.parse(argc, argv);
        std::cout << "| Work | Measured | Yardstick | Ratio | Goal |\n|---|---|---|---|---|\n";
        for (const Part& part : parts) {
            if (std::ranges::count(chosen, part.name) != 0) {
                part.measure(options, print);
            }
        }
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : badUsage;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return badUsage;
    }
    return 0;
}

} // namespace
} // namespace kernelpin::bench

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): only a mistake in the options above throws.
    return kernelpin::bench::run(argc, argv);
}
