// A code object, and the two ways in which a kernel describes itself: its metadata, here also as JSON, and its name.

#include "harness/gemm/call.hpp"
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/record/listing.hpp"
#include "harness/record/record.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/reach.hpp"
#include "harness/verify/kernel_check.hpp"
#include "harness/verify/pass_cache.hpp"
#include "tests/fuzz/samples.hpp"
#include "tests/fuzz/target.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace kernelpin::fuzz {
namespace {

using toolchain::Kernel;

/// Every launch is planned, and one is made if it is small.
std::optional<gemm::Launch> smallLaunch(const Kernel& kernel, std::span<const Kernel> file, std::uint64_t choice) try {
    constexpr double mostElements = 1 << 12;
    constexpr double mostWorkgroups = 16;
    const gemm::Contract contract = gemm::groupOf(kernel, file, "").contract;
    const std::vector<gemm::Launch> planned = gemm::planLaunches(contract, std::nullopt);
    const gemm::Launch& launch = planned.at(choice % planned.size());
    const auto [m, n, batch, k] = launch.size;
    const gemm::Grid grid = gemm::mainGrid(contract, launch);
    const bool isSmall = (1.0 * m * n + 1.0 * m * k + 1.0 * n * k) * batch <= mostElements &&
                         1.0 * grid[0] * grid[1] * grid[2] <= mostWorkgroups;
    return isSmall ? std::optional(launch) : std::nullopt;
} catch (const run::NotExecutable&) {
    return std::nullopt;
} catch (const run::BadMetadata&) {
    return std::nullopt;
}

std::string describeCall(std::span<const Kernel> file, const Kernel& kernel) {
    try {
        gemm::describeCall(file, kernel.name, {.size = {1000, 2000, 1, 3000}});
        return "";
    } catch (const run::NotExecutable& error) {
        return error.what();
    } catch (const run::BadMetadata& error) {
        return error.what();
    } catch (const support::InputError& error) {
        return error.what();
    }
}

/// The instructions, which LLVM would decode, are the emulator target's concern. Here each kernel ends at once.
std::string tryKernels(std::vector<Kernel> file, std::uint64_t choice) {
    static const verify::PassCache cache({.cache = scratchFolder() / "cache"}, toolchain::Llvm());
    for (Kernel& kernel : file) {
        kernel.listing = {{.address = kernel.entry, .size = 4, .text = "s_endpgm"}};
        record::recordOf(record::listingOf(kernel));
    }
    std::string said;
    for (const Kernel* kernel : gemm::mainKernelsOf(file)) {
        cache.keyOf(*kernel, gemm::followUpsOf(*kernel, file));
        const std::optional<gemm::Launch> made = smallLaunch(*kernel, file, choice);
        const run::KernelResult result = verify::checkKernel(
            *kernel, file, {.launch = made ? made->name : "none of them", .stopAtFirstFinding = true});
        const std::string described = verify::describe("input.co", result, {});
        // With no products, an atomic kernel has nothing to add to what the host wrote.
        require(result.verdict != run::Verdict::Passed || !made || !made->readsAB(),
                "a kernel that stores no product fails", described);
        said += described + describeCall(file, *kernel) + '\n';
    }
    return said;
}

Kernel kernelWith(std::string_view name, const toolchain::Metadata& metadata) {
    constexpr std::size_t modeByte = 50;
    constexpr std::uint8_t keepDenormals = 0x0F;
    Kernel kernel{.name = std::string(name), .target = "gfx942", .metadata = metadata};
    std::memcpy(kernel.descriptor.data(), &metadata.ldsBytes, sizeof metadata.ldsBytes);
    kernel.descriptor[modeByte] = keepDenormals;
    return kernel;
}

/// Each kernel reads the PC, and so may reach all of the file's data and pointers.
void followAddresses(toolchain::CodeObject object, std::string_view file) {
    toolchain::Listing listing;
    listing.reserve(object.kernels.size());
    for (const Kernel& kernel : object.kernels) {
        listing.push_back({.address = kernel.entry, .size = 4, .text = "s_getpc_b64 s[0:1]"});
    }
    toolchain::distributeListing(listing, object, file);
}

std::string readCodeObject(std::string_view input) {
    const std::uint64_t choice = support::hash64(input);
    if (const std::optional<toolchain::Metadata> metadata = metadataFromJson(input)) {
        return tryKernels({kernelWith("gemm", *metadata)}, choice);
    }
    if (input.starts_with("Cij")) {
        return tryKernels({kernelWith(input, {.kernargBytes = 1024, .maxWorkgroupSize = 64, .json = "{}"})}, choice);
    }
    toolchain::CodeObject object;
    try {
        object = toolchain::readCodeObject(input);
        followAddresses(object, input);
    } catch (const support::InputError& error) {
        return std::string(error.what()) + '\n'; // The loader adds the file's name.
    }
    return tryKernels(std::move(object.kernels), choice);
}

/// With no instructions but the last, most changes land on bytes that we read.
std::string withoutInstructions(std::string_view assembly) {
    std::string kept;
    for (const std::string_view line : support::linesOf(assembly)) {
        const std::string_view word = support::trimmed(line);
        const std::string_view family = word.substr(0, word.find('_'));
        constexpr std::array families{"s", "v", "ds", "buffer", "global", "tensor"};
        const bool isInstruction = std::ranges::count(families, family) != 0 && word.find(": ") == word.npos;
        if (!isInstruction || word.starts_with("s_endpgm")) {
            kept.append(line) += '\n';
        }
    }
    return kept;
}

Inputs codeObjectSeeds(std::size_t breadth) {
    constexpr std::size_t mostKernels = 96;
    Inputs seeds;
    bool links = false;
    for (const SampleKernel& sample : sampleKernels(std::min(breadth, mostKernels))) {
        std::string file = assembled(sample.target, withoutInstructions(sample.assembly));
        if (std::exchange(links, !links)) {
            runLlvm("ld.lld", {"-shared", "-z", "max-page-size=16", file, "-o", file + ".co"});
            file += ".co";
        }
        seeds.push_back(support::readFile(file));
        seeds.push_back(toolchain::readCodeObject(seeds.back()).kernels.front().metadata->json);
        seeds.push_back(sample.name);
    }
    return seeds;
}

} // namespace

const Target codeObjectTarget{"code-object", codeObjectSeeds, readCodeObject};

} // namespace kernelpin::fuzz
