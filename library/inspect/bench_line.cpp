#include "library/inspect/bench_line.hpp"

#include "generator/config/data_type.hpp"
#include "generator/solution/limits.hpp"
#include "harness/support/error.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <fmt/core.h>
#include <limits>
#include <map>
#include <sstream>
#include <utility>

namespace kernelpin::library {
namespace {

using Name = std::string_view;
using support::InputError;

struct Synonym {
    Name written;
    Name meaning;
};

// clang-format off
constexpr auto shortOptions = std::to_array<Synonym>({
    {"-m", "--sizem"}, {"-n", "--sizen"}, {"-k", "--sizek"}, {"-r", "--precision"}, {"-f", "--function"},
    {"-i", "--iters"}, {"-j", "--cold_iters"}, {"-v", "--verify"},
});

constexpr auto measuringOptions = std::to_array<Name>({
    "--HMM", "--activation_arg1", "--activation_arg2", "--allclose_check", "--alpha", "--alphai", "--any_stride",
    "--api_method", "--betai", "--bias_stride", "--c_equal_d", "--cold_iters", "--device", "--flush", "--function",
    "--function_filter", "--initialization", "--iters", "--lde", "--log_function_name", "--norm_check",
    "--print_kernel_info", "--requested_solution", "--rotating", "--scale_type", "--skip_slow_solution_ratio",
    "--stride_a", "--stride_b", "--stride_c", "--stride_d", "--stride_e", "--use_gpu_timer", "--use_user_args",
    "--verify",
});

/// No library of ours has what these ask for, unless they are 0.
constexpr auto unbuiltOptions = std::to_array<Name>({
    "--amaxScaleA", "--amaxScaleB", "--device_scalar_alpha", "--splitk", "--swizzleA", "--swizzleB", "--wgm",
});

/// The meanings are TensileLite's letters, which serve as names too.
constexpr auto typeNames = std::to_array<Synonym>({
    {"f32", "S"}, {"f64", "D"}, {"f16", "H"}, {"bf16", "B"}, {"i32", "I"}, {"i8", "I8"}, {"f8", "F8"}, {"bf8", "B8"},
    {"f8_fnuz", "F8N"}, {"bf8_fnuz", "B8N"}, {"xf32", "X"},
});

constexpr auto activationNames = std::to_array<Synonym>({
    {"none", "None"}, {"abs", "Abs"}, {"clippedrelu", "Clippedrelu"}, {"gelu", "Gelu"}, {"geluscaling", "Geluscaling"},
    {"leakyrelu", "Leakyrelu"}, {"relu", "Relu"}, {"sigmoid", "Sigmoid"}, {"silu", "Silu"}, {"swish", "Silu"},
    {"tanh", "Tanh"}, {"clamp", "Clamp"},
});

/// The parts of a problem type's name after its types. Those with no meaning say only what a kernel could do.
constexpr auto featureNames = std::to_array<Synonym>({
    {"Bias", "--bias_vector"}, {"Aux", "--use_e"}, {"SABV", "--scaleA 2"}, {"SAB", "--scaleA 1"}, {"SCD", "--scaleC"},
    {"SAV", "--scaleAlpha_vector"}, {"MX", "--compute_type xf32_r"}, {"B", ""}, {"H", ""}, {"A", ""}, {"UserArgs", ""},
});
// clang-format on

std::optional<Name> meaningOf(std::span<const Synonym> synonyms, Name word) {
    const auto found = std::ranges::find_if(
        synonyms, [&](const Synonym& each) { return config::equalsIgnoringCase(each.written, word); });
    return found != synonyms.end() ? std::optional(found->meaning) : std::nullopt;
}

/// Without the quotes and line continuations of a shell.
std::vector<std::string> wordsOf(const std::string& argument) {
    std::vector<std::string> words;
    std::istringstream stream(argument);
    for (std::string word; stream >> word;) {
        std::erase_if(word, [](char letter) { return letter == '\\' || letter == '"' || letter == '\''; });
        if (!word.empty()) {
            words.push_back(std::move(word));
        }
    }
    return words;
}

bool isOption(Name word) {
    return word.size() > 1 && word[0] == '-' &&
           (word[1] == '-' || std::isalpha(static_cast<unsigned char>(word[1])) != 0);
}

/// Each option with its value. A flag's is empty.
std::map<std::string, std::string> optionsOf(std::span<const std::string> arguments) {
    std::vector<std::string> words;
    for (const std::string& argument : arguments) {
        std::ranges::move(wordsOf(argument), std::back_inserter(words));
    }
    // A prompt and variables of the environment may come before the program's name.
    const auto program = std::ranges::find_if(words, [](Name word) { return word.ends_with("hipblaslt-bench"); });
    if (program != words.end()) {
        words.erase(words.begin(), program + 1);
    }
    std::map<std::string, std::string> options;
    std::string* awaited = nullptr;
    for (const std::string& word : words) {
        if (isOption(word)) {
            const std::size_t equals = word.find('=');
            const std::string name = word.substr(0, equals);
            std::string& value = options[std::string(meaningOf(shortOptions, name).value_or(name))];
            value = equals != std::string::npos ? word.substr(equals + 1) : "";
            awaited = equals != std::string::npos ? nullptr : &value;
        } else if (awaited != nullptr) {
            *std::exchange(awaited, nullptr) = word;
        } else {
            throw InputError(fmt::format("'{}' is neither an option of hipblaslt-bench nor the value of one", word));
        }
    }
    return options;
}

class BenchReader {
public:
    BenchReader(std::span<const std::string> arguments, const Hardware& hardware) : options_(optionsOf(arguments)) {
        call_.query.hardware = hardware;
    }

    BenchCall read() {
        readSizes();
        readTypes();
        readEpilogue();
        readChoice();
        for (const Name name : unbuiltOptions) {
            if (flag(name)) {
                throw InputError(fmt::format("{} is not built here", name));
            }
        }
        for (const auto& [name, value] : options_) {
            if (std::ranges::count(measuringOptions, name) == 0 && !name.starts_with("--adaptive")) {
                throw InputError(fmt::format(
                    "{} is an option neither of `library select` nor, as far as it knows, of hipblaslt-bench", name));
            }
            call_.unusedOptions.push_back(name);
        }
        return std::move(call_);
    }

private:
    /// Reading an option takes it out, so that what is left over is unused or unknown.
    std::optional<std::string> take(Name name) {
        auto option = options_.extract(std::string(name));
        return option ? std::optional(std::move(option.mapped())) : std::nullopt;
    }

    [[noreturn]] static void refuse(Name name, Name value, Name expected) {
        throw InputError(fmt::format("{} takes {}, not '{}'", name, expected, value));
    }

    bool flag(Name name) {
        const std::string value = take(name).value_or("0");
        const bool isNumber = value.find_first_not_of("0123456789") == std::string::npos;
        if (!isNumber && value != "true" && value != "on" && value != "false" && value != "off") {
            refuse(name, value, "no value, or 0 or 1");
        }
        return value != "0" && value != "false" && value != "off";
    }

    template <typename Number>
    Number number(Name name, Number byDefault, Number least, Number most) {
        const std::optional<std::string> text = take(name);
        if (!text) {
            return byDefault;
        }
        Number value{};
        const char* end = text->data() + text->size();
        const auto read = std::from_chars(text->data(), end, value);
        if (read.ec != std::errc() || read.ptr != end || value < least || value > most) {
            refuse(name, *text,
                   std::is_integral_v<Number> ? fmt::format("a whole number from {} to {}", least, most) : "a number");
        }
        return value;
    }

    std::int64_t extent(Name name, std::int64_t byDefault, std::int64_t least = 0) {
        return number<std::int64_t>(name, byDefault, least, solution::largestArgument);
    }

    bool isTransposed(Name name) {
        const std::string value = take(name).value_or("N");
        if (value.size() != 1 || value.find_first_of("NnTtCc") != 0) {
            refuse(name, value, "N or T");
        }
        return value != "N" && value != "n";
    }

    std::string typeNamed(Name option, Name text) const {
        const Name stem = text.ends_with("_r") ? text.substr(0, text.size() - 2) : text;
        const config::DataTypeName* type = config::findDataType(meaningOf(typeNames, stem).value_or(stem));
        if (type == nullptr || std::isdigit(static_cast<unsigned char>(stem.front())) != 0) {
            refuse(option, text, "a type such as f32_r, f16_r, bf16_r or f8_r");
        }
        // A library calls the target's own 8-bit floats by their plain names.
        const target::Target* target = target::findTarget(call_.query.hardware.target);
        const bool isOwn = type->needsFnuz && target != nullptr && target->float8 == target::Float8Format::Fnuz;
        return std::string((isOwn ? config::findDataType(config::lettersOf(*type->built)) : type)->name);
    }

    std::string type(Name option, const std::string& byDefault) {
        const std::string text = take(option).value_or("default");
        const bool isDefault = text == "default" || text == "INVALID" || text == "non-supported";
        return isDefault ? byDefault : typeNamed(option, text);
    }

    void readSizes() {
        constexpr std::int64_t usual = 128;
        Query& query = call_.query;
        query.size = {extent("--sizem", usual), extent("--sizen", usual), extent("--batch_count", 1, 1),
                      extent("--sizek", usual)};
        query.leading = {extent("--lda", 0), extent("--ldb", 0), extent("--ldc", 0), extent("--ldd", 0)};
        query.problem.transA = isTransposed("--transA");
        query.problem.transB = isTransposed("--transB");
        query.problem.stridedBatched = !flag("--batch_mode");
        query.problem.groupedGemm = flag("--grouped_gemm");
    }

    void readTypes() {
        ProblemRecord& problem = call_.query.problem;
        const std::string precision = type("--precision", "Half");
        problem.aType = type("--a_type", precision);
        problem.bType = type("--b_type", precision);
        problem.cType = type("--c_type", precision);
        problem.dType = type("--d_type", precision);
        problem.eType = type("--aux_type", problem.dType);

        // A compute type such as f32_bf16_r also names the type that the multiplier takes.
        std::string compute = take("--compute_type")
                                  .value_or(problem.aType == "Double" ? "D"
                                            : problem.aType == "Int8" ? "I"
                                                                      : "S");
        std::string input = bytesOf(problem.aType) >= bytesOf(problem.bType) ? problem.aType : problem.bType;
        std::string inputB = bytesOf(problem.aType) == bytesOf(problem.bType) ? problem.bType : input;
        compute.erase(0, compute.starts_with("c_") ? 2 : 0);
        if (constexpr Name wide = "f32_"; compute.starts_with(wide) && compute != "f32_r") {
            input = inputB = typeNamed("--compute_type", compute.substr(wide.size()));
            compute = "S";
        }
        input = type("--compute_input_typeA", input);
        inputB = type("--compute_input_typeB", inputB);
        problem.computeInputType = input == inputB ? input : input + inputB;
        problem.computeType = typeNamed("--compute_type", compute);
        if (problem.computeType == "XFloat32") {
            problem.f32XdlMathOp = std::exchange(problem.computeType, "Float");
        }
        problem.activationComputeDataType = problem.computeType;
        problem.highPrecisionAccumulate = bytesOf(problem.computeType) > bytesOf(input);
    }

    /// 0, 1 and 2, or once s and v, stand for none, a scalar and a vector.
    int scaleMode(Name name) {
        const std::string mode = take(name).value_or("0");
        constexpr std::array<Name, 6> modes{"0", "0", "1", "s", "2", "v"};
        const auto* found = std::ranges::find(modes, mode.empty() ? "1" : mode);
        if (found == modes.end()) {
            refuse(name, mode, "0, 1 or 2, as block scales are not built into libraries");
        }
        return static_cast<int>(found - modes.begin()) / 2;
    }

    void readEpilogue() {
        ProblemRecord& problem = call_.query.problem;
        constexpr double most = std::numeric_limits<double>::max();
        problem.useBeta = number("--beta", 0.0, -most, most) != 0;
        problem.useBias = flag("--bias_vector") ? 1 : 0;
        // hipBLASLt has no bias of one byte, and takes f32 or a 16-bit type in its place.
        problem.biasDataTypeWhiteList = {
            type("--bias_type", bytesOf(problem.dType) > 1 ? problem.dType : problem.computeType)};
        const std::string source = take("--bias_source").value_or("d");
        problem.useGradient = flag("--gradient") || (problem.useBias != 0 && source != "d" && source != "D");
        problem.useE = flag("--use_e");
        problem.outputAmaxD = flag("--amaxD");
        problem.useScaleAlphaVec = flag("--scaleAlpha_vector") ? 1 : 0;
        const bool scalesC = flag("--scaleC");
        problem.useScaleCD = flag("--scaleD") || scalesC;
        constexpr std::array<Name, 3> scales{"", "Scalar", "Vector"};
        problem.useScaleAB = scales.at(std::max(scaleMode("--scaleA"), scaleMode("--scaleB")));
        const std::string activation = take("--activation_type").value_or("none");
        const std::optional<Name> known = meaningOf(activationNames, activation);
        if (!known) {
            refuse("--activation_type", activation, "an activation such as none, relu or gelu");
        }
        problem.activationType = *known;
    }

    void readChoice() {
        Query& query = call_.query;
        const auto workspace = number<std::int64_t>("--workspace", 0, 0, query.workspaceBytes);
        query.workspaceBytes = workspace != 0 ? workspace : query.workspaceBytes;
        query.isDeterministic = flag("--uniform_summation_order");
        const std::string method = take("--algo_method").value_or("index");
        const auto index = number("--solution_index", -1, -1, std::numeric_limits<int>::max());
        if (index >= 0 && (method == "index" || method == "2")) {
            call_.solutionIndex = index;
        } else if (index >= 0) {
            call_.unusedOptions.emplace_back("--solution_index");
        }
    }

    std::map<std::string, std::string> options_;
    BenchCall call_;
};

/// "HHS" gives the input, output and compute types, and "SB" one type for all, then B for beta.
std::optional<std::string> typeOptionsOf(Name letters) {
    const auto optionsFor = [](const config::DataTypeName& input, Name output, Name compute) {
        const bool isPair = input.built == config::DataType::F8B8 || input.built == config::DataType::B8F8;
        const Name suffix = isPair && input.needsFnuz ? "N" : "";
        return fmt::format("--a_type {0}{2} --b_type {1}{2} --c_type {3} --d_type {3} --compute_type {4}",
                           isPair ? input.letters.substr(0, 2) : input.letters,
                           isPair ? input.letters.substr(2, 2) : input.letters, suffix, output, compute);
    };
    for (const config::DataTypeName& input : config::dataTypeNames()) {
        const Name rest = letters.starts_with(input.letters) ? letters.substr(input.letters.size()) : "?";
        if ((rest.empty() || rest == "B") && (input.letters == "S" || input.letters == "D")) {
            return optionsFor(input, input.letters, input.letters);
        }
        const config::DataTypeName* output =
            rest.size() > 1 ? config::findDataType(rest.substr(0, rest.size() - 1)) : nullptr;
        if (output != nullptr && output->letters.size() + 1 == rest.size() &&
            Name("SDI").find(rest.back()) != Name::npos) {
            return optionsFor(input, output->letters, rest.substr(rest.size() - 1));
        }
    }
    return std::nullopt;
}

} // namespace

BenchCall readBenchLine(std::span<const std::string> arguments, const Hardware& hardware) {
    return BenchReader(arguments, hardware).read();
}

std::string benchLineOf(std::string_view problemType) {
    constexpr std::size_t typesPart = 3;
    const std::vector<Name> parts = support::split(problemType, '_');
    const bool hasIndices = parts.size() > typesPart && parts[0] == "Cijk" &&
                            (parts[1] == "Ailk" || parts[1] == "Alik") && (parts[2] == "Bljk" || parts[2] == "Bjlk");
    const std::optional<std::string> types = hasIndices ? typeOptionsOf(parts[typesPart]) : std::nullopt;
    if (!types) {
        throw InputError(fmt::format(
            "--type: '{}' is not a problem type such as Cijk_Alik_Bljk_BBS_BH or Cijk_Ailk_Bjlk_SB", problemType));
    }
    std::string line = fmt::format("--transA {} --transB {} {}", parts[1] == "Alik" ? 'T' : 'N',
                                   parts[2] == "Bjlk" ? 'T' : 'N', *types);
    for (const Name part : std::span(parts).subspan(typesPart + 1)) {
        const auto* feature =
            std::ranges::find_if(featureNames, [&](const Synonym& each) { return part.starts_with(each.written); });
        if (feature != featureNames.end()) {
            line += fmt::format(" {}", feature->meaning);
        } else if (config::findDataType(part) == nullptr) {
            throw InputError(fmt::format("--type: the part '{}' of '{}' is unknown", part, problemType));
        }
    }
    return line;
}

} // namespace kernelpin::library
