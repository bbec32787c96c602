#pragma once

#include <cstddef>
#include <string>

namespace kernelpin::lint {

struct Mended {
    std::string text;
    std::size_t fixes = 0;
};

/// Applies the fixes of a config's findings, touching no other byte. A fix that would change what the config says
/// is left out.
Mended mend(std::string text);

} // namespace kernelpin::lint
