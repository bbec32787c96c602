#include "harness/verify/contract.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <set>

namespace kernelpin::verify {
namespace {

using nlohmann::json;

constexpr int metadataFormat = 1;

[[noreturn]] void reject(std::string_view key, const json& value, std::string_view expected) {
    throw BadMetadata(fmt::format("in .kernelpin, {} is {} but must be {}", key, value.dump(), expected));
}

int integerOf(std::string_view key, const json& value, int least, int most) {
    if (!value.is_number_integer() || value < least || value > most) {
        reject(key, value, fmt::format("a whole number from {} to {}", least, most));
    }
    return value.get<int>();
}

NumberType typeOf(std::string_view key, const json& value) {
    if (!value.is_string()) {
        reject(key, value, "the name of a type");
    }
    const auto type = numberTypeNamed(value.get<std::string>());
    if (!type) {
        throw NotExecutable(fmt::format("the reference has no type {} ({})", value.dump(), key));
    }
    return *type;
}

/// A map whose keys must all be read: one that this version does not know may change what the kernel computes.
class Fields {
public:
    explicit Fields(const json& map) : map_(map) {
        if (!map.is_object()) {
            reject("an entry", map, "a map");
        }
    }

    const json& at(const std::string& key) {
        if (!map_.contains(key)) {
            throw BadMetadata(fmt::format(".kernelpin lacks {}", key));
        }
        read_.insert(key);
        return map_[key];
    }

    int integer(const std::string& key, int least, int most) { return integerOf(key, at(key), least, most); }
    NumberType type(const std::string& key) { return typeOf(key, at(key)); }
    Along along(const std::string& key) { return static_cast<Along>(integer(key, 0, static_cast<int>(Along::Either))); }

    bool flag(const std::string& key) {
        const json& value = at(key);
        if (!value.is_boolean()) {
            reject(key, value, "true or false");
        }
        return value.get<bool>();
    }

    const json& list(const std::string& key) {
        const json& value = at(key);
        if (!value.is_array()) {
            reject(key, value, "a list");
        }
        return value;
    }

    std::vector<std::uint32_t> extents(const std::string& key, std::size_t count) {
        const json& values = list(key);
        if (values.size() != count) {
            reject(key, values, fmt::format("a list of {} numbers", count));
        }
        std::vector<std::uint32_t> numbers;
        for (const json& value : values) {
            numbers.push_back(integerOf(key, value, 1, maxExtent));
        }
        return numbers;
    }

    void requireAllRead() const {
        for (const auto& item : map_.items()) {
            if (!read_.contains(item.key())) {
                throw NotExecutable(fmt::format("the launcher does not know the .kernelpin key {}", item.key()));
            }
        }
    }

private:
    const json& map_;
    std::set<std::string> read_;
};

ActivationSet activationSetOf(const json& value) {
    if (value == "none") {
        return ActivationSet::None;
    }
    if (value == "all") {
        return ActivationSet::All;
    }
    if (value == "hipblaslt_all") {
        return ActivationSet::HipblasltAll;
    }
    reject("activation", value, "none, all or hipblaslt_all");
}

/// The limits are the widths of the fields in the argument block.
Ordering orderingOf(const json& entry) {
    Fields fields(entry);
    Ordering ordering;
    ordering.workGroupMapping = fields.integer("work_group_mapping", INT16_MIN, INT16_MAX);
    ordering.staggerU = fields.integer("stagger_u", 0, 255);
    ordering.staggerShift = fields.integer("stagger_shift", 0, 31);
    ordering.staggerMapping = fields.integer("stagger_mapping", 0, 7);
    fields.requireAllRead();
    return ordering;
}

} // namespace

std::optional<Contract> contractFromMetadata(std::string_view metadataJson) {
    const json metadata = json::parse(metadataJson);
    if (!metadata.contains(".kernelpin")) {
        return std::nullopt;
    }
    Fields fields(metadata[".kernelpin"]);
    if (const int format = fields.integer("format", 1, INT32_MAX); format != metadataFormat) {
        throw NotExecutable(
            fmt::format("its .kernelpin metadata has format {}, which needs a newer kernelpin", format));
    }
    Contract contract{
        .typeA = fields.type("type_a"),
        .typeB = fields.type("type_b"),
        .typeD = fields.type("type_d"),
        .typeCompute = fields.type("type_compute"),
        .transposeA = fields.flag("transpose_a"),
        .transposeB = fields.flag("transpose_b"),
        .batched = fields.flag("batched"),
        .useBeta = fields.flag("use_beta"),
        .bias = fields.along("bias"),
        .scaleAlphaVec = fields.along("scale_alpha_vec"),
        .activations = activationSetOf(fields.at("activation")),
    };
    for (const json& type : fields.list("bias_types")) {
        contract.biasTypes.push_back(typeOf("bias_types", type));
    }
    if (contract.bias != Along::Nothing && contract.biasTypes.empty()) {
        reject("bias_types", json::array(), "at least one type when there is a bias");
    }
    const auto tile = fields.extents("macro_tile", 2);
    const auto multiples = fields.extents("size_multiples", 3);
    contract.m = {.tile = tile[0], .multiple = multiples[0]};
    contract.n = {.tile = tile[1], .multiple = multiples[1]};
    contract.k = {.tile = static_cast<std::uint32_t>(fields.integer("depth_u", 1, maxExtent)),
                  .multiple = multiples[2]};
    for (const json& entry : fields.list("launches")) {
        contract.orderings.push_back(orderingOf(entry));
    }
    contract.strict = !metadata[".kernelpin"].contains("strict") || fields.flag("strict");
    fields.requireAllRead();
    if (contract.typeCompute != NumberType::F32 && contract.typeCompute != NumberType::F64 &&
        contract.typeCompute != NumberType::I32) {
        throw NotExecutable(fmt::format("the reference does not compute in {}", formatOf(contract.typeCompute).name));
    }
    return contract;
}

} // namespace kernelpin::verify
