#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <string_view>

namespace kernelpin::config {

/// A list that a constant table can hold.
template <typename Item, std::size_t Capacity>
class ShortList {
public:
    constexpr ShortList() = default;
    constexpr ShortList(std::initializer_list<Item> items) : size_(items.size()) {
        std::ranges::copy(items, items_.begin());
    }

    const Item* begin() const { return items_.data(); }
    const Item* end() const { return items_.data() + size_; }
    bool contains(const Item& item) const { return std::find(begin(), end(), item) != end(); }

private:
    std::array<Item, Capacity> items_{};
    std::size_t size_ = 0;
};

enum class Type {
    Flag,
    Integer,
    Number,
    Word, ///< One of the domain's words.
    Text, ///< Any text. If the domain has words, TensileLite acts on those alone.
    DataType,
    DataTypes,
    Integers,
    Anything, ///< A structure that only TensileLite looks into.
};

/// The values that a parameter takes.
struct Domain {
    using Integers = ShortList<int, 16>;
    using Words = ShortList<std::string_view, 5>;

    Type type;
    /// A number, or each number of a list, is one of `listed` or lies from `least` to `most`.
    Integers listed;
    double least = 1;
    double most = 0;
    Words words;
    Integers lengths; ///< Of a list of integers.
};

/// The vocabulary of the parameter table.
namespace domain {

constexpr double smallest = std::numeric_limits<int>::min();
constexpr double largest = std::numeric_limits<int>::max();

constexpr Domain flag{Type::Flag};
constexpr Domain integer{.type = Type::Integer, .least = smallest, .most = largest};
constexpr Domain number{
    .type = Type::Number, .least = std::numeric_limits<double>::lowest(), .most = std::numeric_limits<double>::max()};
constexpr Domain text{Type::Text};
constexpr Domain dataType{Type::DataType};
constexpr Domain dataTypes{Type::DataTypes};
constexpr Domain anything{Type::Anything};

consteval Domain oneOf(Domain::Integers listed) {
    return {.type = Type::Integer, .listed = listed};
}

constexpr Domain offOrOn = oneOf({0, 1});

consteval Domain range(int least, int most, Domain::Integers also = {}) {
    return {.type = Type::Integer, .listed = also, .least = 1.0 * least, .most = 1.0 * most};
}

consteval Domain fraction(double least, double most, Domain::Integers also = {}) {
    return {.type = Type::Number, .listed = also, .least = least, .most = most};
}

consteval Domain words(Domain::Words listed) {
    return {.type = Type::Word, .words = listed};
}

consteval Domain integers(Domain::Integers lengths, double least = smallest, double most = largest) {
    return {.type = Type::Integers, .least = least, .most = most, .lengths = lengths};
}

} // namespace domain

} // namespace kernelpin::config
