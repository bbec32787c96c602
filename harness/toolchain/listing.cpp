#include "harness/toolchain/listing.hpp"

#include "harness/support/printable.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>

namespace kernelpin::toolchain {
namespace {

using isa::ListedInstruction;

constexpr int hexadecimal = 16;

/// Removes the first word from `text` and returns it.
std::string_view takeWord(std::string_view& text) {
    text = support::trimmed(text);
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(word.size());
    return word;
}

std::optional<std::uint64_t> numberIn(std::string_view word, int base) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, base);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

bool endsInBranchOffset(std::string_view text, std::uint32_t firstWord) {
    constexpr std::uint32_t soppPrefix = 0x17f;
    constexpr unsigned soppPrefixShift = 23;
    const bool isSopp = firstWord >> soppPrefixShift == soppPrefix;
    return (isSopp && (text.starts_with("s_branch ") || text.starts_with("s_cbranch_"))) || text.starts_with("s_call_");
}

/// For gfx1250, LLVM follows a VGPR with a guess at its bank: "v1 /*v257*/".
std::string withoutBankNotes(std::string text) {
    constexpr std::string_view open = " /*";
    constexpr std::string_view close = "*/";
    for (std::size_t start = text.find(open); start != std::string::npos; start = text.find(open, start)) {
        text.erase(start, std::min(text.find(close, start), text.size()) + close.size() - start);
    }
    return text;
}

/// With DPP on gfx12, LLVM closes the bars of v_cndmask's second source after the mask: "|v1, vcc_lo|".
std::string withMaskOutsideBars(std::string text) {
    for (const std::string_view mask : {", vcc_lo|", ", vcc|"}) {
        if (const std::size_t start = text.starts_with("v_cndmask") ? text.find(mask) : std::string::npos;
            start != std::string::npos) {
            text.erase(start + mask.size() - 1, 1).insert(start, "|");
        }
    }
    return text;
}

/// A line is "\tTEXT // ADDRESS: WORD WORD <SYMBOL>".
std::optional<ListedInstruction> parseLine(std::string_view line) {
    const std::size_t comment = line.find("// ");
    if (!line.starts_with('\t') || comment == std::string_view::npos) {
        return std::nullopt;
    }
    std::string_view rest = line.substr(comment + 2);
    const std::string_view label = takeWord(rest);
    const auto address = numberIn(label.substr(0, label.find(':')), hexadecimal);
    if (!address) {
        return std::nullopt;
    }
    ListedInstruction instruction{
        .address = *address,
        .text = withMaskOutsideBars(withoutBankNotes(std::string(support::trimmed(line.substr(0, comment)))))};
    std::uint32_t firstWord = 0;
    for (std::string_view word = takeWord(rest); const auto value = numberIn(word, hexadecimal);
         word = takeWord(rest)) {
        firstWord = instruction.size == 0 ? static_cast<std::uint32_t>(*value) : firstWord;
        instruction.size += word.size() / 2;
    }
    // LLVM prints a label in place of the offset when the symbol table has one.
    if (endsInBranchOffset(instruction.text, firstWord)) {
        instruction.text.resize(instruction.text.rfind(' ') + 1);
        instruction.text += std::to_string(static_cast<std::uint16_t>(firstWord));
    }
    // LLVM's macro for a rotating swizzle leaves out the lane bits that are kept.
    constexpr std::uint32_t keptLaneBits = 0x1F;
    if ((firstWord & keptLaneBits) != 0 && instruction.text.starts_with("ds_swizzle")) {
        if (const std::size_t start = instruction.text.find("swizzle(ROTATE"); start != std::string::npos) {
            instruction.text.replace(start, instruction.text.find(')', start) + 1 - start,
                                     std::to_string(static_cast<std::uint16_t>(firstWord)));
        }
    }
    return instruction;
}

/// The files that a line table's header lists, as `include_directories[ N] = "FOLDER"` and as `file_names[ N]:` with
/// a `name:` and a `dir_index:` below it.
class TableFiles {
public:
    void read(std::string_view line) {
        const auto numberAfter = [&](char mark) {
            const std::string_view rest = line.substr(line.find(mark) + 1);
            return numberIn(support::trimmed(rest.substr(0, rest.find(']'))), 10).value_or(0);
        };
        const std::string_view quoted =
            line.substr(0, line.rfind('"')).substr(line.find('"') == line.rfind('"') ? 0 : line.find('"') + 1);
        if (line.starts_with("include_directories[")) {
            folders_[numberAfter('[')] = quoted;
        } else if (line.starts_with("file_names[")) {
            current_ = numberAfter('[');
        } else if (line.starts_with("name:")) {
            files_[current_] = quoted;
        } else if (line.starts_with("dir_index:")) {
            files_[current_] =
                support::plainName((folders_[numberAfter(':')] / files_[current_]).lexically_normal().string());
        } else if (line.starts_with("debug_line[")) {
            folders_.clear();
        }
    }

    const std::string& pathOf(std::uint64_t file) { return files_[file]; }

private:
    std::map<std::uint64_t, std::filesystem::path> folders_;
    std::map<std::uint64_t, std::string> files_;
    std::uint64_t current_ = 0;
};

} // namespace

Listing parseDisassembly(std::string_view text) {
    Listing listing;
    for (const std::string_view line : support::linesOf(text)) {
        if (auto instruction = parseLine(line)) {
            listing.push_back(std::move(*instruction));
        }
    }
    if (!std::ranges::is_sorted(listing, {}, &ListedInstruction::address)) {
        std::ranges::stable_sort(listing, {}, &ListedInstruction::address);
    }
    return listing;
}

void addSourceLines(Listing& listing, std::string_view lineTable) {
    std::map<std::uint64_t, std::uint32_t> lineFrom;
    for (std::string_view row : support::linesOf(lineTable)) {
        if (!row.starts_with("0x") || row.ends_with("end_sequence")) {
            continue;
        }
        const auto address = numberIn(takeWord(row).substr(2), hexadecimal);
        const auto line = numberIn(takeWord(row), 10);
        if (address && line) {
            lineFrom[*address] = static_cast<std::uint32_t>(*line);
        }
    }
    // Each assembled instruction has a row of its own. Padding and data words have none, and get no line.
    for (ListedInstruction& instruction : listing) {
        if (const auto row = lineFrom.find(instruction.address); row != lineFrom.end()) {
            instruction.sourceLine = row->second;
        }
    }
}

void addOriginsFromTable(Listing& listing, std::string_view lineTable) {
    TableFiles files;
    std::map<std::uint64_t, std::string> originFrom;
    for (std::string_view row : support::linesOf(lineTable)) {
        if (!row.starts_with("0x")) {
            files.read(support::trimmed(row));
            continue;
        }
        const std::uint64_t address = numberIn(takeWord(row).substr(2), hexadecimal).value_or(0);
        const std::string line(takeWord(row));
        takeWord(row); // The column.
        const std::string& file = files.pathOf(numberIn(takeWord(row), 10).value_or(0));
        if (row.ends_with("end_sequence")) {
            originFrom.try_emplace(address);
        } else {
            originFrom[address] = line == "0" ? "" : (file + ':').append(line);
        }
    }
    for (ListedInstruction& instruction : listing) {
        if (const auto after = originFrom.upper_bound(instruction.address); after != originFrom.begin()) {
            instruction.origin = std::prev(after)->second;
        }
    }
}

} // namespace kernelpin::toolchain
