// A built library's master in both formats, its manifest, and the lines of hipblaslt-bench that ask it for a kernel.

#include "harness/corpus/corpus.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "library/create/create.hpp"
#include "library/files/built_library.hpp"
#include "library/inspect/bench_line.hpp"
#include "library/inspect/inspect.hpp"
#include "library/inspect/launch.hpp"
#include "library/select/device.hpp"
#include "library/select/select.hpp"
#include "tests/fuzz/samples.hpp"
#include "tests/fuzz/target.hpp"

namespace kernelpin::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> benchSeeds{
    "hipblaslt-bench -m 256 -n 256 -k 256 --transA N --transB T --precision f16_r --compute_type f32_r",
    "hipblaslt-bench --api_method c -m 32 -n 16 -k 4096 --lda 32 --ldb 16 --ldc 32 --ldd 32 --transB T --alpha 1 "
    "--beta 0 --batch_count 1 --a_type f16_r --b_type f16_r --c_type f16_r --d_type f16_r --bias_vector "
    "--bias_type f32_r --activation_type relu --scaleAlpha_vector --solution_index 1 --iters 10 --workspace 1024",
    "Cijk_Ailk_Bjlk_HHS_BH_Bias_HA_S_SAV_UserArgs", "Cijk_Alik_Bljk_F8BS_BH_SAB"};

fs::path create(const fs::path& logic, const library::Layout& layout, std::string_view name) {
    return library::create(
               {.logic = logic, .output = scratchFolder() / name, .layout = layout, .keepsGoing = true, .jobs = 1})
        .folder;
}

/// What `library verify` and `library select` do with the tables.
std::string tryLibrary(const fs::path& folder) {
    return attempt(folder, [&] {
        const library::BuiltLibrary built = library::loadLibrary(folder);
        std::string said;
        for (const std::string& fault : built.faults) {
            said += naming(folder, fault);
        }
        for (const std::string& miss : library::tryExactSizes(built.library).misses) {
            said += miss + '\n';
        }
        for (const auto& [index, solution] : built.library.solutions) {
            const library::Query query = library::fullQuery(solution.hardware, solution.problem, {100, 200, 1, 300});
            library::select(built.library, query);
            said += library::objectionTo(solution, query) + '\n';
        }
        return said;
    });
}

std::string readMaster(std::string_view input, library::Format format) {
    const fs::path folder = library::formatNames[format];
    const std::string name = "TensileLibrary" + std::string(library::formatExtensions[format]);
    const fs::path master = scratchFile(folder / name, input);
    if (!fs::exists(master.parent_path() / library::manifestName)) {
        library::writeManifest(master.parent_path(), {{name, ""}});
    }
    return tryLibrary(master.parent_path());
}

std::string readManifest(std::string_view input) {
    const fs::path manifest = scratchFile(fs::path("manifest") / library::manifestName, input);
    return attempt(manifest, [&] {
        std::string said;
        for (const library::Defect& defect : library::inspect(manifest.parent_path()).defects) {
            said += naming(manifest.parent_path(), defect.message);
        }
        return said;
    });
}

/// A line has no file for a message to name.
std::string readBenchLine(const std::function<std::string()>& line) {
    static const library::BuiltLibrary built = library::loadLibrary(create("corpus/library/exact.yaml", {}, "built"));
    try {
        const library::Query query =
            library::readBenchLine(std::array{line()}, {"gfx942", library::usualComputeUnits("gfx942")}).query;
        const library::Solution* solution = library::select(built.library, query).solution;
        return solution == nullptr ? "" : library::Launch(built, *solution, query).codeObject().string() + '\n';
    } catch (const support::InputError& error) {
        return std::string(error.what()) + '\n';
    }
}

std::string readLibrary(std::string_view input) {
    std::string said = readMaster(input, library::Format::Msgpack);
    said += readMaster(input, library::Format::Yaml);
    said += readManifest(input);
    said += readBenchLine([&] { return std::string(input); });
    return said + readBenchLine([&] { return library::benchLineOf(input); });
}

Inputs librarySeeds(std::size_t breadth) {
    using library::Format;
    Inputs seeds(benchSeeds.begin(), benchSeeds.end());
    bool isLazy = false;
    for (const fs::path& logic : spread(corpus::findConfigs("corpus/library"), breadth / 2)) {
        for (const Format format : {Format::Msgpack, Format::Yaml}) {
            const fs::path folder = create(logic, {format, true, isLazy, isLazy}, "seed");
            seeds.push_back(support::readFile(folder / library::manifestName));
            for (const auto& [file, hash] : library::readManifest(folder)) {
                if (file.ends_with(library::formatExtensions[format])) {
                    seeds.push_back(support::readFile(folder / file));
                }
            }
        }
        isLazy = logic.stem() == "exact";
    }
    return seeds;
}

} // namespace

const Target libraryTarget{"library", librarySeeds, readLibrary};

} // namespace kernelpin::fuzz
