#include "tests/fuzz/garble.hpp"

#include <array>
#include <random>

namespace kernelpin::fuzz {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view wordEnds = " \t\n,:[]{}()\"=";

/// The edges of each width, and values of the wrong type.
constexpr auto oddValues = std::to_array<std::string_view>(
    {"0",    "1",     "2",    "3",     "4",          "7",           "8",          "16",
     "31",   "32",    "63",   "64",    "128",        "255",         "256",        "1024",
     "4096", "65535", "-1",   "65536", "2147483647", "-2147483648", "4294967295", "9223372036854775807",
     "0.5",  "1e300", "null", "true",  "[]",         "{}",          "\"\"",       "-9223372036854775808"});

class Garbler {
public:
    explicit Garbler(std::uint32_t seed) : random_(seed) {}

    std::string garble(std::string_view input, std::string_view donor) {
        const auto replaced = [&](std::string_view part, std::string_view text) {
            return std::string(input).replace(part.data() - input.data(), part.size(), text);
        };
        const std::string_view line = lineOf(input);
        const std::string_view place = input.substr(below(input.size()), 1);
        switch (pick(faults)) {
        case Fault::Cut: return std::string(input.begin(), place.begin());
        case Fault::Byte: return replaced(place, std::string(1, static_cast<char>(random_())));
        case Fault::Number: return replaced(numberOf(input), pick(oddValues));
        case Fault::Value: return replaced(wordOf(input), pick(oddValues));
        case Fault::Word: return replaced(wordOf(input), wordOf(donor));
        case Fault::LostLine: return replaced(line, "");
        case Fault::OtherLine: return replaced(line, lineOf(donor));
        case Fault::ExtraLine: return replaced(line.substr(0, 0), lineOf(donor));
        }
        return {};
    }

private:
    enum class Fault { Cut, Byte, Number, Value, Word, LostLine, OtherLine, ExtraLine };
    /// Those that reach furthest are listed more than once.
    static constexpr std::array faults{Fault::Cut,      Fault::Byte,      Fault::Number,    Fault::Number,
                                       Fault::Number,   Fault::Value,     Fault::Word,      Fault::Word,
                                       Fault::LostLine, Fault::OtherLine, Fault::ExtraLine, Fault::ExtraLine};

    std::size_t below(std::size_t count) { return count == 0 ? 0 : random_() % count; }

    template <typename Item, std::size_t Count>
    Item pick(const std::array<Item, Count>& items) {
        return items[below(Count)];
    }

    /// With its newline.
    std::string_view lineOf(std::string_view text) {
        text.remove_prefix(text.substr(0, below(text.size())).rfind('\n') + 1);
        return text.substr(0, std::min(text.find('\n'), text.size()) + 1);
    }

    std::string_view wordOf(std::string_view text) {
        text.remove_prefix(text.substr(0, below(text.size())).find_last_of(wordEnds) + 1);
        text.remove_prefix(std::min(text.find_first_not_of(wordEnds), text.size()));
        return text.substr(0, text.find_first_of(wordEnds));
    }

    std::string_view numberOf(std::string_view text) {
        text.remove_prefix(std::min(text.find_first_of(digits, below(text.size())), text.size()));
        return text.substr(0, text.find_first_not_of(digits));
    }

    std::mt19937 random_;
};

} // namespace

std::string garbled(std::string_view input, std::string_view donor, std::uint32_t seed) {
    return Garbler(seed).garble(input, donor);
}

} // namespace kernelpin::fuzz
