#pragma once

#include <string>
#include <string_view>

namespace kernelpin::solution {

/// Why a candidate gives no kernel.
struct Diagnostic {
    std::string code;      ///< Stable across releases, such as "lds-overflow".
    std::string parameter; ///< The parameter to change, as configs spell it.
    std::string value;     ///< Its value, with an automatic one resolved.
    std::string message;   ///< A whole sentence that names both.

    bool operator==(const Diagnostic&) const = default;
};

/// The code of every diagnostic that makes a candidate `unsupported`.
constexpr std::string_view unsupportedCode = "unsupported";

} // namespace kernelpin::solution
