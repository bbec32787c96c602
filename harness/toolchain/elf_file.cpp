#include "harness/toolchain/elf_file.hpp"

#include "harness/support/error.hpp"

#include <ar.h>
#include <fmt/core.h>
#include <gelf.h>
#include <limits>

namespace kernelpin::toolchain {
namespace {

Elf* open(std::string_view bytes) {
    static const bool isReady = elf_version(EV_CURRENT) != EV_NONE;
    // libelf writes to the bytes only if it is asked to update the file.
    return isReady ? elf_memory(const_cast<char*>(bytes.data()), bytes.size()) : nullptr;
}

/// A table's entries, in the host's form. Null if they are damaged.
Elf_Data* dataOf(Elf* elf, const ElfFile::Section& table) {
    return elf_getdata(elf_getscn(elf, table.index), nullptr);
}

} // namespace

ElfFile::ElfFile(std::string_view bytes, std::string_view kind) : kind_(kind), elf_(open(bytes), elf_end) {
    std::size_t count = 0;
    require(gelf_getehdr(elf_.get(), &header_) != nullptr && elf_getshdrnum(elf_.get(), &count) == 0);
    // To libelf, a file that ends within its table of sections has none.
    require(count != 0 || header_.e_shoff == 0);
    std::size_t names = SHN_UNDEF;
    elf_getshdrstrndx(elf_.get(), &names);
    for (std::size_t index = 0; index < count; ++index) {
        Section& section = sections_.emplace_back();
        require(gelf_getshdr(elf_getscn(elf_.get(), index), &section) != nullptr);
        section.index = index;
        section.name = nameAt(names, section.sh_name);
    }
}

const ElfFile::Section& ElfFile::section(std::size_t index) const {
    require(index < sections_.size());
    return sections_[index];
}

std::string_view ElfFile::contentOf(const Section& part) const {
    if (part.sh_type == SHT_NOBITS || part.sh_size == 0) {
        return {};
    }
    const Elf_Data* const data = elf_rawdata(elf_getscn(elf_.get(), part.index), nullptr);
    require(data != nullptr && data->d_buf != nullptr);
    return {static_cast<const char*>(data->d_buf), data->d_size};
}

ElfFile::Symbol ElfFile::symbolAt(const Section& table, std::size_t index) const {
    Symbol symbol{};
    require(index <= std::numeric_limits<int>::max() &&
            gelf_getsym(dataOf(elf_.get(), table), static_cast<int>(index), &symbol) != nullptr);
    symbol.name = nameAt(table.sh_link, symbol.st_name);
    return symbol;
}

std::vector<ElfFile::Symbol> ElfFile::symbolsIn(const Section& table) const {
    std::vector<Symbol> symbols(contentOf(table).size() / gelf_fsize(elf_.get(), ELF_T_SYM, 1, EV_CURRENT));
    for (std::size_t index = 0; index < symbols.size(); ++index) {
        symbols[index] = symbolAt(table, index);
    }
    return symbols;
}

std::vector<Elf64_Rela> ElfFile::relocationsIn(const Section& table) const {
    std::vector<Elf64_Rela> entries(contentOf(table).size() / gelf_fsize(elf_.get(), ELF_T_RELA, 1, EV_CURRENT));
    for (std::size_t index = 0; index < entries.size(); ++index) {
        require(gelf_getrela(dataOf(elf_.get(), table), static_cast<int>(index), &entries[index]) != nullptr);
    }
    return entries;
}

std::vector<ElfFile::Note> ElfFile::notesIn(const Section& notes) const {
    Elf_Data* const data = dataOf(elf_.get(), notes);
    require(data != nullptr);
    const std::string_view bytes(static_cast<const char*>(data->d_buf), data->d_size);
    std::vector<Note> found;
    for (std::size_t offset = 0; offset < bytes.size();) {
        GElf_Nhdr note{};
        std::size_t ownerAt = 0;
        std::size_t contentAt = 0;
        offset = gelf_getnote(data, offset, &note, &ownerAt, &contentAt);
        require(offset != 0);
        const std::string_view owner = bytes.substr(ownerAt, note.n_namesz);
        found.push_back({owner.substr(0, owner.find('\0')), note.n_type, bytes.substr(contentAt, note.n_descsz)});
    }
    return found;
}

void ElfFile::require(bool holds) const {
    if (!holds) {
        throw support::InputError(fmt::format("{} is truncated or damaged", kind_));
    }
}

std::string_view ElfFile::nameAt(std::size_t table, std::size_t offset) const {
    // libelf would expand a compressed table, to whatever size it declares.
    GElf_Shdr strings{};
    if (gelf_getshdr(elf_getscn(elf_.get(), table), &strings) == nullptr || (strings.sh_flags & SHF_COMPRESSED) != 0) {
        return {};
    }
    const char* const name = elf_strptr(elf_.get(), table, offset);
    return name == nullptr ? "" : name;
}

bool startsArchive(std::string_view bytes) {
    return bytes.starts_with(ARMAG);
}

std::vector<std::string_view> elfFilesIn(std::string_view bytes) {
    if (!startsArchive(bytes)) {
        return {bytes};
    }
    using Handle = std::unique_ptr<Elf, int (*)(Elf*)>;
    const Handle archive(open(bytes), elf_end);
    std::vector<std::string_view> files;
    std::size_t end = SARMAG;
    for (Elf_Cmd command = ELF_C_READ_MMAP; archive && command != ELF_C_NULL;) {
        const Handle member(elf_begin(-1, command, archive.get()), elf_end);
        const Elf_Arhdr* const header = elf_getarhdr(member.get());
        if (header == nullptr) {
            break;
        }
        const std::string_view content = bytes.substr(elf_getbase(member.get()), header->ar_size);
        end = content.end() - bytes.begin();
        if (content.starts_with(ELFMAG)) {
            files.push_back(content);
        }
        command = elf_next(member.get());
    }
    // A member is padded to an even size.
    if (end + 1 < bytes.size()) {
        throw support::InputError("the archive is truncated or damaged");
    }
    return files;
}

} // namespace kernelpin::toolchain
