#pragma once

#include <stdexcept>

namespace kernelpin::support {

/// Bad usage, unreadable input or a missing tool. The message names the file and the cause; the exit status is 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace kernelpin::support
