#pragma once

#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <unistd.h>

namespace kernelpin::support {

inline std::error_code lastError() {
    return {errno, std::generic_category()};
}

/// Throws the InputError "PATH: cannot ACTION: CAUSE".
[[noreturn]] void failOn(const std::filesystem::path& path, std::string_view action, std::error_code cause);

/// An open file or folder, for what streams cannot do: lock, flush to the disk, and tell the cause of a fault.
class Descriptor {
public:
    /// If it cannot be opened, it is false and `errno` says why.
    Descriptor(const std::filesystem::path& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, mode)) {}
    ~Descriptor() { close(); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    explicit operator bool() const { return number_ >= 0; }
    int number() const { return number_; }

    /// Both tell whether they worked. A network file system may report a full disk only at the close.
    bool write(std::string_view content) const;
    bool close();

private:
    static constexpr mode_t mode = 0666;
    int number_;
};

} // namespace kernelpin::support
