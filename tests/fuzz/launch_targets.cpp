// Launch files, and the arrays that they name.

#include "harness/launch_file/npy.hpp"
#include "harness/launch_file/read.hpp"
#include "harness/support/error.hpp"
#include "harness/support/hash.hpp"
#include "tests/fuzz/target.hpp"

namespace kernelpin::fuzz {
namespace {

std::string arrayOf(std::string_view type, const run::Shape& shape) {
    run::Array array = run::Array::zeros(*run::elementTypeNamed(type), shape);
    for (std::uint64_t index = 0; index < array.size(); ++index) {
        array.set(index, index % 2);
    }
    return launch_file::writeNpy(array);
}

std::string readArray(std::string_view input) {
    run::Array array;
    try {
        array = launch_file::readNpy(input);
    } catch (const support::InputError& error) {
        return std::string(error.what()) + '\n'; // The launch file's reader adds the names.
    }
    require(array.size() == run::elementsOf(array.shape), "an array has the elements of its shape");
    const std::string written = launch_file::writeNpy(array);
    const run::Array again = launch_file::readNpy(written);
    require(again.type == array.type && again.shape == array.shape && again.bytes == array.bytes,
            "an array can be written and read again");
    return support::hexDigest(written) + '\n';
}

Inputs arraySeeds(std::size_t /*breadth*/) {
    const auto edited = [](std::string text, std::string_view from, std::string_view to) {
        return text.replace(text.find(from), from.size(), to);
    };
    return {arrayOf("f32", {2, 3}),
            arrayOf("i64", {}),
            arrayOf("u8", {0, 4}),
            edited(arrayOf("f16", {2, 1, 3}), "False", "True "),
            edited(arrayOf("i32", {5}), "<i4", ">i4"),
            edited(arrayOf("f64", {2}), "<f8", "<c8")};
}

std::string readLaunchFile(std::string_view input) {
    static const std::filesystem::path array = scratchFile("x.npy", arrayOf("f32", {2, 3}));
    const std::filesystem::path path = scratchFile("launches.yaml", input);
    return attempt(path, [&] {
        const std::shared_ptr<const run::LaunchFile> file = launch_file::read(path);
        std::string said;
        for (const run::FileLaunch* launch : file->launchesOf("scale", {"out/scale.hsaco"})) {
            said += support::hexDigest(run::essenceOf(*launch)) + '\n';
        }
        return said;
    });
}

Inputs launchFileSeeds(std::size_t /*breadth*/) {
    Inputs seeds{R"(format: 1
kernels:
  - name: scale
    launches:
      - name: ragged
        grid: [4, 2]
        block: [256]
        lds: 16
        args:
          - {out: f32, shape: [2, 3], expect: x.npy, rtol: 1.0e-5, atol: 0}
          - {in: bf16, shape: [4, 1000], fill: random}
          - {inout: f32, file: x.npy}
          - {i32: 1000}
          - null
)",
                 R"(format: 1
kernels:
  - name: "sc*"
    file: "*.hsaco"
    launches:
      - grid: [8]
        cluster: [2]
        steps: 1000
        args:
          - {in: u8, name: table, shape: [64], fill: 7, at: 0}
          - {struct: [{pointer: table, offset: 4}, {f64: -0.5}]}
          - {local: 128}
      - {grid: [1]}
)"};
    for (const std::string& seed : seeds) {
        const std::string said = readLaunchFile(seed);
        require(said.find(':') == std::string::npos, "a seed is sound", said);
    }
    return seeds;
}

} // namespace

const Target arrayTarget{"array", arraySeeds, readArray};
const Target launchFileTarget{"launch-file", launchFileSeeds, readLaunchFile};

} // namespace kernelpin::fuzz
