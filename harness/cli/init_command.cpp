#include "harness/cli/init_command.hpp"

#include "harness/cli/accept_command.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/error.hpp"
#include "harness/toolchain/llvm.hpp"

#include <fmt/core.h>

namespace kernelpin::cli {
namespace {

constexpr std::string_view firstConfig =
    R"(# A first config, in TensileLite's format. Each problem is a case on every target that the marks allow.
TestParameters:
  marks: [skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - PrefetchGlobalRead: [1, 2]
)";

} // namespace

ExitStatus runInit(const InitOptions& options, const Console& console) {
    AcceptOptions accept;
    accept.corpus = options.folder / "corpus";
    accept.baselines = options.folder / "baselines";
    for (const std::filesystem::path& folder : {accept.corpus, accept.baselines}) {
        if (std::filesystem::exists(folder) && !std::filesystem::is_empty(folder)) {
            throw support::InputError(fmt::format("{}: it is already there, and is left as it is", folder.string()));
        }
    }
    // A missing or old LLVM is reported before anything is written, so that the command can simply be run again.
    toolchain::Llvm(options.llvm).requireVersion();
    accept.llvm = options.llvm;
    accept.jobs = options.jobs;
    accept.quiet = true;
    accept.reason = "The first baselines";

    const std::filesystem::path config = accept.corpus / "gemm/f16_tn.yaml";
    support::saveFile(config, firstConfig);
    const ExitStatus status = runAccept(accept, console);
    if (status == ExitStatus::Success && !options.quiet) {
        // The commands are run from the new folder, where a relative path to the program would lead nowhere.
        const std::filesystem::path program = console.programName;
        console.out << fmt::format("Wrote {0} and its baselines. In the folder {1}:\n"
                                   "  {2} gate                  checks the corpus\n"
                                   "  {2} accept --reason TEXT  rebaselines after you add or change a config\n",
                                   config.string(), std::filesystem::canonical(options.folder).string(),
                                   (program.has_parent_path() ? std::filesystem::absolute(program) : program).string());
    }
    return status;
}

} // namespace kernelpin::cli
