#include "harness/toolchain/variant.hpp"

#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <fmt/format.h>
#include <set>

namespace kernelpin::toolchain {
namespace {

constexpr std::size_t digestDigits = 6;
constexpr std::size_t longestWord = 24;
constexpr std::size_t mostShown = 6; ///< Ranges in a name, and as many types.

struct TunedOption {
    std::string_view key;
    std::string_view title;
    std::string_view byDefault; ///< It is left out then, so that a Triton that lacks the option gives the same name.
};

constexpr std::array<TunedOption, 7> tunedOptions{{{"num_warps", "warps"},
                                                   {"num_stages", "stages"},
                                                   {"num_ctas", "ctas", "1"},
                                                   {"waves_per_eu", "waves", "0"},
                                                   {"matrix_instr_nonkdim", "nonkdim", "0"},
                                                   {"kpack", "kpack", "1"},
                                                   {"schedule_hint", "", "none"}}};

std::string shortDigest(std::string_view text) {
    return support::hexDigest(text).substr(0, digestDigits);
}

std::string wordOf(std::string_view text) {
    std::string word(text.substr(0, longestWord));
    std::ranges::replace_if(word, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return word;
}

/// What follows the first `opening`, up to any of the `closers`. Empty if there is no opening.
std::string_view between(std::string_view text, std::string_view opening, std::string_view closers) {
    const std::size_t start = text.find(opening);
    text = start == std::string_view::npos ? "" : text.substr(start + opening.size());
    return text.substr(0, text.find_first_of(closers));
}

/// Triton calls a value after the variable that its line assigns, with a number if there are several: "%offsets_3".
std::string_view variableOf(std::string_view line) {
    std::string_view name = line.starts_with('%') ? between(line, "%", " :,") : "";
    const std::size_t last = name.find_last_not_of("0123456789");
    return last == std::string_view::npos ? "" : name[last] == '_' ? name.substr(0, last) : name;
}

class IrReader {
public:
    explicit IrReader(Variant& variant) : variant_(variant) {}

    void read(std::string_view ir) {
        bool isUsers = false;
        for (const std::string_view spaced : support::linesOf(ir)) {
            const std::string_view line = support::trimmed(spaced);
            if (line.starts_with("tt.func ")) {
                // Triton's own functions change with its releases.
                isUsers = between(line, "@", "(").find("triton.") > 1;
                if (line.starts_with("tt.func public ")) {
                    readArguments(line);
                }
            } else if (isUsers && !line.starts_with('#')) {
                readOperation(line);
            }
        }
    }

    void mark(std::string_view text) { ++variant_.marks[shortDigest(text)]; }

    /// Sorted by variable, so that moving a line changes no name.
    std::string name() {
        std::ranges::stable_sort(ranges_, {}, &Range::variable);
        std::string name = variant_.options;
        std::set<std::string> shown;
        std::string whole = signature_;
        for (const Range& range : ranges_) {
            const std::string word = range.variable + range.extent;
            whole += ' ' + word;
            name += shown.size() < mostShown && shown.insert(word).second ? '-' + word : "";
        }
        shown.clear();
        for (const std::string& type : variant_.types) {
            const bool isNew = type.starts_with('*') && shown.size() < mostShown && shown.insert(type).second;
            name += isNew ? '-' + type.substr(1) : "";
        }
        return whole.empty() ? name : name + '-' + shortDigest(whole);
    }

private:
    struct Range {
        std::string variable;
        std::string extent;
    };

    /// Each is like `%x: !tt.ptr<f32> {tt.divisibility = 16 : i32} loc("x"(#loc))`.
    void readArguments(std::string_view line) {
        const std::vector<std::string_view> arguments = support::split(line.substr(0, line.find(" attributes ")), '%');
        for (const std::string_view argument : std::span(arguments).subspan(1)) {
            const std::string_view pointee = between(argument, ": !tt.ptr<", ",>");
            const std::string_view facts = between(argument, "{", "}");
            variant_.types.push_back(pointee.empty() ? wordOf(between(argument, ": ", " ,)")) : '*' + wordOf(pointee));
            signature_ += fmt::format("{}{{{}}}", variant_.types.back(), facts);
            mark(fmt::format("{} {}", argument.substr(0, argument.find(':')), facts));
        }
    }

    void readOperation(std::string_view line) {
        line = line.substr(0, line.find(" loc("));
        const std::string_view variable = variableOf(line);
        const std::string_view text = line.starts_with('%') ? between(line, " = ", "") : line;
        const std::string_view operation = text.substr(0, text.find_first_of(" ("));
        if (operation == "tt.make_range") {
            addRange(variable, between(text, "tensor<", "x"));
        } else if (operation == "tt.make_tensor_ptr" || operation == "tt.make_tensor_descriptor") {
            for (const std::string_view extent : support::split(between(text, "tensor<", ">"), 'x')) {
                addRange(variable, extent);
            }
        } else if (operation == "arith.constant") {
            mark(fmt::format("{} {}", variable, text.substr(0, text.find(" : "))));
        } else if (operation == "tt.call") {
            // The callee's name holds the `constexpr` values that it was given.
            mark(between(text, "@", "%"));
        } else {
            mark(operation);
        }
    }

    void addRange(std::string_view variable, std::string_view extent) {
        if (!extent.empty() && std::isdigit(static_cast<unsigned char>(extent.front())) != 0) {
            mark(fmt::format("range {} {}", ranges_.size(), extent));
            mark(fmt::format("range {} {}", variable, extent));
            ranges_.push_back({wordOf(variable), wordOf(extent)});
            variant_.extents.push_back(wordOf(extent));
        }
    }

    Variant& variant_;
    std::string signature_;
    std::vector<Range> ranges_;
};

/// Whether leaving some items out of the longer gives the shorter.
bool nests(std::span<const std::string> a, std::span<const std::string> b) {
    if (a.size() > b.size()) {
        std::swap(a, b);
    }
    for (const std::string& item : b) {
        a = a.subspan(!a.empty() && a.front() == item ? 1 : 0);
    }
    return a.empty();
}

std::vector<std::string> wordsIn(std::string_view text) {
    std::vector<std::string> words;
    for (const std::string_view word : support::split(text, ' ')) {
        if (!word.empty()) {
            words.emplace_back(word);
        }
    }
    return words;
}

} // namespace

std::string Variant::text() const {
    std::string line = fmt::format("{}; {}; {};", options, fmt::join(types, " "), fmt::join(extents, " "));
    for (const auto& [digest, count] : marks) {
        line += count == 1 ? ' ' + digest : fmt::format(" {}*{}", digest, count);
    }
    return line;
}

Variant Variant::fromText(std::string_view text) {
    std::vector<std::string_view> parts = support::split(text, ';');
    parts.resize(4);
    Variant variant{std::string(parts[0]), wordsIn(parts[1]), wordsIn(parts[2])};
    for (const std::string& word : wordsIn(parts[3])) {
        const std::string_view times = between(word, "*", "");
        unsigned& count = variant.marks[word.substr(0, word.find('*'))] = 1;
        std::from_chars(times.data(), times.data() + times.size(), count);
    }
    return variant;
}

NamedVariant variantOf(const SideFile& sideFile, std::string_view ir) {
    Variant variant;
    IrReader reader(variant);
    for (const TunedOption& tuned : tunedOptions) {
        const auto option = std::ranges::find(sideFile.options, tuned.key, &SideFile::Option::name);
        if (option != sideFile.options.end() && option->value != tuned.byDefault) {
            variant.options +=
                fmt::format("{}{}{}", variant.options.empty() ? "" : "-", tuned.title, wordOf(option->value));
        }
    }
    for (const SideFile::Option& option : sideFile.options) {
        reader.mark(option.name + '=' + option.value);
    }
    if (ir.empty()) {
        reader.mark(fmt::format("shared={}", sideFile.launch.ldsBytes)); // The only trace of its block sizes.
    }
    reader.read(ir);
    std::ranges::sort(variant.extents);
    std::string name = reader.name();
    return {std::move(variant), std::move(name)};
}

std::optional<std::size_t> distanceBetween(const Variant& a, const Variant& b) {
    if (a.options != b.options || !nests(a.types, b.types) || !nests(a.extents, b.extents)) {
        return std::nullopt;
    }
    std::size_t distance = 0;
    for (const auto& [one, other] : {std::pair(&a, &b), {&b, &a}}) {
        for (const auto& [digest, count] : one->marks) {
            const auto found = other->marks.find(digest);
            distance += count - (found == other->marks.end() ? 0 : std::min(count, found->second));
        }
    }
    return distance;
}

} // namespace kernelpin::toolchain
