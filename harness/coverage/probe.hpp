#pragma once

#include "harness/corpus/case.hpp"
#include "harness/support/progress.hpp"

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kernelpin::coverage {

/// The compiler that built this program and the probe, such as "GNU 12.2.0".
std::string_view compilerName();

/// A line of the generator: its file, from the top of the project, and its number.
using SourceLine = std::pair<std::string, int>;

/// Runs `kernelpin-probe`, which generates cases with an instrumented generator and does nothing else. Each run
/// counts into a new temporary folder, so no counter outlives its run.
class Probe {
public:
    /// Brings the probe up to date in the build folder. Throws InputError.
    Probe();

    /// Generates the cases, and has gcovr write coverage.json, cobertura.xml and html/index.html into the folder.
    /// Returns the path of the first.
    std::filesystem::path writeReports(std::span<const corpus::Case> cases, const std::filesystem::path& folder,
                                       unsigned jobs, const support::Progress& progress) const;

    /// The lines that one case reaches. Safe on many threads at once.
    std::set<SourceLine> linesOf(const corpus::Case& one);

private:
    /// Links the compiler's notes to where the probe will write its counters, and returns the links.
    std::vector<std::string> linkNotes(const std::filesystem::path& counters) const;

    std::vector<std::filesystem::path> notes_;
    /// By the digest of one object's counters. Most cases leave most objects as another did, and gcov is slow.
    std::map<std::string, std::vector<SourceLine>> knownLines_;
    std::mutex mutex_;
};

} // namespace kernelpin::coverage
