#include "generator/config/read_sizes.hpp"

#include "generator/config/read_value.hpp"

#include <algorithm>
#include <cmath>

namespace kernelpin::config {
namespace {

using Kind = Node::Kind;
using Extents = std::vector<std::int64_t>;

/// A size may go on to list the leading dimensions of D, C, A and B.
constexpr std::size_t leadingDimensions = 4;
constexpr double largestExtent = 1LL << 40;

Extents readNumbers(const Node& list) {
    Extents numbers;
    for (const Node::Pointer& item : list.items) {
        const double number = parseNumber(*item).value_or(NAN);
        require(number == std::trunc(number) && std::abs(number) <= largestExtent, *item,
                "a size must be a whole number, up to 2^40");
        numbers.push_back(static_cast<std::int64_t>(number));
    }
    return numbers;
}

class SizeReader {
public:
    SizeReader(bool isBatched, std::size_t& budget) : indices_(isBatched ? 4 : 3), budget_(budget) {}

    std::vector<ProblemSize> read(const Node& list) {
        require(list.is(Kind::List) || list.is(Kind::Null), list, "ProblemSizes must be a list");
        for (const Node::Pointer& item : list.items) {
            require(item->is(Kind::Map), *item, "a size starts with Exact or Range");
            for (const auto& [key, value] : item->entries) {
                require(key->text == "Exact" || key->text == "Range" || key->text == "MinStride", *key,
                        "a size starts with Exact or Range, not {}", key->text);
                if (key->text == "Exact") {
                    readExact(*key, value->is(Kind::Map) ? (*value)["sizes"] : *value);
                } else if (key->text == "Range") {
                    require(value->is(Kind::List) && !value->items.empty(), *key, "Range must list the indices");
                    walkRange(*value, {});
                }
            }
        }
        return std::move(sizes_);
    }

private:
    void add(const Node& at, const Extents& size) {
        require(budget_ > 0, at, "the file has more than {} problem sizes", maxSizes);
        require(*std::min_element(size.begin(), size.begin() + indices_) >= 0, at, "a size cannot be negative");
        --budget_;
        sizes_.push_back({size[0], size[1], indices_ == 4 ? size[2] : 1, size[indices_ - 1]});
    }

    void readExact(const Node& key, const Node& list) {
        const Extents size = readNumbers(list);
        require(size.size() == indices_ || size.size() == indices_ + leadingDimensions, key,
                "an exact size of this problem is [{}], and may go on with {} leading dimensions",
                indices_ == 4 ? "M, N, batch, K" : "M, N, K", leadingDimensions);
        add(key, size);
    }

    /// Each index is [size], [first, last], [first, step, last], [first, step, growth of the step, last], or the
    /// number of an earlier index to copy. One that is left out copies the first.
    void walkRange(const Node& range, const Extents& chosen) {
        if (chosen.size() == indices_) {
            add(range, chosen);
            return;
        }
        static const Node copyOfFirst{.kind = Kind::Scalar, .text = "0"};
        const Node& index = chosen.size() < range.items.size() ? *range.items[chosen.size()] : copyOfFirst;
        Extents bounds = readNumbers(index);
        if (!index.is(Kind::List)) {
            const double copied = parseNumber(index).value_or(-1);
            require(copied >= 0 && copied < std::ssize(chosen), index, "a range can only copy an earlier index");
            bounds = {chosen[static_cast<std::size_t>(copied)]};
        }
        require(!bounds.empty() && bounds.size() <= 4, index, "an index of a range has 1 to 4 numbers");
        std::int64_t step = bounds.size() == 1 ? 1 : bounds.size() == 2 ? bounds[0] : bounds[1];
        const std::int64_t growth = bounds.size() == 4 ? bounds[2] : 0;
        require(step >= 0 && growth >= 0 && step + growth > 0, index, "a range must step upwards");
        // As in TensileLite, the first size counts even if it lies past the last.
        Extents longer = chosen;
        longer.push_back(bounds.front());
        for (; longer.back() <= std::max(bounds.front(), bounds.back()); longer.back() += step, step += growth) {
            walkRange(range, longer);
        }
    }

    std::size_t indices_;
    std::size_t& budget_;
    std::vector<ProblemSize> sizes_;
};

} // namespace

std::vector<ProblemSize> readSizes(const Node& list, bool isBatched, std::size_t& budget) {
    return SizeReader(isBatched, budget).read(list);
}

} // namespace kernelpin::config
