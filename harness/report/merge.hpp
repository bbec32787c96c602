#pragma once

#include "harness/report/report.hpp"

#include <vector>

namespace kernelpin::report {

/// The report that one run would have given. A shard that is missing, repeated or from another run becomes an error in
/// it. There must be at least one shard.
Report mergeShards(std::vector<Report> shards);

} // namespace kernelpin::report
