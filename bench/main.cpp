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
    std::vector<std::string> options; ///< Those that mean nothing to a run without some part that lists them.
    bool needsFirstOption = false;
};

// A program's peak memory counts that of this one and, for checking, of all that ran before. So the smaller go first.
const std::array parts{
    Part{"size", measureGrowing, {"--calls"}},
    Part{"check", measureChecking, {"--corpus"}},
    Part{"cold", measureColdCheck, {"--corpus", "--every"}},
    Part{"emulate", measureEmulating},
    Part{"verify", measureVerifying, {"--config", "--sample", "--arch"}},
    Part{"pin", measurePinning, {"--code-objects"}, true},
    Part{"launch", measureLaunching, {"--peer-emulator", "--launch-arch", "--launch-size"}},
    Part{"generate", measureGenerating, {"configs", "--peer", "--arch", "--candidates", "--kernels"}},
    Part{"gate", measureFirstGate, {"--against"}, true},
};

/// Those that are named, or else all that have what they need.
std::vector<Part> chooseParts(const CLI::App& app, const std::vector<std::string>& names) {
    std::vector<Part> chosen;
    for (const Part& part : parts) {
        const bool canRun = !part.needsFirstOption || app.count(part.options.front()) != 0;
        const bool isNamed = std::ranges::count(names, part.name) != 0;
        if (isNamed && !canRun) {
            throw CLI::RequiresError("--only " + part.name, part.options.front());
        }
        if (isNamed || (names.empty() && canRun)) {
            chosen.push_back(part);
        }
    }
    for (const Part& part : parts) {
        for (const std::string& option : part.options) {
            const auto takesIt = [&](const Part& each) { return std::ranges::count(each.options, option) != 0; };
            if (app.count(option) != 0 && std::ranges::none_of(chosen, takesIt)) {
                throw CLI::ValidationError(option, "it is for the part " + part.name + ", which --only leaves out");
            }
        }
    }
    return chosen;
}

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
    std::vector<std::string> names;
    std::vector<std::string> known;
    std::ranges::transform(parts, std::back_inserter(known), &Part::name);

    CLI::App app("Measures kernelpin's speed, as ratios within one run", "scripts/bench");
    app.option_defaults()->always_capture_default();
    app.add_option("configs", options.configs, "Configs to derive and emit from")->type_name("CONFIG");
    app.add_option("--peer", options.peer, "A command that times another generator; see docs/evaluators/speed.md");
    app.add_option("--arch", options.arch, "The target to derive, emit and verify for");
    app.add_option("--candidates", options.candidates, "How many to derive from each config");
    app.add_option("--kernels", options.kernels, "How many of those to emit");
    app.add_option("--calls", options.calls, "The scale of the large kernels")->check(CLI::Range(1, 2400));
    app.add_option("--only", names, "The parts to measure")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(known));
    app.add_option("--corpus", options.corpus, "The corpus to check")->check(CLI::ExistingDirectory);
    app.add_option("--every", options.every, "Check only every so many cases")->check(CLI::Range(1, 1000));
    app.add_option("--config", options.verifiedConfig, "The config whose kernels to verify")->check(CLI::ExistingFile);
    app.add_option("--sample", options.sample, "How many of its candidates to take from each size group");
    app.add_option("--code-objects", options.codeObjects, "A folder to pin and check")->check(CLI::ExistingDirectory);
    app.add_option("--peer-emulator", options.peerEmulator, "A command that times another emulator");
    app.add_option("--launch-arch", options.launchArch, "The target of the softmax and the matmul");
    app.add_option("--launch-size", options.launchSize, "Their size")->check(CLI::IsMember({16, 64, 128, 256, 512}));
    app.add_option("--against", options.revision, "The revision whose first scripts/gate is the yardstick");
    app.add_option("--repeats", options.repeats, "How often to time short work")->check(CLI::Range(1, 99));
    app.add_option("--program", options.program, "The kernelpin to time");
    app.add_option("--llvm", options.llvm, "The folder of LLVM's programs");
    try {
        app.parse(argc, argv);
        const std::vector<Part> chosen = chooseParts(app, names);
        std::cout << "| Work | Measured | Yardstick | Ratio | Goal |\n|---|---|---|---|---|\n";
        for (const Part& part : chosen) {
            part.measure(options, print);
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
