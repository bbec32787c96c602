#include "library/files/master_encoding.hpp"

#include "generator/config/read_value.hpp"
#include "generator/config/yaml_stream.hpp"
#include "harness/support/error.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <yaml.h>

#define MSGPACK_NO_BOOST
#include <msgpack/pack.hpp>

namespace kernelpin::library {
namespace {

using config::Node;
using Json = nlohmann::json;

constexpr int formatVersion = 2;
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

/// Whole values go through the JSON library. The packer opens the maps and lists around a long list.
class MessagePackWriter {
public:
    MessagePackWriter(const LongLists& lists, std::string& bytes) : lists_(lists), bytes_(bytes) {}

    void writeValue(const Json& value) {
        if (const LongLists::List* list = lists_.find(value)) {
            packer_.pack_array(list->size);
            for (std::size_t index = 0; index < list->size; ++index) {
                Json::to_msgpack(list->itemAt(index), bytes_);
            }
        } else if (value.is_object()) {
            packer_.pack_map(value.size());
            for (const auto& member : value.items()) {
                writeValue(member.key());
                writeValue(member.value());
            }
        } else if (value.is_array()) {
            packer_.pack_array(value.size());
            std::ranges::for_each(value, [&](const Json& item) { writeValue(item); });
        } else {
            Json::to_msgpack(value, bytes_);
        }
    }

    /// What the packer asks of a stream.
    void write(const char* data, std::size_t size) { bytes_.append(data, size); }

private:
    const LongLists& lists_;
    std::string& bytes_;
    msgpack::packer<MessagePackWriter> packer_{*this};
};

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

int formatOf(std::string_view text) {
    for (int version = 1; version <= formatVersion; ++version) {
        if (text == std::to_string(version)) {
            return version;
        }
    }
    throw support::InputError(
        text.empty() ? "kernelpin did not write it"
                     : fmt::format("it has format {}, and this kernelpin reads up to format {}", text, formatVersion));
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
        master[formatKey] = formatVersion;
        MessagePackWriter(lists, bytes).writeValue(master);
    }
    return bytes;
}

std::pair<Json, int> decodeMaster(std::string_view bytes, Format format) {
    if (format == Format::Yaml) {
        const std::string_view line = bytes.substr(0, bytes.find('\n'));
        const std::size_t start = line.find(yamlHeading);
        const int version =
            formatOf(start == std::string_view::npos ? "" : support::trimmed(line.substr(start + yamlHeading.size())));
        return {readYaml(bytes), version};
    }
    Json master = support::readMessagePack(bytes, maxMasterValues);
    const int version = formatOf(master.contains(formatKey) ? master[formatKey].dump() : "");
    return {std::move(master), version};
}

} // namespace kernelpin::library
