#pragma once

#include "harness/run/number_format.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::run {

/// It holds every value of every element type exactly, 64-bit integers too.
using Number = long double;

/// The type of a buffer's elements, or of a scalar argument.
struct ElementType {
    enum class Kind { Float, Signed, Unsigned, Boolean };

    std::string_view name;
    Kind kind = Kind::Float;
    unsigned bytes = 0;
    const NumberFormat* format = nullptr; ///< Of a float.
    bool isInNumPy = true;

    bool isFloat() const { return kind == Kind::Float; }
    Number least() const;
    Number greatest() const;
    /// Of a float, the nearest value that it holds. An integer leaves the value as it is.
    Number round(Number value) const;
    bool holds(Number value) const;

    Number read(const std::byte* element) const;
    /// The type must hold the value.
    void write(Number value, std::byte* element) const;
};

std::span<const ElementType> elementTypes();
/// Null if there is none.
const ElementType* elementTypeNamed(std::string_view name);

/// The shortest text that reads back as the value.
std::string textOf(Number value, const ElementType& type);

using Shape = std::vector<std::uint64_t>;

/// It saturates, so that a limit can be held against it.
std::uint64_t elementsOf(const Shape& shape);
/// Such as "[4, 1000]".
std::string textOf(const Shape& shape);
/// The indices of an element, in the same form.
std::string placeOf(std::uint64_t element, const Shape& shape);

/// Elements in row-major order.
struct Array {
    const ElementType* type = nullptr;
    Shape shape;
    std::vector<std::byte> bytes;

    std::uint64_t size() const { return bytes.size() / type->bytes; }
    Number operator[](std::uint64_t index) const { return type->read(&bytes[index * type->bytes]); }
    void set(std::uint64_t index, Number value) { type->write(value, &bytes[index * type->bytes]); }

    static Array zeros(const ElementType& type, const Shape& shape) {
        return {&type, shape, std::vector<std::byte>(elementsOf(shape) * type.bytes)};
    }
};

} // namespace kernelpin::run
