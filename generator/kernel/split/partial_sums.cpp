#include "generator/kernel/split/partial_sums.hpp"

#include "generator/kernel/arithmetic.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"

#include <deque>

namespace kernelpin::kernel {
namespace {

constexpr int registerBytes = 4;
/// As many as a batch of the epilogue takes, so that adding costs no occupancy.
constexpr int registersInFlight = 16;

int tileBytes(const Solution& solution) {
    return solution.a().rows * solution.b().rows * config::bytesOf(solution.sumType());
}

} // namespace

Seat::Seat(Builder& b, const Solution& solution, const Entry& entry) {
    const int waveSize = solution.target->waveSize;
    wave = b.scalar(Op::SLshrB32, {b.scalar(Op::VReadfirstlaneB32, {entry.threadId}), log2Of(waveSize)});
    lane = b.vector(Op::VAndB32, {waveSize - 1, entry.threadId});
}

PartialSums::PartialSums(Builder& b, const Solution& solution, const Entry& entry, const Seat& seat, Reg tile)
    : b_(b), solution_(solution), cache_{static_cast<std::uint8_t>(solution.parameters.nonTemporalWorkspace)},
      lane_(seat.lane), descriptor_(newDescriptor(b)) {
    const int waveBytes = tileBytes(solution) / solution.resultWaves();
    // A dispatch counts its threads in 32 bits, so its waves fit too.
    const int waves = solution.resultWaves();
    const Reg part = waves == 1 ? tile : b.scalar(Op::SAddU32, {timesConstant(b, tile, waves), seat.wave});
    const Reg offset = multiplyWide(b, part, waveBytes);
    offsetPointer(b, descriptor_, entry, Argument::Workspace, offset[0], offset[1]);
    sizeWindow(b, descriptor_, waveBytes);
}

void PartialSums::forEachPiece(const Accumulators& accumulators, const std::function<void(Reg, Address)>& access) {
    const int registers = std::min<int>(widestAccess / registerBytes, accumulators.tuples().front().count);
    Address address{b_.vector(Op::VLshlrevB32, {log2Of(registers * registerBytes), lane_}), 0};
    for (const Reg tuple : accumulators.tuples()) {
        for (int first = 0; first < tuple.count; first += registers) {
            if (address.offset > solution_.target->largestBufferOffset) {
                address = {b_.vector(Op::VAddU32, {address.offset, address.base}), 0};
            }
            access(tuple.slice(first, registers), address);
            address.offset += registers * registerBytes * solution_.target->waveSize;
        }
    }
}

void PartialSums::store(const Accumulators& accumulators) {
    forEachPiece(accumulators, [&](Reg piece, Address address) {
        storeBuffer(b_, {piece, 0, piece.count * registerBytes}, descriptor_, address, cache_);
    });
}

void PartialSums::addPiece(Reg sum, Reg loaded) {
    Arithmetic math(b_, config::partOf(solution_.sumType()));
    const int registers = solution_.registersPerPart();
    for (int first = 0; first < sum.count; first += registers) {
        const Reg own = sum.slice(first, registers);
        if (own.file == ir::RegFile::Vector) {
            math.add(own, loaded.slice(first, registers));
            continue;
        }
        const Reg value = b_.vgpr(registers);
        for (int part = 0; part < registers; ++part) {
            b_.emit(Op::VAccvgprRead, {value[part], own[part]});
        }
        math.add(value, loaded.slice(first, registers));
        for (int part = 0; part < registers; ++part) {
            b_.emit(Op::VAccvgprWrite, {own[part], value[part]});
        }
    }
}

void PartialSums::addTo(Accumulators& accumulators) {
    struct Load {
        Reg sum;
        Reg loaded;
    };
    std::deque<Load> pending;
    const auto addOldest = [&] {
        addPiece(pending.front().sum, pending.front().loaded);
        pending.pop_front();
    };
    forEachPiece(accumulators, [&](Reg piece, Address address) {
        if (std::ssize(pending) * piece.count == registersInFlight) {
            addOldest();
        }
        pending.push_back({piece, b_.vgpr(piece.count)});
        loadBuffer(b_, pending.back().loaded, piece.count * registerBytes, descriptor_, address, cache_);
    });
    while (!pending.empty()) {
        addOldest();
    }
}

} // namespace kernelpin::kernel
