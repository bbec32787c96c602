// What a newcomer waits for: `scripts/gate` in a new clone, with nothing in any cache.
#include "bench/programs.hpp"
#include "harness/support/files.hpp"

#include <fmt/format.h>

namespace kernelpin::bench {
namespace {

std::string commitOf(const std::string& revision) {
    const std::string line = runToEnd({"git", "rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
    return line.substr(0, line.find('\n'));
}

double timeFirstGate(const std::string& commit) {
    const support::TemporaryFolder scratch;
    const std::filesystem::path clone = scratch.path() / "clone";
    runToEnd({"git", "clone", "--quiet", "--no-checkout", ".", clone});
    runToEnd({"git", "checkout", "--quiet", "--detach", commit}, clone);
    const Command gate{"env", "CCACHE_DIR=" + (scratch.path() / "ccache").string(),
                       "KERNELPIN_CACHE=" + (scratch.path() / "cache").string(), "scripts/gate"};
    return cpuSecondsOf([&] { runToEnd(gate, clone); });
}

} // namespace

void measureFirstGate(const Options& options, const Report& report) {
    const std::string other = commitOf(options.revision);
    report({fmt::format("CPU time of the first `scripts/gate`, empty ccache, against that of {}", options.revision),
            timeFirstGate(commitOf("HEAD")), timeFirstGate(other), Goal{Goal::Bound::AtMost, 0.6}});
}

} // namespace kernelpin::bench
