#include "harness/toolchain/metadata.hpp"

#include "harness/support/error.hpp"
#include "harness/support/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::toolchain {
namespace {

using nlohmann::json;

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
        try {
            for (const json& entry : support::readMessagePack(note).value("amdhsa.kernels", json::array())) {
                kernels.emplace(entry.value(".symbol", ""), metadataOf(entry));
            }
        } catch (const std::exception& error) {
            throw support::InputError(fmt::format("the metadata is damaged: {}", error.what()));
        }
    }
    return kernels;
}

} // namespace kernelpin::toolchain
