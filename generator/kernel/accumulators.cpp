#include "generator/kernel/accumulators.hpp"

#include "generator/kernel/conversion.hpp"

namespace kernelpin::kernel {

using ir::RegFile;

Accumulators::Accumulators(Builder& b, const Solution& solution) : b_(b), solution_(solution) {
    const int count = solution.matrix->resultsPerLane() * solution.registersPerPart();
    const bool isOrdinary = solution.parameters.miArchVgpr || solution.matrix->isMultiplyAdd();
    const int room = isOrdinary ? 0 : solution.target->accumulationRegisters;
    for (int index = 0; index < solution.a().waveTile * solution.b().waveTile * parts(); ++index) {
        const bool fits = (index + 1) * count <= room;
        tuples_.push_back(b.declare(fits ? RegFile::Accumulator : RegFile::Vector, count));
    }
    clear();
}

void Accumulators::clear() {
    b_.comment("Clear the accumulators");
    for (const Reg tuple : tuples_) {
        for (int part = 0; part < tuple.count; ++part) {
            b_.emit(tuple.file == RegFile::Accumulator ? Op::VAccvgprWrite : Op::VMovB32, {tuple[part], 0});
        }
    }
}

void Accumulators::joinHalves() {
    b_.comment("Join the sums of even and odd K");
    for (const Reg sums : tuples_) {
        const Reg even = widen(b_, DataType::F16, DataType::F32, sums, 0);
        const Reg odd = widen(b_, DataType::F16, DataType::F32, sums, 1);
        b_.emit(Op::VAddF32, {sums, even, odd});
    }
}

void Accumulators::addProduct(Reg sum, Reg a, Reg b) {
    const bool swapped = solution_.parameters.sourceSwap;
    b_.emit(Op::Mfma, {sum, swapped ? b : a, swapped ? a : b, sum}).matrix = solution_.matrix;
}

void Accumulators::multiplyAdd(int fragmentA, Reg a, int fragmentB, Reg b) {
    addProduct(tupleOf(fragmentA, fragmentB), a, b);
}

void Accumulators::multiplyAdd(int fragmentA, const ComplexFragment& a, int fragmentB, const ComplexFragment& b) {
    const Reg real = tupleOf(fragmentA, fragmentB, 0);
    const Reg imaginary = tupleOf(fragmentA, fragmentB, 1);
    // The sums take turns, so that no product waits for the one just before.
    addProduct(real, a.real, b.real);
    addProduct(imaginary, a.real, b.imaginary);
    addProduct(real, a.minusImaginary, b.imaginary);
    addProduct(imaginary, a.imaginary, b.real);
}

void Accumulators::multiplyAdd(int fragmentA, Reg a, int fragmentB, Reg b, std::array<Reg, 2> scales) {
    const Reg sum = tupleOf(fragmentA, fragmentB);
    if (solution_.parameters.sourceSwap) {
        std::swap(a, b);
        std::ranges::reverse(scales);
    }
    b_.emit(Op::Mfma, {sum, a, b, sum, scales[0], scales[1]}).matrix = solution_.matrix;
}

void Accumulators::multiplyAddSparse(int fragmentA, Reg a, int fragmentB, Reg b, Reg index) {
    if (solution_.parameters.sourceSwap) {
        std::swap(a, b);
    }
    b_.emit(Op::SparseMfma, {tupleOf(fragmentA, fragmentB), a, b, index}).matrix = solution_.matrix;
}

void Accumulators::copyOut(Reg destination, int fragmentA, int fragmentB, int element) {
    const int width = solution_.registersPerPart();
    for (int index = 0; index < destination.count; ++index) {
        const Reg source = tupleOf(fragmentA, fragmentB, index / width)[element * width + index % width];
        b_.emit(source.file == RegFile::Accumulator ? Op::VAccvgprRead : Op::VMovB32, {destination[index], source});
    }
}

} // namespace kernelpin::kernel
