#include "harness/corpus/settings_json.hpp"

#include <nlohmann/json.hpp>

namespace kernelpin::corpus {
namespace {

using Json = nlohmann::ordered_json;

Json toJson(const config::Value& value) {
    const auto convert = []<typename Content>(const Content& content) {
        if constexpr (std::is_same_v<Content, config::Value::List>) {
            Json items = Json::array();
            for (const config::Value& item : content) {
                items.push_back(toJson(item));
            }
            return items;
        } else {
            return Json(content);
        }
    };
    return std::visit(convert, value.content);
}

} // namespace

Json jsonOf(const config::Settings& settings) {
    Json object = Json::object();
    for (const config::Setting& setting : settings) {
        object[setting.name] = toJson(setting.value);
    }
    return object;
}

} // namespace kernelpin::corpus
