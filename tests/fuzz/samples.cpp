#include "tests/fuzz/samples.hpp"

#include "generator/generate.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/support/error.hpp"
#include "harness/toolchain/llvm.hpp"
#include "harness/toolchain/metadata.hpp"
#include "tests/fuzz/target.hpp"

#include <nlohmann/json.hpp>

namespace kernelpin::fuzz {

std::vector<SampleKernel> sampleKernels(std::size_t count) {
    static const std::vector<corpus::Case> cases = corpus::loadCorpus("corpus", 1).cases;
    std::vector<SampleKernel> kernels;
    for (const corpus::Case& each : spread(cases, count)) {
        const config::Fork& fork = each.sizeGroup().fork;
        const config::Candidate candidate = fork.at(kernels.size() % fork.size());
        if (const Outcome outcome = generate(each.problemType(), candidate.parameters, *each.target); outcome.kernel) {
            kernels.push_back({std::string(each.target->name), outcome.kernel->name,
                               assemblyFile(*outcome.kernel, {&outcome.launch, 1})});
        }
    }
    return kernels;
}

std::string runLlvm(std::string_view program, std::vector<std::string> arguments) {
    static const toolchain::Llvm llvm;
    const support::ProcessResult result = llvm.run(program, std::move(arguments));
    require(result.succeeded(), "LLVM takes a seed", result.err);
    return result.out;
}

std::filesystem::path assembled(const std::string& target, std::string_view assembly, bool withLines) {
    std::filesystem::path object = scratchFolder() / "seed.o";
    std::vector<std::string> arguments{
        "-triple=amdgcn-amd-amdhsa", "-filetype=obj", "-mcpu=" + target, scratchFile("seed.s", assembly), "-o", object};
    if (withLines) {
        arguments.emplace_back("-g");
    }
    runLlvm("llvm-mc", std::move(arguments));
    return object;
}

std::optional<toolchain::Metadata> metadataFromJson(std::string_view text) {
    using nlohmann::json;
    // The writer of MessagePack recurses, and is not what is being tested.
    constexpr int deepest = 64;
    const auto isShallow = [](int depth, json::parse_event_t, json&) { return depth < deepest; };
    const json entry = json::parse(text, isShallow, false);
    if (!entry.is_object()) {
        return std::nullopt;
    }
    std::string note;
    json::to_msgpack({{"amdhsa.kernels", json::array({entry})}}, note);
    try {
        return toolchain::readMetadata(std::array<std::string_view, 1>{note}).begin()->second;
    } catch (const support::InputError&) {
        return std::nullopt;
    }
}

} // namespace kernelpin::fuzz
