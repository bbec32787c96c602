// A code object is cut into parts: kernels, functions and items of data. Branches, addresses worked out from the PC and
// relocations lead from one part to another, and a kernel is all the parts that it can reach.
#include "harness/toolchain/reach.hpp"

#include "harness/support/error.hpp"
#include "harness/support/hash.hpp"
#include "harness/toolchain/loaded_sections.hpp"
#include "harness/toolchain/references.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <utility>

namespace kernelpin::toolchain {
namespace {

using isa::ListedInstruction;

/// The assembler pads with s_nop or s_code_end, and the linker with zeros, which decode as this v_cndmask.
bool isPadding(const ListedInstruction& instruction) {
    return instruction.text == "s_nop 0" || instruction.text == "s_code_end" || instruction.text == "v_illegal" ||
           instruction.text.starts_with("v_cndmask_b32_e32 v0, s0, v0, vcc") || instruction.text == ".long 0x00000000";
}

struct Part {
    enum class Kind { Kernel, Function, NamedData, UnnamedData };

    Kind kind = Kind::Function;
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    std::span<const ListedInstruction> code; ///< Without the padding at its end.
    References references;
    std::optional<std::uint64_t> dataDigest; ///< Once a kernel has needed it.
    bool isUnreached = false;                ///< No kernel has an address in it.

    bool isCode() const { return kind == Kind::Kernel || kind == Kind::Function; }
    bool holds(std::uint64_t address) const { return address >= start && address < end; }
};

class Parts {
public:
    Parts(const Listing& listing, const CodeObject& object, std::string_view file) : object_(object), file_(file) {
        addCode(listing);
        for (const Section& section : object.sections) {
            if (!section.holdsCode) {
                addData(section);
            }
        }
    }

    std::map<std::uint64_t, Part>& all() { return parts_; }

    /// The part that an address is in. `table[i - 1]` may be compiled as an address before the table, so one that is in
    /// no part belongs to the data after it.
    Part* at(std::uint64_t address) {
        const auto next = parts_.upper_bound(address);
        if (next != parts_.begin() && std::prev(next)->second.holds(address)) {
            return &std::prev(next)->second;
        }
        return next != parts_.end() && !next->second.isCode() ? &next->second : nullptr;
    }

    Part* after(const Part& part) {
        const auto next = parts_.upper_bound(part.start);
        return next == parts_.end() ? nullptr : &next->second;
    }

    std::span<const Relocation> relocationsIn(const Part& part) const {
        return object_.relocationsBetween(part.start, part.end);
    }

    /// As far as the file holds them. The rest are zeros.
    std::string_view bytes(std::uint64_t start, std::uint64_t end) const {
        const auto next = std::ranges::upper_bound(object_.sections, start, {}, &Section::address);
        if (next == object_.sections.begin() || end < start) {
            return {};
        }
        const Section& section = *std::prev(next);
        const std::string_view content = section.contentIn(file_);
        return content.substr(std::min(start - section.address, content.size()), end - start);
    }

    /// The zeros that end unnamed data may be padding, which depends on what follows.
    std::uint64_t digestOf(Part& data) const {
        if (!data.dataDigest) {
            const std::string_view content = bytes(data.start, data.end);
            data.dataDigest = data.kind == Part::Kind::NamedData
                                  ? support::hash64(content, data.end - data.start)
                                  : support::hash64(content.substr(0, content.find_last_not_of('\0') + 1));
        }
        return *data.dataDigest;
    }

    /// Private constants have no symbols, so each is taken to end where the next address that some kernel uses lies.
    /// Every byte that was reached before is then still reached, by one kernel or another.
    void cutUnnamedData(const std::set<std::uint64_t>& used) {
        std::vector<Part> whole;
        for (const auto& [start, part] : parts_) {
            if (part.kind == Part::Kind::UnnamedData && !part.isUnreached) {
                whole.push_back(part);
            }
        }
        for (const Part& part : whole) {
            const std::span<const Relocation> relocations = relocationsIn(part);
            std::uint64_t start =
                part.start + std::min(bytes(part.start, part.end).find_first_not_of('\0'), part.end - part.start - 1);
            start = std::min(start, relocations.empty() ? start : relocations.front().address);
            auto cut = used.lower_bound(part.start);
            if (cut != used.end() && part.holds(*cut)) {
                start = std::min(start, *cut++);
            }
            parts_.erase(part.start);
            for (; cut != used.end() && part.holds(*cut); start = *cut++) {
                parts_[start] = {Part::Kind::UnnamedData, start, *cut};
            }
            parts_[start] = {Part::Kind::UnnamedData, start, part.end};
        }
    }

private:
    void addCode(const Listing& listing) {
        for (const Section& section : object_.sections) {
            if (section.holdsCode) {
                parts_[section.address].kind = Part::Kind::Function;
            }
        }
        for (const std::uint64_t start : object_.functions) {
            parts_[start].kind = Part::Kind::Function;
        }
        for (const Kernel& kernel : object_.kernels) {
            parts_[kernel.entry].kind = Part::Kind::Kernel;
        }
        auto last = listing.end();
        for (auto& [start, part] : std::views::reverse(parts_)) {
            const auto first = std::ranges::lower_bound(listing, start, {}, &ListedInstruction::address);
            part.start = start;
            part.end = first == last ? start : std::prev(last)->address + std::prev(last)->size;
            while (last != first && isPadding(*std::prev(last))) {
                --last;
            }
            part.code = {first, last};
            part.references = referencesIn(part.code);
            last = first;
        }
    }

    void addData(const Section& section) {
        const auto add = [&](Part::Kind kind, std::uint64_t start, std::uint64_t end) {
            if (start < end) {
                parts_.try_emplace(start, Part{kind, start, end});
            }
        };
        const std::uint64_t sectionEnd = section.address + section.size;
        std::uint64_t covered = section.address;
        auto item = std::ranges::lower_bound(object_.data, section.address, {}, &DataSymbol::address);
        while (item != object_.data.end() && item->address < sectionEnd) {
            const DataSymbol& first = *item;
            add(Part::Kind::UnnamedData, covered, first.address);
            // Symbols that overlap name one item.
            covered = first.address + first.size;
            for (++item; item != object_.data.end() && item->address < covered; ++item) {
                covered = std::max(covered, item->address + item->size);
            }
            if (!first.isDescriptor) {
                add(Part::Kind::NamedData, first.address, std::min(covered, sectionEnd));
            }
        }
        add(Part::Kind::UnnamedData, covered, sectionEnd);
    }

    const CodeObject& object_;
    std::string_view file_;
    std::map<std::uint64_t, Part> parts_;
};

/// Collects what can be reached from some kernels. Parts are numbered as they are met, so the numbers do not depend on
/// where the linker put them.
class Walk {
public:
    Walk(Parts& parts, std::uint64_t origin) : parts_(parts), origin_(origin) {}

    void from(Part& kernel) {
        add(kernel);
        followAll();
        // A call in a kernel that has the address of no code takes its pointer from the host.
        const auto isOfCode = [](const Reach::Address& address) { return address.code.has_value(); };
        if (kernel.references.callsThroughRegisters && reach_.pointedAt.empty() &&
            std::ranges::none_of(reach_.addresses, isOfCode)) {
            addAllButKernels();
            followAll();
        }
    }

    bool hasMet(const Part& part) const { return numbers_.contains(&part); }
    const std::set<std::uint64_t>& usedAddresses() const { return used_; }

    void giveTo(Kernel& kernel, LoadedSections& sections) {
        kernel.obstacleToLoad = std::move(obstacle_);
        if (!data_.empty() || readsCode_) {
            sections.giveTo(kernel, readsCode_);
        }
        std::ranges::sort(met_, {}, &Part::start);
        for (const Part* part : met_) {
            kernel.listing.insert(kernel.listing.end(), part->code.begin(), part->code.end());
        }
        reach_.dataDigest = data_.empty() ? "" : support::hexDigest(data_);
        kernel.reach = std::move(reach_);
    }

private:
    void followAll() {
        while (followed_ < met_.size()) {
            follow(*met_[followed_++]);
        }
    }

    std::int64_t offsetOf(std::uint64_t address) const { return static_cast<std::int64_t>(address - origin_); }

    std::size_t add(Part& part) {
        const auto [entry, isNew] = numbers_.try_emplace(&part, met_.size());
        if (isNew) {
            met_.push_back(&part);
        }
        return entry->second;
    }

    /// Adds the part that holds the address, and gives a name for the address, such as "data2+16".
    std::string use(std::uint64_t address) {
        Part* part = parts_.at(address);
        if (part == nullptr) {
            return "";
        }
        used_.insert(address);
        const std::size_t number = add(*part);
        // Data that nothing else accounts for may be a table that is indexed from before its start.
        if (Part* next = parts_.after(*part); address != part->start && next != nullptr && next->isUnreached) {
            add(*next);
        }
        return fmt::format("{}{}{:+}", part->isCode() ? "code" : "data", number,
                           static_cast<std::int64_t>(address - part->start));
    }

    void follow(Part& part) {
        if (part.isCode()) {
            followCode(part);
        } else {
            data_ += fmt::format("{:x}\n", parts_.digestOf(part));
        }
        for (const Relocation& relocation : parts_.relocationsIn(part)) {
            data_ +=
                fmt::format("{} {} {}\n", relocation.address - part.start, static_cast<std::uint32_t>(relocation.type),
                            relocation.target ? use(*relocation.target) : relocation.undefined);
            if (obstacle_.empty()) {
                obstacle_ = part.isCode() ? "the loader would change its instructions" : obstacleOf(relocation);
            }
            if (const Part* code = relocation.target ? parts_.at(*relocation.target) : nullptr;
                code && code->isCode()) {
                reach_.pointedAt.push_back(offsetOf(*relocation.target));
            }
        }
    }

    void followCode(const Part& part) {
        const References& references = part.references;
        for (const std::uint64_t target : references.branchTargets) {
            if (Part* other = part.holds(target) ? nullptr : parts_.at(target); other != nullptr && other->isCode()) {
                add(*other);
            }
        }
        if (Part* next = parts_.after(part); references.fallsThrough && next && next->kind == Part::Kind::Function) {
            add(*next);
        }
        for (const ComputedAddress& address : references.addresses) {
            followAddress(part, address);
        }
        if (references.hasUnknownAddress) {
            readsCode_ = true;
            addAllButKernels();
        }
    }

    void followAddress(const Part& from, const ComputedAddress& address) {
        const Part* part = parts_.at(address.target);
        const bool isCode = part != nullptr && part->isCode();
        reach_.addresses.push_back({.lowAdd = offsetOf(address.lowAdd),
                                    .highAdd = offsetOf(address.highAdd.value_or(address.lowAdd)),
                                    .name = part == &from ? "" : use(address.target),
                                    .code = isCode ? std::optional(offsetOf(address.target)) : std::nullopt});
        readsCode_ |= isCode && !address.isJumpedTo;
        if (isCode && !address.isJumpedTo && (address.target != part->start || part->references.fallsThrough)) {
            // No function starts there. It may be a table, in which every bit counts, or the base of further sums.
            const std::uint64_t end =
                part->code.empty() ? part->end : part->code.back().address + part->code.back().size;
            data_ += support::hexDigest(parts_.bytes(address.target, end));
            addAllButKernels();
        }
    }

    void addAllButKernels() {
        if (std::exchange(hasAll_, true)) {
            return;
        }
        for (auto& [start, part] : parts_.all()) {
            if (part.kind == Part::Kind::Function && !part.code.empty()) {
                add(part);
                reach_.pointedAt.push_back(offsetOf(start));
            } else if (!part.isCode() && (part.kind == Part::Kind::NamedData || !isBlank(part))) {
                add(part);
            }
        }
    }

    bool isBlank(Part& data) const {
        return parts_.digestOf(data) == support::hash64("") && parts_.relocationsIn(data).empty();
    }

    Parts& parts_;
    std::uint64_t origin_;
    std::vector<Part*> met_;
    std::map<const Part*, std::size_t> numbers_;
    std::size_t followed_ = 0;
    std::set<std::uint64_t> used_;
    bool hasAll_ = false;
    bool readsCode_ = false; ///< It has an address in code, and may do more than jump there.
    std::string data_;
    std::string obstacle_;
    Reach reach_;
};

} // namespace

void distributeListing(const Listing& listing, CodeObject& object, std::string_view file) {
    Parts parts(listing, object, file);
    Walk ofAll(parts, 0);
    for (const Kernel& kernel : object.kernels) {
        Part& own = parts.all().at(kernel.entry);
        if (own.code.empty() || own.code.front().address != kernel.entry) {
            throw support::InputError(fmt::format("kernel {} has no instruction at its entry", kernel.name));
        }
        ofAll.from(own);
    }
    for (auto& [start, part] : parts.all()) {
        part.isUnreached = !part.isCode() && !ofAll.hasMet(part);
    }
    parts.cutUnnamedData(ofAll.usedAddresses());

    LoadedSections sections(object, file);
    for (Kernel& kernel : object.kernels) {
        Walk walk(parts, kernel.entry);
        walk.from(parts.all().at(kernel.entry));
        walk.giveTo(kernel, sections);
    }
}

} // namespace kernelpin::toolchain
