#pragma once

#include <string>

namespace kernelpin::config {

/// A setting that is valid in TensileLite, off its default, and not built here. It makes a candidate `unsupported`.
struct UnbuiltSetting {
    std::string name;
    std::string value;

    bool operator==(const UnbuiltSetting&) const = default;
};

} // namespace kernelpin::config
