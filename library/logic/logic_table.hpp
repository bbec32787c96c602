#pragma once

#include "generator/config/document.hpp"
#include "library/logic/size_table.hpp"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kernelpin::library {

/// Throws ConfigError unless the node is a number from 0 to the largest of 31 bits.
std::int64_t wholeNumber(const config::Node& node, std::string_view what);

/// Reads the rows of a logic file. They come before the item that says whether they hold sizes or ranges.
class TableReader {
public:
    void add(const config::Node& row);
    /// Throws ConfigError for the first row that does not suit this kind of table, or that names no solution.
    SizeTable finish(Matching matching, std::size_t solutions);

private:
    void read(const config::Node& row);

    /// The first row that is no size and winner. A model's table has other things in it.
    std::optional<config::ConfigError> fault_;
    std::vector<Row> rows_; ///< With the numbers of each key in the file's order: four in `size`, then `greatest`.
    std::vector<config::Position> winners_;
    std::optional<config::Position> firstNonSize_;
    std::optional<config::Position> firstNonRange_;
};

} // namespace kernelpin::library
