#include "harness/record/listing.hpp"

#include "harness/record/instruction_parser.hpp"
#include "harness/record/register_banks.hpp"
#include "harness/record/tokens.hpp"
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

class AssemblyReader {
public:
    Listing read(std::string_view text) {
        const std::vector<std::string_view> lines = support::linesOf(text);
        listing_.instructions.reserve(lines.size());
        for (const std::string_view line : lines) {
            readLine(support::trimmed(line.substr(0, line.find("//"))));
        }
        finishKernel();
        for (Listing& kernel : finished_) {
            kernel.threads = threadsByName_[finished_.size() == 1 ? nameInMetadata_ : kernel.name];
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
        finished_.push_back(std::exchange(listing_, {.target = listing_.target}));
        address_ = 0;
        labels_.clear();
        branches_.clear();
    }

    void readLine(std::string_view line) {
        const auto [word, rest] = splitWord(line);
        if (word.empty()) {
            return;
        }
        if (inMetadata_) {
            readMetadata(word == "-" ? rest : line);
        } else if (word.ends_with(':')) {
            labels_.emplace(word.substr(0, word.size() - 1), address_);
            readLine(rest);
        } else if (word.starts_with('.') && word != undecodedWord) {
            readDirective(word, rest);
        } else {
            add(line);
        }
    }

    void readMetadata(std::string_view line) {
        const auto [key, value] = splitWord(line);
        if (key == ".name:") {
            nameInMetadata_ = value;
        } else if (key == ".max_flat_workgroup_size:") {
            threadsByName_[nameInMetadata_] = parseInteger(value).value_or(0);
        }
        inMetadata_ = key != ".end_amdgpu_metadata";
    }

    void readDirective(std::string_view directive, std::string_view rest) {
        const std::uint32_t number = parseInteger(rest.substr(0, rest.find(','))).value_or(0);
        if (directive == ".amdgcn_target") {
            const std::string_view target = rest.substr(std::min(rest.find("gfx"), rest.size()));
            listing_.target = target.substr(0, target.find_first_of(":\""));
        } else if (directive == ".amdhsa_kernel") {
            listing_.name = rest;
            listing_.setup = Setup(listing_.target);
        } else if (directive.starts_with(".amdhsa_")) {
            listing_.setup.apply(directive, number, listing_.target);
        } else if (directive == ".amdgpu_metadata") {
            inMetadata_ = true;
        } else if (directive == ".text" || directive == ".rodata" || directive == ".section") {
            inCode_ = directive == ".text" || rest.starts_with(".text");
            if (inCode_ && !listing_.name.empty() && !listing_.instructions.empty()) {
                finishKernel();
            }
        } else if (directive == ".p2align" && inCode_) {
            constexpr std::uint32_t largestAlignment = 12;
            while (address_ % (1U << std::min(number, largestAlignment)) != 0) {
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
        if (instruction.has(Branch)) {
            branches_.emplace_back(listing_.instructions.size() - 1,
                                   support::trimmed(line.substr(instruction.text.size())));
        }
    }

    Listing listing_;
    std::vector<Listing> finished_;
    std::string_view nameInMetadata_;
    std::unordered_map<std::string_view, unsigned> threadsByName_;
    std::uint32_t address_ = 0;
    bool inCode_ = true;
    bool inMetadata_ = false;
    std::unordered_map<std::string_view, std::uint32_t> labels_;
    std::vector<std::pair<std::size_t, std::string_view>> branches_;
};

} // namespace

Instruction& Listing::append(std::string_view text, std::uint32_t address, std::optional<std::uint32_t> size) {
    Instruction& instruction = instructions.emplace_back(parseInstruction(text, {generationOf(target), !size}, uses));
    instruction.address = address;
    instruction.size = size.value_or(instruction.size);
    return instruction;
}

void Listing::finish() {
    applyRegisterBanks(*this);
    const std::vector<unsigned> labels = labelNumbers();
    bool isReached = true;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < instructions.size(); ++i) {
        if (!isReached && labels[i] == 0 && isFiller(instructions[i])) {
            continue;
        }
        isReached = !instructions[i].has(NoFallThrough);
        if (kept != i) {
            instructions[kept] = std::move(instructions[i]);
        }
        ++kept;
    }
    instructions.resize(kept);
}

std::optional<std::uint32_t> Listing::indexAt(std::uint32_t address) const {
    const auto found = std::ranges::lower_bound(instructions, address, {}, &Instruction::address);
    if (found == instructions.end() || found->address != address) {
        return std::nullopt;
    }
    return found - instructions.begin();
}

std::vector<unsigned> Listing::labelNumbers() const {
    std::vector<unsigned> labels(instructions.size());
    for (const Instruction& instruction : instructions) {
        if (const auto index = instruction.target ? indexAt(*instruction.target) : std::nullopt) {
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
    if (!instruction.has(Branch)) {
        return instruction.text;
    }
    const auto index = instruction.target ? indexAt(*instruction.target) : std::nullopt;
    return index ? fmt::format("{} .L{}", instruction.text, labels[*index]) : instruction.text + " .Loutside";
}

Listing readAssembly(std::string_view text) {
    return AssemblyReader().read(text);
}

Listing listingOf(const toolchain::Kernel& kernel) {
    Listing listing{.name = kernel.name,
                    .target = kernel.target,
                    .setup = Setup::fromDescriptor(kernel.descriptor, kernel.target),
                    .threads = kernel.metadata ? kernel.metadata->maxWorkgroupSize : 0};
    listing.instructions.reserve(kernel.listing.size());
    // Functions that lie before the kernel go after it, so that the entry comes first.
    for (const bool isBeforeEntry : {false, true}) {
        for (const emulator::ListedInstruction& listed : kernel.listing) {
            if ((listed.address < kernel.entry) != isBeforeEntry) {
                continue;
            }
            Instruction& instruction = listing.append(listed.text, listed.address - kernel.entry, listed.size);
            if (instruction.has(Branch)) {
                const std::string_view operand = std::string_view(listed.text).substr(instruction.text.size());
                const auto words = static_cast<std::int16_t>(parseInteger(support::trimmed(operand)).value_or(0));
                instruction.target = instruction.address + instruction.size + 4 * words;
            }
        }
    }
    listing.finish();
    return listing;
}

std::string writeAssembly(const Listing& listing) {
    std::string text = fmt::format(".amdgcn_target \"amdgcn-amd-amdhsa--{}\"\n", listing.target);
    const std::vector<unsigned> labels = listing.labelNumbers();
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (labels[i] != 0) {
            text += fmt::format(".L{}:\n", labels[i]);
        }
        text += fmt::format("  {}\n", listing.textOf(listing.instructions[i], labels));
    }
    return text + fmt::format(".amdhsa_kernel {}\n  {}\n.end_amdhsa_kernel\n", listing.name,
                              fmt::join(listing.setup.directives(), "\n  "));
}

} // namespace kernelpin::record
