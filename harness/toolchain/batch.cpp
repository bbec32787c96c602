#include "harness/toolchain/batch.hpp"

#include "harness/isa/tokens.hpp"
#include "harness/support/error.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/budget.hpp"
#include "harness/toolchain/excerpt.hpp"
#include "harness/toolchain/offload.hpp"
#include "harness/toolchain/origins.hpp"
#include "harness/toolchain/reach.hpp"
#include "harness/toolchain/unused_fields.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <utility>

namespace kernelpin::toolchain {
namespace fs = std::filesystem;
namespace {

using support::InputError;

constexpr unsigned maxDecodingRounds = 16;
constexpr std::size_t maxComplaints = 5;
constexpr std::string_view triple = "amdgcn-amd-amdhsa";

/// The target and its features, such as {"gfx942", "xnack-"}, from the `.amdgcn_target` directive.
std::vector<std::string_view> declaredTarget(std::string_view assembly) {
    for (const std::string_view line : support::linesOf(assembly)) {
        const std::size_t start = line.find("gfx");
        if (start != std::string_view::npos && support::trimmed(line).starts_with(".amdgcn_target")) {
            return support::split(line.substr(start, line.find('"', start) - start), ':');
        }
    }
    return {};
}

/// LLVM takes neither a byte order mark nor, in metadata, a carriage return.
std::string asLlvmText(std::string_view assembly) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    assembly.remove_prefix(assembly.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    std::string text;
    for (const std::string_view part : support::split(assembly, '\r')) {
        text.append(part.substr(!text.empty() && part.starts_with('\n') ? 1 : 0)).push_back('\n');
    }
    return text;
}

/// A program's errors, in terms of the user's file.
std::string complaintOf(const support::ProcessResult& run, std::string_view program, const Source& source,
                        const std::string& file) {
    std::vector<std::string> errors;
    for (const std::string_view line : support::linesOf(run.err)) {
        if (line.find("error") != std::string_view::npos && errors.size() < maxComplaints) {
            errors.push_back(line.starts_with(file + ':') ? source.name + std::string(line.substr(file.size()))
                                                          : fmt::format("{}: {}", source.name, line));
        }
    }
    if (!errors.empty() && !run.timedOut) {
        return fmt::to_string(fmt::join(errors, "\n"));
    }
    return fmt::format("{}: {} {}", source.name, program,
                       run.timedOut ? "passed its time limit" : fmt::format("ended with status {}", run.exitCode));
}

} // namespace

/// A source on its way through LLVM.
struct Batch::Unit {
    const Source* source = nullptr;
    LoadResult* result = nullptr;
    std::string file;  ///< Its latest form, in the batch's folder.
    std::string built; ///< That form, if it is not the source's own.
    CodeObject object;
    Listing listing;
    bool labelsWords = false; ///< Labels change how LLVM decodes, so this is only for finding lines.

    std::string_view bytes() const { return built.empty() ? source->content : built; }
    bool failed() const { return !result->error.empty(); }
    void fail(std::string_view cause) const { result->error = fmt::format("{}: {}", source->name, cause); }

    /// Fails with the cause if `work` throws an InputError.
    template <class Work>
    void attempt(const Work& work) const {
        try {
            work();
        } catch (const InputError& error) {
            fail(error.what());
        }
    }
    void read() {
        attempt([&] { object = readCodeObject(bytes()); });
    }
};

/// What it takes to decode parts of a source after its batch has gone.
struct Batch::LargeSource {
    const Llvm& llvm;
    Unit unit;
    KernelFiller filler;

    LargeSource(const Llvm& tools, Unit prepared, unsigned jobs)
        : llvm(tools), unit(std::move(prepared)),
          filler(unit.object, unit.bytes(), [this](auto parts) { return decode(parts); }, jobs) {}

    std::shared_ptr<const Listing> decode(std::span<const Part* const> parts) const {
        Excerpt excerpt = excerptOf(unit.object, unit.bytes(), parts);
        const Source source{"a part of it", std::move(excerpt.bytes)};
        LoadResult result;
        Unit slice{&source, &result, "0", "", {.target = unit.object.target, .sections = std::move(excerpt.sections)}};
        const LoadOptions options;
        const Batch batch(llvm, options);
        batch.save(slice);
        batch.disassemble({&slice});
        if (slice.failed()) {
            throw InputError(result.error);
        }
        return std::make_shared<const Listing>(std::move(slice.listing));
    }
};

bool asksForWideWaves(std::string_view assembly) {
    return std::ranges::any_of(support::linesOf(assembly), [](std::string_view line) {
        const auto [directive, rest] = isa::splitWord(support::trimmed(line));
        return directive == ".amdhsa_wavefront_size32" && isa::splitWord(rest).first == "0";
    });
}

void Batch::load(std::span<const Source* const> sources, std::span<OpenedSource> results, Extent extent) const {
    std::vector<Unit> units;
    units.reserve(sources.size());
    // llvm-objdump decodes all the files of a run for the first one's target.
    std::map<std::string, std::vector<Unit*>> unitsByTarget;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        OpenedSource& result = results[index];
        if (!result.kernels.empty()) {
            continue;
        }
        Unit unit{sources[index], &result, std::to_string(index)};
        prepare(unit);
        if (unit.failed()) {
            continue;
        }
        if (extent == Extent::AllButLargeSources && unit.object.isLarge()) {
            const auto large = std::make_shared<LargeSource>(llvm_, std::move(unit), options_.jobs);
            result.kernels = std::move(large->unit.object.kernels);
            result.filler = {large, &large->filler};
        } else {
            save(unit);
            units.push_back(std::move(unit));
            unitsByTarget[units.back().object.target].push_back(&units.back());
        }
    }
    for (const auto& [target, group] : unitsByTarget) {
        disassemble(group);
        if (options_.sourceLines) {
            addLines(group);
        }
    }
    for (Unit& unit : units) {
        if (!unit.failed()) {
            unit.attempt([&] {
                distributeListing(std::exchange(unit.listing, {}), unit.object, unit.bytes());
                unit.result->kernels = std::move(unit.object.kernels);
            });
        }
    }
}

void Batch::findLines(std::span<const Source* const> sources, std::span<Listing> places) const {
    std::vector<LoadResult> results(sources.size());
    std::vector<Unit> units;
    units.reserve(sources.size());
    std::vector<Unit*> all;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        Unit& unit = units.emplace_back(sources[index], &results[index], std::to_string(index));
        unit.listing = std::move(places[index]);
        unit.labelsWords = true;
        prepare(unit);
        save(unit);
        all.push_back(&unit);
    }
    addLines(std::move(all));
    std::ranges::transform(units, places.begin(), [](Unit& unit) { return std::move(unit.listing); });
}

support::ProcessResult Batch::run(std::string_view program, std::vector<std::string> arguments,
                                  std::uint64_t inputBytes, const support::Budget& budget) const {
    return llvm_.run(program, std::move(arguments), {folder_.path(), timeLimitFor(inputBytes), budget});
}

/// Gives the unit a code object with final addresses, or an error.
void Batch::prepare(Unit& unit) const {
    const std::string& content = unit.source->content;
    if (unit.source->isCodeObject()) {
        unit.read();
    } else if (startsOffloadFile(content)) {
        unit.fail("this is an offload bundle, and only its members can be decoded");
    } else if (content.starts_with("version https://git-lfs")) {
        unit.fail("this is a Git LFS pointer; run `git lfs pull`");
    } else if (content.find('\0') != std::string::npos) {
        unit.fail("neither UTF-8 assembly text nor an ELF code object");
    } else {
        assemble(unit);
    }
    if (!unit.failed() && unit.object.needsLinking) {
        save(unit);
        transform(unit, "ld.lld", {"-shared", unit.object.lacksSymbol ? "-zdefs" : "-zundefs"}, ".co");
    }
}

/// Puts a code object in the folder, unless LLVM made it there.
void Batch::save(Unit& unit) const {
    if (unit.built.empty() && !unit.failed()) {
        support::writeFile(folder_.path() / unit.file, unit.source->content);
    }
}

void Batch::assemble(Unit& unit) const {
    std::string text = asLlvmText(unit.source->content);
    if (unit.labelsWords) {
        text = withWordsLabelled(text);
    }
    std::vector<std::string_view> target = declaredTarget(text);
    if (target.empty() && options_.target.empty()) {
        unit.fail("it is read as assembly, and no .amdgcn_target directive or --arch says which GPU it is for");
        return;
    }
    const fs::path beside = fs::absolute(fs::path(".") / unit.source->name).parent_path();
    std::vector<std::string> arguments{fmt::format("-triple={}", triple), "-filetype=obj", "--disable-symbolication",
                                       fmt::format("-mcpu={}", target.empty() ? options_.target : target.front()),
                                       "-I=" + (unit.source->folder.empty() ? beside : unit.source->folder).string()};
    for (std::size_t index = 1; index < target.size(); ++index) {
        if (const std::string_view feature = target[index]; !feature.empty()) {
            arguments.push_back(fmt::format("-mattr={}{}", feature.back(), feature.substr(0, feature.size() - 1)));
        }
    }
    if (asksForWideWaves(text)) {
        arguments.emplace_back("-mattr=+wavefrontsize64");
    }
    if (options_.sourceLines) {
        arguments.emplace_back("-g");
    }
    unit.file += ".s";
    support::writeFile(folder_.path() / unit.file, options_.sourceLines ? withoutOrigins(text) : text);
    transform(unit, "llvm-mc", std::move(arguments), ".o");
}

/// Runs a program that makes a code object from the unit's file.
void Batch::transform(Unit& unit, std::string_view program, std::vector<std::string> arguments,
                      std::string_view extension) const {
    const std::string output = unit.file + std::string(extension);
    arguments.insert(arguments.end(), {unit.file, "-o", output});
    const support::Budget budget = budgetFor(program, unit.source->content.size());
    if (const auto outcome = run(program, std::move(arguments), unit.source->content.size(), budget);
        !outcome.succeeded()) {
        const std::optional<std::string> limit = limitPassed(outcome, budget);
        unit.result->error = limit ? fmt::format("{}: {} {}", unit.source->name, program, *limit)
                                   : complaintOf(outcome, program, *unit.source, unit.file);
        return;
    }
    unit.file = output;
    unit.built = support::readFile(folder_.path() / output);
    unit.read();
}

/// The units have one target. After a word that it cannot decode LLVM may lose step and hide the next, so filling in
/// fields takes rounds.
void Batch::disassemble(std::vector<Unit*> units) const {
    const std::string target = units.front()->object.target;
    std::vector<std::string> flags{"-d", "-z", "--mcpu=" + (target.starts_with("gfx94") ? "gfx942" : target)};
    if (target.starts_with("gfx12")) {
        flags.emplace_back("--mattr=+real-true16"); // Or an instruction on v1.h is not decoded.
    }
    for (unsigned round = 0; round < maxDecodingRounds && !units.empty(); ++round) {
        dump("llvm-objdump", flags, units,
             [](Unit& unit, std::string_view text) { unit.listing = parseDisassembly(text); });
        std::erase_if(units, [&](const Unit* unit) {
            if (unit->failed() || unit->object.target != "gfx1250") {
                return true;
            }
            std::string bytes = support::readFile(folder_.path() / unit->file);
            if (!fillUnusedFields(unit->listing, unit->object, bytes)) {
                return true;
            }
            support::writeFile(folder_.path() / unit->file, bytes);
            return false;
        });
    }
}

void Batch::addLines(std::vector<Unit*> units) const {
    std::erase_if(units, [](const Unit* unit) { return unit->failed(); });
    for (Unit* unit : units) {
        // A kernel does not depend on its debug sections, so damage there fails nothing.
        if (unit->source->isCodeObject() && unit->source->mayHaveLines()) {
            addOriginsFromTable(unit->listing,
                                run("llvm-dwarfdump", {"--debug-line", unit->file}, unit->bytes().size()).out);
        }
    }
    std::erase_if(units, [](const Unit* unit) { return unit->source->isCodeObject(); });
    if (!units.empty()) {
        dump("llvm-dwarfdump", {"--debug-line"}, units, [](Unit& unit, std::string_view text) {
            addSourceLines(unit.listing, text);
            if (unit.labelsWords) {
                addLinesOfWords(unit.listing, unit.bytes());
            }
            addOrigins(unit.listing, asLlvmText(unit.source->content));
        });
    }
}

/// Runs a program on all the units at once, and hands each its part of the output. If that fails, runs it on each
/// alone to find the culprit.
void Batch::dump(std::string_view program, const std::vector<std::string>& flags, std::span<Unit* const> units,
                 void (*take)(Unit&, std::string_view)) const {
    std::vector<std::string> arguments = flags;
    std::uint64_t bytes = 0;
    for (const Unit* unit : units) {
        arguments.push_back(unit->file);
        bytes += unit->bytes().size();
    }
    const auto outcome = run(program, std::move(arguments), bytes);
    if (!outcome.succeeded() && units.size() == 1) {
        units.front()->result->error = complaintOf(outcome, program, *units.front()->source, units.front()->file);
    } else if (!outcome.succeeded()) {
        for (std::size_t index = 0; index < units.size(); ++index) {
            dump(program, flags, units.subspan(index, 1), take);
        }
    } else {
        std::string_view rest = outcome.out;
        for (std::size_t index = 0; index < units.size(); ++index) {
            const std::size_t end = index + 1 == units.size()
                                        ? rest.size()
                                        : rest.find(fmt::format("\n{}:\tfile format", units[index + 1]->file));
            const std::string_view part = rest.substr(0, end);
            take(*units[index], part);
            rest.remove_prefix(part.size());
        }
    }
}

} // namespace kernelpin::toolchain
