// Starting an LLVM program costs more than its work on a kernel. The decoding programs take many files, so they run
// once for each batch. llvm-mc takes one, so the sources that allow it are joined.
#include "harness/toolchain/loader.hpp"

#include "harness/isa/tokens.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/budget.hpp"
#include "harness/toolchain/joined_assembly.hpp"
#include "harness/toolchain/offload.hpp"
#include "harness/toolchain/origins.hpp"
#include "harness/toolchain/reach.hpp"
#include "harness/toolchain/side_file.hpp"
#include "harness/toolchain/unused_fields.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <map>

namespace kernelpin::toolchain {
namespace fs = std::filesystem;
namespace {

using support::InputError;

constexpr std::size_t maxBatchSize = 64;
constexpr unsigned maxDecodingRounds = 16;
constexpr std::size_t maxComplaints = 5;
constexpr std::chrono::minutes timeLimit{2};
constexpr std::string_view triple = "amdgcn-amd-amdhsa";

/// A source on its way through LLVM.
struct Unit {
    const Source* source = nullptr;
    LoadResult* result = nullptr;
    std::string file;  ///< Its latest form, in the batch's folder.
    std::string built; ///< That form, if LLVM made it.
    CodeObject object;
    Listing listing;

    bool failed() const { return !result->error.empty(); }
    void fail(std::string_view cause) const { result->error = fmt::format("{}: {}", source->name, cause); }
};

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

/// From gfx10 on, the assembler must be told of waves of 64 before it gets to the descriptor that asks for them.
bool asksForWideWaves(std::string_view assembly) {
    return std::ranges::any_of(support::linesOf(assembly), [](std::string_view line) {
        const auto [directive, rest] = isa::splitWord(support::trimmed(line));
        return directive == ".amdhsa_wavefront_size32" && isa::splitWord(rest).first == "0";
    });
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
std::string complaintOf(const support::ProcessResult& run, std::string_view program, const Unit& unit) {
    std::vector<std::string> errors;
    for (const std::string_view line : support::linesOf(run.err)) {
        if (line.find("error") != std::string_view::npos && errors.size() < maxComplaints) {
            errors.push_back(line.starts_with(unit.file + ':')
                                 ? unit.source->name + std::string(line.substr(unit.file.size()))
                                 : fmt::format("{}: {}", unit.source->name, line));
        }
    }
    if (!errors.empty() && !run.timedOut) {
        return fmt::to_string(fmt::join(errors, "\n"));
    }
    return fmt::format("{}: {} {}", unit.source->name, program,
                       run.timedOut ? "passed its time limit" : fmt::format("ended with status {}", run.exitCode));
}

class Batch {
public:
    Batch(const Llvm& llvm, const LoadOptions& options) : llvm_(llvm), options_(options) {}

    /// Leaves alone the sources whose results already have kernels.
    void load(std::span<const Source> sources, std::span<LoadResult> results) {
        std::vector<Unit> units;
        units.reserve(sources.size());
        // llvm-objdump decodes all the files of a run for the first one's target.
        std::map<std::string, std::vector<Unit*>> unitsByTarget;
        for (std::size_t index = 0; index < sources.size(); ++index) {
            if (!results[index].kernels.empty()) {
                continue;
            }
            Unit& unit = units.emplace_back(&sources[index], &results[index], std::to_string(index));
            prepare(unit);
            if (!unit.failed()) {
                unitsByTarget[unit.object.target].push_back(&unit);
            }
        }
        for (auto& [target, group] : unitsByTarget) {
            std::vector<std::string> arguments{"-d", "-z",
                                               "--mcpu=" + (target.starts_with("gfx94") ? "gfx942" : target)};
            if (target.starts_with("gfx12")) {
                arguments.emplace_back("--mattr=+real-true16"); // Or an instruction on v1.h is not decoded.
            }
            disassemble(arguments, group);
            for (Unit* unit : group) {
                // A kernel does not depend on its debug sections, so damage there fails nothing.
                if (options_.sourceLines && unit->source->isCodeObject() && unit->source->mayHaveLines()) {
                    addOriginsFromTable(unit->listing, run("llvm-dwarfdump", {"--debug-line", unit->file}).out);
                }
            }
            std::erase_if(group, [](const Unit* unit) { return unit->failed() || unit->source->isCodeObject(); });
            if (options_.sourceLines && !group.empty()) {
                dump("llvm-dwarfdump", {"--debug-line"}, group, [](Unit& unit, std::string_view text) {
                    addSourceLines(unit.listing, text);
                    addOrigins(unit.listing, asLlvmText(unit.source->content));
                });
            }
        }
        for (Unit& unit : units) {
            finish(unit);
        }
    }

private:
    support::ProcessResult run(std::string_view program, std::vector<std::string> arguments,
                               const support::Budget& budget = {}) const {
        return llvm_.run(program, std::move(arguments), {folder_.path(), timeLimit, budget});
    }

    /// Leaves a code object with final addresses in the folder, or an error.
    void prepare(Unit& unit) const {
        const std::string& content = unit.source->content;
        if (unit.source->isCodeObject()) {
            support::writeFile(folder_.path() / unit.file, content);
            read(unit, content);
        } else if (startsOffloadFile(content)) {
            unit.fail("this is an offload bundle, and only its members can be decoded");
        } else if (content.find('\0') != std::string::npos) {
            unit.fail("neither UTF-8 assembly text nor an ELF code object");
        } else {
            assemble(unit);
        }
        if (!unit.failed() && unit.object.needsLinking) {
            transform(unit, "ld.lld", {"-shared", unit.object.lacksSymbol ? "-zdefs" : "-zundefs"}, ".co");
        }
    }

    void assemble(Unit& unit) const {
        const std::string text = asLlvmText(unit.source->content);
        std::vector<std::string_view> target = declaredTarget(text);
        if (target.empty() && options_.target.empty()) {
            unit.fail("no .amdgcn_target directive says which GPU it is for");
            return;
        }
        const fs::path beside = fs::absolute(fs::path(".") / unit.source->name).parent_path();
        std::vector<std::string> arguments{
            fmt::format("-triple={}", triple), "-filetype=obj", "--disable-symbolication",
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
    void transform(Unit& unit, std::string_view program, std::vector<std::string> arguments,
                   std::string_view extension) const {
        const std::string output = unit.file + std::string(extension);
        arguments.insert(arguments.end(), {unit.file, "-o", output});
        const support::Budget budget = budgetFor(program, unit.source->content.size());
        if (const auto outcome = run(program, std::move(arguments), budget); !outcome.succeeded()) {
            const std::optional<std::string> limit = limitPassed(outcome, budget);
            unit.result->error = limit ? fmt::format("{}: {} {}", unit.source->name, program, *limit)
                                       : complaintOf(outcome, program, unit);
            return;
        }
        unit.file = output;
        unit.built = support::readFile(folder_.path() / output);
        read(unit, unit.built);
    }

    static void read(Unit& unit, std::string_view bytes) {
        try {
            unit.object = readCodeObject(bytes);
        } catch (const InputError& error) {
            unit.fail(error.what());
        }
    }

    /// After a word that it cannot decode LLVM may lose step and hide the next, so filling in fields takes rounds.
    void disassemble(const std::vector<std::string>& flags, std::vector<Unit*> units) const {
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

    /// Runs a program on all the units at once, and hands each its part of the output. If that fails, runs it on each
    /// alone to find the culprit.
    void dump(std::string_view program, const std::vector<std::string>& flags, std::span<Unit* const> units,
              void (*take)(Unit&, std::string_view)) const {
        std::vector<std::string> arguments = flags;
        for (const Unit* unit : units) {
            arguments.push_back(unit->file);
        }
        const auto outcome = run(program, std::move(arguments));
        if (!outcome.succeeded() && units.size() == 1) {
            units.front()->result->error = complaintOf(outcome, program, *units.front());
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

    static void finish(Unit& unit) {
        if (unit.failed()) {
            return;
        }
        try {
            distributeListing(unit.listing, unit.object, unit.built.empty() ? unit.source->content : unit.built);
            unit.result->kernels = std::move(unit.object.kernels);
        } catch (const InputError& error) {
            unit.fail(error.what());
        }
    }

    const Llvm& llvm_;
    const LoadOptions& options_;
    support::TemporaryFolder folder_;
};

/// A self-contained source, and where its kernels go.
struct Part {
    const Source* source = nullptr;
    std::vector<std::string_view> kernels;
    LoadResult* result = nullptr;
};

/// Takes out the parts that an assembler's errors point at, and tells whether there were any.
bool dropBlamed(std::vector<Part>& parts, const JoinedAssembly& joined, std::string_view errors) {
    for (const std::string_view error : support::linesOf(errors)) {
        const std::string_view place = error.substr(error.find(':') + 1);
        std::size_t line = 0;
        std::from_chars(place.data(), place.data() + place.size(), line);
        if (line != 0 && joined.partAt(line) < parts.size()) {
            parts[joined.partAt(line)].source = nullptr;
        }
    }
    return std::erase_if(parts, [](const Part& part) { return part.source == nullptr; }) != 0;
}

/// If the kernels are those of the parts, gives each part its own, at the addresses that they would have alone.
bool handOut(std::span<Kernel> kernels, std::span<const Part> parts) {
    std::vector<std::string_view> names;
    for (const Part& part : parts) {
        names.insert(names.end(), part.kernels.begin(), part.kernels.end());
    }
    // Stray metadata cannot be traced to its part, and a kernel that reads its own section would see the others.
    if (!std::ranges::equal(kernels, names, {}, &Kernel::name) || kernels.front().envelope.strayEntries != 0 ||
        std::ranges::any_of(kernels, [](const Kernel& kernel) { return !kernel.data.empty(); })) {
        return false;
    }
    for (const Part& part : parts) {
        const std::uint64_t start = kernels.front().entry;
        for (Kernel& kernel : kernels.first(part.kernels.size())) {
            for (isa::ListedInstruction& instruction : kernel.listing) {
                instruction.address -= start;
            }
            kernel.entry -= start;
            part.result->kernels.push_back(std::move(kernel));
        }
        kernels = kernels.subspan(part.kernels.size());
    }
    return true;
}

/// Gives each part the kernels that it would give alone, or else leaves its result empty.
void loadJoined(const Llvm& llvm, const LoadOptions& options, std::vector<Part> parts) {
    while (parts.size() > 1) {
        JoinedAssembly joined;
        for (const Part& part : parts) {
            joined.append(part.source->content);
        }
        const Source source{"joined", joined.text()};
        LoadResult whole;
        Batch(llvm, options).load({&source, 1}, {&whole, 1});
        if (handOut(whole.kernels, parts)) {
            return;
        }
        if (!dropBlamed(parts, joined, whole.error)) {
            return;
        }
    }
}

void loadBatch(const Llvm& llvm, const LoadOptions& options, std::span<const Source> sources,
               std::span<LoadResult> results) {
    std::map<std::string, std::vector<Part>> partsBySettings;
    for (std::size_t index = 0; index < sources.size() && !options.sourceLines; ++index) {
        if (const auto plain = sources[index].isCodeObject() ? std::nullopt : selfContained(sources[index].content);
            plain && !asksForWideWaves(sources[index].content)) {
            std::vector<Part>& parts = partsBySettings[plain->settings];
            if (std::ranges::none_of(parts, [&](const Part& part) { return part.kernels[0] == plain->kernels[0]; })) {
                parts.push_back({&sources[index], plain->kernels, &results[index]});
            }
        }
    }
    for (auto& [settings, parts] : partsBySettings) {
        loadJoined(llvm, options, std::move(parts));
    }
    Batch(llvm, options).load(sources, results);
    for (std::size_t index = 0; index < sources.size(); ++index) {
        try {
            applySideFile(sources[index], results[index].kernels);
        } catch (const InputError& error) {
            results[index] = {.error = error.what()};
        }
    }
}

} // namespace

std::vector<LoadResult> loadKernels(const Llvm& llvm, std::span<const Source> sources, const LoadOptions& options) {
    std::vector<LoadResult> results(sources.size());
    support::parallelForBatches(sources.size(), maxBatchSize, options.jobs, [&](std::size_t first, std::size_t count) {
        loadBatch(llvm, options, sources.subspan(first, count), std::span(results).subspan(first, count));
    });
    return results;
}

} // namespace kernelpin::toolchain
