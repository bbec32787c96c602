#include "harness/cli/diff_command.hpp"

#include "harness/cli/progress.hpp"
#include "harness/gate/diff.hpp"
#include "harness/logic_file/read.hpp"

namespace kernelpin::cli {

ExitStatus runDiff(const DiffOptions& options, const Console& console) {
    RunOptions sides = options;
    sides.logicPaths.clear(); // Each side says for itself whether it holds kernels.
    gate::Options resolved = sides.resolve(console, options.quiet);
    resolved.logic =
        logic_file::read(options.logicPaths, options.jobs, progressLine(console, "reading logic files", options.quiet));
    return publish(gate::diff(options.before, options.after, resolved), options, console);
}

} // namespace kernelpin::cli
