// Launch files, through the command line.
#include "harness/launch_file/npy.hpp"
#include "harness/run/pin.hpp"
#include "harness/run/random.hpp"
#include "tests/harness/gate/kernel_workspace.hpp"

namespace kernelpin::tests {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::uint64_t count = 100;

run::Array arrayOf(std::string_view type, const run::Shape& shape, const std::function<double(double)>& value) {
    run::Array array = run::Array::zeros(*run::elementTypeNamed(type), shape);
    for (std::uint64_t index = 0; index < array.size(); ++index) {
        array.set(index, array.type->round(value(static_cast<double>(index))));
    }
    return array;
}

class LaunchFiles : public KernelWorkspace {
protected:
    static constexpr std::string_view output = "{out: f32, expect: y.npy}";
    static constexpr std::string_view rest = "{in: f32, file: x.npy}, {f32: 3}, {i32: 100}";

    LaunchFiles() {
        save("x.npy", "f32", {count}, [](double i) { return i + 0.5; });
        save("y.npy", "f64", {count}, [](double i) { return 3 * i + 1.5; });
        setArguments(fmt::format("{}, {}", output, rest));
    }

    static void save(const std::string& file, std::string_view type, const run::Shape& shape,
                     const std::function<double(double)>& value) {
        support::writeFile(file, launch_file::writeNpy(arrayOf(type, shape, value)));
    }

    /// The launch is on line 5.
    static void setLaunch(std::string_view keys) {
        support::writeFile("launch.yaml",
                           fmt::format("format: 1\nkernels:\n  - name: scale\n    launches:\n      - {{{}}}\n", keys));
    }

    static void setArguments(std::string_view arguments) {
        setLaunch(fmt::format("name: ragged, grid: [2], block: [64], args: [{}]", arguments));
    }

    /// `body` has the thread's index in the grid as `i`.
    static void build(std::string_view body = "if (i < n) y[i] = a * x[i];", const std::string& file = "out/scale.co",
                      std::string_view parameters = "float* y, const float* x, float a, int n") {
        support::writeFile(
            "scale.hip", fmt::format("struct Pair {{ char shift; float* to; }};\n"
                                     "__attribute__((constant)) float bias[2] = {{5, 6}};\n"
                                     "namespace ns {{ __attribute__((device)) int last; }}\n"
                                     "__attribute__((global)) void scale({}) {{\n"
                                     "int i = __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() "
                                     "+ __builtin_amdgcn_workitem_id_x();\n{}\n}}",
                                     parameters, body));
        support::writeFile(file, "");
        const support::ProcessResult result =
            support::runProcess({"clang-22", "-x", "hip", "--cuda-device-only", "--no-gpu-bundle-output", "-nogpulib",
                                 "-nogpuinc", "--offload-arch=gfx942", "-O2", "-ffp-contract=off",
                                 file.ends_with(".s") ? "-S" : "-c", "scale.hip", "-o", file});
        ASSERT_TRUE(result.succeeded()) << result.err;
    }

    Result launch(std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--launch-file", "launch.yaml"});
        return run(arguments);
    }
    Result verify() { return launch({"verify", "out"}); }
    Result checkOut() { return launch({"check", "--kernels", "out"}); }
    Result acceptOut(const std::string& flag = "-j1") {
        return launch({"accept", "--kernels", "out", "--reason=why", flag});
    }
};

TEST_F(LaunchFiles, AKernelIsHeldToItsArraysAndBounds) {
    build();
    EXPECT_TRUE(ends(verify(), 0, {"passed on gfx942"}));
    EXPECT_TRUE(ends(verify(), 0, {"1 cached"}));
    // An edit to an array alone must get past the cache.
    save("y.npy", "f64", {count}, [](double i) { return 3 * i + (i == 70 ? 2 : 1.5); });
    EXPECT_TRUE(ends(verify(), 1,
                     {"wrong-result: arg0[70] is 211.5, but y.npy has 212; 1 of 100 elements differ, by up to 0.5",
                      "global_store_dword", "workgroup 1, wave 0, lane 6, launch ragged: grid 2, block 64",
                      "--launch-file launch.yaml --launch ragged"}));
    for (const auto& [tolerance, status] :
         {std::pair("atol: 0.5", 0), {"atol: 0.49", 1}, {"rtol: 0.0024", 0}, {"rtol: 0.0023", 1}}) {
        setArguments(fmt::format("{{out: f32, expect: y.npy, {}}}, {}", tolerance, rest));
        EXPECT_TRUE(ends(verify(), status)) << tolerance;
    }
    setArguments(fmt::format("{{out: f32, expect: y.npy, atol: 1e30}}, {}", rest));
    build("if (i < n) y[i] = i == 3 ? __builtin_nanf(\"\") : a * x[i];");
    EXPECT_TRUE(ends(verify(), 1, {"arg0[3] is nan"}));
    build("if (i <= n) y[i] = a * x[i];");
    EXPECT_TRUE(ends(verify(), 1, {"out-of-bounds", "byte 400 of arg1, which has 400 bytes"}));
    build("if (i < n) y[i] = ((float*)x)[i] *= a;");
    EXPECT_TRUE(ends(verify(), 1, {"out-of-bounds"}));
    build("if (i < n) y[i] += a * x[i];");
    EXPECT_TRUE(ends(verify(), 1, {"poison"}));
    build("if (i < n - 1) y[i] = a * x[i];");
    EXPECT_TRUE(ends(verify(), 1, {"missing-store: arg0[99] is left undefined"}));
    setArguments(fmt::format("{{out: f32, expect: y.npy, atol: 1, partial: true}}, {}", rest));
    EXPECT_TRUE(ends(verify(), 0));
}

TEST_F(LaunchFiles, AnAddressWithoutItsCarryIsFound) {
    build("unsigned long p = (unsigned long)x; p = p >> 32 << 32 | (unsigned)(p + 4 * i);"
          "if (i < n) y[i] = a * *(__attribute__((address_space(1))) float*)p;");
    EXPECT_TRUE(ends(verify(), 1, {"out-of-bounds", "each buffer across a multiple of 4 GiB"}));
}

TEST_F(LaunchFiles, ANegativeIndexIntoLdsIsFound) {
    build("__attribute__((shared)) float t[128]; t[i] = 0; __builtin_amdgcn_wave_barrier();"
          "if (i < n) y[i] = a * x[i] + t[i - (i % 64 == 0 ? n : 0)];");
    EXPECT_TRUE(ends(verify(), 1, {"resource-limit", "LDS address -400"}));
}

TEST_F(LaunchFiles, AKernelThatNeverEndsIsStopped) {
    build("for (unsigned k = 0; k != 1; k += n) ((volatile float*)y)[0] = k;");
    setLaunch(fmt::format("grid: 1, block: 1, steps: 5000, args: [{}, {}]", output, rest));
    EXPECT_TRUE(ends(verify(), 1, {"no-progress: the kernel has not ended after 5000 instructions"}));
}

TEST_F(LaunchFiles, EveryFormOfArgumentArrives) {
    build("extern __attribute__((shared)) long lds[];"
          "lds[i] = big; long sum = ((volatile long*)lds)[i] + (none == nullptr) + (again - pair.to);"
          "*out = sum; pair.to[1] = half + pair.shift + ((unsigned*)__builtin_amdgcn_dispatch_ptr())[7];",
          "out/scale.co", "long* out, Pair pair, float* again, int* none, _Float16 half, long big");
    setLaunch("grid: 1, block: 1, lds: 8, args: [{out: i64, shape: 1, name: sum}, "
              "{struct: [{i8: -3}, {inout: f32, shape: [4], fill: 7, name: to, offset: 1}]}, "
              "{pointer: to, offset: 3}, null, {f16: 0.5}, {i64: -9007199254740999}]");
    ASSERT_TRUE(ends(launch({"verify", "out", "--outputs", "saved"}), 0));
    const run::Array sum = launch_file::readNpy(support::readFile("saved/scale.launch0.sum.npy"));
    EXPECT_EQ(static_cast<std::int64_t>(sum[0]), -9007199254740999 + 1 + 2);
    const run::Array to = launch_file::readNpy(support::readFile("saved/scale.launch0.to.npy"));
    EXPECT_EQ(to.bytes, arrayOf("f32", {4}, [](double i) { return i == 2 ? 0.5 - 3 + 8 : 7; }).bytes);
}

TEST_F(LaunchFiles, VariablesAreSetAndReadBack) {
    build("if (i < n) y[i] = a * x[i] + bias[0] + bias[1]; if (i == n) ns::last += n;");
    save("last.npy", "i32", {1}, [](double) { return 107; });
    const auto with = [&](std::string_view variables) {
        setLaunch(fmt::format("grid: 2, block: 64, args: [{}, {}], variables: [{}]", output, rest, variables));
        return verify();
    };
    const std::string bias = "{name: bias, in: f32, shape: 1, fill: -6}";
    EXPECT_TRUE(ends(with(""), 1, {"by up to 11"}));
    EXPECT_TRUE(ends(with(bias + ", {name: 'ns::last', inout: i32, shape: 1, fill: 7, expect: last.npy}"), 0));
    EXPECT_TRUE(ends(with(bias + ", {name: 'ns::last', inout: i32, shape: 1, fill: 8, expect: last.npy}"), 1,
                     {"ns::last[0] is 108"}));
    EXPECT_TRUE(ends(with("{name: bias, in: f32, shape: 3, fill: 0}"), 2, {"has 8 bytes, but is given 12"}));
    EXPECT_TRUE(
        ends(with("{name: bais, in: f32, shape: 1, fill: 0}"), 2, {"launch.yaml:5: scale can reach no variable"}));
}

TEST_F(LaunchFiles, OffsetsStandInForMetadata) {
    build();
    setArguments("{i32: 100, at: 20}, {out: f32, expect: y.npy, at: 0}, {in: f32, file: x.npy}, {f32: 3}");
    EXPECT_TRUE(ends(verify(), 0));
    setArguments("{i32: 100, at: 20}, {out: f32, expect: y.npy, at: 0}, {in: f32, file: x.npy}");
    EXPECT_TRUE(ends(verify(), 1, {"poison"}));
    setArguments("{i32: 100, at: 4}, {out: f32, expect: y.npy, at: 0}");
    EXPECT_TRUE(ends(verify(), 2, {"launch.yaml:5: the argument at offset 0 overlaps"}));
}

TEST_F(LaunchFiles, RandomValuesNeverChange) {
    build();
    setArguments("{out: f32, shape: 2}, {in: f32, shape: 2, fill: random, range: [0, 1], seed: 0}, {f32: 1}, {i32: 2}");
    ASSERT_TRUE(ends(launch({"verify", "out", "--outputs", "saved"}), 0));
    // The top 53 bits of SplitMix64, from the state that is its first output for the seed.
    const run::Array drawn = launch_file::readNpy(support::readFile("saved/scale.ragged.arg0.npy"));
    EXPECT_EQ(drawn.bytes,
              arrayOf("f32", {2}, [](double i) { return i == 0 ? 0.6524484863740322 : 0.7012121095215252; }).bytes);
}

TEST_F(LaunchFiles, ABadFileGetsItsLineAndCause) {
    build();
    save("fine.npy", "f64", {count}, [](double i) { return i + 0.1; });
    save("whole.npy", "i32", {count}, [](double i) { return i; });
    save("wide.npy", "f32", {4, 25}, [](double i) { return i; });
    support::writeFile("text.npy", "1, 2, 3, 4, 5, 6\n");
    const std::pair<std::string, std::string> arguments[] = {
        {"", "argument arg0 (at offset 0) of scale is missing; it is a pointer"},
        {"null, null", "arg2 (at offset 16) of scale is missing"},
        {"{i64: 0}", "is a pointer, but is given a value of 8 bytes"},
        {"null, null, {f64: 1}", "is a value of 4 bytes, but is given a value of 8 bytes"},
        {"null, null, {f32: 1}, {i32: 1}, {i32: 1}", "arg4 is one too many: scale takes 4"},
        {"7", "an argument is a buffer"},
        {"{i32: 2147483648}", "2147483648 is no value of i32"},
        {"{u8: -1}", "-1 is no value of u8"},
        {"{i32: 1.5}", "1.5 is no value of i32"},
        {"{f16: 1e6}", "1e6 is no value of f16"},
        {"{i32: n}", "must be a number, but is 'n'"},
        {"{i32: 1, f32: 1}", "`f32` is no key"},
        {"{i32: 1, i32: 2}", "`i32` is given twice"},
        {"{in: float, shape: 1, fill: 0}", "'float' is no type"},
        {"{in: f32, fill: 0}", "needs `shape` or `file`"},
        {"{in: f32, shape: 1}", "needs `file`, or a `fill`"},
        {"{in: f32, shape: 1, fill: ones}", "not 'ones'"},
        {"{in: f32, shape: 1, fill: 0, seed: 1}", "`seed` is no key"},
        {"{in: f32, file: x.npy, expect: y.npy}", "`expect` is no key"},
        {"{in: u8, shape: 1, fill: random, range: [0, 257]}", "stay within u8"},
        {"{in: f32, shape: [65536, 65536], fill: 0}", "at most 5 GiB"},
        {"{out: f32, shape: 1, fill: 0}", "starts undefined"},
        {"{out: f32, shape: 1, rtol: 1}", "`rtol` needs `expect`"},
        {"{out: f32, expect: y.npy, atol: .nan}", "must be finite"},
        {"{out: f32, shape: [25, 4], expect: wide.npy}", "has the shape [4, 25], but the buffer has [25, 4]"},
        {"{in: f32, file: absent.npy}", "absent.npy"},
        {"{in: f32, file: text.npy}", "text.npy: it is no .npy file"},
        {"{in: f32, file: fine.npy}", "its element [0], 0.1, is no value of f32"},
        {"{in: f32, file: whole.npy}", "it holds i32, but the buffer holds f32"},
        {"{pointer: x}", "no earlier buffer"},
    };
    for (const auto& [list, cause] : arguments) {
        setArguments(list);
        EXPECT_TRUE(ends(verify(), 2, {"launch.yaml:5:", cause})) << list;
    }
    for (const auto& [keys, cause] : {std::pair("block: 1", "needs `grid`"),
                                      {"grid: 1", "`block` is missing"},
                                      {"grid: [0]", "from 1 to"},
                                      {"grid: [1, 1, 1, 1]", "at most 3 numbers"},
                                      {"grid: 1, block: [64, 32]", "at most 1024"},
                                      {"grid: 2, block: 1, cluster: 2", "gfx942 has no clusters"},
                                      {"gird: 1", "`gird` is no key of a launch"}}) {
        setLaunch(keys);
        EXPECT_TRUE(ends(verify(), 2, {"launch.yaml:5:", cause})) << keys;
    }
    setArguments("null");
    EXPECT_TRUE(ends(acceptOut("--allow-findings"), 2, {"arg1 (at offset 8) of scale is missing"}));
    EXPECT_TRUE(filesIn("baselines").empty());
}

TEST_F(LaunchFiles, AKernelThatNoEntryMatchesIsNoPass) {
    build();
    ASSERT_TRUE(ends(verify(), 0));
    const std::string file = support::readFile("launch.yaml");
    for (const auto& [entry, status] : {std::pair("name: scal", 1),
                                        {"name: '_Z5sc*'", 0},
                                        {"name: scale\n    file: scale.co", 0},
                                        {"name: scale\n    file: other.co", 1}}) {
        support::writeFile("launch.yaml", replaceAll(file, "name: scale", entry));
        EXPECT_TRUE(ends(verify(), status, {status == 0 ? "1 passed" : "matches no kernel"})) << entry;
    }
}

TEST_F(LaunchFiles, DescribeGivesAFileThatRuns) {
    build();
    const Result described = run({"describe", "out"});
    ASSERT_TRUE(ends(described, 0, {"name: scale", "block: [64]"}));
    support::writeFile("launch.yaml", described.output);
    EXPECT_TRUE(ends(verify(), 0));
}

TEST_F(LaunchFiles, BaselinesPinTheOutputs) {
    build();
    setArguments(fmt::format("{{out: f32, shape: 100}}, {}", rest));
    ASSERT_TRUE(ends(acceptOut(), 0));
    EXPECT_TRUE(ends(checkOut(), 0));
    EXPECT_TRUE(ends(run({"check", "--kernels", "out"}), 1, {"less-checked"}));
    EXPECT_TRUE(ends(launch({"check", "--kernels", "out", "--no-verify"}), 0));

    build("if (i < n) y[i] = a * x[i] + 0.0f * a;");
    EXPECT_TRUE(ends(checkOut(), 1, {"code changed, results identical", "--launch-file launch.yaml"}));
    build("if (i < n) y[i] = a * x[i] * 1.001f;");
    EXPECT_TRUE(ends(checkOut(), 1,
                     {"code changed, results differ", "[results]", "arg0 of launch ragged", "it differs by about"}));

    build();
    setArguments(fmt::format("{}, {}", output, rest));
    EXPECT_TRUE(ends(checkOut(), 1, {"launch ragged has other expectations"}));
    ASSERT_TRUE(ends(acceptOut(), 0));
    setArguments(fmt::format("{{out: f32, expect: y.npy, atol: 9}}, {}", rest));
    EXPECT_TRUE(ends(checkOut(), 1, {"other expectations or tolerances"}));
    setArguments(fmt::format("{{out: f32, shape: 100}}, {}", rest));
    EXPECT_TRUE(ends(acceptOut(), 1, {"had 1 outputs with `expect`, and now has 0"}));
    EXPECT_TRUE(ends(acceptOut("--allow-unverified"), 0));
}

TEST_F(LaunchFiles, DiffRunsBothSides) {
    setArguments(fmt::format("{{out: f32, shape: 100}}, {}", rest));
    build();
    build("if (i < n) y[i] = a * x[i] + (i == 7);", "other.co");
    EXPECT_TRUE(ends(launch({"diff", "out/scale.co", "other.co"}), 1,
                     {"1 of 100 elements differ, by up to 1: [7] was 22.5 and is 23.5"}));
    build("if (i <= n) y[i] = a * x[i];", "new/scale.co");
    EXPECT_TRUE(ends(launch({"diff", "out", "new"}), 1, {"[out-of-bounds]", "again kernelpin verify new/scale.co"}));
    const Result mended = launch({"diff", "new", "out"});
    EXPECT_TRUE(ends(mended, 1, {"no longer found: out-of-bounds"}));
    EXPECT_THAT(mended.output, Not(HasSubstr("FAIL")));
}

TEST_F(LaunchFiles, MutantsMustKeepOutputsThatHaveNoExpectation) {
    setArguments(fmt::format("{{out: f32, shape: 100}}, {}", rest));
    build("if (i < n) y[i] = a * x[i] - 2;", "out/scale.s");
    EXPECT_TRUE(
        ends(launch({"mutate", "--kernels", "out", "--count", "40", "--require", "80", "--json", "r.json"}), 0));
    EXPECT_THAT(support::readFile("r.json"), HasSubstr("results-differ"));
}

TEST(PinnedOutputs, AllNansHaveOneDigest) {
    const auto digestOf = [](const char* type, std::uint64_t bits) {
        run::Array array = arrayOf(type, {3}, [](double i) { return i; });
        std::memcpy(array.bytes.data(), &bits, array.type->bytes);
        return run::pinOf("y", array, false).digest;
    };
    EXPECT_EQ(digestOf("f32", 0x7fc00000), digestOf("f32", 0xffc01234));
    EXPECT_EQ(digestOf("f16", 0x7e00), digestOf("f16", 0xfd01));
    EXPECT_NE(digestOf("f32", 0x7fc00000), digestOf("f32", 0x7f800000));
    EXPECT_NE(digestOf("u32", 0x7fc00000), digestOf("u32", 0xffc01234));
}

TEST(PinnedOutputs, TheSketchEstimatesAnyDistance) {
    constexpr int trials = 200;
    const run::Array before = arrayOf("f64", {500}, [](double i) { return std::sin(i); });
    const run::PinnedOutput pin = run::pinOf("y", before, false);
    run::Random random;
    int close = 0;
    for (int trial = 0; trial < trials; ++trial) {
        run::Array after = before;
        double squares = 0;
        for (std::uint64_t index = random() % 50; index < after.size(); index += 1 + random() % (1 + 5 * trial)) {
            const double step = random.draw(10) * 1e-9;
            after.set(index, after[index] + step);
            squares += step * step;
        }
        const std::string text = describeDistance(pin, run::pinOf("y", after, false));
        const double ratio = std::stod(text.substr(text.find("about ") + 6)) * pin.norm / std::sqrt(squares);
        close += ratio > 1 / 1.7 && ratio < 1.7 ? 1 : 0;
    }
    EXPECT_GE(close, trials * 9 / 10);
}

} // namespace
} // namespace kernelpin::tests
