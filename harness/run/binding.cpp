#include "harness/run/binding.hpp"

#include "harness/rules/resources.hpp"
#include "harness/run/hidden_arguments.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>

namespace kernelpin::run {
namespace {

using toolchain::Argument;
using toolchain::Kernel;

constexpr std::uint32_t pointerBytes = 8;
constexpr std::uint32_t ldsPointerBytes = 4;
constexpr std::uint32_t localAlignment = 128; ///< That of OpenCL's widest type.
constexpr std::uint64_t mostArgumentBytes = 1 << 20;
constexpr std::uint64_t mostTritonScratch = 1 << 30;

template <class... Arguments>
void require(bool condition, std::string_view where, fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
    if (!condition) {
        throw Misfit(fmt::format("{}: {}", where, fmt::format(cause, std::forward<Arguments>(arguments)...)));
    }
}

std::uint64_t roundUp(std::uint64_t value, std::uint64_t step) {
    return (value + step - 1) / step * step;
}

std::uint64_t volumeOf(const Triple& size) {
    return std::uint64_t{size[0]} * size[1] * size[2];
}

bool isHidden(const Argument& argument) {
    return argument.valueKind.starts_with("hidden_");
}

template <class Kind>
bool is(const FileArgument& argument) {
    return std::holds_alternative<Kind>(argument.value);
}

/// As C lays it out.
struct Layout {
    std::uint64_t size = 0;
    std::uint64_t alignment = 1;

    /// Returns the offset of the member.
    std::uint64_t append(const FileArgument& member, const Layout& own) {
        const std::uint64_t offset = member.at ? *member.at : roundUp(next, own.alignment);
        next = offset + own.size;
        alignment = std::max(alignment, member.at ? 1 : own.alignment);
        size = roundUp(std::max(size, next), alignment);
        return offset;
    }

    std::uint64_t next = 0;
};

Layout layoutOf(const FileArgument& argument) {
    if (const auto* members = std::get_if<FileArgument::Struct>(&argument.value)) {
        Layout layout;
        for (const FileArgument& member : *members) {
            layout.append(member, layoutOf(member));
        }
        return layout;
    }
    const auto* scalar = std::get_if<FileArgument::Scalar>(&argument.value);
    const std::uint32_t size = scalar != nullptr                   ? scalar->type->bytes
                               : is<FileArgument::Local>(argument) ? ldsPointerBytes
                                                                   : pointerBytes;
    return {size, size};
}

/// What `.value_kind` would be.
std::string_view kindOf(const FileArgument& argument) {
    if (is<FileArgument::Local>(argument)) {
        return "dynamic_shared_pointer";
    }
    return is<FileArgument::Null>(argument) || is<FileArgument::Pointer>(argument) ? "global_buffer" : "by_value";
}

std::string describeKind(std::string_view kind, std::uint64_t size) {
    return kind == "global_buffer"            ? "a pointer"
           : kind == "dynamic_shared_pointer" ? "a pointer to LDS"
           : kind == "by_value"               ? fmt::format("a value of {} byte{}", size, size == 1 ? "" : "s")
                                              : fmt::format("of kind {}", kind);
}

std::string nameOf(const Argument& argument, std::size_t index) {
    return argument.name.empty() ? fmt::format("arg{} (at offset {})", index, argument.offset)
                                 : fmt::format("'{}' (arg{}, at offset {})", argument.name, index, argument.offset);
}

class Binder {
public:
    Binder(const FileLaunch& launch, const Kernel& kernel, const Provenance& source)
        : launch_(launch), kernel_(kernel), source_(source), name_(sourceNameOf(kernel.name)),
          descriptor_(isa::readDescriptor(isa::targetNamed(kernel.target).value(), kernel.descriptor)),
          binding_{.launch = &launch, .buffers = launch.buffers} {}

    Binding run() {
        setDispatch();
        const std::vector<Argument> declared = explicitArgumentsOf(kernel_);
        const bool hasOffsets =
            std::ranges::any_of(launch_.arguments, [](const auto& each) { return each.at.has_value(); });
        const std::uint32_t declaredBytes =
            kernel_.metadata ? kernel_.metadata->kernargBytes : descriptor_.kernargBytes;
        // A compiler lists every argument, so its empty list means that there are none.
        const bool listsNothing =
            declared.empty() && (!kernel_.metadata || (kernel_.metadata->arguments.empty() && declaredBytes != 0));
        if (hasOffsets || listsNothing) {
            placeMembers(launch_.arguments, 0);
        } else {
            placeAsDeclared(declared);
        }
        addRuntimeArguments(declared);
        for (std::size_t index = 0; index < launch_.buffers.size(); ++index) {
            if (launch_.buffers[index].isVariable) {
                binding_.variables[index] = addressOf(launch_.buffers[index]);
            }
        }
        binding_.argumentBytes =
            std::min<std::uint64_t>(std::max<std::uint64_t>(taken_.size(), declaredBytes), mostArgumentBytes);
        return std::move(binding_);
    }

private:
    void setDispatch() {
        const std::optional<Triple> block = launch_.block ? launch_.block : defaultBlockOf(kernel_);
        require(block.has_value(), launch_.where, "`block` is missing, and the metadata of {} requires none", name_);
        emulator::Dispatch& dispatch = binding_.dispatch;
        dispatch.workgroups = launch_.grid;
        dispatch.workgroupSize = block.value_or(Triple());
        dispatch.dynamicLdsBytes = launch_.ldsBytes.value_or(kernel_.triton ? kernel_.triton->ldsBytes : 0);
        dispatch.stepLimit = launch_.stepLimit.value_or(dispatch.stepLimit);
        if (kernel_.triton) {
            const std::uint64_t threads = std::uint64_t{kernel_.triton->waves} * descriptor_.lanes;
            require(threads == 0 || volumeOf(dispatch.workgroupSize) == threads, launch_.where,
                    "the block has {} threads, but Triton compiled {} for {}", volumeOf(dispatch.workgroupSize), name_,
                    threads);
            dispatch.cluster[0] = std::max(kernel_.triton->clusterSize, 1U);
            require(volumeOf(launch_.grid) * dispatch.cluster[0] <= UINT32_MAX / rules::mostThreads, launch_.where,
                    "with Triton's num_ctas of {}, the grid is too large", dispatch.cluster[0]);
            dispatch.workgroups[0] *= dispatch.cluster[0];
        }
        if (kernel_.metadata) {
            checkAgainst(*kernel_.metadata);
        }
        dispatch.cluster = launch_.cluster.value_or(dispatch.cluster);
        require(volumeOf(dispatch.cluster) == 1 || kernel_.target == "gfx1250", launch_.where, "{} has no clusters",
                kernel_.target);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            require(dispatch.workgroups[axis] % dispatch.cluster[axis] == 0, launch_.where,
                    "the grid is not a whole number of clusters of [{}]", fmt::join(dispatch.cluster, ", "));
        }
    }

    void checkAgainst(const toolchain::Metadata& metadata) {
        emulator::Dispatch& dispatch = binding_.dispatch;
        const std::uint64_t threads = volumeOf(dispatch.workgroupSize);
        require(metadata.maxWorkgroupSize == 0 || threads <= metadata.maxWorkgroupSize, launch_.where,
                "the block has {} threads, but {} takes at most {}", threads, name_, metadata.maxWorkgroupSize);
        require(volumeOf(metadata.requiredBlock) == 0 || dispatch.workgroupSize == metadata.requiredBlock,
                launch_.where, "{} requires a block of [{}]", name_, fmt::join(metadata.requiredBlock, ", "));
        if (volumeOf(metadata.clusterSize) != 0) {
            dispatch.cluster = metadata.clusterSize;
            require(launch_.cluster.value_or(dispatch.cluster) == dispatch.cluster, launch_.where,
                    "{} requires a cluster of [{}]", name_, fmt::join(dispatch.cluster, ", "));
        }
    }

    std::uint64_t addressOf(const Buffer& buffer) const {
        for (const auto& section : kernel_.data) {
            for (const isa::Variable& variable : section->variables) {
                // Clang puts a hash of the file, after a dot, on the name of a static variable.
                if (variable.symbol == buffer.name ||
                    sourceNameOf(variable.symbol.substr(0, variable.symbol.find('.'))) == buffer.name) {
                    require(buffer.bytes() <= variable.size, buffer.where,
                            "the variable {} has {} bytes, but is given {}", buffer.name, variable.size,
                            buffer.bytes());
                    return isa::loadAddress + variable.address;
                }
            }
        }
        throw Misfit(fmt::format("{}: {} can reach no variable named {}", buffer.where, name_, buffer.name));
    }

    void placeAsDeclared(std::span<const Argument> declared) {
        const std::vector<FileArgument>& given = launch_.arguments;
        const std::size_t needed = declared.size() - tritonPointersOf(kernel_, source_);
        for (std::size_t index = 0; index < given.size(); ++index) {
            const FileArgument& argument = given[index];
            require(index < declared.size(), argument.where, "arg{} is one too many: {} takes {} arguments", index,
                    name_, needed);
            const Argument& own = declared[index];
            const std::uint64_t size = layoutOf(argument).size;
            require(own.valueKind == kindOf(argument) && own.size == size, argument.where,
                    "argument {} of {} is {}, but is given {}", nameOf(own, index), name_,
                    describeKind(own.valueKind, own.size), describeKind(kindOf(argument), size));
            place(argument, own.offset);
        }
        if (given.size() < needed) {
            const Argument& own = declared[given.size()];
            require(false, launch_.where, "argument {} of {} is missing; it is {}", nameOf(own, given.size()), name_,
                    describeKind(own.valueKind, own.size));
        }
    }

    void placeMembers(std::span<const FileArgument> members, std::uint64_t start) {
        Layout layout;
        for (const FileArgument& member : members) {
            place(member, start + layout.append(member, layoutOf(member)));
        }
    }

    void place(const FileArgument& argument, std::uint64_t offset) {
        if (const auto* members = std::get_if<FileArgument::Struct>(&argument.value)) {
            return placeMembers(*members, offset);
        }
        const auto size = static_cast<std::uint32_t>(layoutOf(argument).size);
        require(offset + size <= mostArgumentBytes, argument.where, "the arguments pass the limit of {} bytes",
                mostArgumentBytes);
        require(isFree(offset, size), argument.where, "the argument at offset {} overlaps an earlier one", offset);
        Binding::Field field{static_cast<std::uint32_t>(offset), size};
        if (const auto* pointer = std::get_if<FileArgument::Pointer>(&argument.value)) {
            field.bits = pointer->offset;
            field.buffer = pointer->buffer;
        } else if (const auto* scalar = std::get_if<FileArgument::Scalar>(&argument.value)) {
            scalar->type->write(scalar->value, reinterpret_cast<std::byte*>(&field.bits));
        } else if (const auto* local = std::get_if<FileArgument::Local>(&argument.value)) {
            std::uint32_t& dynamicBytes = binding_.dispatch.dynamicLdsBytes;
            field.bits = roundUp(std::uint64_t{descriptor_.ldsBytes} + dynamicBytes, localAlignment);
            dynamicBytes = std::min<std::uint64_t>(field.bits + local->bytes - descriptor_.ldsBytes, INT32_MAX);
        }
        add(field);
    }

    /// Whether the bytes are within the limit, and no argument has any of them.
    bool isFree(std::uint64_t offset, std::uint64_t size) const {
        return offset + size <= mostArgumentBytes &&
               std::ranges::none_of(taken_ | std::views::drop(offset) | std::views::take(size), std::identity());
    }

    void add(const Binding::Field& field) {
        taken_.resize(std::max<std::size_t>(taken_.size(), field.offset + field.size));
        std::fill_n(taken_.begin() + field.offset, field.size, 1);
        binding_.fields.push_back(field);
    }

    std::size_t addBuffer(std::string name, std::uint64_t bytes) {
        binding_.buffers.push_back({.name = std::move(name),
                                    .use = Buffer::Use::Out,
                                    .type = elementTypeNamed("u8"),
                                    .shape = {bytes},
                                    .isPartial = true});
        return binding_.buffers.size() - 1;
    }

    void addRuntimeArguments(std::span<const Argument> declared) {
        bool isFirst = true;
        for (const Argument& argument : declared.last(tritonPointersOf(kernel_, source_))) {
            if (isFree(argument.offset, pointerBytes)) {
                Binding::Field field{argument.offset, pointerBytes};
                const toolchain::TritonLaunch triton = kernel_.triton.value_or(toolchain::TritonLaunch());
                const std::uint64_t each = (isFirst ? triton.globalScratch : triton.profileScratch).bytes;
                if (const std::uint64_t bytes = each * volumeOf(binding_.dispatch.workgroups); bytes != 0) {
                    require(bytes <= mostTritonScratch, launch_.where, "Triton's scratch passes the limit of 1 GiB");
                    field.buffer = addBuffer(isFirst ? "Triton's scratch" : "Triton's profile scratch", bytes);
                }
                add(field);
            }
            isFirst = false;
        }
        for (const Argument& argument : kernel_.metadata ? kernel_.metadata->arguments : std::span<const Argument>()) {
            if (!isHidden(argument) || argument.size > pointerBytes || !isFree(argument.offset, argument.size)) {
                continue;
            }
            if (const auto value = hiddenValueOf(argument.valueKind, binding_.dispatch, launch_.dimensions)) {
                add({argument.offset, argument.size, *value});
            } else if (argument.size == pointerBytes && argument.valueKind != "hidden_none") {
                add({argument.offset, pointerBytes, 0,
                     addBuffer(fmt::format("{}, {}", argument.valueKind, unserved), 0)});
            }
        }
    }

    const FileLaunch& launch_;
    const Kernel& kernel_;
    const Provenance& source_;
    std::string name_;
    isa::Descriptor descriptor_;
    Binding binding_;
    std::vector<std::uint8_t> taken_; ///< For each byte of the argument block, whether it has a value.
};

} // namespace

Binding bind(const FileLaunch& launch, const Kernel& kernel, const Provenance& source) {
    return Binder(launch, kernel, source).run();
}

std::vector<Argument> explicitArgumentsOf(const Kernel& kernel) {
    std::vector<Argument> arguments = kernel.metadata ? kernel.metadata->arguments : std::vector<Argument>();
    std::erase_if(arguments, isHidden);
    return arguments;
}

std::size_t tritonPointersOf(const Kernel& kernel, const Provenance& source) {
    constexpr std::size_t most = 2; // Triton 3.3 added the first, and 3.5 the second.
    const std::vector<Argument> arguments = explicitArgumentsOf(kernel);
    const auto isNamed = [](const Argument& argument) { return !argument.name.empty(); };
    if (!kernel.triton && (source.isClangs || std::ranges::any_of(arguments, isNamed))) {
        return 0;
    }
    std::size_t count = 0;
    while (count < std::min(most, arguments.size()) &&
           arguments[arguments.size() - 1 - count].valueKind == "global_buffer") {
        ++count;
    }
    return count;
}

std::optional<Triple> defaultBlockOf(const Kernel& kernel) {
    if (!kernel.metadata) {
        return std::nullopt;
    }
    const toolchain::Metadata& metadata = *kernel.metadata;
    if (volumeOf(metadata.requiredBlock) != 0) {
        return metadata.requiredBlock;
    }
    // Clang gives the hardware's limit to a kernel that has no launch bounds.
    const bool isStated = metadata.maxWorkgroupSize != 0 && metadata.maxWorkgroupSize < rules::mostThreads;
    return isStated || (kernel.triton && metadata.maxWorkgroupSize == rules::mostThreads)
               ? std::optional(Triple{metadata.maxWorkgroupSize, 1, 1})
               : std::nullopt;
}

} // namespace kernelpin::run
