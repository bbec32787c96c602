// What compilers wrap their code objects in, and what Triton leaves beside them.

#include "harness/support/files.hpp"
#include "harness/support/process.hpp"
#include "harness/toolchain/loader.hpp"
#include "harness/toolchain/variant.hpp"
#include "tests/fuzz/samples.hpp"
#include "tests/fuzz/target.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::fuzz {
namespace {

namespace fs = std::filesystem;

std::string readSources(const fs::path& place, const fs::path& named) {
    std::string said;
    for (const toolchain::SourceFile& file : toolchain::sourcesIn(place)) {
        const fs::path id = file.id;
        require(id.is_relative() && std::ranges::count(id, "..") == 0, "an id stays below its folder", file.id);
        said += attempt(named, [&] {
            const toolchain::Source source = toolchain::readSource(file);
            return fmt::format("{} {} {}\n", file.id, file.variant, std::hash<std::string>()(source.content));
        });
        const auto variant = toolchain::Variant::fromText(file.variant);
        require(file.variant.empty() || (variant.text() == file.variant && distanceBetween(variant, variant) == 0),
                "a variant can be read again", file.variant);
    }
    return said;
}

std::string readBundle(std::string_view input) {
    const fs::path file = scratchFile("input.hipfb", input);
    return readSources(file, file);
}

Inputs bundleSeeds(std::size_t /*breadth*/) {
    const fs::path source = scratchFile("seed.hip", R"(struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, unsigned long, struct Stream*);
namespace n { __attribute__((global)) void fill(int* p) { *p = 1; } })");
    const fs::path output = scratchFolder() / "seed.bundle";
    Inputs seeds;
    for (std::vector<std::string> command : {Inputs{"-c", "--offload-device-only"},
                                             {"-c", "--offload-device-only", "--offload-compress"},
                                             {"-c"},
                                             {"-c", "-fgpu-rdc", "--offload-new-driver"},
                                             {"-S"}}) {
        command.insert(command.begin(),
                       {"clang-22", "-nogpulib", "-nogpuinc", "-O1", "--offload-arch=gfx942", source, "-o", output});
        const support::ProcessResult result = support::runProcess(command);
        require(result.succeeded(), "a seed compiles", result.err);
        seeds.push_back(support::readFile(output));
    }
    runLlvm("llvm-ar", {"rc", scratchFolder() / "seed.a", scratchFile("seed.o", seeds[2])});
    seeds.push_back(support::readFile(scratchFolder() / "seed.a"));
    seeds.push_back(seeds[1] + seeds[0] + seeds[1]);
    return seeds;
}

const std::string sideFile = R"({"hash": "00", "name": "scale", "arch": "gfx942", "num_warps": 4, "num_stages": 2,
"num_ctas": 1, "kpack": 2, "debug": false, "launch_cooperative_grid": false, "shared": 512, "profile_scratch_size": 0})";

const std::string ir = R"(module {
  tt.func public @scale(%x: !tt.ptr<f16> {tt.divisibility = 16 : i32} loc("x"), %n: i32) attributes {noinline = false} {
    %group_1 = arith.constant 8 : i32 loc(#loc1)
    %i = tt.make_range {end = 64 : i32, start = 0 : i32} : tensor<64xi32> loc(#loc2)
    %0 = tt.make_tensor_ptr %x, [%n], [%n], [%n] {order = array<i32: 0>} : <tensor<32x16xf16>>
    %1 = tt.call @"triton.language.standard.cdiv__i32__(1,)cconstexpr_64_"(%n) : (i32) -> i32
    tt.return
  }
})";

/// Each input is taken as the side file of one build, and as the IR of another.
std::string readTritonCache(std::string_view input) {
    const fs::path cache = scratchFolder() / "triton";
    for (const char digit : {'0', '1'}) {
        const fs::path folder = cache / std::string(64, digit);
        scratchFile(folder / "scale.hsaco", "");
        scratchFile(folder / "scale.json", digit == '0' ? input : sideFile);
        scratchFile(folder / "scale.source", digit == '0' ? ir : input);
    }
    toolchain::Variant::fromText(input);
    return readSources(cache, cache / std::string(64, '0') / "scale.json");
}

Inputs tritonSeeds(std::size_t /*breadth*/) {
    return {sideFile, ir};
}

} // namespace

const Target bundleTarget{"bundle", bundleSeeds, readBundle};
const Target tritonTarget{"triton", tritonSeeds, readTritonCache};

} // namespace kernelpin::fuzz
