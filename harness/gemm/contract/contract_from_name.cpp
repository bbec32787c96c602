// A TensileLite name is "<indices>_<types>_<features>_MT<tile>_..._SN_<parameters>", in words joined by underscores.
#include "harness/gemm/contract/contract.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <fmt/core.h>
#include <utility>

namespace kernelpin::gemm {
namespace {

using enum NumberType;

/// TensileLite has a counter for each wave and batch of stores, which no name gives. This is more than any kernel has.
constexpr std::uint32_t countersPerTile = 4096;
constexpr std::uint32_t widestLoadBytes = 16;
constexpr Ordering defaultOrdering{.workGroupMapping = 8, .staggerU = 32};

struct TypeLetters {
    std::string_view letters;
    NumberType type;
    NumberType typeOnGfx942;
};

/// Longer spellings come first, so that "B8" is not read as "B".
constexpr std::array<TypeLetters, 10> typeLetters{{
    {"F8N", Fp8Fnuz, Fp8Fnuz},
    {"B8N", Bf8Fnuz, Bf8Fnuz},
    {"F8", Fp8, Fp8Fnuz},
    {"B8", Bf8, Bf8Fnuz},
    {"I8", I8, I8},
    {"H", F16, F16},
    {"B", Bf16, Bf16},
    {"S", F32, F32},
    {"D", F64, F64},
    {"I", I32, I32},
}};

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

class NameReader {
public:
    NameReader(std::string_view name, std::string_view target) : words_(support::split(name, '_')), target_(target) {}

    Contract read() {
        readIndices();
        readTypes();
        while (!peek().starts_with("MT")) {
            readFeature(take());
        }
        readTile(take());
        readParameters();
        settleDivision();
        contract_.orderings = {defaultOrdering};
        contract_.allowances = tensileLiteAllowances;
        contract_.policy = tensileLitePolicy;
        return contract_;
    }

private:
    std::string_view peek(std::size_t ahead = 0) const {
        return next_ + ahead < words_.size() ? words_[next_ + ahead] : std::string_view();
    }

    std::string_view take() {
        if (next_ == words_.size()) {
            throw NotExecutable("its name gives no tile, such as MT64x64x32");
        }
        return words_[next_++];
    }

    [[noreturn]] static void refuse(std::string_view word) {
        throw NotExecutable(fmt::format("the launcher does not model '{}' in its name", word));
    }

    /// Empty unless the whole word is type letters.
    std::vector<NumberType> typesIn(std::string_view word) const {
        std::vector<NumberType> types;
        while (!word.empty()) {
            const auto* const row = std::ranges::find_if(
                typeLetters, [&](const TypeLetters& candidate) { return word.starts_with(candidate.letters); });
            if (row == typeLetters.end()) {
                return {};
            }
            types.push_back(target_ == "gfx942" ? row->typeOnGfx942 : row->type);
            word.remove_prefix(row->letters.size());
        }
        return types;
    }

    /// Input (one type, or A's and B's), output and compute type.
    bool isTypeTriple(std::string_view word) const {
        const auto types = typesIn(word);
        return (types.size() == 3 || types.size() == 4) && (types.back() == F32 || types.back() == I32);
    }

    void readIndices() {
        if (peek() != "Cijk" && peek() != "Cij") {
            throw NotExecutable("it has no .kernelpin metadata, and its name does not give a GEMM in TensileLite's "
                                "scheme; describe it with --as, or give a --launch-file");
        }
        contract_.batched = take() == "Cijk";
        const auto isTransposed = [&](std::string_view plain, std::string_view transposed) {
            const std::string_view word = take();
            if (word != plain && word != transposed) {
                refuse(word);
            }
            return word == transposed;
        };
        contract_.transposeA = contract_.batched ? isTransposed("Ailk", "Alik") : isTransposed("Aik", "Aki");
        contract_.transposeB = contract_.batched ? isTransposed("Bljk", "Bjlk") : isTransposed("Bkj", "Bjk");
    }

    void readTypes() {
        const auto stored = typesIn(peek()).size() == 2 && isTypeTriple(peek(1)) ? typesIn(take()) : typesIn("");
        const std::string_view word = take();
        if (isTypeTriple(word)) {
            const auto types = typesIn(word);
            contract_.typeA = types.front();
            contract_.typeB = types[types.size() - 3];
            contract_.typeD = types[types.size() - 2];
            contract_.typeCompute = types.back();
        } else if (word == "S" || word == "SB" || word == "D" || word == "DB") {
            contract_.typeA = contract_.typeB = contract_.typeD = contract_.typeCompute = typesIn(word).front();
            contract_.useBeta = word.ends_with('B');
        } else {
            refuse(word);
        }
        for (const NumberType type : {contract_.typeA, contract_.typeCompute, contract_.typeD}) {
            if (formatOf(type).bytes > 1 && std::ranges::count(defaultBiasTypes_, type) == 0) {
                defaultBiasTypes_.push_back(type);
            }
        }
        if (!stored.empty()) {
            contract_.convertedA = std::exchange(contract_.typeA, stored[0]);
            contract_.convertedB = std::exchange(contract_.typeB, stored[1]);
        }
    }

    void readFeature(std::string_view word) {
        constexpr std::string_view bias = "Bias";
        constexpr std::string_view auxiliary = "Aux";
        const std::vector<NumberType> compute{contract_.typeCompute};
        if (word == "B" || word == "BH") {
            contract_.useBeta = true;
        } else if (word == "MX") {
            contract_.xf32 = true;
        } else if (word.starts_with(auxiliary) && typesIn(word.substr(auxiliary.size())).size() == 1) {
            contract_.typeE = typesIn(word.substr(auxiliary.size())).front();
        } else if (word == bias || (word.starts_with(bias) && !typesIn(word.substr(bias.size())).empty())) {
            contract_.bias = Along::M;
            contract_.biasTypes = word == bias ? defaultBiasTypes_ : typesIn(word.substr(bias.size()));
        } else if (word == "FDN" || word == "FDMN") {
            vectorDimension_ = word == "FDN" ? Along::N : Along::Either;
            contract_.bias = contract_.bias == Along::Nothing ? Along::Nothing : vectorDimension_;
        } else if (word.starts_with('A') && typesIn(word.substr(1)) == compute) {
            contract_.activations = ActivationSet::All;
        } else if (word.starts_with("HA") && typesIn(word.substr(2)) == compute) {
            contract_.activations = ActivationSet::HipblasltAll;
        } else if (word == "SAB" || word == "SABV") {
            contract_.scaleAB = word == "SAB" ? InputScale::Scalar : InputScale::Vector;
        } else if (word == "SCD") {
            contract_.scaleCD = true;
        } else if (word == "SAV") {
            contract_.scaleAlphaVec = vectorDimension_;
        } else if (!word.empty() && word != "H" && word != "UserArgs") {
            refuse(word);
        }
    }

    void readTile(std::string_view word) {
        const auto parts = support::split(word, 'x');
        if (parts.size() != 3) {
            refuse(word);
        }
        contract_.m.tile = checkedExtent(numberAfter("MT", parts[0]), word);
        contract_.n.tile = checkedExtent(numberAfter("", parts[1]), word);
        contract_.k.tile = checkedExtent(numberAfter("", parts[2]), word);
    }

    void readParameters() {
        // TensileLite loads whole vectors along a contiguous M or N, and is never given a size below one vector.
        std::uint32_t vectorA = widestLoadBytes / formatOf(contract_.typeA).bytes;
        std::uint32_t vectorB = widestLoadBytes / formatOf(contract_.typeB).bytes;
        std::vector<std::uint32_t> freeMultiples;
        while (next_ < words_.size()) {
            const std::string_view word = take();
            if (const auto free = numberAfter("AFEM", word)) {
                freeMultiples.push_back(checkedExtent(free, word));
            } else if (const auto summation = numberAfter("ASEM", word)) {
                contract_.k.multiple = checkedExtent(summation, word);
            } else if (const auto widthA = numberAfter("GRVWA", word)) {
                vectorA = checkedExtent(widthA, word);
            } else if (const auto widthB = numberAfter("GRVWB", word)) {
                vectorB = checkedExtent(widthB, word);
            } else if (word == "AF0") {
                contract_.activations = ActivationSet::None; // Not fused: another kernel applies it.
            } else {
                readDivision(word);
            }
        }
        // M's and N's multiples have one abbreviation, so a name with only one could mean either.
        if (!freeMultiples.empty()) {
            contract_.m.multiple = freeMultiples.front();
            contract_.n.multiple = freeMultiples.back();
        }
        contract_.m.minimum = contract_.transposeA ? 1 : vectorA;
        contract_.n.minimum = contract_.transposeB ? vectorB : 1;
    }

    void readDivision(std::string_view word) {
        constexpr std::uint32_t lastStreamKMode = 3;
        if (const auto mode = numberAfter("SK", word)) {
            if (*mode > lastStreamKMode) {
                refuse(word);
            }
            streamK_.mode = static_cast<int>(*mode);
        } else if (const auto xccs = numberAfter("SKXCCM", word)) {
            streamK_.xccMapping = *xccs;
        } else if (const auto debug = numberAfter("DSK", word)) {
            streamK_.setDebug(*debug);
        } else if (word == "SKA1") {
            streamK_.atomic = true;
        } else if (word == "GSUAMB") {
            algorithm_ = SplitAlgorithm::MultipleBuffer;
        } else if (word == "GSUASB") {
            algorithm_ = SplitAlgorithm::SingleBuffer;
        } else if (word == "GSUAMBSK") {
            algorithm_ = SplitAlgorithm::SingleKernel;
        } else if (word == "GSU0") {
            neverSplits_ = true;
        }
    }

    /// The factor of GlobalSplitU is not in a name, because every kernel but a GSU0 one takes any.
    void settleDivision() {
        if (streamK_.mode != 0) {
            contract_.streamK = streamK_;
        } else if (algorithm_ && !neverSplits_) {
            contract_.split = {.algorithm = *algorithm_, .runsUnsplit = true, .countersPerTile = countersPerTile};
        }
        const bool singleBuffer = contract_.splitsBy(SplitAlgorithm::SingleBuffer);
        if (singleBuffer || (contract_.streamK && streamK_.atomic)) {
            contract_.followUps.push_back({.when = When::Before});
        }
        if (contract_.splitsBy(SplitAlgorithm::MultipleBuffer) ||
            (singleBuffer && contract_.typeD != contract_.typeCompute)) {
            contract_.followUps.push_back({.when = When::After});
        }
    }

    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
    std::string_view target_;
    Contract contract_;
    std::vector<NumberType> defaultBiasTypes_;
    Along vectorDimension_ = Along::M;
    StreamK streamK_{.mode = 0};
    std::optional<SplitAlgorithm> algorithm_;
    bool neverSplits_ = false;
};

} // namespace

Contract contractFromName(std::string_view name, std::string_view target) {
    return NameReader(name, target).read();
}

} // namespace kernelpin::gemm
