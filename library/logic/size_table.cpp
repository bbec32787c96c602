#include "library/logic/size_table.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <limits>
#include <ranges>
#include <span>
#include <tuple>

namespace kernelpin::library {
namespace {

using Rows = std::span<const Row>;
using Taker = std::function<bool(const Row&)>;

auto keyOf(const Size& size) {
    return std::tuple(size.m, size.n, size.batch, size.k);
}

Rows::iterator firstFrom(Rows rows, const Size& size) {
    return std::ranges::lower_bound(rows, keyOf(size), {}, [](const Row& row) { return keyOf(row.size); });
}

/// Nearest first; of equals, the fastest, and then the earliest.
const Row* searchByDistance(std::vector<const Row*> rows, const std::function<double(const Size&)>& distanceTo,
                            const Taker& take) {
    std::ranges::stable_sort(rows, {}, [&](const Row* row) { return std::pair(distanceTo(row->size), -row->speed); });
    const auto found = std::ranges::find_if(rows, [&](const Row* row) { return take(*row); });
    return found != rows.end() ? *found : nullptr;
}

/// A second row of the same size is never looked at.
const Row* searchEqual(Rows rows, const Size& size, const Taker& take) {
    const auto found = firstFrom(rows, size);
    return found != rows.end() && found->size == size && take(*found) ? &*found : nullptr;
}

/// A later row that also holds the size is never looked at.
const Row* searchRanges(Rows rows, const Size& size, const Taker& take) {
    const auto within = [](std::int64_t extent, std::int64_t least, std::int64_t greatest) {
        return extent >= least && (greatest == unbounded || extent <= greatest);
    };
    const auto found = std::ranges::find_if(rows, [&](const Row& row) {
        const auto [m, n, batch, k] = row.greatest;
        return within(size.m, row.size.m, m) && within(size.n, row.size.n, n) &&
               within(size.batch, row.size.batch, batch) && within(size.k, row.size.k, k);
    });
    return found != rows.end() && take(*found) ? &*found : nullptr;
}

double distanceAlong(Matching matching, double wanted, double tuned) {
    switch (matching) {
    case Matching::Manhattan: return std::abs(wanted - tuned);
    case Matching::Ratio: return std::abs(std::log(std::max(wanted, 1.0) / std::max(tuned, 1.0)));
    default: return (wanted - tuned) * (wanted - tuned);
    }
}

const Row* searchNearest(Rows rows, Matching matching, const Size& size, const Taker& take) {
    // The runtime looks upwards from the size and then downwards, which settles ties.
    const auto start = firstFrom(rows, {size.m, size.n, 1, size.k});
    std::vector<const Row*> order;
    const auto address = [](const Row& row) { return &row; };
    std::ranges::transform(Rows(start, rows.end()), std::back_inserter(order), address);
    std::ranges::transform(std::views::reverse(Rows(rows.begin(), start)), std::back_inserter(order), address);
    const auto distanceTo = [&](const Size& tuned) {
        return distanceAlong(matching, size.m, tuned.m) + distanceAlong(matching, size.n, tuned.n) +
               distanceAlong(matching, size.k, tuned.k);
    };
    return searchByDistance(std::move(order), distanceTo, take);
}

/// Of rows that ascend along a dimension, those at the first value that reaches `wanted`, or else at the last.
Rows linesReaching(Rows rows, std::int64_t Size::* dimension, std::int64_t wanted) {
    const auto valueOf = [&](const Row& row) { return row.size.*dimension; };
    const auto first = std::ranges::lower_bound(rows, std::min(wanted, valueOf(rows.back())), {}, valueOf);
    return {first, std::ranges::upper_bound(rows, valueOf(*first), {}, valueOf)};
}

/// A cell is the rows of one M and N. If no cell upwards serves, the runtime walks the table backwards.
const Row* searchGrid(Rows rows, Size size, const Taker& take) {
    // The grid has no batches: they count as more of the longer side.
    std::int64_t& longer = size.m > size.n ? size.m : size.n;
    longer =
        std::min(longer, std::numeric_limits<std::int64_t>::max() / std::max<std::int64_t>(size.batch, 1)) * size.batch;
    const auto gap = [](double wanted, double tuned) {
        constexpr double weightOfWanted = 8;
        return std::abs(tuned - wanted) / std::max(tuned + weightOfWanted * wanted, 1.0);
    };
    const auto distanceTo = [&](const Size& tuned) { return gap(size.k, tuned.k) + gap(1, tuned.batch); };
    Rows cell = rows.first(0);
    const Row* found = nullptr;
    while (found == nullptr && cell.end() != rows.end()) {
        cell = linesReaching(linesReaching({cell.end(), rows.end()}, &Size::m, size.m), &Size::n, size.n);
        std::vector<const Row*> members;
        std::ranges::transform(cell, std::back_inserter(members), [](const Row& row) { return &row; });
        found = searchByDistance(std::move(members), distanceTo, take);
    }
    for (auto row = cell.begin(); found == nullptr && row != rows.begin();) {
        found = take(*--row) ? &*row : nullptr;
    }
    return found;
}

} // namespace

std::string toString(const Size& size) {
    return fmt::format("{},{},{},{}", size.m, size.n, size.batch, size.k);
}

std::string_view nameOf(Matching matching) {
    return matchingNames.at(static_cast<std::size_t>(matching));
}

Bounds Row::bounds() const {
    const auto narrow = [](std::int64_t extent) { return static_cast<std::int32_t>(extent); };
    return {narrow(size.m),     greatest[0], narrow(size.n), greatest[1],
            narrow(size.batch), greatest[2], narrow(size.k), greatest[3]};
}

void Row::setBounds(const Bounds& bounds) {
    size = {bounds[0], bounds[2], bounds[4], bounds[6]};
    greatest = {bounds[1], bounds[3], bounds[5], bounds[7]};
}

std::string SizeTable::keyText(const Row& row) const {
    if (matching != Matching::Range) {
        return toString(row.size);
    }
    std::string text;
    const Bounds bounds = row.bounds();
    for (std::size_t index = 0; index < bounds.size(); ++index) {
        text += index == 0 ? "" : index % 2 == 0 ? "," : "..";
        if (bounds[index] != unbounded) {
            text += std::to_string(bounds[index]);
        }
    }
    return text;
}

void SizeTable::normalise() {
    for (Row& row : rows) {
        row.size.batch = seesBatch() ? row.size.batch : 1;
        row.speed = matching == Matching::GridBased ? 0 : row.speed;
    }
    if (matching == Matching::Range) {
        std::ranges::stable_sort(rows, {}, &Row::bounds);
    } else {
        std::ranges::stable_sort(rows, {}, [](const Row& row) { return std::pair(keyOf(row.size), -row.speed); });
    }
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
}

const Row* SizeTable::search(const Size& size, const Taker& take) const {
    if (!hasSizes()) {
        return nullptr;
    }
    switch (matching) {
    case Matching::Equality: return searchEqual(rows, size, take);
    case Matching::GridBased: return searchGrid(rows, size, take);
    case Matching::Range: return searchRanges(rows, size, take);
    default: return searchNearest(rows, matching, size, take);
    }
}

} // namespace kernelpin::library
