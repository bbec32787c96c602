// A master file's bytes. The format version is a key of a MessagePack file, but a comment of a YAML one, because
// TensileLite's YAML reader refuses keys that it does not know.
#pragma once

#include "harness/library/layout.hpp"

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace kernelpin::library {

std::string encodeMaster(nlohmann::json master, Format format);

/// Throws a std::exception with the cause, to which the caller adds the file's name.
nlohmann::json decodeMaster(std::string_view bytes, Format format);

} // namespace kernelpin::library
