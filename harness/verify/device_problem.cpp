#include "harness/verify/device_problem.hpp"

#include "harness/verify/arguments.hpp"
#include "harness/verify/reference.hpp"

#include <bit>
#include <cstring>
#include <fmt/core.h>

namespace kernelpin::verify {
namespace {

using emulator::Access;
using emulator::DeviceMemory;

static_assert(std::endian::native == std::endian::little, "elements are copied as the device holds them");

/// A scalar load fetches up to this much at once, and runtimes allocate argument blocks in such lines.
constexpr std::uint64_t argumentLineBytes = 64;

/// Elements go to and from the buffer as whole 64-bit words, so it is one word longer than the run.
class RunBuffer {
public:
    RunBuffer(const NumberFormat& format, std::size_t length)
        : format_(format), bytes_(length * format.bytes + sizeof(std::uint64_t)) {}

    std::span<std::byte> bytes() { return std::span(bytes_).first(bytes_.size() - sizeof(std::uint64_t)); }

    /// Must be called in ascending order.
    void set(std::size_t index, double value) {
        const std::uint64_t bits = format_.encode(value);
        std::memcpy(&bytes_[index * format_.bytes], &bits, sizeof bits);
    }

    double get(std::size_t index) const {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &bytes_[index * format_.bytes], sizeof bits);
        return format_.decode(bits);
    }

private:
    const NumberFormat& format_;
    std::vector<std::byte> bytes_;
};

void write(DeviceMemory& memory, const Layout& layout, const Matrix& matrix) {
    const std::size_t length = layout.transposed ? matrix.columns : matrix.rows;
    const std::size_t runs = layout.transposed ? matrix.rows : matrix.columns;
    const std::size_t step = layout.transposed ? matrix.rows : 1;
    RunBuffer buffer(formatOf(layout.type), length);
    for (std::size_t batch = 0; batch < matrix.batches; ++batch) {
        for (std::size_t run = 0; run < runs; ++run) {
            const double* const first = layout.transposed ? matrix.column(0, batch) + run : matrix.column(run, batch);
            for (std::size_t index = 0; index < length; ++index) {
                buffer.set(index, first[index * step]);
            }
            memory.write(layout.addressOfRun(run, batch), buffer.bytes());
        }
    }
}

void mapInput(DeviceMemory& memory, std::string name, const Layout& layout, const Matrix& matrix) {
    if (layout.base != 0) {
        memory.map(std::move(name), layout.base, layout.bytes, Access::ReadOnly);
        write(memory, layout, matrix);
    }
}

/// Counts the elements that are wrong in one way, and keeps the first.
struct Tally {
    std::uint64_t count = 0;
    Element first;
    double value = 0;
    Expected expected;

    void add(const Element& element, double found, const Expected& right) {
        if (count++ == 0) {
            first = element;
            value = found;
            expected = right;
        }
    }
};

std::string nameOf(const Element& element) {
    return fmt::format("D[m={}, n={}, batch={}]", element.row, element.column, element.batch);
}

std::string nameOf(const Expected& expected) {
    return expected.least < expected.most ? fmt::format("{} to {}", expected.least, expected.most)
                                          : fmt::format("{}", expected.least);
}

} // namespace

DeviceProblem::DeviceProblem(const Contract& contract, const Launch& launch)
    : contract_(contract), launch_(launch), operands_(makeOperands(contract, launch)),
      placement_(place(contract, launch, operands_)) {}

DeviceMemory DeviceProblem::upload(const std::optional<Element>& locked) const {
    DeviceMemory memory;
    mapInput(memory, "A", placement_.a, operands_.a);
    mapInput(memory, "B", placement_.b, operands_.b);
    mapInput(memory, "bias", placement_.bias, operands_.bias);
    mapInput(memory, "scaleAlphaVec", placement_.scaleAlphaVec, operands_.scaleAlphaVec);
    mapInput(memory, "scaleA", placement_.scaleA, operands_.scaleA);
    mapInput(memory, "scaleB", placement_.scaleB, operands_.scaleB);
    mapInput(memory, "scaleC", placement_.scaleC, operands_.scaleC);
    mapInput(memory, "scaleD", placement_.scaleD, operands_.scaleD);

    const Layout& d = placement_.d;
    memory.map("D", d.base, d.bytes, Access::ReadOnly);
    if (launch_.beta == Beta::InPlace) {
        write(memory, d, operands_.c);
    } else {
        mapInput(memory, "C", placement_.c, operands_.c);
    }
    const std::uint64_t elementBytes = formatOf(d.type).bytes;
    for (std::size_t batch = 0; batch < launch_.size.batch; ++batch) {
        for (std::size_t column = 0; column < launch_.size.n; ++column) {
            const auto allow = [&](std::uint64_t from, std::uint64_t to) {
                if (from < to) {
                    memory.allowStores(d.addressOfRun(column, batch) + from * elementBytes, (to - from) * elementBytes);
                }
            };
            const bool holdsLocked = locked && locked->column == column && locked->batch == batch;
            const std::size_t gap = holdsLocked ? locked->row : launch_.size.m;
            allow(0, gap);
            allow(gap + 1, launch_.size.m);
        }
    }

    const ArgumentBlock block = packArguments(contract_, launch_, operands_, placement_);
    const std::uint64_t lines = (block.bytes.size() + argumentLineBytes - 1) / argumentLineBytes;
    memory.map("the arguments", placement_.arguments, lines * argumentLineBytes, Access::ReadOnly);
    memory.write(placement_.arguments, block.bytes);
    return memory;
}

std::vector<Mismatch> DeviceProblem::compare(const DeviceMemory& memory) const {
    const Size& size = launch_.size;
    const NumberFormat& format = formatOf(contract_.typeD);
    Reference reference(contract_, launch_, operands_);
    RunBuffer buffer(format, size.m);
    Tally missing;
    Tally wrong;
    for (std::size_t batch = 0; batch < size.batch; ++batch) {
        for (std::size_t column = 0; column < size.n; ++column) {
            const std::uint64_t address = placement_.d.addressOfRun(column, batch);
            memory.read(address, buffer.bytes());
            const bool allStored = memory.isDefined(address, buffer.bytes().size());
            const std::span<const double> linear = reference.linearColumn(column, batch);
            for (std::size_t row = 0; row < size.m; ++row) {
                const Expected expected = reference.finish(linear[row]);
                if (!allStored && !memory.isDefined(address + row * format.bytes, format.bytes)) {
                    missing.add({row, column, batch}, 0, expected);
                } else if (const double value = buffer.get(row); !expected.admits(value)) {
                    wrong.add({row, column, batch}, value, expected);
                }
            }
        }
    }

    const std::uint64_t total = std::uint64_t{size.m} * size.n * size.batch;
    std::vector<Mismatch> mismatches;
    if (wrong.count != 0) {
        const std::string message =
            fmt::format("{} is {} but should be {}; {} of {} elements are wrong", nameOf(wrong.first), wrong.value,
                        nameOf(wrong.expected), wrong.count, total);
        mismatches.push_back(
            {{.kind = std::string(wrongResult), .message = message, .count = wrong.count}, wrong.first});
    }
    if (missing.count != 0) {
        const std::string message = fmt::format("no defined value was stored to {}; {} of {} elements have none",
                                                nameOf(missing.first), missing.count, total);
        mismatches.push_back(
            {{.kind = std::string(missingStore), .message = message, .count = missing.count}, missing.first});
    }
    return mismatches;
}

std::string DeviceProblem::describe() const {
    const Size& size = launch_.size;
    const Ordering& ordering = launch_.ordering;
    std::string text = fmt::format("M={} N={} batch={} K={} lda={} ldb={} ldc={} ldd={} alpha={} beta={}", size.m,
                                   size.n, size.batch, size.k, placement_.a.leading, placement_.b.leading,
                                   placement_.c.leading, placement_.d.leading, operands_.alpha, operands_.beta);
    text += fmt::format(" WorkGroupMapping={} StaggerU={} (shift {}, mapping {})", ordering.workGroupMapping,
                        ordering.staggerU, ordering.staggerShift, ordering.staggerMapping);
    if (contract_.bias != Along::Nothing) {
        text += fmt::format(" bias={}", launch_.nullBias ? "null" : formatOf(launch_.biasType).name);
    }
    if (contract_.activations != ActivationSet::None) {
        text += fmt::format(" activation={}", verify::nameOf(launch_.activation));
    }
    const auto fits = [](std::uint32_t length, const Extent& extent) {
        return length % extent.multiple == 0 && (length == 0 || length >= extent.minimum);
    };
    if (!fits(size.m, contract_.m) || !fits(size.n, contract_.n) || !fits(size.k, contract_.k)) {
        text += " (a size that the kernel does not claim to handle)";
    }
    return text;
}

} // namespace kernelpin::verify
