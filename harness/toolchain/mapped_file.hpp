#pragma once

#include <filesystem>
#include <string_view>

namespace kernelpin::toolchain {

/// A file's bytes, of which only the pages that are looked at are read. A library can have gigabytes of device code.
class MappedFile {
public:
    /// Throws InputError.
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }
    /// Gives back the memory of the pages that were read. They can be read again.
    void release() const;

private:
    void* start_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace kernelpin::toolchain
