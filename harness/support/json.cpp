#include "harness/support/json.hpp"

#include "harness/support/files.hpp"

#include <nlohmann/json.hpp>

namespace kernelpin::support {

std::string jsonText(const nlohmann::ordered_json& value, int indent) {
    return value.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

void writeJson(const std::filesystem::path& path, const nlohmann::ordered_json& value) {
    if (!path.empty()) {
        writeFile(path, jsonText(value, 2) + '\n');
    }
}

} // namespace kernelpin::support
