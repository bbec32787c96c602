#include "harness/toolchain/excerpt.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <elf.h>
#include <utility>

namespace kernelpin::toolchain {
namespace {

constexpr std::size_t labelsPerSection = 128;
constexpr std::size_t mostSections = 60'000; ///< Below SHN_LORESERVE.

/// All sections and symbols share the one name in it.
constexpr std::array textName{'\0', '.', 't', 'e', 'x', 't', '\0'};

template <class Item>
std::size_t append(std::string& bytes, std::span<const Item> items) {
    const std::size_t offset = (bytes.size() + 7) / 8 * 8;
    bytes.resize(offset);
    bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    return offset;
}

std::span<const Label> labelsIn(const CodeObject& object, std::uint64_t start, std::uint64_t end) {
    return {std::ranges::lower_bound(object.labels, start, {}, &Label::address),
            std::ranges::lower_bound(object.labels, end, {}, &Label::address)};
}

/// Decoding starts afresh at each label, so a section may end at any.
std::vector<Section> sectionsFor(const CodeObject& object, std::span<const Part* const> parts) {
    std::vector<Section> runs;
    const Section* lastHome = nullptr;
    for (const Part* part : parts) {
        const Section* const home = sectionFrom(object.sections, part->start);
        if (part->start == part->end || !home->fileOffset) {
            continue;
        }
        if (std::exchange(lastHome, home) != home || runs.back().address + runs.back().size != part->start) {
            runs.push_back({part->start, 0, *home->fileOffset + (part->start - home->address), true});
        }
        runs.back().size = part->end - runs.back().address;
    }
    std::vector<Section> sections;
    for (Section rest : runs) {
        const std::span<const Label> labels = labelsIn(object, rest.address, rest.address + rest.size);
        for (std::size_t next = labelsPerSection; next < labels.size() && sections.size() + runs.size() < mostSections;
             next += labelsPerSection) {
            if (const std::uint64_t size = labels[next].address - rest.address; size != 0) {
                sections.push_back({rest.address, size, rest.fileOffset, true});
                rest = {rest.address + size, rest.size - size, *rest.fileOffset + size, true};
            }
        }
        sections.push_back(rest);
    }
    return sections;
}

} // namespace

Excerpt excerptOf(const CodeObject& object, std::string_view file, std::span<const Part* const> parts) {
    Excerpt excerpt{std::string(sizeof(Elf64_Ehdr), '\0'), sectionsFor(object, parts)};
    std::vector<Elf64_Shdr> headers(1);
    std::vector<Elf64_Sym> symbols(1);
    for (Section& section : excerpt.sections) {
        for (const Label& label : labelsIn(object, section.address, section.address + section.size)) {
            symbols.push_back({.st_name = 1,
                               .st_info = label.type,
                               .st_shndx = static_cast<Elf64_Section>(headers.size()),
                               .st_value = label.address});
        }
        const std::string_view content = section.contentIn(file);
        section.fileOffset = append<char>(excerpt.bytes, content);
        headers.push_back({.sh_name = 1,
                           .sh_type = SHT_PROGBITS,
                           .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
                           .sh_addr = section.address,
                           .sh_offset = *section.fileOffset,
                           .sh_size = content.size()});
    }
    const auto namesIndex = static_cast<Elf64_Half>(headers.size());
    headers.push_back(
        {.sh_type = SHT_STRTAB, .sh_offset = append<char>(excerpt.bytes, textName), .sh_size = textName.size()});
    headers.push_back({.sh_type = SHT_SYMTAB,
                       .sh_offset = append<Elf64_Sym>(excerpt.bytes, symbols),
                       .sh_size = symbols.size() * sizeof(Elf64_Sym),
                       .sh_link = namesIndex,
                       .sh_info = static_cast<Elf64_Word>(symbols.size()),
                       .sh_entsize = sizeof(Elf64_Sym)});

    // The file's own header names the target and its features.
    Elf64_Ehdr header{};
    std::memcpy(&header, file.data(), sizeof header);
    header.e_type = ET_DYN;
    header.e_phoff = header.e_phnum = 0;
    header.e_shoff = append<Elf64_Shdr>(excerpt.bytes, headers);
    header.e_shnum = headers.size();
    header.e_shstrndx = namesIndex;
    std::memcpy(excerpt.bytes.data(), &header, sizeof header);
    return excerpt;
}

} // namespace kernelpin::toolchain
