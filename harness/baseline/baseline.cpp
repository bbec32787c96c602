#include "harness/baseline/baseline.hpp"

#include <algorithm>
#include <set>

namespace kernelpin::baseline {

std::size_t Baseline::kernelCount() const {
    std::set<std::string_view> names;
    for (const Entry& entry : entries) {
        if (entry.kernel) {
            names.insert(entry.kernel->name);
        }
    }
    return names.size();
}

void Baseline::sortEntries() {
    std::ranges::stable_sort(entries, {}, &Entry::key);
}

} // namespace kernelpin::baseline
