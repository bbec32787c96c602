#pragma once

#include "harness/launch_file/fields.hpp"
#include "harness/run/launch_file.hpp"

#include <map>

namespace kernelpin::launch_file {

/// Reads the buffers of one launch file, and each of their arrays once.
class BufferReader {
public:
    explicit BufferReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// `key` is that of its use. `number` counts the launch's buffers, and tells their random values apart.
    /// Throws ConfigError.
    run::Buffer read(Fields& fields, std::string_view key, run::Buffer::Use use, std::size_t number);

    /// Of an array that `read` gave out.
    const std::string& digestOf(const run::Array& array) const { return digests_.at(&array); }

private:
    using ArrayPointer = std::shared_ptr<const run::Array>;

    ArrayPointer arrayAt(const Node& file, const run::ElementType& type, bool isInput);
    void readFill(Fields& fields, std::size_t number, run::Buffer& buffer);
    void readExpectation(Fields& fields, run::Buffer& buffer);

    std::filesystem::path folder_;
    std::map<std::tuple<std::filesystem::path, const run::ElementType*, bool>, ArrayPointer> arrays_;
    std::map<const run::Array*, std::string> digests_;
    std::uint64_t bytes_ = 0;
};

} // namespace kernelpin::launch_file
