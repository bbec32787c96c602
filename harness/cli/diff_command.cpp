#include "harness/cli/diff_command.hpp"

#include "harness/gate/diff.hpp"

namespace kernelpin::cli {

ExitStatus runDiff(const DiffOptions& options, const Console& console) {
    return publish(gate::diff(options.before, options.after, options.resolve(console, options.quiet)), options,
                   console);
}

} // namespace kernelpin::cli
