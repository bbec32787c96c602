#include "harness/toolchain/metadata.hpp"

#include "harness/support/error.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::toolchain {
namespace {

using nlohmann::json;

/// Reads a note without keeping it, to refuse nesting that would overflow the stack of the recursive reader.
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

Metadata metadataOf(const json& entry) {
    Metadata metadata{
        .kernargBytes = entry.value(".kernarg_segment_size", 0U),
        .ldsBytes = entry.value(".group_segment_fixed_size", 0U),
        .maxWorkgroupSize = entry.value(".max_flat_workgroup_size", 0U),
        .wavefrontSize = entry.value(".wavefront_size", 0U),
        .sgprCount = entry.value(".sgpr_count", 0U),
        .vgprCount = entry.value(".vgpr_count", 0U),
        .agprCount = entry.value(".agpr_count", 0U),
        .json = entry.dump(),
    };
    for (const json& argument : entry.value(".args", json::array())) {
        metadata.arguments.push_back({.name = argument.value(".name", ""),
                                      .offset = argument.value(".offset", 0U),
                                      .size = argument.value(".size", 0U),
                                      .valueKind = argument.value(".value_kind", "")});
    }
    return metadata;
}

} // namespace

std::map<std::string, Metadata> readMetadata(std::span<const std::string_view> notes) {
    std::map<std::string, Metadata> kernels;
    for (const std::string_view note : notes) {
        DepthGuard guard;
        if (!json::sax_parse(note, &guard, json::input_format_t::msgpack)) {
            throw support::InputError("the metadata is damaged: it is not MessagePack, or is nested too deeply");
        }
        try {
            for (const json& entry : json::from_msgpack(note).value("amdhsa.kernels", json::array())) {
                kernels.emplace(entry.value(".symbol", ""), metadataOf(entry));
            }
        } catch (const json::exception& error) {
            throw support::InputError(fmt::format("the metadata is damaged: {}", error.what()));
        }
    }
    return kernels;
}

} // namespace kernelpin::toolchain
