#include "harness/cli/describe_command.hpp"

#include "harness/launch_file/starter.hpp"
#include "harness/support/error.hpp"
#include "harness/toolchain/loader.hpp"

#include <fmt/core.h>

namespace kernelpin::cli {

ExitStatus runDescribe(const DescribeOptions& options, const Console& console) {
    const toolchain::Llvm llvm(options.llvm);
    const run::LaunchFile choice{.entries = {{.name = options.kernel.empty() ? "*" : options.kernel}}};
    const std::vector<toolchain::SourceFile> files = toolchain::findSources(options.paths, options.arch);
    launch_file::Starter starter;
    bool isEmpty = true;
    for (const std::span<const toolchain::SourceFile> part : toolchain::inParts(files)) {
        std::vector<toolchain::Source> sources;
        for (const toolchain::SourceFile& file : part) {
            sources.push_back(toolchain::readSource(file));
        }
        const auto loaded =
            toolchain::loadKernels(llvm, sources, {.target = options.arch, .sourceLines = false, .jobs = options.jobs});
        for (std::size_t index = 0; index < sources.size(); ++index) {
            if (!loaded[index].error.empty()) {
                throw support::InputError(loaded[index].error);
            }
            const run::Provenance source = run::provenanceOf(sources[index]);
            for (const toolchain::Kernel& kernel : loaded[index].kernels) {
                if (!choice.entriesFor(kernel.name, source).empty()) {
                    starter.add(kernel, source);
                    isEmpty = false;
                }
            }
        }
    }
    if (isEmpty) {
        throw support::InputError(fmt::format("--kernel: no kernel matches {}", options.kernel));
    }
    console.out << starter.text();
    return ExitStatus::Success;
}

} // namespace kernelpin::cli
