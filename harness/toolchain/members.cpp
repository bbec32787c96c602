#include "harness/toolchain/members.hpp"

#include "harness/support/error.hpp"
#include "harness/toolchain/code_object.hpp"
#include "harness/toolchain/elf_file.hpp"
#include "harness/toolchain/mapped_file.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <fmt/core.h>
#include <map>
#include <set>

namespace kernelpin::toolchain {
namespace fs = std::filesystem;
namespace {

using support::InputError;

/// "_ZN2ns5scaleIfEEvPT_" gives "scale": the last name before the template's or the function's parameters.
std::string_view functionNameOf(std::string_view symbol) {
    if (!symbol.starts_with("_Z")) {
        return symbol;
    }
    const bool isNested = symbol.starts_with("_ZN");
    std::string_view name = symbol;
    for (std::string_view rest = symbol.substr(isNested ? 3 : 2); isNested || name == symbol;) {
        rest.remove_prefix(rest.starts_with('L') ? 1 : 0); // It is static.
        std::size_t length = 0;
        rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), length).ptr - rest.data());
        if (length == 0 || length > rest.size()) {
            break;
        }
        name = rest.substr(0, length);
        rest.remove_prefix(length);
    }
    return name;
}

/// A name that any file system and any shell takes as it is.
std::string pathWordOf(std::string_view name) {
    constexpr std::size_t longest = 80;
    std::string word(name.empty() ? "unknown" : name.substr(0, longest));
    std::ranges::replace_if(word, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '+'; }, '_');
    return word;
}

struct Unnamed {
    SourceFile source;
    std::set<std::string> functions; ///< Of its kernels.
};

/// Nothing if it has no kernel, as with a translation unit of host code.
std::optional<Unnamed> examine(const fs::path& file, const OffloadEntry& entry) {
    Unnamed member{{.target = entry.target.substr(0, entry.target.find(':')),
                    .bytes = entry.place.size,
                    .member = std::make_shared<const Member>(Member{file, entry.place})}};
    if (entry.place.isText) {
        return entry.content.find(".amdhsa_kernel") != std::string_view::npos ? std::optional(member) : std::nullopt;
    }
    if (!startsCodeObject(entry.content)) {
        member.source.error =
            entry.content.starts_with("BC\xC0\xDE")
                ? "this member is LLVM bitcode, which becomes instructions only at the link; check the linked file"
                : "this member is no code object for an AMD GPU; --arch leaves out the other targets";
        return member;
    }
    try {
        for (const std::string& kernel : kernelNamesIn(entry.content)) {
            member.functions.insert(pathWordOf(functionNameOf(kernel)));
        }
    } catch (const InputError& error) {
        member.source.error = error.what();
        return member;
    }
    return member.functions.empty() ? std::nullopt : std::optional(member);
}

/// The file does not say which source a member came from, and its place changes whenever one is added. So it goes by
/// the first of its functions that the fewest others have. Only those that are still alike are numbered.
void nameMembers(const std::string& folder, std::span<Unnamed> members) {
    std::map<std::string_view, std::size_t> holders;
    for (const Unnamed& member : members) {
        for (const std::string& function : member.functions) {
            ++holders[function];
        }
    }
    std::map<std::string, std::size_t> uses;
    for (Unnamed& member : members) {
        const auto rarest =
            std::ranges::min_element(member.functions, {}, [&](const std::string& each) { return holders[each]; });
        const std::string name = rarest == member.functions.end() ? "member" : *rarest;
        const std::size_t use = ++uses[name];
        member.source.id = members.size() == 1 ? folder
                           : use == 1          ? fmt::format("{}/{}", folder, name)
                                               : fmt::format("{}/{}.{}", folder, name, use);
    }
}

template <class Read>
auto naming(const fs::path& file, const Read& read) {
    const MappedFile mapped(file);
    try {
        return read(mapped);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file.string(), error.what()));
    }
}

} // namespace

bool holdsMembers(const fs::path& file, std::string_view start) {
    if ((!start.starts_with(ELFMAG) && !startsArchive(start)) || startsCodeObject(start)) {
        return startsOffloadFile(start) || startsTextBundle(start);
    }
    try {
        return hasOffloadSections(MappedFile(file).bytes());
    } catch (const InputError&) {
        return true; // Listing its members gives the cause.
    }
}

std::vector<SourceFile> membersIn(const fs::path& file) {
    std::map<std::string, std::vector<Unnamed>> byTarget;
    naming(file, [&](const MappedFile& mapped) {
        forEachOffloadEntry(mapped.bytes(), [&](const OffloadEntry& entry) {
            if (std::optional<Unnamed> member = examine(file, entry)) {
                byTarget[pathWordOf(entry.target)].push_back(std::move(*member));
            }
            mapped.release();
        });
    });
    std::vector<SourceFile> sources;
    for (auto& [folder, members] : byTarget) {
        nameMembers(folder, members);
        for (Unnamed& member : members) {
            SourceFile& source = sources.emplace_back(std::move(member.source));
            source.path = file / source.id;
            source.error = source.error.empty() ? "" : fmt::format("{}: {}", source.path.string(), source.error);
        }
    }
    return sources;
}

std::string contentOf(const Member& member) {
    return naming(member.file, [&](const MappedFile& mapped) { return contentOfEntry(mapped.bytes(), member.place); });
}

} // namespace kernelpin::toolchain
