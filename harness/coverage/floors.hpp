#pragma once

#include "harness/coverage/report.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::coverage {

/// Line and branch coverage, in hundredths of a percent.
struct Level {
    int lines = 0;
    int branches = 0;

    bool reaches(const Level& other) const { return lines >= other.lines && branches >= other.branches; }
    bool operator==(const Level&) const = default;
};

struct Lowering {
    Level from;
    Level to;
    std::string reason;

    bool operator==(const Lowering&) const = default;
};

struct Floor {
    Level level;
    std::optional<Lowering> lowered; ///< The last time that it was.

    bool operator==(const Floor&) const = default;
};

struct Widening {
    int from = 0;
    int to = 0;
    std::string reason;

    bool operator==(const Widening&) const = default;
};

struct Floors {
    std::string compiler; ///< Compilers count lines and branches differently. Empty if the floors came from a report.
    std::map<std::string, Floor> files;
    std::optional<Floor> total;      ///< For all files together.
    int tolerance = 0;               ///< How far below a floor still passes, in hundredths of a percentage point.
    std::optional<Widening> widened; ///< The last time that the tolerance was.
    bool needsBranches = false;      ///< A floor of 100% does not show whether there were any.
    std::map<std::string, std::string> unmeasured; ///< Why each of these files, which still exists, left the report.

    bool operator==(const Floors&) const = default;
};

/// In hundredths. Throws InputError if it is not from 0 to 100.
int hundredthsOf(double percent);

/// `name` is for messages. Throws InputError.
Floors parseFloors(std::string_view text, const std::string& name);

/// JSON with one line for each source file, so that git merges it.
std::string floorsText(const Floors& floors);

struct Violation {
    std::string file;
    std::string code; ///< "below-floor", "no-floor", "no-file", "no-branches", "no-base" or "lowered-without-reason".
    std::string message;
    std::string command; ///< What mends it, to follow the message. It lacks the options that name the files.
};

/// The files that are below their floors or have none, and the floors that have no file.
std::vector<Violation> checkFloors(const Floors& floors, const Report& report);

/// A sentence for each floor that is met only by the tolerance.
std::vector<std::string> toleratedFloors(const Floors& floors, const Report& report);

/// What asks less than in `base`, and that no new reason accounts for: a lower floor, a wider tolerance, or the removed
/// floor of a file that is still below `root`.
std::vector<Violation> checkLowerings(const Floors& floors, const Floors& base,
                                      const std::filesystem::path& root = ".");

/// Lifts each floor to what the report has, and adds those that are missing. Returns a sentence for each change.
/// Throws InputError if the report lacks the branches that the floors count.
std::vector<std::string> raiseFloors(Floors& floors, const Report& report);

/// Drops one floor to what the report has, or removes it if the report lacks the file. Returns a sentence that says
/// so. Throws InputError if there is nothing to lower.
std::string lowerFloor(Floors& floors, const Report& report, const std::string& file, const std::string& reason,
                       const std::filesystem::path& root = ".");

/// The same for the floor of all files together.
std::string lowerTotal(Floors& floors, const Report& report, const std::string& reason);

/// Returns a sentence that says so. Throws InputError if the tolerance is that wide already.
std::string widenTolerance(Floors& floors, int tolerance, const std::string& reason);

} // namespace kernelpin::coverage
