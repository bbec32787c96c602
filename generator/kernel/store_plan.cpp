#include "generator/kernel/store_plan.hpp"

#include "generator/kernel/matrix_layout.hpp"

#include <map>
#include <set>

namespace kernelpin::kernel {
namespace {

/// Whether the list falls into runs of `length` that are all spaced like the first.
bool repeatsEvery(const std::vector<int>& list, int length) {
    for (int index = length; index < std::ssize(list); ++index) {
        if (list[index] - list[index - index % length] != list[index % length]) {
            return false;
        }
    }
    return list.size() % length == 0;
}

/// The most vectors that fit a batch; among equals, the fewest rows, since each has a mask and a bias. A batch that
/// goes through LDS has powers of two for sides and the most rows, since those are what makes the stores long.
std::pair<int, int> chooseShape(const Solution& solution, const std::vector<int>& rows,
                                const std::vector<int>& columns) {
    const int width = solution.parameters.storeVectorWidth;
    const int most = solution.stores.batchValues / width;
    const bool remaps = solution.parameters.storeRemapVectorWidth > 0;
    std::pair best(1, 1);
    for (int height = 1; height <= std::min<int>(most, rows.size()); ++height) {
        if ((rows[height - 1] + width) * config::bytesOf(solution.problem.compute) > StorePlan::offsetReach ||
            !repeatsEvery(rows, height)) {
            continue;
        }
        for (int length = 1; height * length <= most; ++length) {
            const int gain = height * length - best.first * best.second;
            const bool isBetter = remaps ? gain >= 0 && isPowerOfTwo(height * length) : gain > 0;
            if (isBetter && repeatsEvery(columns, length)) {
                best = {height, length};
            }
        }
    }
    return best;
}

} // namespace

StorePlan planStores(const Solution& solution) {
    StorePlan plan{.width = solution.parameters.storeVectorWidth,
                   .firstRow = resultRowOfThread(solution, solution.a()),
                   .firstColumn = resultRowOfThread(solution, solution.b())};
    std::map<std::pair<int, int>, StorePlan::Source> sourceAt;
    std::set<int> vectorStarts;
    std::set<int> distinctColumns;
    for (int fragmentA = 0; fragmentA < solution.a().waveTile; ++fragmentA) {
        for (int fragmentB = 0; fragmentB < solution.b().waveTile; ++fragmentB) {
            for (int element = 0; element < solution.matrix->resultsPerLane(); ++element) {
                const int row = resultRowOfElement(solution, solution.a(), fragmentA, element);
                const int column = resultRowOfElement(solution, solution.b(), fragmentB, element);
                sourceAt[{row, column}] = {fragmentA, fragmentB, element};
                vectorStarts.insert(row - row % plan.width);
                distinctColumns.insert(column);
            }
        }
    }

    const std::vector rows(vectorStarts.begin(), vectorStarts.end());
    const std::vector columns(distinctColumns.begin(), distinctColumns.end());
    const auto [height, length] = chooseShape(solution, rows, columns);
    plan.rows.assign(rows.begin(), rows.begin() + height);
    plan.columns.assign(columns.begin(), columns.begin() + length);
    for (std::size_t column = 0; column < columns.size(); column += length) {
        for (std::size_t row = 0; row < rows.size(); row += height) {
            StorePlan::Batch& batch = plan.batches.emplace_back(StorePlan::Batch{rows[row], columns[column]});
            for (const int down : plan.rows) {
                for (const int across : plan.columns) {
                    for (int place = 0; place < plan.width; ++place) {
                        batch.sources.push_back(sourceAt.at({batch.row + down + place, batch.column + across}));
                    }
                }
            }
        }
    }
    return plan;
}

} // namespace kernelpin::kernel
