#include "harness/rules/hazard_rules.hpp"

namespace kernelpin::rules {
namespace {

using namespace trait;

// The sources are functions of LLVM's GCNHazardRecognizer.cpp (ROCm/llvm-project 03a23131), and two later fixes.
constexpr std::string_view vmemHazards = "LLVM checkVMEMHazards";
constexpr std::string_view valuHazards = "LLVM checkVALUHazards";
constexpr std::string_view laneHazards = "LLVM checkRWLaneHazards";
constexpr std::string_view swapHazards = "LLVM checkPermlaneHazards";
constexpr std::string_view m0Hazards = "LLVM checkReadM0Hazards";
constexpr std::string_view dppHazards = "LLVM checkDPPHazards";
constexpr std::string_view divisionHazards = "LLVM checkDivFMasHazards";
constexpr std::string_view getregHazards = "LLVM checkGetRegHazards";
constexpr std::string_view setregHazards = "LLVM checkSetRegHazards";
constexpr std::string_view guideTable = "AMD's CDNA guides, required wait states";
constexpr std::string_view intoMatrix = "LLVM checkMAIHazards90A";
constexpr std::string_view outOfMatrix = "LLVM checkMAIVALUHazards";
constexpr std::string_view wmmaHazards = "LLVM fixWMMAHazards";
constexpr std::string_view besideWmma = "LLVM checkWMMACoexecutionHazards";
constexpr std::string_view besideTrans = "LLVM fixVALUTransCoexecutionHazards";
constexpr std::string_view transUse = "LLVM fixVALUTransUseHazard";
constexpr std::string_view cmpxPermlane = "LLVM fixVcmpxPermlaneHazards";
constexpr std::string_view wideStoreFix = "llvm-project pull request 197267";
constexpr std::string_view accumulatorFix = "llvm-project issue 222932";

constexpr bool compilerCaution = true;
constexpr Traits memory = vmem | lds;
constexpr Traits notDgemm = xdl | sgemm;
constexpr Links readsOrWrites = link::reads | link::overwrites;

constexpr WaitStatesByPasses fixed(std::uint8_t count) {
    return {count, count, count, count};
}

// clang-format off
constexpr HazardRule hazardRows[] = {
    // Scalar registers written by the vector unit.
    {"a VALU's SGPR result is used by a memory instruction",
     gfx9, valu, vmem, link::readsScalar, fixed(5), vmemHazards},
    // LLVM takes EXEC for one of those SGPRs. AMD's guides list its hazards apart, and have none for memory.
    {"a VALU's EXEC result is used by a memory instruction",
     gfx9, valu, vmem, link::afterExecWrite, fixed(5), vmemHazards, 0, 0, compilerCaution},
    {"a VALU's EXEC result is used by a matrix instruction",
     gfx9, valu, mfma, link::afterExecWrite, fixed(4), intoMatrix},
    {"a VALU's SGPR result selects a lane",
     gfx9, valu, readsLane | writesLane, link::selectsLane, fixed(4), laneHazards},
    {"a VALU's SGPR result is read by a VALU",
     sinceGfx942, valu, valu | mfma, link::readsScalar, fixed(2), valuHazards},
    {"a VALU's EXEC result is used by a lane access",
     sinceGfx942, valu, readsLane | writesLane, link::afterExecWrite, fixed(4), valuHazards},
    {"a VALU's EXEC result is used by a lane swap",
     gfx950, valu, swapsLanes, link::afterExecWrite, fixed(4), swapHazards},
    {"a VALU's EXEC result is used by a DPP instruction",
     gfx9, valu, dpp, link::afterExecWrite, fixed(5), dppHazards},
    {"a VALU's VCC result is used by v_div_fmas",
     gfx9, valu, dividingFma, link::afterVccWrite, fixed(4), divisionHazards},
    {"VCCZ is a source after a VALU wrote VCC",
     gfx9, valu, readsVccz, link::afterVccWrite, fixed(5), guideTable},
    {"EXECZ is a source after a VALU wrote EXEC",
     gfx9, valu, readsExecz, link::afterExecWrite, fixed(5), guideTable},

    // Registers written by the scalar unit.
    {"a hardware register's new value is read",
     gfx9, setsHardwareRegister, getsHardwareRegister, link::sameHardwareRegister, fixed(2), getregHazards},
    {"a hardware register is written again",
     gfx9, setsHardwareRegister, setsHardwareRegister, link::sameHardwareRegister, fixed(2), setregHazards},
    {"a new M0 is used by a relative move, a message or an LDS instruction",
     gfx9, salu, readsM0Early, link::readsM0, fixed(1), m0Hazards},
    // LLVM pads before buffer loads too. The CDNA4 guide lists only global ones, and AMD's kernels do not wait.
    {"a new M0 is used by a global load into LDS",
     sinceGfx942, salu, loadsToLds, link::readsM0, fixed(1), m0Hazards, 0, buffer},

    // Vector results that are not forwarded.
    // LLVM pads before any source. Mesa's ACO does so only before the first, and so do AMD's kernels.
    {"a VALU's result is read by a DPP instruction",
     gfx9, valu, dpp, link::readsShuffled, fixed(2), dppHazards},
    {"a VALU's result is read by a lane access",
     sinceGfx942, valu, readsLane, link::reads, fixed(1), valuHazards},
    {"a VALU's result is read by a lane swap",
     gfx950, valu, swapsLanes, link::reads, fixed(2), swapHazards},
    {"a transcendental result is read by another kind of VALU",
     sinceGfx942, transcendental, valu | mfma, link::reads, fixed(1), valuHazards, 0, transcendental},
    {"a partly written register is used by a VALU",
     sinceGfx942, partialResult, valu | mfma, readsOrWrites, fixed(1), valuHazards},
    {"a dot product's result is used",
     gfx9, dot, valu | memory, link::breaksDotChain, fixed(3), outOfMatrix},
    // The result is not forwarded for 8 cycles. An MFMA between holds its unit for at least that long, as TensileLite's
    // CMSValidator.py and LLVM's SISchedule.td have it, but LLVM pads as after any other instruction.
    {"a VALU's result is read by a matrix instruction",
     gfx9, valu, mfma, link::readsUnstalled, fixed(2), intoMatrix, dot},
    {"a VALU's result is read by a matrix instruction",
     gfx9, valu, mfma, link::reads, fixed(2), intoMatrix, dot, 0, compilerCaution},
    {"a VALU's result is read by a memory instruction across an f64 matrix instruction",
     gfx90a, valu, memory, link::readsAcrossDgemm, fixed(2), outOfMatrix},

    // Stores of more than 8 bytes read their data late.
    {"a wide store's data is overwritten",
     gfx90a, wideStore, valu | mfma, link::overwritesStoreData, fixed(1), valuHazards},
    {"a wide store's data is overwritten",
     sinceGfx942, wideStore, valu | mfma, link::overwritesStoreData, fixed(2), valuHazards},
    {"a wide store's data is overwritten",
     sinceGfx942, wideStoreSgprOffset, valu | mfma, link::overwritesStoreData, fixed(1), wideStoreFix},

    // A matrix result that leaves the matrix unit, or is overwritten from outside it.
    {"a matrix result is used",
     gfx90a, notDgemm, valu | memory, readsOrWrites, {5, 0, 11, 19}, outOfMatrix},
    {"a matrix result is used",
     gfx942, xdl, valu | memory, readsOrWrites, {5, 7, 11, 19}, outOfMatrix},
    {"a matrix result is used",
     gfx950, xdl, valu | memory, readsOrWrites, {5, 8, 12, 20}, outOfMatrix},
    {"a matrix result is used",
     sinceGfx942, sgemm, valu | memory, readsOrWrites, {4, 6, 10, 18}, outOfMatrix},
    {"an f64 matrix result is read by a VALU",
     gfx9, dgemm, valu, link::reads, {0, 6, 11, 19}, outOfMatrix},
    {"an f64 matrix result is read by a memory instruction",
     gfx9, dgemm, memory, link::reads, {0, 9, 18, 18}, outOfMatrix},
    {"an f64 matrix result is overwritten",
     gfx9, dgemm, valu | memory, link::overwrites, {0, 6, 11, 11}, outOfMatrix},
    {"an f64 FMA follows an f64 matrix instruction",
     gfx9, dgemm, fmaF64, link::always, fixed(2), outOfMatrix},
    {"a matrix instruction's accumulator input is overwritten",
     gfx90a, notDgemm, valu | memory, link::overwritesAccumulator, {1, 0, 7, 15}, outOfMatrix},
    {"a matrix instruction's accumulator input is overwritten",
     sinceGfx942, xdl, valu | memory, link::overwritesAccumulator, {1, 3, 7, 15}, outOfMatrix},

    // A matrix result as another's A or B.
    {"a matrix result is a factor of another",
     gfx90a, notDgemm, mfma, link::readsOperand, {5, 0, 11, 19}, intoMatrix},
    {"a matrix result is a factor of another",
     gfx942, xdl, mfma, link::readsOperand, {5, 7, 11, 19}, intoMatrix},
    {"a matrix result is a factor of another",
     gfx950, xdl, mfma, link::readsOperand, {5, 8, 12, 20}, intoMatrix},
    {"a matrix result is a factor of another",
     sinceGfx942, sgemm, mfma, link::readsOperand, {4, 6, 10, 18}, intoMatrix},
    {"a matrix result is a factor of another",
     gfx9, dgemm, mfma, link::readsOperand, {0, 6, 11, 19}, intoMatrix},

    // A matrix result as another's accumulator. Only the shortest instructions cannot chain on the same registers.
    {"a matrix result is accumulated onto",
     sinceGfx942, notDgemm, mfma, link::sameAccumulator, {2, 0, 0, 0}, intoMatrix},
    {"a matrix result is accumulated onto",
     gfx9, dgemm, dgemm, link::sameAccumulator, {0, 4, 0, 0}, intoMatrix},
    {"a matrix result overlaps another's accumulator",
     gfx90a, notDgemm, notDgemm, link::overlapAccumulator, {2, 0, 8, 16}, intoMatrix},
    {"a matrix result overlaps another's accumulator",
     gfx90a, notDgemm, dgemm, link::overlapAccumulator, {3, 0, 9, 17}, intoMatrix},
    {"a matrix result overlaps another's accumulator",
     gfx90a, dgemm, dgemm, link::overlapAccumulator, {0, 4, 9, 0}, intoMatrix},
    {"a matrix result overlaps another's accumulator",
     gfx942, xdl, mfma, link::overlapAccumulator, {3, 5, 9, 17}, intoMatrix},
    {"a matrix result overlaps another's accumulator",
     gfx950, xdl, xdl, link::overlapAccumulator, {4, 6, 10, 18}, intoMatrix},
    {"a matrix result overlaps another's accumulator",
     gfx950, xdl, sgemm | dgemm, link::overlapAccumulator, {3, 6, 10, 18}, intoMatrix},
    {"a matrix result overlaps another's accumulator",
     sinceGfx942, sgemm, sgemm | dgemm, link::overlapAccumulator, {2, 4, 8, 16}, intoMatrix},
    {"a matrix result overlaps another's accumulator",
     sinceGfx942, dgemm, sgemm | dgemm, link::overlapAccumulator, {0, 4, 9, 17}, intoMatrix},

    // Waves of 32. The hardware interlocks all but these.
    {"a VALU's EXEC result is used by a lane permutation",
     sinceGfx11, valu, permutesLanes | swapsLanes, link::afterExecWrite, fixed(1), cmpxPermlane},
    {"a transcendental result is read",
     gfx110x, transcendental, valu | wmma, link::readsUndrained, fixed(6), transUse, 0, 0, compilerCaution},
    {"a transcendental result is read by another kind of VALU",
     gfx1250, transcendental, valu | wmma, link::reads | link::readsScalar, fixed(1), besideTrans, 0, transcendental},
    {"a transcendental instruction's source is overwritten",
     gfx1250, transcendental, valu | wmma, link::overwritesSource, fixed(1), besideTrans, 0, transcendental},
    {"a matrix result is a factor of another",
     sinceGfx11, wmma, wmma, link::readsOperand, fixed(1), wmmaHazards},
    {"a matrix result is a factor of another",
     gfx1250, wmma, wmma, link::readsOperand, {0, 3, 5, 9}, besideWmma, 0, sgemm},
    {"a matrix result is used",
     gfx1250, wmma, valu, readsOrWrites, {0, 2, 4, 8}, besideWmma},
    {"a matrix instruction's factor is overwritten",
     gfx1250, wmma, valu, link::overwritesSource, {0, 2, 4, 8}, besideWmma},
    {"a matrix instruction's accumulator input is overwritten",
     gfx1250, wmma, valu, link::overwritesAccumulator, {0, 2, 4, 8}, accumulatorFix},
};
// clang-format on

} // namespace

std::span<const HazardRule> hazardRules() {
    return hazardRows;
}

} // namespace kernelpin::rules
