#include "library/inspect/bench_line.hpp"

#include "generator/config/data_type.hpp"
#include "generator/solution/limits.hpp"
#include "harness/support/error.hpp"
#include "harness/support/text.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cctype>
#include <fmt/core.h>
#include <limits>
#include <map>
#include <set>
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
constexpr auto measuringOptions = std::to_array<Name>({
    "--HMM", "--activation_arg1", "--activation_arg2", "--allclose_check", "--alpha", "--alphai", "--any_stride",
    "--api_method", "--betai", "--bias_stride", "--c_equal_d", "-j,--cold_iters", "--device", "--flush",
    "-f,--function", "--function_filter", "--initialization", "-i,--iters", "--lde", "--log_function_name",
    "--norm_check", "--print_kernel_info", "--requested_solution", "--rotating", "--scale_type",
    "--skip_slow_solution_ratio", "--stride_a", "--stride_b", "--stride_c", "--stride_d", "--stride_e",
    "--use_gpu_timer", "--use_user_args", "-v,--verify",
});

/// Each of these must be 0, for the reason beside it.
constexpr auto refusedOptions = std::to_array<Synonym>({
    {"--amaxScaleA", "is not built here"}, {"--amaxScaleB", "is not built here"},
    {"--device_scalar_alpha", "is not built here"},
    {"--splitk", "is refused by the runtime too: a solution of ours splits K only as it was built to"},
    {"--wgm", "works in the runtime, but is not tried here: it does not bear on the choice of a solution"},
});

/// What --scaleA and --scaleB ask for.
struct Scaling {
    Name mode;
    Name useScaleAB;
    int block = 0;
    Name type = "E8";
};
constexpr auto scalings = std::to_array<Scaling>({
    {"0", ""}, {"1", "Scalar"}, {"s", "Scalar"}, {"2", "Vector"}, {"v", "Vector"}, {"3", "", 32}, {"4", "", 16},
    {"5", "", 32, "Float8"}, {"6", "", 16, "Float8"}, {"7", "", 32, "E5M3"}, {"8", "", 16, "E5M3"}, {"1001", "", 32},
});

/// The meanings are TensileLite's letters, which serve as names too.
constexpr auto typeNames = std::to_array<Synonym>({
    {"f32", "S"}, {"f64", "D"}, {"f16", "H"}, {"bf16", "B"}, {"i32", "I"}, {"i8", "I8"}, {"f8", "F8"}, {"bf8", "B8"},
    {"f8_fnuz", "F8N"}, {"bf8_fnuz", "B8N"}, {"xf32", "X"}, {"f32_c", "C"}, {"f64_c", "Z"}, {"bf6", "B6"},
});

constexpr auto activationNames = std::to_array<Synonym>({
    {"none", "None"}, {"abs", "Abs"}, {"clippedrelu", "Clippedrelu"}, {"gelu", "Gelu"}, {"geluscaling", "Geluscaling"},
    {"leakyrelu", "Leakyrelu"}, {"relu", "Relu"}, {"sigmoid", "Sigmoid"}, {"silu", "Silu"}, {"swish", "Silu"},
    {"tanh", "Tanh"}, {"clamp", "Clamp"},
});

/// The parts of a problem type's name after its types. Those with no meaning say only what a kernel could do.
constexpr auto featureNames = std::to_array<Synonym>({
    {"BiasSrcA", "--gradient --bias_source a"}, {"BiasSrcB", "--gradient --bias_source b"}, {"BiasSrcD", "--gradient"},
    {"Bias", "--bias_vector"}, {"Aux", "--use_e"}, {"Grad", "--gradient --use_e"}, {"AmaxD", "--amaxD"},
    {"SABV", "--scaleA 2"}, {"SAB", "--scaleA 1"}, {"SCD", "--scaleC"}, {"SAV", "--scaleAlpha_vector"},
    {"GG", "--grouped_gemm"}, {"GB", "--batch_mode"}, {"SPA", "--sparse 1"}, {"SPB", "--sparse 2"},
    {"STA", "--swizzleA"}, {"STB", "--swizzleB"}, {"MX", "--compute_type xf32_r"}, {"B", ""}, {"H", ""}, {"A", ""},
    {"UserArgs", ""},
});
// clang-format on

std::optional<Name> meaningOf(std::span<const Synonym> synonyms, Name word) {
    const auto found = std::ranges::find_if(
        synonyms, [&](const Synonym& each) { return config::equalsIgnoringCase(each.written, word); });
    return found != synonyms.end() ? std::optional(found->meaning) : std::nullopt;
}

/// The words after the program's name, without the quotes and line continuations of a shell.
std::vector<std::string> wordsOf(std::span<const std::string> arguments) {
    std::vector<std::string> words;
    for (const std::string& argument : arguments) {
        std::istringstream stream(argument);
        for (std::string word; stream >> word;) {
            std::erase_if(word, [](char letter) { return letter == '\\' || letter == '"' || letter == '\''; });
            if (!word.empty()) {
                words.push_back(std::move(word));
            }
        }
    }
    // A prompt and variables of the environment may come before it.
    const auto program = std::ranges::find_if(words, [](Name word) { return word.ends_with("hipblaslt-bench"); });
    words.erase(words.begin(), program != words.end() ? program + 1 : words.begin());
    return words;
}

class BenchReader {
public:
    explicit BenchReader(const Hardware& hardware) {
        call_.query.hardware = hardware;
        app_.set_help_flag();
        app_.allow_extras()->option_defaults()->take_last();
        declareSizes();
        declareTypes();
        declareEpilogue();
        declareChoice();
    }

    BenchCall read(std::vector<std::string> words) {
        declareUnused(words);
        std::ranges::reverse(words);
        try {
            app_.parse(std::move(words));
        } catch (const CLI::ParseError& error) {
            throw InputError(error.what());
        }
        if (const std::vector<std::string> rest = app_.remaining(); !rest.empty()) {
            throw InputError(fmt::format("'{}' is neither an option of `library select` nor, as far as it knows, an "
                                         "option of hipblaslt-bench or the value of one",
                                         rest.front()));
        }
        settleSizes();
        settleTypes();
        settleEpilogue();
        settleChoice();
        return std::move(call_);
    }

private:
    ProblemRecord& problem() { return call_.query.problem; }

    /// A flag of hipblaslt-bench may have a value.
    template <typename Value>
    CLI::Option* addFlag(const std::string& name, Value& value) {
        return app_.add_option(name, value)->expected(0, 1)->default_str("1");
    }

    /// A group gives these once for each GEMM.
    void addExtent(const std::string& name, std::vector<std::int64_t>& values, std::int64_t least = 0) {
        app_.add_option(name, values)
            ->allow_extra_args(false)
            ->take_all()
            ->check(CLI::Range(least, solution::largestArgument));
    }

    void declareSizes() {
        addExtent("-m,--sizem", sizes_[0]);
        addExtent("-n,--sizen", sizes_[1]);
        addExtent("--batch_count", sizes_[2], 1);
        addExtent("-k,--sizek", sizes_[3]);
        for (std::size_t tensor = 0; tensor < leading_.size(); ++tensor) {
            addExtent(fmt::format("--ld{}", "abcd"[tensor]), leading_.at(tensor));
        }
        app_.add_option("--transA", transposes_[0])->transform(CLI::IsMember({"N", "T", "C"}, CLI::ignore_case));
        app_.add_option("--transB", transposes_[1])->transform(CLI::IsMember({"N", "T", "C"}, CLI::ignore_case));
        addFlag("--batch_mode", hasPointerArrays_);
        addFlag("--grouped_gemm", problem().groupedGemm);
        addFlag("--swizzleA", problem().swizzleTensorA);
        addFlag("--swizzleB", problem().swizzleTensorB);
        // hipblaslt-bench has no such option: sparse kernels are hipSPARSELt's.
        app_.add_option("--sparse", problem().sparse)->check(CLI::Range(0, 2));
    }

    void declareTypes() {
        app_.add_option("-r,--precision", types_["--precision"]);
        for (const char* name : {"--a_type", "--b_type", "--c_type", "--d_type", "--aux_type", "--bias_type",
                                 "--compute_type", "--compute_input_typeA", "--compute_input_typeB"}) {
            app_.add_option(name, types_[name]);
        }
    }

    void declareEpilogue() {
        app_.add_option("--beta", beta_);
        addFlag("--bias_vector", hasBias_);
        app_.add_option("--bias_source", biasSource_)->transform(CLI::IsMember({"a", "b", "d"}, CLI::ignore_case));
        addFlag("--gradient", problem().useGradient);
        addFlag("--use_e", problem().useE);
        addFlag("--amaxD", problem().outputAmaxD);
        addFlag("--scaleAlpha_vector", hasAlphas_);
        addFlag("--scaleC", scalesC_);
        addFlag("--scaleD", problem().useScaleCD);
        std::vector<std::string> modes;
        std::ranges::transform(scalings, std::back_inserter(modes),
                               [](const Scaling& each) { return std::string(each.mode); });
        addFlag("--scaleA", scaleModes_[0])->check(CLI::IsMember(modes));
        addFlag("--scaleB", scaleModes_[1])->check(CLI::IsMember(modes));
        std::vector<std::string> activations;
        std::ranges::transform(activationNames, std::back_inserter(activations),
                               [](const Synonym& each) { return std::string(each.written); });
        app_.add_option("--activation_type", activation_)->transform(CLI::IsMember(activations, CLI::ignore_case));
    }

    void declareChoice() {
        app_.add_option("--workspace", workspace_)->check(CLI::NonNegativeNumber);
        addFlag("--uniform_summation_order", call_.query.isDeterministic);
        app_.add_option("--algo_method", method_);
        app_.add_option("--solution_index", index_);
        for (const auto& [name, reason] : refusedOptions) {
            const auto refuse = [why = std::string(reason)](const std::string& value) {
                return value == "0" || value == "false" ? "" : why;
            };
            app_.add_option(std::string(name))->expected(0, 1)->default_str("1")->check(refuse);
        }
    }

    void declareUnused(std::span<const std::string> words) {
        std::set<std::string> names(measuringOptions.begin(), measuringOptions.end());
        // This is a family that keeps growing.
        for (const std::string& word : words) {
            if (word.starts_with("--adaptive")) {
                names.insert(word.substr(0, word.find_first_not_of("-_abcdefghijklmnopqrstuvwxyz")));
            }
        }
        for (const std::string& name : names) {
            unused_.push_back(app_.add_option(name)->expected(0, 1));
        }
    }

    /// Outside a group the last value wins. In one, the last also serves the GEMMs that have none.
    Query::Member memberAt(std::size_t place) const {
        constexpr std::int64_t usual = 128;
        const auto at = [&](const std::vector<std::int64_t>& values, std::int64_t byDefault) {
            return values.empty() ? byDefault : values[std::min(place, values.size() - 1)];
        };
        return {{at(sizes_[0], usual), at(sizes_[1], usual), at(sizes_[2], 1), at(sizes_[3], usual)},
                {at(leading_[0], 0), at(leading_[1], 0), at(leading_[2], 0), at(leading_[3], 0)}};
    }

    void settleSizes() {
        Query& query = call_.query;
        const Query::Member first = memberAt(problem().groupedGemm ? 0 : std::numeric_limits<std::size_t>::max());
        query.size = first.size;
        query.leading = first.leading;
        const std::size_t count = std::max({sizes_[0].size(), sizes_[1].size(), sizes_[3].size()});
        for (std::size_t place = 1; problem().groupedGemm && place < count; ++place) {
            query.others.push_back(memberAt(place));
        }
        problem().transA = transposes_[0] != "N";
        problem().transB = transposes_[1] != "N";
        problem().stridedBatched = !hasPointerArrays_;
        problem().supportDeviceUserArguments = problem().groupedGemm;
    }

    std::string typeNamed(Name option, Name text) const {
        const Name stem = text.ends_with("_r") ? text.substr(0, text.size() - 2) : text;
        const config::DataTypeName* type = config::findDataType(meaningOf(typeNames, stem).value_or(stem));
        if (type == nullptr || std::isdigit(static_cast<unsigned char>(stem.front())) != 0) {
            throw InputError(
                fmt::format("{} takes a type such as f32_r, f16_r, bf16_r or f8_r, not '{}'", option, text));
        }
        // A library calls the target's own 8-bit floats by their plain names.
        const target::Target* target = target::findTarget(call_.query.hardware.target);
        const bool isOwn = type->needsFnuz && target != nullptr && target->float8 == target::Float8Format::Fnuz;
        return std::string((isOwn ? config::findDataType(config::lettersOf(*type->built)) : type)->name);
    }

    std::string type(const std::string& option, const std::string& byDefault) const {
        const std::string& text = types_.at(option);
        const bool isDefault = text.empty() || text == "default" || text == "INVALID" || text == "non-supported";
        return isDefault ? byDefault : typeNamed(option, text);
    }

    void settleTypes() {
        ProblemRecord& call = problem();
        const std::string precision = type("--precision", "Half");
        call.aType = type("--a_type", precision);
        call.bType = type("--b_type", precision);
        call.cType = type("--c_type", precision);
        call.dType = type("--d_type", precision);
        call.eType = type("--aux_type", call.dType);

        // hipBLASLt multiplies in the narrower input's type, unless a compute type such as f32_bf16_r names another.
        std::string compute = types_.at("--compute_type");
        std::string input = bytesOf(call.aType) <= bytesOf(call.bType) ? call.aType : call.bType;
        std::string inputB = bytesOf(call.aType) == bytesOf(call.bType) ? call.bType : input;
        compute.erase(0, compute.starts_with("c_") ? 2 : 0);
        if (constexpr Name wide = "f32_"; compute.starts_with(wide) && compute != "f32_r" && compute != "f32_c") {
            input = inputB = typeNamed("--compute_type", compute.substr(wide.size()));
            compute = "S";
        }
        call.setInputTypes(type("--compute_input_typeA", input), type("--compute_input_typeB", inputB));
        const bool isComplex = call.aType.starts_with("Complex");
        call.computeType = isComplex                ? call.aType
                           : !compute.empty()       ? typeNamed("--compute_type", compute)
                           : call.aType == "Double" ? "Double"
                           : call.aType == "Int8"   ? "Int32"
                                                    : "Float";
        if (call.computeType == "XFloat32") {
            call.f32XdlMathOp = std::exchange(call.computeType, "Float");
        }
        call.activationComputeDataType = call.computeType;
        call.highPrecisionAccumulate = bytesOf(call.computeType) > bytesOf(call.computeInputTypeA);
        call.conjugateA = isComplex && transposes_[0] == "C";
        call.conjugateB = isComplex && transposes_[1] == "C";
    }

    void settleEpilogue() {
        ProblemRecord& call = problem();
        call.useBeta = beta_ != 0;
        call.useBias = hasBias_ ? 1 : 0;
        // hipBLASLt has no bias of one byte, and takes f32 or a 16-bit type in its place.
        call.biasDataTypeWhiteList = {type("--bias_type", bytesOf(call.dType) > 1 ? call.dType : call.computeType)};
        call.biasSrcWhiteList = {biasSource_ == "a" ? tensorA : biasSource_ == "b" ? tensorB : tensorD};
        call.useGradient = call.useGradient || (hasBias_ && biasSource_ != "d");
        call.useScaleAlphaVec = hasAlphas_ ? 1 : 0;
        call.useScaleCD = call.useScaleCD || scalesC_;

        const Scaling& a = *std::ranges::find(scalings, scaleModes_[0], &Scaling::mode);
        const Scaling& b = *std::ranges::find(scalings, scaleModes_[1], &Scaling::mode);
        call.useScaleAB = std::max(a.useScaleAB, b.useScaleAB);
        call.mxBlockA = a.block;
        call.mxBlockB = b.block;
        call.mxTypeA = a.type;
        call.mxTypeB = b.type;

        const bool isSlope = call.useGradient && activation_ != "none";
        call.activationType = isSlope ? "D" + activation_ : std::string(*meaningOf(activationNames, activation_));
    }

    void settleChoice() {
        call_.query.workspaceBytes = workspace_ != 0 ? workspace_ : call_.query.workspaceBytes;
        for (const CLI::Option* option : unused_) {
            if (option->count() != 0) {
                call_.unusedOptions.push_back(option->get_name());
            }
        }
        if (index_ >= 0 && (method_ == "index" || method_ == "2")) {
            call_.solutionIndex = index_;
        } else if (index_ >= 0) {
            call_.unusedOptions.emplace_back("--solution_index");
        }
        std::ranges::sort(call_.unusedOptions);
    }

    CLI::App app_;
    BenchCall call_;
    std::vector<const CLI::Option*> unused_;

    std::array<std::vector<std::int64_t>, 4> sizes_; ///< M, N, batch and K.
    std::array<std::vector<std::int64_t>, 4> leading_;
    std::array<std::string, 2> transposes_{"N", "N"};
    bool hasPointerArrays_ = false;
    std::map<std::string, std::string> types_; ///< By option.
    double beta_ = 0;
    bool hasBias_ = false;
    std::string biasSource_ = "d";
    bool hasAlphas_ = false;
    bool scalesC_ = false;
    std::array<std::string, 2> scaleModes_{"0", "0"};
    std::string activation_ = "none";
    std::int64_t workspace_ = 0;
    std::string method_ = "index";
    int index_ = -1;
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
        if ((rest.empty() || rest == "B") && input.letters.size() == 1 &&
            Name("SDCZ").find(input.letters) != Name::npos) {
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
    return BenchReader(hardware).read(wordsOf(arguments));
}

std::string benchLineOf(std::string_view problemType) {
    constexpr std::size_t typesPart = 3;
    const std::vector<Name> parts = support::split(problemType, '_');
    const auto isOneOf = [&](std::size_t part, Name plain, Name transposed) {
        const Name indices = parts[part].substr(0, parts[part].size() - (parts[part].ends_with('C') ? 1 : 0));
        return indices == plain || indices == transposed;
    };
    const bool hasIndices =
        parts.size() > typesPart && parts[0] == "Cijk" && isOneOf(1, "Ailk", "Alik") && isOneOf(2, "Bljk", "Bjlk");
    const std::optional<std::string> types = hasIndices ? typeOptionsOf(parts[typesPart]) : std::nullopt;
    if (!types) {
        throw InputError(fmt::format(
            "--type: '{}' is not a problem type such as Cijk_Alik_Bljk_BBS_BH or Cijk_Ailk_Bjlk_SB", problemType));
    }
    const auto operationOf = [](Name part, Name transposed) {
        return !part.starts_with(transposed) ? 'N' : part.ends_with('C') ? 'C' : 'T';
    };
    std::string line =
        fmt::format("--transA {} --transB {} {}", operationOf(parts[1], "Alik"), operationOf(parts[2], "Bjlk"), *types);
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
