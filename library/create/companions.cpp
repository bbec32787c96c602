#include "library/create/companions.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <fstream>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

/// An octal escape has at most three digits, so the next character cannot join it.
std::string stringLiteral(std::string_view text) {
    std::string literal;
    for (const unsigned char letter : text) {
        const bool isPlain = std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-';
        literal += isPlain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\{:03o}", letter);
    }
    return '"' + literal + '"';
}

/// The array ends in a zero byte, which a reader of YAML needs.
void writeArray(std::ostream& out, std::size_t number, std::string_view bytes) {
    constexpr std::size_t bytesOnLine = 24;
    out << fmt::format("const unsigned char file{}[] = {{\n", number);
    for (std::size_t first = 0; first < bytes.size(); first += bytesOnLine) {
        const std::string_view line = bytes.substr(first, bytesOnLine);
        out << fmt::format("{},\n",
                           fmt::join(std::span(reinterpret_cast<const unsigned char*>(line.data()), line.size()), ","));
    }
    out << "0};\n";
}

} // namespace

std::string solutionIndexText(const Library& library, const Layout& layout) {
    std::string text = "architectureName,libraryName,libraryIndex,solutionIndex,solutionName\n";
    for (const Master& master : mastersOf(library, layout)) {
        std::size_t place = 0;
        for (const Branch& branch : master.branches) {
            place = layout.isLazy ? 0 : place;
            for (const int index : branch.solutions) {
                text +=
                    fmt::format("{},{},{},{},{}\n", branch.hardware.target, layout.isLazy ? branch.name : master.stem,
                                place++, index, library.solutions.at(index).name);
            }
        }
    }
    return text;
}

std::string clientConfigName(const Master& master, std::size_t masterCount) {
    return masterCount == 1 ? "best-solution.ini" : fmt::format("best-solution_{}.ini", master.target);
}

std::string clientConfigText(const Master& master, std::span<const CodeObjectPlan> objects, const Layout& layout) {
    std::string text = fmt::format("library-file={}{}\n", master.stem, formatExtensions[layout.format]);
    for (const CodeObjectPlan& object : objects) {
        if (master.target.empty() || object.target == master.target) {
            text += fmt::format("code-object={}\n", object.file);
        }
    }
    return text + "best-solution=True\n";
}

void writeEmbedding(const fs::path& folder, const std::string& name, const std::string& key,
                    const std::string& masterFile, std::span<const CodeObjectPlan> objects) {
    std::vector<std::string> files{masterFile};
    std::ranges::transform(objects, std::back_inserter(files), &CodeObjectPlan::file);
    const fs::path path = folder / (name + ".cpp");
    std::ofstream out(path, std::ios::binary);
    out << "// A kernel library, written by kernelpin.\n#include <cstddef>\n\nnamespace {\n";
    std::string table;
    std::string registrations;
    for (std::size_t number = 0; number < files.size(); ++number) {
        writeArray(out, number, support::readFile(folder / files[number]));
        table += fmt::format("    {{{1}, file{0}, sizeof file{0} - 1}},\n", number, stringLiteral(files[number]));
        const bool isMaster = number == 0;
        registrations += fmt::format(
            "const EmbedData<{1}> embedded{0}({2}, std::vector<uint8_t>(file{0}, file{0} + sizeof file{0}{3}));\n",
            number, isMaster ? "SolutionLibrary<ContractionProblemGemm, ContractionSolution>" : "SolutionAdapter",
            stringLiteral(key), isMaster ? "" : " - 1");
    }
    std::string identifier = name;
    std::ranges::replace(identifier, '-', '_');
    out << fmt::format(R"(}} // namespace

namespace embedded_{} {{
struct File {{
    const char* name;
    const unsigned char* bytes;
    std::size_t size;
}};
extern const std::size_t fileCount = {};
extern const File files[] = {{
{}}};
}}

#if __has_include(<Tensile/EmbeddedData.hpp>)
#include <Tensile/Contractions.hpp>
#include <Tensile/EmbeddedData.hpp>
#include <Tensile/Tensile.hpp>

namespace {{
using namespace Tensile;
{}}} // namespace
#endif
)",
                       identifier, files.size(), table, registrations);
    out.close();
    if (!out) {
        throw support::InputError(path.string() + ": cannot write");
    }
}

} // namespace kernelpin::library
