#include "library/logic/logic_table.hpp"

#include "generator/config/read_value.hpp"

#include <cmath>
#include <limits>

namespace kernelpin::library {
namespace {

using config::Node;
using config::require;

constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();

std::optional<std::int32_t> numberFrom(std::int32_t least, const Node& node) {
    const std::optional<double> number = config::parseNumber(node);
    const bool fits = number && *number >= least && *number <= most && *number == std::trunc(*number);
    return fits ? std::optional(static_cast<std::int32_t>(*number)) : std::nullopt;
}

} // namespace

std::int64_t wholeNumber(const Node& node, std::string_view what) {
    const std::optional<std::int32_t> number = numberFrom(0, node);
    require(number.has_value(), node, "{} is a whole number from 0 to {}", what, most);
    return *number;
}

void TableReader::add(const Node& row) {
    try {
        if (!fault_) {
            read(row);
        }
    } catch (const config::ConfigError& error) {
        fault_ = error;
    }
}

void TableReader::read(const Node& row) {
    const bool isPair = row.items.size() == 2 && row.items[0]->items.size() >= 3 && !row.items[1]->items.empty();
    require(isPair, row, "a row is [[M, N, batch, K], [solution, speed]]");
    const std::vector<Node::Pointer>& key = row.items[0]->items;
    const std::vector<Node::Pointer>& winner = row.items[1]->items;

    // A size may go on with leading dimensions, which no table looks at.
    constexpr std::size_t sizeLength = 4;
    Bounds numbers{};
    if (key.size() != numbers.size() && !firstNonRange_) {
        firstNonRange_ = row.items[0]->position;
    }
    for (std::size_t index = 0; index < std::min(key.size(), numbers.size()); ++index) {
        const std::optional<std::int32_t> number = numberFrom(unbounded, *key[index]);
        numbers[index] = number.value_or(unbounded);
        if (index < sizeLength && numbers[index] == unbounded && !firstNonSize_) {
            firstNonSize_ = key[index]->position;
        }
        if (!number && !firstNonRange_) {
            firstNonRange_ = key[index]->position;
        }
    }

    const std::optional<double> speed = winner.size() > 1 ? config::parseNumber(*winner[1]) : 0.0;
    require(speed.has_value(), *winner.back(), "a speed is a number");
    rows_.push_back({key.size() >= sizeLength ? Size{numbers[0], numbers[1], numbers[2], numbers[3]}
                                              : Size{numbers[0], numbers[1], 1, numbers[2]},
                     static_cast<int>(wholeNumber(*winner[0], "a solution's place")),
                     *speed,
                     {numbers[4], numbers[5], numbers[6], numbers[7]}});
    winners_.push_back(winner[0]->position);
}

SizeTable TableReader::finish(Matching matching, std::size_t solutions) {
    SizeTable table{matching};
    if (!table.hasSizes()) {
        for (std::size_t position = 0; position < solutions; ++position) {
            table.rows.push_back({.solution = static_cast<int>(position)});
        }
        return table;
    }
    if (fault_) {
        throw config::ConfigError(*fault_);
    }
    const bool hasRanges = matching == Matching::Range;
    const std::optional<config::Position>& misfit = hasRanges ? firstNonRange_ : firstNonSize_;
    require(!misfit, {.position = misfit.value_or(config::Position())}, "{} to {}",
            hasRanges ? "a range is the least and the greatest of M, N, batch and K, each a whole number from -1"
                      : "a size is a whole number from 0",
            most);
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        Row& row = rows_[index];
        require(static_cast<std::size_t>(row.solution) < solutions, {.position = winners_[index]},
                "there is no solution {}: the file has {}, counted from 0", row.solution, solutions);
        if (hasRanges) {
            // `bounds` deals out the first four numbers and the last four in turn.
            const Bounds dealt = row.bounds();
            row.setBounds({dealt[0], dealt[2], dealt[4], dealt[6], dealt[1], dealt[3], dealt[5], dealt[7]});
        } else {
            row.greatest = {};
        }
    }
    table.rows = std::move(rows_);
    return table;
}

} // namespace kernelpin::library
