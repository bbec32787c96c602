#include "harness/run/pin_json.hpp"

#include "harness/support/json_number.hpp"

#include <nlohmann/json.hpp>

namespace kernelpin::run {

using Json = nlohmann::ordered_json;

Json toJson(const std::vector<PinnedLaunch>& pins) {
    Json list = Json::array();
    for (const PinnedLaunch& launch : pins) {
        Json outputs = Json::array();
        for (const PinnedOutput& output : launch.outputs) {
            outputs.push_back({{"name", output.name},
                               {"digest", output.digest},
                               {"compared", output.isCompared},
                               {"norm", output.norm},
                               {"non_finite", output.nonFinite},
                               {"sketch", output.sketch}});
        }
        list.push_back({{"name", launch.name},
                        {"inputs", launch.inputs},
                        {"expectations", launch.expectations},
                        {"outputs", std::move(outputs)}});
    }
    return list;
}

std::vector<PinnedLaunch> pinsFromJson(const Json& list) {
    std::vector<PinnedLaunch> pins;
    for (const Json& launch : list) {
        pins.push_back({launch.at("name"), launch.at("inputs"), launch.at("expectations")});
        for (const Json& output : launch.at("outputs")) {
            pins.back().outputs.push_back({output.at("name"), output.at("digest"), output.at("compared"),
                                           output.at("norm"), output.at("sketch").get<decltype(PinnedOutput::sketch)>(),
                                           support::wholeNumberAt<std::uint64_t>(output, "non_finite")});
        }
    }
    return pins;
}

} // namespace kernelpin::run
