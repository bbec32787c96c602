#include "library/files/master_encoding.hpp"

#include "generator/config/read_value.hpp"
#include "generator/config/yaml_stream.hpp"
#include "harness/support/error.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <charconv>
#include <endian.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <yaml.h>

namespace kernelpin::library {
namespace {

using config::Node;
using Json = nlohmann::json;

constexpr std::string_view formatVersion = "1";
constexpr const char* formatKey = "kernelpinFormat";
constexpr std::string_view yamlHeading = "# kernelpin library, format ";

class YamlWriter {
public:
    YamlWriter(const LongLists& lists, std::string& text) : lists_(lists) {
        yaml_emitter_initialize(&emitter_);
        yaml_emitter_set_width(&emitter_, -1);
        const auto append = [](void* target, unsigned char* bytes, std::size_t size) {
            static_cast<std::string*>(target)->append(reinterpret_cast<const char*>(bytes), size);
            return 1;
        };
        yaml_emitter_set_output(&emitter_, append, &text);
    }
    ~YamlWriter() { yaml_emitter_delete(&emitter_); }
    YamlWriter(const YamlWriter&) = delete;
    YamlWriter& operator=(const YamlWriter&) = delete;

    void writeDocument(const Json& root) {
        emit(yaml_stream_start_event_initialize(&event_, YAML_UTF8_ENCODING));
        emit(yaml_document_start_event_initialize(&event_, nullptr, nullptr, nullptr, 0));
        write(root, false);
        emit(yaml_document_end_event_initialize(&event_, 0));
        emit(yaml_stream_end_event_initialize(&event_));
    }

private:
    void emit(int isInitialised) {
        if (isInitialised == 0 || yaml_emitter_emit(&emitter_, &event_) == 0) {
            throw support::InputError("--version: YAML can hold only UTF-8 text");
        }
    }

    void writeScalar(const std::string& text, bool isQuoted) {
        emit(yaml_scalar_event_initialize(
            &event_, nullptr, nullptr, reinterpret_cast<const yaml_char_t*>(text.data()), static_cast<int>(text.size()),
            1, 1, isQuoted || text.empty() ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_PLAIN_SCALAR_STYLE));
    }

    /// Only the version is free text. Every other string is a name.
    void write(const Json& value, bool isFreeText) {
        const auto isLeaf = [](const Json& each) { return each.is_primitive() && !each.is_binary(); };
        if (value.is_object()) {
            const bool isLine = value.contains("key") || (value.contains("type") && std::ranges::all_of(value, isLeaf));
            emit(yaml_mapping_start_event_initialize(&event_, nullptr, nullptr, 1,
                                                     isLine ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE));
            for (const auto& member : value.items()) {
                writeScalar(member.key(), false);
                write(member.value(), member.key() == "version");
            }
            emit(yaml_mapping_end_event_initialize(&event_));
        } else if (const LongLists::List* list = lists_.find(value); list != nullptr || value.is_array()) {
            const bool isLine = list == nullptr && std::ranges::all_of(value, isLeaf);
            emit(yaml_sequence_start_event_initialize(&event_, nullptr, nullptr, 1,
                                                      isLine ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE));
            for (std::size_t index = 0; index < (list != nullptr ? list->size : value.size()); ++index) {
                write(list != nullptr ? list->itemAt(index) : value[index], false);
            }
            emit(yaml_sequence_end_event_initialize(&event_));
        } else {
            writeScalar(value.is_string() ? value.get<std::string>() : value.dump(), value.is_string() && isFreeText);
        }
    }

    const LongLists& lists_;
    yaml_emitter_t emitter_{};
    yaml_event_t event_{};
};

/// The library encodes only whole values, so the heads of the maps and lists around a long list are written here.
void writeMessagePack(const Json& value, const LongLists& lists, std::string& bytes) {
    constexpr char list32 = '\xDD';
    constexpr char map32 = '\xDF';
    const LongLists::List* list = lists.find(value);
    if (list == nullptr && !value.is_structured()) {
        Json::to_msgpack(value, bytes);
        return;
    }
    const std::uint32_t size = htobe32(list != nullptr ? list->size : value.size());
    bytes.append(1, value.is_object() ? map32 : list32).append(reinterpret_cast<const char*>(&size), sizeof size);
    if (list != nullptr) {
        for (std::size_t index = 0; index < list->size; ++index) {
            Json::to_msgpack(list->itemAt(index), bytes);
        }
        return;
    }
    for (const auto& member : value.items()) {
        if (value.is_object()) {
            Json::to_msgpack(Json(member.key()), bytes);
        }
        writeMessagePack(member.value(), lists, bytes);
    }
}

/// A row of a size table takes about ten, and one master file may hold the rows of many logic files.
constexpr std::size_t maxMasterValues = 50'000'000;

Json scalarOf(const Node& node) {
    if (node.isQuoted) {
        return node.text;
    }
    // A packed predicate has more bits than a double holds.
    std::int64_t whole = 0;
    const char* end = node.text.data() + node.text.size();
    if (const auto read = std::from_chars(node.text.data(), end, whole); read.ec == std::errc() && read.ptr == end) {
        return whole;
    }
    const std::optional<bool> flag = config::parseBoolean(node);
    const std::optional<double> number = config::parseNumber(node);
    return flag ? Json(*flag) : number ? Json(*number) : Json(node.text);
}

Json toJson(const Node& node) {
    Json value = node.is(Node::Kind::List) ? Json::array() : node.is(Node::Kind::Map) ? Json::object() : Json();
    for (const Node::Pointer& item : node.items) {
        value.push_back(toJson(*item));
    }
    for (const Node::Entry& entry : node.entries) {
        value[entry.key->text] = toJson(*entry.value);
    }
    return node.is(Node::Kind::Scalar) ? scalarOf(node) : value;
}

Json readYaml(std::string_view text) {
    config::YamlStream stream(text, {maxMasterValues, maxMasterValues, config::maxNodes + text.size()});
    Json solutions = Json::array();
    while (stream.step()) {
        if (stream.tree().depth() == 2 && stream.openKey(0) == "solutions") {
            if (const Node::Pointer solution = stream.tree().takeItem()) {
                solutions.push_back(toJson(*solution));
            }
        }
    }
    Json master = toJson(*stream.tree().root());
    master.at("solutions") = std::move(solutions);
    return master;
}

void requireFormat(std::string_view format) {
    if (format != formatVersion) {
        throw support::InputError(format.empty() ? "kernelpin did not write it"
                                                 : fmt::format("it has format {}, and this kernelpin reads format {}",
                                                               format, formatVersion));
    }
}

} // namespace

Json LongLists::add(List list) {
    lists_.push_back(std::move(list));
    return Json::binary({}, lists_.size() - 1);
}

const LongLists::List* LongLists::find(const Json& value) const {
    return value.is_binary() ? &lists_.at(value.get_binary().subtype()) : nullptr;
}

std::string encodeMaster(Json master, const LongLists& lists, Format format) {
    std::string bytes;
    if (format == Format::Yaml) {
        bytes = fmt::format("{}{}\n", yamlHeading, formatVersion);
        YamlWriter(lists, bytes).writeDocument(master);
    } else {
        master[formatKey] = Json::parse(formatVersion);
        writeMessagePack(master, lists, bytes);
    }
    return bytes;
}

Json decodeMaster(std::string_view bytes, Format format) {
    if (format == Format::Yaml) {
        const std::string_view line = bytes.substr(0, bytes.find('\n'));
        const std::size_t start = line.find(yamlHeading);
        requireFormat(start == std::string_view::npos ? "" : support::trimmed(line.substr(start + yamlHeading.size())));
        return readYaml(bytes);
    }
    Json master = support::readMessagePack(bytes, maxMasterValues);
    requireFormat(master.contains(formatKey) ? master[formatKey].dump() : "");
    return master;
}

} // namespace kernelpin::library
