// The programs that the benchmark runs. Each function throws InputError if its program fails.
#pragma once

#include "bench/bench.hpp"
#include "harness/support/process.hpp"

namespace kernelpin::bench {

using Command = std::vector<std::string>;

/// Returns what it printed.
std::string runToEnd(const Command& command, const std::filesystem::path& folder = {});

/// A subcommand of the kernelpin under test, with that cache.
Command kernelpinCommand(const Options& options, const std::filesystem::path& cache, const Command& arguments);

Command assemblerCommand(const Options& options, std::string_view target, const std::filesystem::path& source,
                         const std::filesystem::path& object);

/// Runs a shell command with the file's path added, and leaves the judging to the caller.
support::ProcessResult runPeer(const std::string& command, const std::filesystem::path& file);

/// The CPU time of the programs that the work runs, with that of the programs that they run.
double cpuSecondsOf(const std::function<void()>& work);

/// Of the largest program that this one has run so far.
double peakBytesOfChildren();

} // namespace kernelpin::bench
