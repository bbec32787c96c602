#include "harness/coverage/set_cover.hpp"

#include <algorithm>

namespace kernelpin::coverage {

std::vector<std::size_t> setCover(std::span<const std::vector<std::size_t>> sets) {
    std::size_t elements = 0;
    for (const std::vector<std::size_t>& set : sets) {
        elements = set.empty() ? elements : std::max(elements, std::ranges::max(set) + 1);
    }
    std::vector<int> holders(elements);
    const auto countHeldBy = [&](std::size_t index, int count) {
        return std::ranges::count_if(sets[index], [&](std::size_t element) { return holders[element] == count; });
    };
    const auto hold = [&](std::size_t index, int change) {
        for (const std::size_t element : sets[index]) {
            holders[element] += change;
        }
    };

    std::vector<std::size_t> chosen;
    while (true) {
        std::size_t best = 0;
        std::ptrdiff_t bestGain = 0;
        for (std::size_t index = 0; index < sets.size(); ++index) {
            if (const std::ptrdiff_t gain = countHeldBy(index, 0); gain > bestGain) {
                best = index;
                bestGain = gain;
            }
        }
        if (bestGain == 0) {
            break;
        }
        chosen.push_back(best);
        hold(best, 1);
    }

    // Later choices can make an early one needless.
    std::vector<std::size_t> needed;
    for (const std::size_t index : chosen) {
        if (countHeldBy(index, 1) == 0) {
            hold(index, -1);
        } else {
            needed.push_back(index);
        }
    }
    std::ranges::sort(needed);
    return needed;
}

} // namespace kernelpin::coverage
