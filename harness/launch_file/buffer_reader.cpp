#include "harness/launch_file/buffer_reader.hpp"

#include "harness/launch_file/npy.hpp"
#include "harness/support/error.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/size_limit.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::launch_file {
namespace {

using config::require;
using run::Array;
using run::Buffer;
using run::ElementType;
using support::InputError;

constexpr support::SizeLimit arrayFile{"an array", 1 << 30};
constexpr std::uint64_t mostArrayBytes = std::uint64_t{4} << 30; ///< Of one launch file.
constexpr std::size_t mostAxes = 32;

const ElementType& readType(const Node& node, std::string_view key) {
    const ElementType* type = run::elementTypeNamed(readText(node, key));
    if (type == nullptr) {
        std::vector<std::string_view> names;
        std::ranges::transform(run::elementTypes(), std::back_inserter(names), &ElementType::name);
        throw config::ConfigError(node.position,
                                  fmt::format("'{}' is no type; the types are {}", node.text, fmt::join(names, ", ")));
    }
    return *type;
}

/// NumPy lacks bf16 and the 8-bit floats, so integers of their size stand for their bits.
bool holdsBitsOf(const Array& array, const ElementType& type) {
    return !type.isInNumPy && !array.type->isFloat() && array.type->bytes == type.bytes;
}

/// An input is never rounded: the expectation was made from the values in the file.
Array converted(const Array& array, const ElementType& type) {
    if (array.type->isFloat() != type.isFloat()) {
        throw InputError(fmt::format("it holds {}, but the buffer holds {}", array.type->name, type.name));
    }
    Array result = Array::zeros(type, array.shape);
    for (std::uint64_t index = 0; index < array.size(); ++index) {
        if (!type.holds(array[index])) {
            throw InputError(fmt::format("it holds {}, and its element {}, {}, is no value of {}; convert the array "
                                         "before you compute the expectation from it",
                                         array.type->name, run::placeOf(index, array.shape),
                                         run::textOf(array[index], *array.type), type.name));
        }
        result.set(index, array[index]);
    }
    return result;
}

/// A flat array fits any shape of its size. Otherwise only axes of length 1 may differ, so a transpose is caught.
void requireShape(const Node& file, const Array& array, run::Shape shape) {
    run::Shape own = array.shape;
    const std::string wanted = run::textOf(shape);
    const bool isFlat = (own.size() == 1 || shape.size() == 1) && run::elementsOf(own) == run::elementsOf(shape);
    std::erase(own, 1);
    std::erase(shape, 1);
    require(isFlat || own == shape, file, "{} has the shape {}, but the buffer has {}", file.text,
            run::textOf(array.shape), wanted);
}

run::RandomFill readRandomFill(Fields& fields, const ElementType& type, std::size_t number) {
    constexpr run::Number smallInteger = 100;
    run::RandomFill fill{-1, 1};
    if (!type.isFloat()) {
        fill = {std::max(type.least(), -smallInteger), std::min(type.greatest() + 1, smallInteger)};
    }
    if (const Node* range = fields.find("range")) {
        require(readList(*range, "range").size() == 2, *range, "`range` takes two numbers");
        fill = {readValue(*range->items[0], "range", type), readNumber(*range->items[1], "range")};
        const bool fits = type.isFloat() ? fill.limit <= type.greatest() : type.holds(fill.limit - 1);
        require(std::isfinite(fill.least) && fill.least < fill.limit && fits, *range,
                "`range` must rise, and stay within {}", type.name);
    }
    // Buffers with one `seed` have the same values, and none of them those of a buffer without.
    const Node* seed = fields.find("seed");
    fill.seed = seed != nullptr ? readWhole(*seed, "seed", 0, UINT32_MAX) : ~std::uint64_t{number};
    return fill;
}

double readTolerance(Fields& fields, std::string_view key, bool hasExpectation) {
    const Node* node = fields.find(key);
    if (node == nullptr) {
        return 0;
    }
    const auto value = static_cast<double>(readNumber(*node, key));
    require(hasExpectation, *node, "`{}` needs `expect`", key);
    require(value >= 0 && std::isfinite(value), *node, "`{}` must be finite, and not negative", key);
    return value;
}

} // namespace

BufferReader::ArrayPointer BufferReader::arrayAt(const Node& file, const ElementType& type, bool isInput) {
    const std::filesystem::path path = (folder_ / readText(file, isInput ? "file" : "expect")).lexically_normal();
    ArrayPointer& known = arrays_[{path, &type, isInput}];
    if (known) {
        return known;
    }
    std::string cause;
    try {
        const std::string bytes = support::readFile(folder_ / file.text, arrayFile);
        cause = path.string() + ": ";
        Array array = readNpy(bytes);
        if (holdsBitsOf(array, type)) {
            array.type = &type;
        }
        bytes_ += array.size() * (isInput ? type.bytes : array.type->bytes);
        require(bytes_ <= mostArrayBytes, file, "the arrays of a launch file may have at most 4 GiB in all");
        if (isInput && array.type != &type) {
            array = converted(array, type);
        }
        known = std::make_shared<const Array>(std::move(array));
    } catch (const InputError& error) {
        throw config::ConfigError(file.position, cause + error.what());
    }
    digests_[known.get()] =
        std::string(known->type->name) +
        support::longHexDigest({reinterpret_cast<const char*>(known->bytes.data()), known->bytes.size()});
    return known;
}

void BufferReader::readFill(Fields& fields, std::size_t number, Buffer& buffer) {
    const Node* fill = fields.find("fill");
    if (const Node* file = fields.find("file")) {
        require(fill == nullptr, *file, "a buffer takes `fill` or `file`, not both");
        const ArrayPointer array = arrayAt(*file, *buffer.type, true);
        if (fields.find("shape") == nullptr) {
            buffer.shape = array->shape;
        }
        requireShape(*file, *array, buffer.shape);
        buffer.fill = array;
    } else if (fill == nullptr) {
        require(false, fields.node(), "the buffer needs `file`, or a `fill` of random, zeros or a number");
    } else if (fill->text == "random") {
        buffer.fill = readRandomFill(fields, *buffer.type, number);
    } else {
        require(fill->text == "zeros" || fill->text.find_first_of("0123456789.") != std::string::npos ||
                    fill->text.ends_with("inf") || fill->text == "nan" ||
                    buffer.type->kind == ElementType::Kind::Boolean,
                *fill, "`fill` is random, zeros or a number, not '{}'", fill->text);
        buffer.fill = fill->text == "zeros" ? 0 : readValue(*fill, "fill", *buffer.type);
    }
}

void BufferReader::readExpectation(Fields& fields, Buffer& buffer) {
    const Node* file = fields.find("expect");
    const double relative = readTolerance(fields, "rtol", file != nullptr);
    const double absolute = readTolerance(fields, "atol", file != nullptr);
    if (file == nullptr) {
        return;
    }
    const ArrayPointer array = arrayAt(*file, *buffer.type, false);
    if (buffer.use == Buffer::Use::Out && fields.find("shape") == nullptr) {
        buffer.shape = array->shape;
    }
    requireShape(*file, *array, buffer.shape);
    buffer.expectation = {array, file->text, relative, absolute};
}

Buffer BufferReader::read(Fields& fields, std::string_view key, Buffer::Use use, std::size_t number) {
    Buffer buffer{.use = use, .type = &readType(fields.get(key), key)};
    if (const Node* shape = fields.find("shape")) {
        buffer.shape = readWholes(*shape, "shape", mostAxes, 0, UINT32_MAX);
    } else {
        const std::string_view array = use == Buffer::Use::Out ? "expect" : "file";
        require(fields.find(array) != nullptr, fields.node(), "the buffer needs `shape` or `{}`", array);
    }
    if (use != Buffer::Use::Out) {
        readFill(fields, number, buffer);
    } else {
        const Node& map = fields.node();
        require(map["fill"].is(Node::Kind::Null) && map["file"].is(Node::Kind::Null), map,
                "an `out` buffer starts undefined; one that starts with values is `inout`");
    }
    if (use != Buffer::Use::In) {
        readExpectation(fields, buffer);
        const Node* partial = fields.find("partial");
        buffer.isPartial = partial != nullptr && readFlag(*partial, "partial");
    }
    return buffer;
}

} // namespace kernelpin::launch_file
