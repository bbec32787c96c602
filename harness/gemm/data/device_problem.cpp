#include "harness/gemm/data/device_problem.hpp"

#include "harness/gemm/data/sparse.hpp"
#include "harness/gemm/data/swizzle.hpp"
#include "harness/gemm/grid/grid.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace kernelpin::gemm {
namespace {

using emulator::Access;
using emulator::DeviceMemory;

Operands operandsFor(const Contract& contract, Launch launch, const Excerpt& excerpt) {
    launch.size.m = excerpt.rows.size();
    launch.size.n = excerpt.columns.size();
    launch.size.batch = excerpt.batches.size();
    launch.size.k = excerpt.depth;
    return makeOperands(contract, launch);
}

} // namespace

std::string_view nameOf(Output output) {
    constexpr std::array<std::string_view, 5> names{"D", "E", "the bias gradient's terms", "the bias gradient", "amax"};
    return names.at(static_cast<std::size_t>(output));
}

DeviceProblem::DeviceProblem(const Contract& contract, const Launch& launch)
    : contract_(contract), launch_(launch), excerpt_(excerptOf(contract, launch)),
      operands_(operandsFor(contract, launch, excerpt_)), placement_(place(contract, launch, operands_)),
      ofHelpers_(elementsOfHelpers(contract, launch, excerpt_)) {}

bool DeviceProblem::has(Output output) const {
    const bool storesBias = contract_.features.gradient && placement_.bias.base != 0;
    if (launch_.onlyReduces) {
        return output == Output::BiasGradient;
    }
    switch (output) {
    case Output::D: break;
    case Output::E: return contract_.typeE && !contract_.readsE();
    // After a split of TensileLite's, kernels that are not run form the terms.
    case Output::BiasTerms:
        return storesBias && contract_.sumsD() && !(contract_.host && storesToWorkspace(contract_, launch_));
    case Output::BiasGradient:
        // Which workgroup of a helper has which sum is not known.
        return storesBias && (contract_.summedOperand() ? ofHelpers_.empty() : contract_.helpers && excerpt_.isWhole());
    case Output::Amax: return contract_.features.amax;
    }
    return true;
}

const Layout& DeviceProblem::layoutOf(Output output) const {
    const Layout* const sums = contract_.sumsD() ? &placement_.reducedBias : &placement_.bias;
    const std::array layouts{&placement_.d, &placement_.e, &placement_.bias, sums, &placement_.amax};
    return *layouts.at(static_cast<std::size_t>(output));
}

Window DeviceProblem::windowOf(Output output) const {
    if (output == Output::Amax) {
        return {first_, first_, first_};
    }
    if (output == Output::BiasGradient) {
        return contract_.summedOperand() != Side::B ? Window{excerpt_.rows, first_, first_}
                                                    : Window{first_, excerpt_.columns, first_};
    }
    return {excerpt_.rows, excerpt_.columns, excerpt_.batches};
}

std::uint64_t DeviceProblem::addressOf(const Element& element) const {
    const Layout& layout = layoutOf(element.output);
    return element.output == Output::Amax
               ? layout.base
               : layout.addressOfRun(element.column, element.batch) + formatOf(layout.type).bytesOf(element.row);
}

void DeviceProblem::mapInputs(DeviceMemory& memory) const {
    const Indices& rows = excerpt_.rows;
    const Indices& columns = excerpt_.columns;
    const Indices& batches = excerpt_.batches;
    const auto mapInput = [&](std::string name, const Layout& layout, const Matrix& matrix, const Window& window) {
        if (layout.base != 0) {
            mapTensor(memory, std::move(name), layout, window);
            writeMatrix(memory, layout, matrix, window);
        }
    };
    const Indices depths = indicesBelow(excerpt_.depth);
    const std::optional<Side> sparse = contract_.features.sparse;
    const Indices keptDepths = indicesBelow(sparse ? excerpt_.depth / sparseGroup * keptOfGroup : 0);
    if (sparse == Side::A) {
        mapInput("A", placement_.a, compressed(operands_.a, operands_.kept, Side::A), {rows, keptDepths, batches});
    } else if (placement_.a.swizzledDepth) {
        uploadSwizzled(memory, "A", placement_.a, operands_.a, Side::A, rows, launch_.size.m, batches);
    } else {
        mapInput("A", placement_.a, operands_.a, {rows, depths, batches});
    }
    if (sparse == Side::B) {
        mapInput("B", placement_.b, compressed(operands_.b, operands_.kept, Side::B), {keptDepths, columns, batches});
    } else if (placement_.b.swizzledDepth) {
        uploadSwizzled(memory, "B", placement_.b, operands_.b, Side::B, columns, launch_.size.n, batches);
    } else {
        mapInput("B", placement_.b, operands_.b, {depths, columns, batches});
    }
    if (sparse) {
        mapInput("the sparse metadata", placement_.sparseMetadata, metadataOf(operands_.kept, *sparse),
                 {indicesBelow(excerpt_.depth / depthOfMetadataByte), sparse == Side::A ? rows : columns, batches});
    }
    if (contract_.readsE() && !launch_.onlyReduces) {
        mapInput("E", placement_.e, operands_.e, {rows, columns, batches});
    }
    if (launch_.beta == Beta::InPlace) {
        writeMatrix(memory, placement_.d, operands_.c, {rows, columns, batches});
    } else {
        mapInput("C", placement_.c, operands_.c, {rows, columns, batches});
    }

    const Indices& first = first_;
    const Indices& vector = launch_.vectorsAlongN ? columns : rows;
    const bool scalesByVectors = contract_.scaleAB == InputScale::Vector;
    if (contract_.addsBias()) {
        mapInput("bias", placement_.bias, operands_.bias, {vector, first, launch_.sharedBias ? first : batches});
    }
    mapInput("scaleAlphaVec", placement_.scaleAlphaVec, operands_.scaleAlphaVec, {vector, first, first});
    mapInput("scaleA", placement_.scaleA, operands_.scaleA, {scalesByVectors ? rows : first, first, first});
    mapInput("scaleB", placement_.scaleB, operands_.scaleB, {scalesByVectors ? columns : first, first, first});
    mapInput("scaleC", placement_.scaleC, operands_.scaleC, {first, first, first});
    mapInput("scaleD", placement_.scaleD, operands_.scaleD, {first, first, first});

    const auto mapScales = [&](std::string name, const ScaleLayout& layout, const Matrix& scales, const Indices& free) {
        if (layout.base != 0) {
            uploadBlockScales(memory, std::move(name), layout, scales, free, batches);
        }
    };
    mapScales("the block scales of A", placement_.blockScalesA, operands_.blockScalesA, rows);
    mapScales("the block scales of B", placement_.blockScalesB, operands_.blockScalesB, columns);
}

void DeviceProblem::mapPointerArrays(DeviceMemory& memory) const {
    std::set batches(excerpt_.batches.begin(), excerpt_.batches.end());
    for (const ElementRun& run : ofHelpers_) {
        batches.insert(run.batch);
    }
    const auto mapArray = [&](std::string_view name, const PointerArray& array, const Layout& layout) {
        if (array.base == 0) {
            return;
        }
        memory.map("the pointers to " + std::string(name), array.base, launch_.size.batch * sizeof array.base,
                   Access::ReadOnly);
        for (const std::uint32_t batch : batches) {
            const std::uint64_t pointer = layout.addressOfRun(0, batch) - array.offset;
            memory.write(array.base + batch * sizeof pointer, std::as_bytes(std::span(&pointer, 1)));
        }
    };
    const BatchPointers& arrays = placement_.batchPointers;
    mapArray("A", arrays.a, placement_.a);
    mapArray("B", arrays.b, placement_.b);
    mapArray("C", arrays.c, placement_.c);
    mapArray("D", arrays.d, placement_.d);
    mapArray("the bias", arrays.bias, placement_.bias);
}

void DeviceProblem::mapOutput(DeviceMemory& memory, Output output, const std::optional<Element>& locked) const {
    const Layout& layout = layoutOf(output);
    const std::uint64_t elementBytes = formatOf(layout.type).bytes;
    const Window window = windowOf(output);
    const std::span more(ofHelpers_.data(), output == Output::D || output == Output::E ? ofHelpers_.size() : 0);
    mapTensor(memory, std::string(nameOf(output)), layout, window, more);
    // Those are made from poison, as is everything if A and B are. An element that is compared must still be defined.
    if (launch_.scope == Scope::Beginning || !more.empty()) {
        memory.allowPoison(layout.base);
    }
    const std::uint64_t lockedAddress = locked ? addressOf(*locked) : 0;
    const auto allowRun = [&](const ElementRun& run) {
        const std::uint64_t start = layout.addressOfRun(run.column, run.batch) + run.row * elementBytes;
        const std::uint64_t end = start + run.length * elementBytes;
        const std::uint64_t gap = start <= lockedAddress && lockedAddress < end ? lockedAddress : end;
        for (const auto& [from, to] : {std::pair(start, gap), {gap + elementBytes, end}}) {
            if (from < to) {
                memory.allowStores(from, to - from);
            }
        }
    };
    for (const Stretch& rows : stretchesOf(window.rows)) {
        for (const std::uint32_t batch : window.batches) {
            for (const std::uint32_t column : window.columns) {
                allowRun({rows.start, column, batch, rows.length});
            }
        }
    }
    std::ranges::for_each(more, allowRun);
}

void DeviceProblem::mapScratch(DeviceMemory& memory) const {
    if (const auto& [base, bytes] = placement_.workspace; base != 0) {
        if (contract_.streamK && contract_.streamK->omitsPartialWrites) {
            // Zeros let its fix-up add what it finds.
            memory.map("the workspace", base, bytes, Access::ReadOnly);
            const std::uint64_t tileBytes = bytes / launch_.streamKGrid;
            for (const emulator::Piece& piece : sharedPieces(bytes, tileBytes)) {
                memory.write(base + piece.offset, std::vector<std::byte>(piece.length));
            }
        } else {
            memory.map("the workspace", base, bytes, Access::ReadWrite);
            memory.allowPoison(base); // Whole tiles go there, with what was summed beyond the edges.
        }
    }
    if (contract_.features.amax) {
        memory.map("amax's workspace", placement_.amaxWorkspace.base, placement_.amaxWorkspace.bytes,
                   Access::ReadWrite);
        memory.map("amax's counter", placement_.amaxCounter.base, placement_.amaxCounter.bytes, Access::ReadWrite);
        memory.write(placement_.amaxCounter.base, std::vector<std::byte>(placement_.amaxCounter.bytes));
        if (launch_.scope == Scope::Beginning) {
            memory.allowPoison(placement_.amaxWorkspace.base);
        }
    }
    if (const auto& [base, bytes] = placement_.flags; base != 0) {
        memory.map(contract_.streamK ? "the flags" : "the counters", base, bytes, Access::ReadWrite);
        for (const emulator::Piece& piece : flagPieces()) {
            memory.write(base + piece.offset, std::vector<std::byte>(piece.length));
        }
    }
}

std::vector<emulator::Piece> DeviceProblem::sharedPieces(std::uint64_t bytes, std::uint64_t bytesOfOne) const {
    constexpr std::uint64_t small = 1U << 16;
    if (excerpt_.isWhole() || bytes <= small) {
        return {{0, bytes}};
    }
    std::vector<emulator::Piece> pieces;
    for (const std::uint64_t owner : contract_.streamK ? excerpt_.workgroups : excerpt_.touchedTiles) {
        const std::uint64_t index = contract_.streamK ? streamKRankOf(contract_, launch_, owner) : owner;
        pieces.push_back({index * bytesOfOne, bytesOfOne});
    }
    return pieces;
}

std::vector<emulator::Piece> DeviceProblem::flagPieces() const {
    if (contract_.host && contract_.split) { // Which counters are whose is not known.
        return {{0, placement_.flags.bytes}};
    }
    const std::uint64_t words = contract_.split ? contract_.split->countersPerTile : 1;
    return sharedPieces(placement_.flags.bytes, words * sizeof(std::uint32_t));
}

void DeviceProblem::upload(DeviceMemory& memory, const std::optional<Element>& locked) const {
    const bool termsAreInWorkspace = storesToWorkspace(contract_, launch_);
    for (const Output output : {Output::D, Output::E, Output::BiasTerms, Output::BiasGradient, Output::Amax}) {
        if (has(output) && (output != Output::BiasTerms || !termsAreInWorkspace)) {
            mapOutput(memory, output, locked);
        }
    }
    mapInputs(memory);
    mapPointerArrays(memory);
    mapScratch(memory);
    if (const Layout& sums = placement_.bias;
        contract_.summedOperand() && sums.base != 0 && !has(Output::BiasGradient)) {
        memory.map(std::string(nameOf(Output::BiasGradient)), sums.base, sums.bytes, Access::ReadWrite);
        memory.allowPoison(sums.base);
    }
    if (launch_.onlyReduces) {
        const Window window = windowOf(Output::BiasTerms);
        if (!termsAreInWorkspace) {
            mapTensor(memory, std::string(nameOf(Output::BiasTerms)), placement_.bias, window);
        }
        writeMatrix(memory, placement_.bias, operands_.biasTerms, window);
    }
}

} // namespace kernelpin::gemm
