#include "harness/support/json.hpp"

#include "harness/support/drafts.hpp"
#include "harness/support/error.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/size_limit.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::support {
namespace {

using nlohmann::json;

/// Reads a value without keeping it, to refuse one that would overflow the stack or fill the memory.
class LimitGuard : public json::json_sax_t {
public:
    explicit LimitGuard(std::size_t mostValues) : mostValues_(mostValues) {}

    bool null() override { return count(); }
    bool boolean(bool) override { return count(); }
    bool number_integer(number_integer_t) override { return count(); }
    bool number_unsigned(number_unsigned_t) override { return count(); }
    bool number_float(number_float_t, const string_t&) override { return count(); }
    bool string(string_t&) override { return count(); }
    bool binary(binary_t&) override { return count(); }
    bool key(string_t&) override { return require(++keys_.back(), maxJsonKeys, "keys in one object"); }
    bool start_object(std::size_t) override { return open(); }
    bool start_array(std::size_t) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool parse_error(std::size_t, const std::string&, const json::exception&) override { return false; }

private:
    static bool require(std::size_t value, std::size_t limit, std::string_view what) {
        if (value > limit) {
            throw InputError(fmt::format("it has over {} {}", limit, what));
        }
        return true;
    }

    bool count() { return require(++values_, mostValues_, "values"); }

    bool open() {
        keys_.push_back(0);
        return require(keys_.size(), maxJsonNesting, "levels of nesting") && count();
    }

    bool close() {
        keys_.pop_back();
        return true;
    }

    std::size_t mostValues_;
    std::size_t values_ = 0;
    std::vector<std::size_t> keys_; ///< How many each open object or list has had.
};

} // namespace

std::string jsonText(const nlohmann::ordered_json& value, int indent) {
    return value.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

void requireJsonLimits(std::string_view text) {
    if (text.size() > jsonFile.bytes) {
        throw InputError(fmt::format("it has over {} bytes", jsonFile.bytes));
    }
    LimitGuard guard(maxJsonValues);
    json::sax_parse(text, &guard);
}

nlohmann::ordered_json parseJson(std::string_view text) {
    requireJsonLimits(text);
    return nlohmann::ordered_json::parse(text);
}

json readMessagePack(std::string_view bytes, std::size_t mostValues) {
    LimitGuard guard(mostValues);
    if (!json::sax_parse(bytes, &guard, json::input_format_t::msgpack)) {
        throw InputError("it is not MessagePack");
    }
    return json::from_msgpack(bytes);
}

json readMessagePack(std::string_view bytes) {
    return readMessagePack(bytes, maxJsonValues);
}

void writeJson(const std::filesystem::path& path, const nlohmann::ordered_json& value) {
    if (!path.empty()) {
        saveFile(path, jsonText(value, 2) + '\n');
    }
}

} // namespace kernelpin::support
