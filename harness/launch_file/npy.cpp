#include "harness/launch_file/npy.hpp"

#include "generator/config/document.hpp"
#include "harness/support/error.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <fmt/format.h>
#include <utility>

namespace kernelpin::launch_file {
namespace {

using config::Node;
using run::ElementType;
using support::InputError;

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t longestHeader = 1 << 16;
constexpr std::size_t mostNpyAxes = 64;
constexpr std::string_view kindLetters = "fiub"; ///< In the order of ElementType::Kind.

struct Header {
    const ElementType* type = nullptr;
    bool isComplex = false;
    bool isBigEndian = false;
    bool isColumnMajor = false;
    run::Shape shape;
};

template <class Whole>
bool parse(std::string_view text, Whole& value) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end();
}

void readType(const Node& descr, Header& header) {
    // Writers other than NumPy may leave out the byte order.
    const std::string text = descr.text.find_first_of("<>|=") == 0 ? descr.text : '=' + descr.text;
    unsigned bytes = 0;
    if (text.size() > 2 && parse(text.substr(2), bytes)) {
        header.isBigEndian = text[0] == '>';
        header.isComplex = text[1] == 'c';
        const bool isOpaque = text[1] == 'V' || text.substr(1) == "f1";
        const char letter = header.isComplex ? 'f' : isOpaque ? 'u' : text[1];
        for (const ElementType& type : run::elementTypes()) {
            if (type.isInNumPy && kindLetters[static_cast<std::size_t>(type.kind)] == letter &&
                type.bytes * (header.isComplex ? 2 : 1) == bytes) {
                header.type = &type;
                return;
            }
        }
    }
    throw InputError(fmt::format(
        "its dtype is {}, and only booleans, integers, floats of up to 64 bits and their complex numbers are read",
        descr.is(Node::Kind::Scalar) ? fmt::format("'{}'", descr.text) : "a record"));
}

/// With brackets for its parentheses, Python's dictionary is YAML.
Header readHeader(std::string text) {
    std::ranges::replace(text, '(', '[');
    std::ranges::replace(text, ')', ']');
    std::ranges::replace_if(text, [](unsigned char byte) { return byte > '~'; }, '?'); // In the names of a record.
    Node::Pointer root;
    try {
        root = config::parseDocument(text);
    } catch (const config::ConfigError&) {
        throw InputError("its header is damaged");
    }
    const Node& order = (*root)["fortran_order"];
    const Node& shape = (*root)["shape"];
    if (!shape.is(Node::Kind::List) || (order.text != "True" && order.text != "False")) {
        throw InputError("its header lacks the shape or the order");
    }
    if (shape.items.size() > mostNpyAxes) {
        throw InputError(fmt::format("it may have at most {} axes, and has {}", mostNpyAxes, shape.items.size()));
    }
    Header header{.isColumnMajor = order.text == "True"};
    readType((*root)["descr"], header);
    for (const Node::Pointer& length : shape.items) {
        const std::string_view digits = length->text;
        // Python 2 wrote 3L.
        if (!parse(digits.substr(0, digits.size() - (digits.ends_with('L') ? 1 : 0)), header.shape.emplace_back())) {
            throw InputError(fmt::format("its shape has '{}', which is no length", length->text));
        }
    }
    return header;
}

void copyTransposed(std::string_view from, const run::Shape& shape, std::size_t bytes, std::byte* to) {
    run::Shape lengths = shape;
    std::erase(lengths, 1);
    run::Shape indices(lengths.size());
    run::Shape strides(lengths.size(), bytes);
    for (std::size_t axis = lengths.size(); axis-- > 1;) {
        strides[axis - 1] = strides[axis] * lengths[axis];
    }
    for (std::uint64_t place = 0; !from.empty(); from.remove_prefix(bytes)) {
        std::memcpy(to + place, from.data(), bytes);
        for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
            place += strides[axis];
            if (++indices[axis] < lengths[axis]) {
                break;
            }
            place -= strides[axis] * std::exchange(indices[axis], 0);
        }
    }
}

} // namespace

run::Array readNpy(std::string_view bytes) {
    constexpr std::size_t lengthPlace = 8;
    if (!bytes.starts_with(magic) || bytes.size() < lengthPlace + sizeof(std::uint32_t)) {
        throw InputError(bytes.starts_with("PK") ? "it is an .npz archive; save each array with numpy.save"
                         : bytes.starts_with("version https://git-lfs") ? "it is a Git LFS pointer; run `git lfs pull`"
                                                                        : "it is no .npy file");
    }
    const int version = static_cast<unsigned char>(bytes[magic.size()]);
    if (version < 1 || version > 3) {
        throw InputError(fmt::format("it has version {} of the .npy format, and 1 to 3 are read", version));
    }
    const std::size_t lengthBytes = version == 1 ? 2 : 4;
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[lengthPlace], lengthBytes);
    bytes.remove_prefix(lengthPlace + lengthBytes);
    if (length > longestHeader) {
        throw InputError(fmt::format("its header may have at most {} bytes, and has {}", longestHeader, length));
    }
    if (length > bytes.size()) {
        throw InputError("its header is cut off");
    }
    const Header header = readHeader(std::string(bytes.substr(0, length)));
    bytes.remove_prefix(length);

    const unsigned partBytes = header.type->bytes;
    const unsigned elementBytes = partBytes * (header.isComplex ? 2 : 1);
    if (const std::uint64_t needed = run::elementsOf(header.shape) * elementBytes; bytes.size() != needed) {
        throw InputError(fmt::format("it has {} bytes of elements, but its shape {} takes {}", bytes.size(),
                                     run::textOf(header.shape), needed));
    }
    run::Array array{header.type, header.shape, std::vector<std::byte>(bytes.size())};
    if (header.isColumnMajor) {
        copyTransposed(bytes, header.shape, elementBytes, array.bytes.data());
    } else {
        std::ranges::copy(std::as_bytes(std::span(bytes)), array.bytes.begin());
    }
    for (auto part = array.bytes.begin(); header.isBigEndian && part != array.bytes.end(); part += partBytes) {
        std::reverse(part, part + partBytes);
    }
    if (header.isComplex) {
        array.shape.push_back(2);
    }
    return array;
}

std::string writeNpy(const run::Array& array) {
    if (!array.type->isInNumPy) {
        run::Array wide = run::Array::zeros(*run::elementTypeNamed("f32"), array.shape);
        for (std::uint64_t index = 0; index < array.size(); ++index) {
            wide.set(index, array[index]);
        }
        return writeNpy(wide);
    }
    constexpr std::size_t alignment = 64;
    constexpr std::size_t preambleBytes = 10;
    std::string header =
        fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                    array.type->bytes == 1 ? '|' : '<', kindLetters[static_cast<std::size_t>(array.type->kind)],
                    array.type->bytes, fmt::join(array.shape, ", "), array.shape.size() == 1 ? "," : "");
    header.append(alignment - 1 - (preambleBytes + header.size()) % alignment, ' ') += '\n';
    std::string bytes(magic);
    bytes += {1, 0, static_cast<char>(header.size() & 0xFF), static_cast<char>(header.size() >> 8)};
    bytes += header;
    return bytes.append(reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size());
}

} // namespace kernelpin::launch_file
