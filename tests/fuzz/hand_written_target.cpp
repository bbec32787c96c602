// The file of a hand-written kernel, as --custom-kernels reads it.

#include "generator/config/config.hpp"
#include "harness/support/files.hpp"
#include "library/hand_written/hand_written.hpp"
#include "tests/fuzz/target.hpp"

#include <fmt/core.h>

namespace kernelpin::fuzz {
namespace {

std::string readHandWritten(std::string_view input) {
    const std::filesystem::path file = scratchFile("own/Custom_Plain.s", input);
    config::Parameters parameters = config::defaultParameters();
    parameters.unbuilt.push_back({"CustomKernelName", "Custom_Plain"});
    const Outcome outcome = library::withHandWritten(file.parent_path(), generate)(
        {.transposeB = false, .batched = true, .useBeta = false}, parameters, *target::findTarget("gfx942"));
    require(outcome.kernel.has_value() == outcome.diagnostics.empty(), "there is either a kernel or a diagnostic");
    std::string said;
    for (const solution::Diagnostic& diagnostic : outcome.diagnostics) {
        said += diagnostic.message + '\n';
    }
    for (const DerivedValue& derived : outcome.derived) {
        said += fmt::format("{} {}\n", derived.name, derived.value);
    }
    return said;
}

/// The reader passes over the instructions, so the second seed has only the lines that it reads.
Inputs handWrittenSeeds(std::size_t /*breadth*/) {
    const std::string whole = support::readFile("tests/library/hand_written/kernels/Custom_Plain.s");
    const std::size_t start = whole.find("custom.config");
    return {whole, ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\n.amdhsa_kernel Custom_Plain\n.amdgpu_metadata\n" +
                       whole.substr(start, whole.find("amdhsa.version") - start) + ".end_amdgpu_metadata\n"};
}

} // namespace

const Target handWrittenTarget{"hand-written", handWrittenSeeds, readHandWritten};

} // namespace kernelpin::fuzz
