// A TensileLite name is "<indices>_<types>_<features>_MT<tile>_..._SN_<parameters>", in words joined by underscores.
// Later releases put an underscore between a feature and its type, as in "HA_S" for "HAS".
#include "harness/gemm/contract/contract_from_name.hpp"

#include "harness/gemm/contract/type_letters.hpp"
#include "harness/support/text.hpp"

#include <cctype>
#include <charconv>
#include <fmt/core.h>

namespace kernelpin::gemm {
namespace {

using enum NumberType;

/// The number after `prefix`, if that is all of the word.
std::optional<std::uint32_t> numberAfter(std::string_view prefix, std::string_view word) {
    if (!word.starts_with(prefix)) {
        return std::nullopt;
    }
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(word.data() + prefix.size(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

std::uint32_t checkedExtent(std::optional<std::uint32_t> number, std::string_view word) {
    if (!number || *number == 0 || *number > maxExtent) {
        throw NotExecutable(fmt::format("'{}' in its name must hold numbers from 1 to {}", word, maxExtent));
    }
    return *number;
}

[[noreturn]] void refuse(std::string_view word) {
    throw NotExecutable(fmt::format("the launcher does not model '{}' in its name", word));
}

/// Of a word such as "MT64x32x16".
TileSize threeNumbersAfter(std::string_view prefix, std::string_view word) {
    const auto parts = support::split(word, 'x');
    if (parts.size() < 3 || parts.size() > (prefix == "MI" ? 4 : 3)) { // MI once held its K too.
        refuse(word);
    }
    return {checkedExtent(numberAfter(prefix, parts[0]), word), checkedExtent(numberAfter("", parts[1]), word),
            checkedExtent(numberAfter("", parts.back()), word)};
}

/// Reads the words before the tile.
class ProblemWords {
public:
    ProblemWords(std::span<const std::string_view> words, std::string_view target, KernelName& name)
        : words_(words), target_(target), name_(name) {}

    /// Returns the rest.
    std::span<const std::string_view> read() {
        readIndices();
        readTypes();
        while (!peek().starts_with("MT")) {
            const std::string_view word = take();
            if (!readFactor(word) && !readFeature(word) && !readBlockScaling(word) && !readActivation(word)) {
                refuse(word);
            }
        }
        return words_;
    }

private:
    std::string_view peek(std::size_t ahead = 0) const { return ahead < words_.size() ? words_[ahead] : ""; }

    std::string_view take() {
        if (words_.empty()) {
            throw NotExecutable("its name gives no tile, such as MT64x64x32");
        }
        return std::exchange(words_, words_.subspan(1)).front();
    }

    std::vector<NumberType> types(std::string_view word) const { return typesIn(word, target_); }

    /// The one type after `prefix`, if that is all of the word.
    std::optional<NumberType> typeAfter(std::string_view prefix, std::string_view word) const {
        const auto found = types(word.starts_with(prefix) ? word.substr(prefix.size()) : "");
        return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
    }

    /// Input (one type, or A's and B's), output and compute type.
    bool isTypeTriple(std::string_view word) const {
        const auto found = types(word);
        if (found.size() != 3 && found.size() != 4) {
            return false;
        }
        const NumberType output = found[found.size() - 2];
        // Otherwise a final I stands for initial strides.
        const bool sumsIntegers = found.back() == I32 && found.front() == I8 && found[found.size() - 3] == I8;
        return (found.back() == F32 || sumsIntegers) && formatOf(output).bytes != 0;
    }

    /// The input types of a word such as "SB" or "B8F8BH", where B stands for beta and H for wide sums.
    std::vector<NumberType> shortFormInputs(std::string_view word) const {
        for (const char flag : {'H', 'B'}) {
            word.remove_suffix(word.ends_with(flag) ? 1 : 0);
        }
        const auto found = types(word);
        const auto isByteFloat = [](NumberType type) { return formatOf(type).bits == 8 && formatOf(type).hasNan(); };
        const bool isKnown = word == "S" || word == "D" || word == "I8" ||
                             (found.size() <= 2 && std::ranges::all_of(found, isByteFloat));
        return isKnown ? found : types("");
    }

    void readIndices() {
        if (peek().starts_with("Custom")) {
            take();
        }
        if (peek() != "Cijk" && peek() != "Cij") {
            throw NotExecutable("it has no .kernelpin metadata, and its name is none of TensileLite's; `kernelpin "
                                "describe` starts a --launch-file for it, or --as names it as a GEMM");
        }
        gemm_.batched = take() == "Cijk";
        const auto isTransposed = [&](std::string_view plain, std::string_view transposed) {
            const std::string_view word = take();
            if (word != plain && word != transposed) {
                refuse(word);
            }
            return word == transposed;
        };
        gemm_.transposeA = gemm_.batched ? isTransposed("Ailk", "Alik") : isTransposed("Aik", "Aki");
        gemm_.transposeB = gemm_.batched ? isTransposed("Bljk", "Bjlk") : isTransposed("Bkj", "Bjk");
    }

    void readTypes() {
        const bool namesStorage =
            types(peek()).size() == 2 && (isTypeTriple(peek(1)) || !shortFormInputs(peek(1)).empty());
        const auto stored = types(namesStorage ? take() : "");
        const std::string_view word = take();
        std::vector<NumberType> inputs = isTypeTriple(word) ? types(word) : shortFormInputs(word);
        if (inputs.empty()) {
            refuse(word);
        }
        if (isTypeTriple(word)) {
            gemm_.typeCompute = inputs.back();
            gemm_.typeD = inputs[inputs.size() - 2];
            inputs.resize(inputs.size() - 2);
        } else {
            // Of each input type, TensileLite names all problems but one by their triples.
            const bool isByte = formatOf(inputs[0]).bytes == 1;
            gemm_.typeD = isByte && inputs[0] != I8 ? Bf16 : inputs[0];
            gemm_.typeCompute = inputs[0] == I8 ? I32 : isByte ? F32 : inputs[0];
            gemm_.useBeta = word.ends_with('B') || word.ends_with("BH");
            name_.hasShortTypes = isByte;
        }
        const std::array multiplied{inputs.front(), inputs.back()};
        setInputTypes(gemm_, multiplied, namesStorage ? std::array{stored[0], stored[1]} : multiplied);
    }

    void readBiasSource(std::string_view letter) {
        features_.gradient = true;
        features_.biasSource = letter == "A" ? BiasSource::A : letter == "B" ? BiasSource::B : BiasSource::D;
    }

    /// An A before a type is the set of all activations.
    bool isBiasSource(std::size_t ahead) const {
        const std::string_view word = peek(ahead);
        return word == "B" || word == "D" || (word == "A" && types(peek(ahead + 1)).size() != 1);
    }

    void readBias(std::string_view letters) {
        if (letters.empty() && !types(peek()).empty() && (!isBiasSource(0) || isBiasSource(1))) {
            letters = take();
        }
        if (isBiasSource(0)) {
            name_.mayNameBiasType = letters.empty() && peek() == "B";
            readBiasSource(take());
        }
        gemm_.bias = Along::M;
        gemm_.biasTypes = types(letters);
        std::erase_if(gemm_.biasTypes, [](NumberType type) { return formatOf(type).bytes < 2; });
        if (gemm_.biasTypes.empty()) {
            gemm_.biasTypes = defaultBiasTypes(gemm_);
        }
    }

    bool readFactor(std::string_view word) {
        constexpr std::string_view bias = "Bias";
        if (word == "B" || word == "BH") {
            gemm_.useBeta = true;
        } else if (word == "BiasSrcA" || word == "BiasSrcB" || word == "BiasSrcD") {
            readBiasSource(word.substr(word.size() - 1));
        } else if (word == bias || (word.starts_with(bias) && !types(word.substr(bias.size())).empty())) {
            readBias(word.substr(bias.size()));
        } else if (word == "FDN" || word == "FDMN") {
            vectorDimension_ = word == "FDN" ? Along::N : Along::Either;
            gemm_.bias = gemm_.bias == Along::Nothing ? Along::Nothing : vectorDimension_;
        } else if (word == "SAB" || word == "SABV") {
            gemm_.scaleAB = word == "SAB" ? InputScale::Scalar : InputScale::Vector;
        } else if (word == "SCD") {
            gemm_.scaleCD = true;
        } else if (word == "SAV") {
            gemm_.scaleAlphaVec = vectorDimension_;
        } else {
            return word.empty() || word == "H";
        }
        return true;
    }

    bool readFeature(std::string_view word) {
        constexpr auto sparseWords =
            std::to_array<std::string_view>({"SPA", "SPAML0", "SPAML1", "SPB", "SPBML0", "SPBML1"});
        if (word == "MX") {
            gemm_.xf32 = true;
        } else if (const auto auxiliary = typeAfter("Aux", word)) {
            gemm_.typeE = auxiliary;
        } else if (const auto input = typeAfter("Grad", word)) {
            gemm_.typeE = input;
            features_.gradient = true;
        } else if (word == "AmaxD") {
            features_.amax = true;
            features_.typeAmax = gemm_.typeCompute;
        } else if (std::ranges::count(sparseWords, word) != 0) {
            features_.transposedMetadata = word.ends_with("ML1");
            features_.sparse = word.starts_with("SPA") ? Side::A : Side::B;
        } else if (word == "SR") {
            features_.stochasticRounding = true;
        } else if (word == "GB") {
            features_.pointerArrays = true;
        } else if (word == "GG") {
            name_.problem.isGrouped = true;
        } else if (word == "UserArgs") {
            name_.problem.takesUserArguments = true;
        } else {
            return false;
        }
        return true;
    }

    /// "MXAE8B32" gives A scales of type E8, for blocks of 32.
    bool readBlockScaling(std::string_view word) {
        constexpr std::size_t prefix = 3;
        const std::size_t last = word.rfind('B');
        if ((!word.starts_with("MXA") && !word.starts_with("MXB")) || last == std::string_view::npos || last < prefix) {
            return false;
        }
        const auto type = typeAfter("", word.substr(prefix, last - prefix));
        const auto block = numberAfter("B", word.substr(last));
        if (type && block) {
            (word.starts_with("MXA") ? gemm_.blockScalingA : gemm_.blockScalingB) =
                BlockScaling{checkedExtent(block, word), *type};
        }
        return type && block;
    }

    /// "A", "HA" or an activation's name in capitals, and then the type that it works in.
    bool readActivation(std::string_view word) {
        for (std::size_t length = word.size(); length > 0; --length) {
            std::string kind(word.substr(0, length));
            std::ranges::transform(kind, kind.begin(), [](unsigned char letter) { return std::tolower(letter); });
            const std::optional<Activation> only = activationNamed(kind);
            if (kind != "a" && kind != "ha" && !only) {
                continue;
            }
            const std::string_view letters = length == word.size() ? take() : word.substr(length);
            features_.activationGuard = !letters.ends_with("NG");
            const auto type = typeAfter("", letters.substr(0, letters.size() - (features_.activationGuard ? 0 : 2)));
            if (!type) {
                refuse(length == word.size() ? letters : word);
            }
            features_.onlyActivation = only;
            features_.typeActivation = type == gemm_.typeCompute ? std::nullopt : type;
            gemm_.activations = only          ? ActivationSet::None
                                : kind == "a" ? ActivationSet::All
                                              : ActivationSet::HipblasltAll;
            return true;
        }
        return false;
    }

    std::span<const std::string_view> words_;
    std::string_view target_;
    KernelName& name_;
    Contract& gemm_ = name_.problem.gemm;
    Features& features_ = gemm_.features;
    Along vectorDimension_ = Along::M;
};

/// Reads the tile and the words after it.
class ParameterWords {
public:
    explicit ParameterWords(KernelName& name) : name_(name) {}

    void read(std::span<const std::string_view> words) {
        const TileSize tile = threeNumbersAfter("MT", words.front());
        parameters_.m.tile = tile[0];
        parameters_.n.tile = tile[1];
        parameters_.k.tile = tile[2];
        for (const std::string_view word : words.subspan(1)) {
            const bool continuesList = !name_.words.empty() && (numberAfter("", word) || numberAfter("n", word));
            if (continuesList) {
                name_.words.back().append("_").append(word);
            } else if (word.starts_with("MI") && word.find('x') != std::string_view::npos) {
                name_.matrixInstruction = threeNumbersAfter("MI", word);
            } else if (!word.empty() && word != "SN" && word != "CMS") {
                name_.words.emplace_back(word);
            }
        }
        for (const std::string& word : name_.words) {
            if (isUnmodelledWord(word)) {
                refuse(word);
            }
            readSizes(word);
            readSplit(word);
            readStreamK(word);
        }
        settle();
    }

private:
    void readSizes(std::string_view word) {
        if (const auto free = numberAfter("AFEM", word)) {
            name_.freeMultiples.push_back(checkedExtent(free, word));
        } else if (const auto summation = numberAfter("ASEM", word)) {
            parameters_.k.multiple = checkedExtent(summation, word);
        } else if (const auto widthA = numberAfter("GRVWA", word)) {
            parameters_.readWidths[0] = checkedExtent(widthA, word);
        } else if (const auto widthB = numberAfter("GRVWB", word)) {
            parameters_.readWidths[1] = checkedExtent(widthB, word);
        } else if (word == "AF0") {
            parameters_.fusesActivation = false;
        } else if (word == "MXSFNS") {
            parameters_.scaleOrder = ScaleOrder::Plain;
        } else if (word == "MXSFHPS") {
            parameters_.scaleOrder = ScaleOrder::HostPreSwizzle;
        } else if (word == "MXSFIMS") {
            parameters_.scaleOrder = ScaleOrder::InMemorySwizzle;
        }
    }

    void readSplit(std::string_view word) {
        if (word == "GSUAMB") {
            parameters_.algorithm = SplitAlgorithm::MultipleBuffer;
        } else if (word == "GSUASB") {
            parameters_.algorithm = SplitAlgorithm::SingleBuffer;
        } else if (word == "GSUAMBSK") {
            parameters_.algorithm = SplitAlgorithm::SingleKernel;
        } else if (word == "GSUM") {
            parameters_.isAlwaysSplit = true;
        } else if (const auto factor = numberAfter("GSU", word)) {
            name_.split = static_cast<int>(*factor);
        } else if (numberAfter("WGM", word) || numberAfter("WGMn", word)) {
            isOfSolution_ = true;
        }
    }

    void readStreamK(std::string_view word) {
        constexpr int lastMode = 3;
        if (const auto mode = numberAfter("SK", word)) {
            if (*mode > lastMode) {
                refuse(word);
            }
            streamK_.mode = std::max(streamK_.mode, static_cast<int>(*mode));
        } else if (word == "TPSSK" || word == "TPSDP") {
            streamK_.mode = lastMode;
            streamK_.keepsTilesWhole |= word == "TPSDP";
        } else if (const auto xccs = numberAfter(word.starts_with('P') ? "PXCCM" : "SKXCCM", word)) {
            streamK_.xccMapping = std::max(streamK_.xccMapping, *xccs);
        } else if (const auto debug = numberAfter("DSK", word)) {
            streamK_.setDebug(*debug);
        } else if (word == "SKA1") {
            streamK_.atomic = true;
        } else if (word == "SKFDPO1") {
            streamK_.keepsTilesWhole = true;
        }
    }

    void settle() {
        // A name with only one free multiple could mean either.
        if (!name_.freeMultiples.empty()) {
            parameters_.m.multiple = name_.freeMultiples.front();
            parameters_.n.multiple = name_.freeMultiples.back();
        }
        if (streamK_.mode != 0) {
            parameters_.streamK = streamK_;
        }
        // A solution's name gives its launch values. A kernel's has GSU1 only if it was built for no other factor.
        if (name_.split == 0 || (name_.split == 1 && !isOfSolution_)) {
            parameters_.algorithm.reset();
        }
        parameters_.calls.grouped = name_.problem.isGrouped;
        parameters_.calls.single = !name_.problem.isGrouped;
    }

    KernelName& name_;
    Parameters& parameters_ = name_.parameters;
    StreamK streamK_{.mode = 0};
    bool isOfSolution_ = false;
};

} // namespace

KernelName readKernelName(std::string_view name, std::string_view target) {
    const std::vector<std::string_view> words = support::split(name, '_');
    // Such as Cijk_SS_PostGSU4, which names no operands and no tile.
    if (name.starts_with("Cij") && words.size() > 1 && !words[1].starts_with('A') &&
        name.find("_MT") == std::string_view::npos) {
        throw NotExecutable("it is one of TensileLite's HIP helper kernels, which only a launch file can describe");
    }
    KernelName read;
    ParameterWords(read).read(ProblemWords(words, target, read).read());
    return read;
}

Contract contractOf(const KernelName& name) {
    if (name.mayNameBiasType) {
        throw NotExecutable("'Bias_B' in its name may give the type of the bias or the source of its gradient; give "
                            "its solution with --logic");
    }
    if (name.parameters.isAlwaysSplit && !name.parameters.algorithm) {
        throw NotExecutable("'GSUM' in its name says that it is always split, but not how; give its solution with "
                            "--logic");
    }
    return contractOf(name.problem, name.parameters);
}

Contract contractFromName(std::string_view name, std::string_view target) {
    return contractOf(readKernelName(name, target));
}

} // namespace kernelpin::gemm
