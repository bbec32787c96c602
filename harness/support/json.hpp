#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace kernelpin::support {

/// The value on one line, or indented. Bytes that are not UTF-8 become U+FFFD.
std::string jsonText(const nlohmann::ordered_json& value, int indent = -1);

/// Throws an InputError with the cause, to which the caller adds the file's name.
nlohmann::json readMessagePack(std::string_view bytes);

/// Writes what `--json FILE` asks for. Does nothing if the path is empty.
void writeJson(const std::filesystem::path& path, const nlohmann::ordered_json& value);

} // namespace kernelpin::support
