#include "tests/harness/emulator/value_table.hpp"

#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>

namespace kernelpin::emulator::testing {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words = support::split(text, ' ');
    std::erase(words, "");
    return words;
}

/// The two ends of `FIRST<separator>LAST`, or the whole text twice.
std::pair<std::string_view, std::string_view> endsOf(std::string_view text, std::string_view separator) {
    const std::size_t at = text.find(separator);
    return {text.substr(0, at), at == none ? text : text.substr(at + separator.size())};
}

std::uint64_t numberOf(std::string_view text, int base) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
    if (error != std::errc() || end != text.end()) {
        throw std::runtime_error(fmt::format("'{}' is not a number", text));
    }
    return number;
}

Allowed allowedBy(std::string_view word) {
    if (word == "?") {
        return {.mask = 0};
    }
    word.remove_suffix(word.ends_with('*') ? 1 : 0);
    if (const auto [middle, distance] = endsOf(word, "~"); middle != word) {
        return {numberOf(middle, 16) - numberOf(distance, 16), numberOf(middle, 16) + numberOf(distance, 16)};
    }
    const auto [range, mask] = endsOf(word, "/");
    const auto [low, high] = endsOf(range, "..");
    return {numberOf(low, 16), numberOf(high, 16), range == word ? Allowed().mask : numberOf(mask, 16)};
}

Series locate(std::string_view name) {
    struct File {
        std::string_view prefix;
        unsigned slot;
        unsigned dwords;
        unsigned firstNumber = 0;
    };
    constexpr File files[] = {{"vcc", slot::vcc, 2},     {"exec", slot::exec, 2},     {"scc", slot::scc, 1},
                              {"lds", slot::lds, 4},     {"global", slot::global, 4}, {"v", slot::vgprs, 16, 16},
                              {"s", slot::sgprs, 16, 16}};
    for (const File& file : files) {
        if (name == file.prefix && file.dwords <= 2) {
            return {std::string(name), file.slot, file.dwords};
        }
        if (name.starts_with(file.prefix)) {
            const std::string_view rest = name.substr(file.prefix.size());
            const auto [from, to] = endsOf(rest.starts_with('[') ? rest.substr(1, rest.size() - 2) : rest, ":");
            const auto first = static_cast<unsigned>(numberOf(from, 10)) - file.firstNumber;
            const auto last = static_cast<unsigned>(numberOf(to, 10)) - file.firstNumber;
            if (first <= last && last - first < 2 && last < file.dwords) {
                return {std::string(name), file.slot + first, last - first + 1};
            }
        }
    }
    throw std::runtime_error(fmt::format("'{}' is not a place that a table can name", name));
}

Series seriesOf(std::string_view text, const std::vector<Series>& given) {
    const std::vector<std::string_view> words = wordsOf(text);
    if (words.size() < 2 || (!given.empty() && words.size() != 1 + given.front().cases.size())) {
        throw std::runtime_error("a place needs one value for each case");
    }
    Series series = locate(words.front());
    std::transform(words.begin() + 1, words.end(), std::back_inserter(series.cases), allowedBy);
    return series;
}

Targets targetsOf(std::string_view text) {
    Targets targets = 0;
    for (const std::string_view word : wordsOf(text)) {
        if (const std::optional<Target> named = targetNamed(word)) {
            targets |= only(*named);
            continue;
        }
        const auto [from, to] = endsOf(word == "all" ? "gfx90a..gfx1250" : word, "..");
        const auto* first = std::ranges::find(mainTargets, from, nameOf);
        const auto* last = std::ranges::find(mainTargets, to, nameOf);
        if (first > last || last == std::end(mainTargets)) {
            throw std::runtime_error(fmt::format("'{}' names no targets", word));
        }
        std::for_each(first, last + 1, [&](Target target) { targets |= only(target); });
    }
    return targets;
}

ValueRow rowOf(std::string_view line, std::string place, std::shared_ptr<const std::vector<Series>> given) {
    const std::vector<std::string_view> parts = support::split(line, ';');
    if (parts.size() < 3 || given->empty() || targetsOf(parts[1]) == 0) {
        throw std::runtime_error("an instruction needs given values above it, targets and a result");
    }
    ValueRow row{std::move(place), std::string(support::trimmed(parts[0])), targetsOf(parts[1]), std::move(given)};
    for (const std::string_view part : std::span(parts).subspan(2)) {
        row.results.push_back(seriesOf(part, *row.given));
    }
    return row;
}

} // namespace

std::vector<ValueRow> readValueTable(const std::filesystem::path& path) {
    constexpr std::string_view keyword = "given ";
    const std::string text = support::readFile(path);
    std::vector<ValueRow> rows;
    auto given = std::make_shared<std::vector<Series>>();
    unsigned number = 0;
    for (const std::string_view line : support::linesOf(text)) {
        const std::string place = fmt::format("{}:{}", path.string(), ++number);
        try {
            if (line.empty()) {
                given = std::make_shared<std::vector<Series>>();
            } else if (line.starts_with(keyword)) {
                given->push_back(seriesOf(line.substr(keyword.size()), *given));
            } else if (!line.starts_with('#')) {
                rows.push_back(rowOf(line, place, given));
            }
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(fmt::format("{}: {}", place, error.what()));
        }
    }
    return rows;
}

} // namespace kernelpin::emulator::testing
