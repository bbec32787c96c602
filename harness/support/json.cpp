#include "harness/support/json.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"

#include <nlohmann/json.hpp>

namespace kernelpin::support {
namespace {

using nlohmann::json;

/// Reads a value without keeping it, to refuse nesting that would overflow the stack of the recursive reader.
class DepthGuard : public json::json_sax_t {
public:
    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool key(string_t&) override { return true; }
    bool start_object(std::size_t) override { return ++depth_ <= maxDepth; }
    bool start_array(std::size_t) override { return ++depth_ <= maxDepth; }
    bool end_object() override { return --depth_ >= 0; }
    bool end_array() override { return --depth_ >= 0; }
    bool parse_error(std::size_t, const std::string&, const json::exception&) override { return false; }

private:
    static constexpr int maxDepth = 32;
    int depth_ = 0;
};

} // namespace

std::string jsonText(const nlohmann::ordered_json& value, int indent) {
    return value.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

json readMessagePack(std::string_view bytes) {
    DepthGuard guard;
    if (!json::sax_parse(bytes, &guard, json::input_format_t::msgpack)) {
        throw InputError("it is not MessagePack, or is nested too deeply");
    }
    return json::from_msgpack(bytes);
}

void writeJson(const std::filesystem::path& path, const nlohmann::ordered_json& value) {
    if (!path.empty()) {
        writeFile(path, jsonText(value, 2) + '\n');
    }
}

} // namespace kernelpin::support
