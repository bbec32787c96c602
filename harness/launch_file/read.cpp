#include "harness/launch_file/read.hpp"

#include "harness/launch_file/buffer_reader.hpp"
#include "harness/rules/resources.hpp"
#include "harness/support/error.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/size_limit.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::launch_file {
namespace {

using config::require;
using run::Buffer;
using run::FileArgument;
using run::FileLaunch;

constexpr std::uint64_t formatVersion = 1;
constexpr support::SizeLimit launchFile{"a launch file", config::maxFileBytes};
constexpr std::uint64_t mostWorkgroups = 1 << 21;
constexpr std::uint64_t mostClusterSize = 16;
constexpr std::uint64_t mostLdsBytes = 1 << 24;
constexpr std::uint64_t mostOffset = 1 << 20;
constexpr std::uint64_t mostSteps = std::uint64_t{1} << 40;
constexpr std::size_t mostBuffers = 256;
constexpr std::uint64_t mostBufferBytes = std::uint64_t{5} << 30; ///< Of one launch.
constexpr std::size_t longestName = 64;

constexpr std::array<std::pair<std::string_view, Buffer::Use>, 3> uses{
    {{"in", Buffer::Use::In}, {"out", Buffer::Use::Out}, {"inout", Buffer::Use::InOut}}};

run::Triple readTriple(const Node& node, std::string_view key, std::uint64_t most) {
    const run::Shape numbers = readWholes(node, key, 3, 1, most);
    require(!numbers.empty(), node, "`{}` takes one to three numbers", key);
    require(run::elementsOf(numbers) <= most, node, "the product of `{}` may be at most {}", key, most);
    run::Triple triple{1, 1, 1};
    std::ranges::copy(numbers, triple.begin());
    return triple;
}

const std::string& readName(const Node& node) {
    require(readText(node, "name").size() <= longestName, node, "the name has more than {} characters", longestName);
    return node.text;
}

/// Not `%La`, whose digits depend on the processor.
std::string exactText(run::Number value) {
    const auto high = static_cast<double>(value);
    return fmt::format("{}{:+}", high, std::isfinite(high) ? static_cast<double>(value - high) : 0.0);
}

std::string essenceOf(const FileArgument& argument) {
    std::string text = fmt::format("{}@{}:", argument.value.index(), argument.at ? std::to_string(*argument.at) : "");
    if (const auto* pointer = std::get_if<FileArgument::Pointer>(&argument.value)) {
        text += fmt::format("{}+{}", pointer->buffer, pointer->offset);
    } else if (const auto* scalar = std::get_if<FileArgument::Scalar>(&argument.value)) {
        text += fmt::format("{} {}", scalar->type->name, exactText(scalar->value));
    } else if (const auto* local = std::get_if<FileArgument::Local>(&argument.value)) {
        text += std::to_string(local->bytes);
    } else if (const auto* members = std::get_if<FileArgument::Struct>(&argument.value)) {
        for (const FileArgument& member : *members) {
            text += essenceOf(member);
        }
    }
    return text + ';';
}

class Reader {
public:
    explicit Reader(const std::filesystem::path& path) : path_(path), buffers_(path.parent_path()) {}

    run::LaunchFile read(const Node& root) {
        Fields fields(root, "a launch file");
        const Node& format = fields.get("format");
        require(readWhole(format, "format", 1, UINT32_MAX) == formatVersion, format,
                "it has format {}, and this kernelpin reads {}; use a newer kernelpin", format.text, formatVersion);
        const Node& kernels = fields.get("kernels");
        fields.finish();
        require(!readList(kernels, "kernels").empty(), kernels, "`kernels` is empty");
        run::LaunchFile file{.path = path_};
        for (const Node::Pointer& entry : kernels.items) {
            file.entries.push_back(readEntry(*entry));
        }
        return file;
    }

private:
    std::string whereIs(const Node& node) const { return fmt::format("{}:{}", path_.string(), node.position.line); }

    run::LaunchFile::Entry readEntry(const Node& node) {
        Fields fields(node, "an entry of `kernels`");
        const Node* file = fields.find("file");
        const Node* launches = fields.find("launches");
        fields.find("name");
        fields.finish();
        run::LaunchFile::Entry entry{whereIs(node), readText(fields.get("name"), "name"),
                                     file != nullptr ? readText(*file, "file") : ""};
        require(!readList(fields.get("launches"), "launches").empty(), node, "`launches` is empty");
        std::set<std::string> names;
        for (const Node::Pointer& launch : launches->items) {
            entry.launches.push_back(readLaunch(*launch, entry.launches.size()));
            require(names.insert(entry.launches.back().name).second, *launch, "an earlier launch is also named '{}'",
                    entry.launches.back().name);
        }
        return entry;
    }

    FileLaunch readLaunch(const Node& node, std::size_t index) {
        Fields fields(node, "a launch");
        FileLaunch launch{.name = fmt::format("launch{}", index), .where = whereIs(node)};
        if (const Node* name = fields.find("name")) {
            launch.name = readName(*name);
        }
        if (const Node* block = fields.find("block")) {
            launch.block = readTriple(*block, "block", rules::mostThreads);
            launch.dimensions = std::max<std::size_t>(block->items.size(), 1);
        }
        if (const Node* cluster = fields.find("cluster")) {
            launch.cluster = readTriple(*cluster, "cluster", mostClusterSize);
        }
        if (const Node* lds = fields.find("lds")) {
            launch.ldsBytes = readWhole(*lds, "lds", 0, mostLdsBytes);
        }
        if (const Node* steps = fields.find("steps")) {
            launch.stepLimit = readWhole(*steps, "steps", 1, mostSteps);
        }
        const Node* arguments = fields.find("args");
        const Node* variables = fields.find("variables");
        fields.find("grid");
        fields.finish();
        const Node& grid = fields.get("grid");
        launch.grid = readTriple(grid, "grid", mostWorkgroups);
        launch.dimensions = std::max<std::size_t>(launch.dimensions, grid.items.size());
        if (arguments != nullptr) {
            launch.arguments = readArguments(*arguments, "args", "arg", launch);
        }
        for (const Node::Pointer& variable :
             variables != nullptr ? readList(*variables, "variables") : std::span<const Node::Pointer>()) {
            readVariable(*variable, launch);
        }
        addDigests(launch);
        return launch;
    }

    FileArgument::Struct readArguments(const Node& list, std::string_view key, const std::string& prefix,
                                       FileLaunch& launch) {
        FileArgument::Struct arguments;
        for (const Node::Pointer& item : readList(list, key)) {
            arguments.push_back(readArgument(*item, prefix + std::to_string(arguments.size()), launch));
        }
        return arguments;
    }

    FileArgument readArgument(const Node& node, const std::string& defaultName, FileLaunch& launch) {
        FileArgument argument{whereIs(node)};
        if (node.is(Node::Kind::Null)) {
            return argument;
        }
        const std::string_view kind = kindOf(node);
        Fields fields(node, fmt::format("an argument with `{}`", kind));
        const Node& value = fields.get(kind);
        if (const Node* at = fields.find("at")) {
            argument.at = readWhole(*at, "at", 0, mostOffset);
        }
        if (const run::ElementType* type = run::elementTypeNamed(kind)) {
            argument.value = FileArgument::Scalar{type, readValue(value, kind, *type)};
        } else if (kind == "struct") {
            argument.value = readArguments(value, kind, defaultName + '_', launch);
        } else if (kind == "local") {
            argument.value = FileArgument::Local{static_cast<std::uint32_t>(readWhole(value, kind, 0, mostLdsBytes))};
        } else if (kind != "pointer" || !value.is(Node::Kind::Null)) {
            const std::size_t buffer =
                kind == "pointer" ? bufferNamed(value, launch) : addBuffer(fields, kind, defaultName, launch);
            const Node* offset = fields.find("offset");
            const Buffer& target = launch.buffers[buffer];
            const std::uint64_t elements =
                offset != nullptr ? readWhole(*offset, "offset", 0, run::elementsOf(target.shape)) : 0;
            argument.value = FileArgument::Pointer{buffer, elements * target.type->bytes};
        }
        // A name on any other argument is for the reader of the file.
        if (const Node* name = fields.find("name")) {
            readName(*name);
        }
        fields.finish();
        return argument;
    }

    void readVariable(const Node& node, FileLaunch& launch) {
        Fields fields(node, "a variable");
        const std::string_view use = node["inout"].is(Node::Kind::Null) ? "in" : "inout";
        require(!node[use].is(Node::Kind::Null), node, "a variable needs `in` or `inout`");
        const std::size_t buffer = addBuffer(fields, use, readName(fields.get("name")), launch);
        launch.buffers[buffer].isVariable = true;
        fields.finish();
    }

    /// The key that says what an argument is.
    static std::string_view kindOf(const Node& node) {
        for (const Node::Entry& entry : node.entries) {
            const std::string_view key = entry.key->text;
            if (run::elementTypeNamed(key) != nullptr || key == "struct" || key == "local" || key == "pointer" ||
                std::ranges::count(uses, key, &decltype(uses)::value_type::first) != 0) {
                return key;
            }
        }
        throw config::ConfigError(node.position,
                                  "an argument is a buffer such as {in: f32, ...} with in, out or inout, a value such "
                                  "as {i32: 7}, null, or a map with pointer, struct or local");
    }

    static std::size_t bufferNamed(const Node& name, const FileLaunch& launch) {
        const auto found = std::ranges::find(launch.buffers, readText(name, "pointer"), &Buffer::name);
        require(found != launch.buffers.end(), name, "no earlier buffer of the launch is named '{}'", name.text);
        return found - launch.buffers.begin();
    }

    std::size_t addBuffer(Fields& fields, std::string_view key, const std::string& defaultName, FileLaunch& launch) {
        const std::size_t number = launch.buffers.size();
        const Node& node = fields.node();
        require(number < mostBuffers, node, "a launch may have at most {} buffers", mostBuffers);
        const Buffer::Use use = std::ranges::find(uses, key, &decltype(uses)::value_type::first)->second;
        Buffer buffer = buffers_.read(fields, key, use, number);
        const Node* name = fields.find("name");
        buffer.name = name != nullptr ? readName(*name) : defaultName;
        buffer.where = whereIs(node);
        std::uint64_t bytes = buffer.bytes();
        for (const Buffer& earlier : launch.buffers) {
            require(earlier.name != buffer.name, node, "an earlier buffer is also named '{}'", buffer.name);
            bytes += earlier.bytes();
        }
        require(bytes <= mostBufferBytes, node, "the buffers of a launch may have at most {} GiB in all",
                mostBufferBytes >> 30);
        launch.buffers.push_back(std::move(buffer));
        return number;
    }

    /// Baselines hold these, so their text may never change.
    void addDigests(FileLaunch& launch) const {
        std::string inputs = fmt::format("{} {} {} {} {}\n", fmt::join(launch.grid, ","), launch.dimensions,
                                         fmt::join(launch.block.value_or(run::Triple()), ","),
                                         fmt::join(launch.cluster.value_or(run::Triple()), ","),
                                         launch.ldsBytes ? std::to_string(*launch.ldsBytes) : "");
        std::string expectations;
        for (const Buffer& buffer : launch.buffers) {
            inputs += fmt::format("{} {} {} {} ", static_cast<int>(buffer.use), buffer.type->name,
                                  run::textOf(buffer.shape), buffer.isPartial);
            if (const auto* constant = std::get_if<run::Number>(&buffer.fill)) {
                inputs += exactText(*constant);
            } else if (const auto* random = std::get_if<run::RandomFill>(&buffer.fill)) {
                inputs += fmt::format("{} {} {}", exactText(random->least), exactText(random->limit), random->seed);
            } else if (const auto* array = std::get_if<std::shared_ptr<const run::Array>>(&buffer.fill)) {
                inputs += buffers_.digestOf(**array);
            }
            inputs += buffer.isVariable ? fmt::format(" {}\n", buffer.name) : "\n";
            if (const auto& expected = buffer.expectation) {
                expectations +=
                    fmt::format("{} {} {} {}\n", &buffer - launch.buffers.data(), buffers_.digestOf(*expected->values),
                                expected->relative, expected->absolute);
            }
        }
        for (const FileArgument& argument : launch.arguments) {
            inputs += essenceOf(argument);
        }
        launch.inputs = support::hexDigest(inputs);
        launch.expectations = expectations.empty() ? "" : support::hexDigest(expectations);
    }

    std::filesystem::path path_;
    BufferReader buffers_;
};

} // namespace

std::shared_ptr<const run::LaunchFile> read(const std::filesystem::path& path) {
    if (path.empty()) {
        return nullptr;
    }
    try {
        const Node::Pointer root = config::parseDocument(support::readFile(path, launchFile));
        return std::make_shared<const run::LaunchFile>(Reader(path).read(*root));
    } catch (const config::ConfigError& error) {
        throw support::InputError(
            fmt::format("{}:{}:{}: {}", path.string(), error.position.line, error.position.column, error.what()));
    }
}

} // namespace kernelpin::launch_file
