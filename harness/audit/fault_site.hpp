#pragma once

#include "harness/isa/opcode.hpp"
#include "harness/isa/registers.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::audit {

/// A line of plain assembly that holds an instruction. Its views point into the whole text.
struct Line {
    std::size_t line = 0;
    std::string_view text;
    bool startsKernel = false;

    std::string_view mnemonic() const { return text.substr(0, text.find_first_of(" \t")); }
    const isa::Opcode& opcode() const { return isa::opcodeOf(text); }
};

/// A part of an instruction's text, and what could stand there instead.
struct Edit {
    std::string_view part;
    std::vector<std::string> replacements;
};

/// A line, and the ways to give it one kind of fault.
struct Site {
    Line instruction;
    std::vector<Edit> edits;
};

/// A line without its comment and its indentation.
std::string_view codeOf(std::string_view line);

std::vector<Line> instructionsOf(std::string_view assembly);

/// The names, numbers and register ranges after the mnemonic. Remarks are left out, and so is a list in
/// brackets that is no register.
std::vector<std::string_view> wordsOf(const Line& instruction);

std::optional<std::int64_t> integerOf(std::string_view word);

/// Only those that an allocator chooses.
std::optional<isa::RegisterRange> registersOf(std::string_view word);

/// `part` must point into `text`.
std::string withReplaced(std::string_view text, std::string_view part, std::string_view replacement);

} // namespace kernelpin::audit
