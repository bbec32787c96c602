// libelf, behind types that need no freeing.
#pragma once

#include <cstdint>
#include <elf.h>
#include <memory>
#include <string_view>
#include <vector>

struct Elf;

namespace kernelpin::toolchain {

/// An ELF file in memory, for any machine. It refers to the bytes. Each function throws an InputError with the cause if
/// what it reads is damaged, and the caller adds the file's name.
class ElfFile {
public:
    struct Section : Elf64_Shdr {
        std::size_t index = 0;
        std::string_view name; ///< Like a symbol's, empty if its table lacks it.
    };

    struct Symbol : Elf64_Sym {
        std::string_view name;
    };

    struct Note {
        std::string_view owner;
        std::uint32_t type = 0;
        std::string_view content;
    };

    /// Messages call it `kind`.
    explicit ElfFile(std::string_view bytes, std::string_view kind = "the code object");

    const Elf64_Ehdr& header() const { return header_; }
    const std::vector<Section>& sections() const { return sections_; }
    const Section& section(std::size_t index) const;

    /// Empty if the file does not hold it, as with `.bss`.
    std::string_view contentOf(const Section& part) const;
    Symbol symbolAt(const Section& table, std::size_t index) const;
    std::vector<Symbol> symbolsIn(const Section& table) const;
    std::vector<Elf64_Rela> relocationsIn(const Section& table) const;
    std::vector<Note> notesIn(const Section& notes) const;

private:
    void require(bool holds) const;
    std::string_view nameAt(std::size_t table, std::size_t offset) const;

    std::string_view kind_;
    std::unique_ptr<Elf, int (*)(Elf*)> elf_;
    Elf64_Ehdr header_{};
    std::vector<Section> sections_;
};

bool startsArchive(std::string_view bytes);

/// The ELF files in a static archive, or else the file itself. Throws as `ElfFile` does.
std::vector<std::string_view> elfFilesIn(std::string_view bytes);

} // namespace kernelpin::toolchain
