#include "harness/toolchain/code_object.hpp"

#include "harness/support/error.hpp"
#include "harness/toolchain/metadata.hpp"

#include <algorithm>
#include <cstring>
#include <elf.h>
#include <fmt/core.h>
#include <map>
#include <set>

namespace kernelpin::toolchain {
namespace {

using support::InputError;

constexpr std::uint32_t metadataNoteType = 32; // NT_AMDGPU_METADATA
constexpr std::size_t entryOffsetField = 16;   // In the descriptor: KERNEL_CODE_ENTRY_BYTE_OFFSET.
constexpr std::string_view descriptorSuffix = ".kd";
/// Decoded, code takes some hundred times its size.
constexpr std::uint64_t maxKernelBytes = 4 << 20;

struct Machine {
    std::uint8_t code; ///< EF_AMDGPU_MACH, from LLVM's AMDGPU usage guide.
    std::string_view target;
};

constexpr std::array<Machine, 17> machines{{
    {0x2c, "gfx900"},
    {0x2f, "gfx906"},
    {0x30, "gfx908"},
    {0x36, "gfx1030"},
    {0x3f, "gfx90a"},
    {0x41, "gfx1100"},
    {0x43, "gfx1150"},
    {0x44, "gfx1103"},
    {0x46, "gfx1101"},
    {0x47, "gfx1102"},
    {0x48, "gfx1200"},
    {0x49, "gfx1250"},
    {0x4a, "gfx1151"},
    {0x4c, "gfx942"},
    {0x4e, "gfx1201"},
    {0x4f, "gfx950"},
    {0x55, "gfx1152"},
}};

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        throw InputError("the code object is truncated or damaged");
    }
    return bytes.substr(offset, size);
}

template <typename Record>
Record recordAt(std::string_view bytes, std::uint64_t offset) {
    Record record;
    const std::string_view part = slice(bytes, offset, sizeof record);
    std::memcpy(&record, part.data(), part.size());
    return record;
}

class ElfFile {
public:
    explicit ElfFile(std::string_view bytes) : bytes_(bytes), header_(recordAt<Elf64_Ehdr>(bytes, 0)) {
        if (header_.e_ident[EI_CLASS] != ELFCLASS64 || header_.e_machine != EM_AMDGPU) {
            throw InputError("this ELF file is not for an AMD GPU");
        }
        for (std::size_t index = 0; index < header_.e_shnum; ++index) {
            sections_.push_back(recordAt<Elf64_Shdr>(bytes, header_.e_shoff + index * sizeof(Elf64_Shdr)));
        }
    }

    bool isLinked() const { return header_.e_type != ET_REL; }

    std::string target() const {
        const auto code = static_cast<std::uint8_t>(header_.e_flags);
        const auto* const machine = std::ranges::find(machines, code, &Machine::code);
        if (machine == machines.end()) {
            throw InputError(fmt::format("the code object is for an unknown GPU (EF_AMDGPU_MACH {:#x})", code));
        }
        return std::string(machine->target);
    }

    bool needsLinking() const {
        const auto relocatesCode = [&](const Elf64_Shdr& candidate) {
            return (candidate.sh_type == SHT_RELA || candidate.sh_type == SHT_REL) &&
                   holdsCode(section(candidate.sh_info));
        };
        return !isLinked() &&
               (std::ranges::count_if(sections_, holdsCode) > 1 || std::ranges::any_of(sections_, relocatesCode));
    }

    /// The defined symbols, by name.
    std::map<std::string_view, Elf64_Sym> symbols() const {
        std::map<std::string_view, Elf64_Sym> found;
        for (const Elf64_Shdr& table : sections_) {
            if (table.sh_type != SHT_SYMTAB && table.sh_type != SHT_DYNSYM) {
                continue;
            }
            const std::string_view entries = contentOf(table);
            const std::string_view names = contentOf(section(table.sh_link));
            for (std::size_t offset = 0; offset < entries.size(); offset += sizeof(Elf64_Sym)) {
                const auto symbol = recordAt<Elf64_Sym>(entries, offset);
                if (symbol.st_shndx != SHN_UNDEF && symbol.st_shndx < SHN_LORESERVE && symbol.st_name < names.size()) {
                    const std::string_view name = names.substr(symbol.st_name);
                    found.emplace(name.substr(0, name.find('\0')), symbol);
                }
            }
        }
        return found;
    }

    std::string_view bytesAt(const Elf64_Sym& symbol, std::size_t size) const {
        const Elf64_Shdr& home = section(symbol.st_shndx);
        return slice(contentOf(home), symbol.st_value - home.sh_addr, size);
    }

    /// The longest run of code within which none of these addresses lies.
    std::uint64_t longestCode(const std::set<std::uint64_t>& starts) const {
        std::uint64_t longest = 0;
        for (const Elf64_Shdr& code : sections_) {
            if (holdsCode(code)) {
                std::uint64_t last = 0;
                for (auto start = starts.lower_bound(code.sh_addr);
                     start != starts.end() && *start - code.sh_addr < code.sh_size; ++start) {
                    longest = std::max(longest, *start - code.sh_addr - last);
                    last = *start - code.sh_addr;
                }
                longest = std::max(longest, code.sh_size - last);
            }
        }
        return longest;
    }

    /// A linked file has one note for each object that went into it.
    std::vector<std::string_view> metadataNotes() const {
        const auto padded = [](std::uint64_t size) { return (size + 3) / 4 * 4; };
        std::vector<std::string_view> found;
        for (const Elf64_Shdr& candidate : sections_) {
            const std::string_view notes = candidate.sh_type == SHT_NOTE ? contentOf(candidate) : std::string_view();
            for (std::uint64_t offset = 0; offset < notes.size();) {
                const auto note = recordAt<Elf64_Nhdr>(notes, offset);
                offset += sizeof note + padded(note.n_namesz);
                if (note.n_type == metadataNoteType) {
                    found.push_back(slice(notes, offset, note.n_descsz));
                }
                offset += padded(note.n_descsz);
            }
        }
        return found;
    }

private:
    static bool holdsCode(const Elf64_Shdr& candidate) {
        return (candidate.sh_flags & SHF_EXECINSTR) != 0 && candidate.sh_size != 0;
    }

    const Elf64_Shdr& section(std::size_t index) const {
        if (index >= sections_.size()) {
            throw InputError("the code object is damaged: it names a section that it lacks");
        }
        return sections_[index];
    }

    std::string_view contentOf(const Elf64_Shdr& part) const { return slice(bytes_, part.sh_offset, part.sh_size); }

    std::string_view bytes_;
    Elf64_Ehdr header_;
    std::vector<Elf64_Shdr> sections_;
};

void requireSmallKernels(const ElfFile& file, const CodeObject& object) {
    std::set<std::uint64_t> starts(object.functions.begin(), object.functions.end());
    for (const Kernel& kernel : object.kernels) {
        starts.insert(kernel.entry);
    }
    if (const std::uint64_t bytes = file.longestCode(starts); bytes > maxKernelBytes && !object.needsLinking) {
        throw InputError(
            fmt::format("a kernel can have at most {} bytes of code, and one has {}", maxKernelBytes, bytes));
    }
}

} // namespace

CodeObject readCodeObject(std::string_view bytes) {
    const ElfFile file(bytes);
    CodeObject object{.target = file.target(), .needsLinking = file.needsLinking()};
    const auto symbols = file.symbols();
    const auto metadata = readMetadata(file.metadataNotes());

    std::set<std::uint64_t> functions;
    for (const auto& [name, symbol] : symbols) {
        if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC) {
            functions.insert(symbol.st_value);
        }
    }
    for (const auto& [name, symbol] : symbols) {
        if (!name.ends_with(descriptorSuffix)) {
            continue;
        }
        Kernel kernel{.name = std::string(name.substr(0, name.size() - descriptorSuffix.size())),
                      .target = object.target};
        const std::string_view descriptor = file.bytesAt(symbol, kernel.descriptor.size());
        std::ranges::copy(descriptor, kernel.descriptor.begin());
        if (file.isLinked()) {
            kernel.entry = symbol.st_value + recordAt<std::uint64_t>(descriptor, entryOffsetField);
        } else if (const auto code = symbols.find(kernel.name); code != symbols.end()) {
            kernel.entry = code->second.st_value;
        } else {
            throw InputError(fmt::format("kernel {} has a descriptor but no label of that name", kernel.name));
        }
        if (const auto entry = metadata.find(std::string(name)); entry != metadata.end()) {
            kernel.metadata = entry->second;
        }
        functions.erase(kernel.entry);
        object.kernels.push_back(std::move(kernel));
    }
    if (object.kernels.empty()) {
        throw InputError("there is no kernel in it (no .amdhsa_kernel descriptor)");
    }
    std::ranges::stable_sort(object.kernels, {}, &Kernel::entry);
    object.functions.assign(functions.begin(), functions.end());
    requireSmallKernels(file, object);
    return object;
}

} // namespace kernelpin::toolchain
