#include "generator/config/parameters.hpp"

#include "generator/config/table.hpp"
#include "generator/config/tensile.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace kernelpin::config {
namespace {

int toInteger(const Value& value) {
    if (const auto* list = std::get_if<Value::List>(&value.content)) {
        return toInteger(list->back());
    }
    const bool* flag = std::get_if<bool>(&value.content);
    return flag != nullptr ? static_cast<int>(*flag) : std::get<int>(value.content);
}

/// The row's value, if it goes into a field of one number or flag.
std::optional<double> scalarOf(const Parameters& parameters, const Parameter& row) {
    if (const auto* number = std::get_if<int Parameters::*>(&row.field)) {
        return parameters.**number;
    }
    if (const auto* flag = std::get_if<bool Parameters::*>(&row.field)) {
        return parameters.**flag;
    }
    if (const auto* rate = std::get_if<double Parameters::*>(&row.field)) {
        return parameters.**rate;
    }
    return std::nullopt;
}

/// "n1" for -1, "0p50" for a half.
std::string tokenValue(double value) {
    std::string text =
        fmt::format("{}{:.{}f}", value < 0 ? "n" : "", std::abs(value), value == std::trunc(value) ? 0 : 2);
    std::ranges::replace(text, '.', 'p');
    return text;
}

void store(Parameters& parameters, const Parameter& row, const Value& value) {
    if (const auto* number = std::get_if<int Parameters::*>(&row.field)) {
        parameters.** number = toInteger(value);
    } else if (const auto* flag = std::get_if<bool Parameters::*>(&row.field)) {
        parameters.** flag = toInteger(value) != 0;
    } else if (const auto* rate = std::get_if<double Parameters::*>(&row.field)) {
        // A name has room for hundredths.
        const double* fraction = std::get_if<double>(&value.content);
        parameters.** rate = fraction != nullptr ? std::round(*fraction * 100) / 100 : toInteger(value);
    } else if (const auto* list = std::get_if<std::vector<int> Parameters::*>(&row.field)) {
        (parameters.**list).clear();
        std::ranges::transform(std::get<Value::List>(value.content), std::back_inserter(parameters.**list), toInteger);
    } else if (std::holds_alternative<Unbuilt>(row.field)) {
        addUnlessDefault(parameters.unbuilt, row, value);
    }
}

/// For an enumeration that lists the words of the parameter's row.
template <typename Choice>
void storeWord(Choice& field, const Settings& settings, std::string_view name) {
    if (const Value* value = find(settings, name)) {
        const Domain::Words& words = findParameter(Section::Solution, name)->domain.words;
        field = static_cast<Choice>(std::ranges::find(words, std::get<std::string>(value->content)) - words.begin());
    }
}

std::array<Parameters, 3> defaultsOfEachRelease() {
    std::array<Parameters, 3> all{};
    for (const Release release : {Release::Four, Release::Five, Release::Tensile}) {
        Parameters& parameters = all[static_cast<std::size_t>(release)];
        parameters.release = release;
        parameters.runtime = release == Release::Five ? Release::Five : Release::Four;
        const auto storeDefault = [&](const Parameter& row) {
            if (const int* number = std::get_if<int>(&defaultOf(row, release))) {
                store(parameters, row, {*number});
            }
        };
        for (const Parameter* row : parametersOf(Section::Solution)) {
            storeDefault(*row);
        }
        if (release == Release::Tensile) {
            std::ranges::for_each(tensileParameters(Section::Solution), storeDefault);
        }
        parameters.localSplitU = 1; // The default WorkGroup is [16, 16, 1].
    }
    return all;
}

const Parameters& defaultsOf(Release release) {
    static const std::array defaults = defaultsOfEachRelease();
    return defaults[static_cast<std::size_t>(release)];
}

} // namespace

std::string_view wordOf(MxLoadInst value) {
    return findParameter(Section::Solution, "MXLoadInst")->domain.words.begin()[static_cast<int>(value)];
}

std::string_view wordOf(MxScaleFormat value) {
    return findParameter(Section::Solution, "MXScaleFormat")->domain.words.begin()[static_cast<int>(value)];
}

Parameters defaultParameters() {
    return defaultsOf(Release::Four);
}

Parameters overridden(Parameters parameters, const Settings& settings) {
    for (const Setting& setting : settings) {
        store(parameters, *findParameter(Section::Solution, setting.name, parameters.release), setting.value);
    }
    storeWord(parameters.mxLoadInst, settings, "MXLoadInst");
    storeWord(parameters.mxScaleFormat, settings, "MXScaleFormat");
    storeWord(parameters.splitAlgorithm, settings, "GlobalSplitUAlgorithm");
    storeWord(parameters.tileStrategy, settings, "TileProcessingStrategy");
    const auto storePair = [&](std::string_view name, std::array<int, 2>& pair) {
        if (const Value* value = find(settings, name)) {
            const auto& list = std::get<Value::List>(value->content);
            pair = {toInteger(list[0]), toInteger(list[1])};
        }
    };
    storePair("WorkGroup", parameters.workGroup);
    storePair("ThreadTile", parameters.threadTile);
    return parameters;
}

Parameters toParameters(const Settings& settings, Release release) {
    Parameters parameters = overridden(defaultsOf(release), settings);
    if (release == Release::Tensile) {
        interpretTensile(settings, parameters);
    }
    return parameters;
}

std::vector<NameToken> nameTokens(const Parameters& parameters) {
    const Parameters& defaults = defaultsOf(Release::Four);
    std::vector<NameToken> tokens;
    const auto add = [&](const Parameter& row) {
        const std::optional<double> value = scalarOf(parameters, row);
        if (value == scalarOf(defaults, row)) {
            return;
        }
        if (const std::string token = tokenOf(row); !token.empty()) {
            tokens.push_back({std::string(row.name), token + tokenValue(*value)});
        }
    };
    for (const Parameter* row : parametersOf(Section::Solution)) {
        add(*row);
    }
    std::ranges::for_each(tensileParameters(Section::Solution), add);
    std::ranges::sort(tokens, {}, &NameToken::parameter);
    return tokens;
}

} // namespace kernelpin::config
