#include "harness/record/listing.hpp"

#include "harness/isa/tokens.hpp"
#include "harness/record/metadata.hpp"
#include "harness/record/parsed_line.hpp"
#include "harness/support/printable.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_map>
#include <utility>

namespace kernelpin::record {
namespace {

bool isFiller(const Instruction& instruction) {
    // Linkers fill the gaps between kernels with zeros, which LLVM decodes in one of two ways.
    return instruction.text == "s_nop 0" || instruction.text == "s_code_end" || instruction.text == "v_illegal" ||
           instruction.text.starts_with("v_cndmask_b32_e32 v0, s0, v0, vcc");
}

/// Call it once the listing is finished.
void addEntryAndDescriptor(Listing& listing, std::uint64_t entryAddress) {
    listing.setup.addTo(listing.interface, listing.target);
    if (entryAddress % entryAlignment != 0) {
        addFact(listing.interface.entry, "misaligned_by", std::to_string(entryAddress % entryAlignment));
    }
    if (listing.setup[Setting::PreloadLength] != 0) {
        const std::optional<std::uint32_t> index = listing.indexAt(listing.preloadEntry);
        addFact(listing.interface.entry, "preload_entry", index ? fmt::format("instruction {}", *index + 1) : "none");
    }
}

/// The header that the assembler gives a file for a target such as "gfx942:xnack-", in its default version.
toolchain::Envelope envelopeFor(std::string_view target) {
    constexpr std::uint8_t hsaAbi = 64;
    constexpr std::uint8_t abiOfVersion6 = 4;
    toolchain::Envelope envelope{.osAbi = hsaAbi, .abiVersion = abiOfVersion6};
    const bool hasFeatures = target.starts_with("gfx9") || target.starts_with("gfx125");
    for (const auto& [feature, shift] : {std::pair<std::string, unsigned>{":xnack", 8}, {":sramecc", 10}}) {
        const auto has = [&, name = feature](char sign) { return target.find(name + sign) != std::string_view::npos; };
        envelope.flags |= (has('+') ? 3U : has('-') ? 2U : hasFeatures ? 1U : 0U) << shift;
    }
    return envelope;
}

class AssemblyReader {
public:
    Listing read(std::string_view text) {
        std::string_view metadata;
        constexpr std::string_view opening = "\n.amdgpu_metadata";
        if (const std::size_t start = text.find(opening); start != std::string_view::npos) {
            metadata = text.substr(start + opening.size());
            metadata = metadata.substr(0, metadata.find(".end_amdgpu_metadata"));
        }
        const std::vector<std::string_view> lines = support::linesOf(text);
        listing_.instructions.reserve(lines.size());
        for (const std::string_view line : lines) {
            if (metadata.empty() || line.begin() < metadata.begin() || line.begin() >= metadata.end()) {
                readLine(support::trimmed(line.substr(0, line.find("//"))));
            }
        }
        finishKernel();
        const std::string_view yaml =
            metadata.substr(0, metadata.rfind('\n')); // The closing directive may be indented.
        envelope_.strayEntries = metadata.empty() ? 0 : addMetadata(yaml, finished_);
        for (Listing& kernel : finished_) {
            envelope_.isExported = std::ranges::count(exported_, kernel.name) != 0;
            addEnvelope(envelope_, kernel.interface);
        }
        Listing first = std::move(finished_.front());
        std::move(finished_.begin() + 1, finished_.end(), std::back_inserter(first.followUps));
        return first;
    }

private:
    void finishKernel() {
        for (const auto& [index, label] : branches_) {
            if (const auto found = labels_.find(label); found != labels_.end()) {
                listing_.instructions[index].target = found->second;
            }
        }
        listing_.finish();
        addEntryAndDescriptor(listing_, entry_);
        finished_.push_back(std::exchange(listing_, Listing(listing_.target)));
        entry_ += std::exchange(address_, 0);
        labels_.clear();
        branches_.clear();
    }

    void readLine(std::string_view line) {
        const auto [word, rest] = splitWord(line);
        if (word.empty()) {
            return;
        }
        if (word.ends_with(':')) {
            labels_.emplace(word.substr(0, word.size() - 1), address_);
            readLine(rest);
        } else if (word.starts_with('.') && word != undecodedWord) {
            readDirective(word, rest);
        } else {
            add(line);
        }
    }

    void readDirective(std::string_view directive, std::string_view rest) {
        const std::uint32_t number = parseInteger(rest.substr(0, rest.find(','))).value_or(0);
        if (directive == ".amdgcn_target") {
            const std::string_view target = rest.substr(std::min(rest.find("gfx"), rest.size()));
            listing_.target = target.substr(0, target.find_first_of(":\""));
            listing_.dialect.generation = generationOf(listing_.target);
            envelope_.flags = envelopeFor(target).flags;
        } else if (directive == ".amdhsa_code_object_version") {
            envelope_.abiVersion = number - 2;
        } else if (directive == ".globl" || directive == ".global") {
            exported_.push_back(rest);
        } else if (directive == ".amdhsa_kernel") {
            listing_.name = rest;
            listing_.setup = Setup(listing_.target);
        } else if (directive.starts_with(".amdhsa_")) {
            listing_.setup.apply(directive, number, listing_.target);
        } else if (directive == ".text" || directive == ".rodata" || directive == ".section") {
            inCode_ = directive == ".text" || rest.starts_with(".text");
            if (inCode_ && !listing_.name.empty() && !listing_.instructions.empty()) {
                finishKernel();
            }
        } else if (directive == ".p2align" && inCode_) {
            constexpr std::uint32_t largestAlignment = 12;
            const std::uint32_t alignment = 1U << std::min(number, largestAlignment);
            if (listing_.instructions.empty()) {
                entry_ = (entry_ + alignment - 1) / alignment * alignment;
            }
            while ((entry_ + address_) % alignment != 0) {
                add("s_nop 0");
            }
        } else if (directive == ".fill" && inCode_) {
            constexpr std::uint32_t largestFill = 1024;
            for (std::uint32_t i = 0; i < std::min(number, largestFill); ++i) {
                add("s_nop 0");
            }
        }
    }

    void add(std::string_view line) {
        const Instruction& instruction = listing_.append(line, address_, std::nullopt);
        address_ += instruction.size;
        if (instruction.is(trait::branch)) {
            branches_.emplace_back(listing_.instructions.size() - 1,
                                   support::trimmed(line.substr(instruction.text.size())));
        }
    }

    Listing listing_;
    std::vector<Listing> finished_;
    toolchain::Envelope envelope_ = envelopeFor("");
    std::vector<std::string_view> exported_;
    std::uint32_t entry_ = 0;   ///< In the file.
    std::uint32_t address_ = 0; ///< From the entry.
    bool inCode_ = true;
    std::unordered_map<std::string_view, std::uint32_t> labels_;
    std::vector<std::pair<std::size_t, std::string_view>> branches_;
};

/// The distance to a function or a table moves whenever the linker moves either end, so its name takes its place.
void appendAddressStep(const isa::ListedInstruction& listed, std::uint32_t place,
                       const toolchain::Reach::Address& address, Listing& listing) {
    const bool isLow = place == static_cast<std::uint32_t>(address.lowAdd);
    const std::string text =
        address.name.empty()
            ? listed.text
            : fmt::format("{} {}@{}", listed.text.substr(0, listed.text.rfind(' ')), address.name, isLow ? "lo" : "hi");
    Instruction& instruction = listing.append(text, place, listed.size);
    if (isLow) {
        instruction.codeAddress = address.code;
    }
}

} // namespace

Listing::Listing(std::string_view targetName) : Code{{generationOf(targetName)}}, target(targetName) {}

Instruction& Listing::append(std::string_view text, std::uint32_t address, std::optional<std::uint32_t> size) {
    const ParsedLine& line = parsedLine(text, dialect.generation, size);
    Instruction& instruction = instructions.emplace_back(line.instruction);
    instruction.place(address, line.size);
    shapes.push_back(line.shape);
    return instruction;
}

void Listing::finish() {
    if (setup[Setting::PreloadLength] != 0) {
        preloadEntry = preloadPrologueBytes;
    }
    applyBanks();
    const std::vector<unsigned> labels = labelNumbers();
    const std::optional<std::uint32_t> secondEntry = indexAt(preloadEntry);
    bool isReached = true;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < instructions.size(); ++i) {
        if (!isReached && labels[i] == 0 && i != secondEntry && isFiller(instructions[i])) {
            continue;
        }
        isReached = !instructions[i].is(trait::noFallThrough);
        if (kept != i) {
            instructions[kept] = std::move(instructions[i]);
            shapes[kept] = shapes[i];
        }
        ++kept;
    }
    instructions.resize(kept);
    shapes.resize(kept);
}

std::vector<unsigned> Listing::labelNumbers() const {
    std::vector<unsigned> labels(instructions.size());
    for (const Instruction& instruction : instructions) {
        if (const auto index = indexAt(instruction.target)) {
            labels[*index] = 1;
        }
    }
    unsigned number = 0;
    for (unsigned& label : labels) {
        label = label != 0 ? ++number : 0;
    }
    return labels;
}

std::string Listing::textOf(const Instruction& instruction, std::span<const unsigned> labels) const {
    if (!instruction.is(trait::branch)) {
        return instruction.text;
    }
    const auto index = indexAt(instruction.target);
    return index ? fmt::format("{} .L{}", instruction.text, labels[*index]) : instruction.text + " .Loutside";
}

Listing readAssembly(std::string_view text) {
    return AssemblyReader().read(text);
}

Listing listingOf(const toolchain::Kernel& kernel) {
    Listing listing(kernel.target);
    listing.name = kernel.name;
    listing.setup = Setup::fromDescriptor(kernel.descriptor, kernel.target);
    listing.interface.data = kernel.reach.dataDigest;
    listing.pointedAt = {kernel.reach.pointedAt.begin(), kernel.reach.pointedAt.end()};
    std::unordered_map<std::uint32_t, const toolchain::Reach::Address*> addressesByAdd;
    for (const toolchain::Reach::Address& address : kernel.reach.addresses) {
        addressesByAdd[address.lowAdd] = addressesByAdd[address.highAdd] = &address;
    }
    listing.instructions.reserve(kernel.listing.size());
    // Functions that lie before the kernel go after it, so that the entry comes first.
    for (const bool isBeforeEntry : {false, true}) {
        for (const isa::ListedInstruction& listed : kernel.listing) {
            if ((listed.address < kernel.entry) != isBeforeEntry) {
                continue;
            }
            const auto place = static_cast<std::uint32_t>(listed.address - kernel.entry);
            if (const auto found = addressesByAdd.find(place); found != addressesByAdd.end()) {
                appendAddressStep(listed, place, *found->second, listing);
            } else {
                listing.append(listed.text, place, listed.size);
            }
        }
    }
    listing.finish();
    addEntryAndDescriptor(listing, kernel.entry);
    if (kernel.metadata) {
        addMetadata(*kernel.metadata, listing);
    }
    addEnvelope(kernel.envelope, listing.interface);
    if (kernel.triton) {
        listing.dynamicLdsBytes = kernel.triton->ldsBytes;
        addSideFile(*kernel.triton, listing.interface);
    }
    listing.name = support::plainName(listing.name);
    return listing;
}

std::string writeAssembly(const Listing& listing) {
    std::string text = fmt::format(".amdgcn_target \"amdgcn-amd-amdhsa--{}\"\n", listing.target);
    const std::vector<unsigned> labels = listing.labelNumbers();
    const std::optional<std::uint32_t> secondEntry = listing.indexAt(listing.preloadEntry);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i == secondEntry && i != 0 && listing.instructions[i - 1].is(trait::noFallThrough)) {
            text += "  .p2align 8\n";
        }
        if (labels[i] != 0) {
            text += fmt::format(".L{}:\n", labels[i]);
        }
        text += fmt::format("  {}\n", listing.textOf(listing.instructions[i], labels));
    }
    return text + fmt::format(".amdhsa_kernel {}\n  {}\n.end_amdhsa_kernel\n", listing.name,
                              fmt::join(listing.setup.directives(), "\n  "));
}

} // namespace kernelpin::record
