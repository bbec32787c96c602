#pragma once

#include "harness/gemm/contract/contract.hpp"

#include <nlohmann/json.hpp>
#include <string>

namespace kernelpin::gemm {

/// A TN bf16 kernel, with these members of a JSON object added.
inline Contract contractWith(const std::string& members) {
    using nlohmann::json;
    json map = json::parse(R"({"format": 1, "type_a": "bf16", "type_b": "bf16", "type_d": "f32", "type_compute": "f32",
        "transpose_a": true, "transpose_b": false, "batched": true, "use_beta": true, "bias": 0, "bias_types": [],
        "scale_alpha_vec": 0, "activation": "none", "macro_tile": [16, 16], "depth_u": 64, "size_multiples": [1, 1, 1],
        "launches": []})");
    map.update(json::parse('{' + members + '}'));
    return contractFromMetadata(json{{".kernelpin", map}}.dump()).value();
}

inline std::string mx(const std::string& type, const std::string& layout) {
    const std::string scaling = R"({"block": 32, "type": "e8", "layout": ")" + layout + "\"}";
    return R"("size_multiples": [1, 1, 32], "type_a": ")" + type + R"(", "type_b": "fp4", "mx_a": )" + scaling +
           R"(, "mx_b": )" + scaling;
}

inline const std::string ringShift = R"("interleave_b": 8, "k_ring_shift": {"line_bytes": 128, "read_widths": [4, 8]})";

} // namespace kernelpin::gemm
