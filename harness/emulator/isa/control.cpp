// Branches, calls, and the other ways to leave instructions out.

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/machine/barriers.hpp"
#include "harness/rules/barriers.hpp"

namespace kernelpin::emulator {
namespace {

struct Nothing {};

void endProgram(Wave& wave, const Nothing& /*operation*/) {
    if (wave.barrierSignal) {
        wave.findings().report(FindingKind::UnpairedBarrier, wave.place().after(*wave.barrierSignal),
                               rules::endedUnawaited);
    }
    wave.status = WaveStatus::Ended;
    wave.barriers->endWave();
}

void decodeEnd(Decoder& decoder) {
    decoder.run<endProgram>(Nothing{});
}

struct Branch {
    ScalarSource condition;
    bool takenIfZero = false;
    std::optional<InstructionIndex> target;
};

void branch(Wave& wave, const Branch& operation) {
    const ScalarValue condition = operation.condition.read(wave);
    if (condition.zeroIsUndefined()) {
        wave.fault(FindingKind::Poison, "an undefined value decides a branch");
    } else if ((condition.bits == 0) == operation.takenIfZero) {
        if (operation.target) {
            wave.next = *operation.target;
        } else {
            wave.fault(FindingKind::OutOfBounds, "the branch leads to no instruction");
        }
    }
}

/// An empty `condition` reads as zero.
Emulation branchOpcode(std::string mnemonic, RegisterRange condition, bool takenIfZero) {
    return {std::move(mnemonic), everyTarget, [=](Decoder& decoder) {
                decoder.takeInteger();
                const RegisterRange tested{condition.first, std::min(condition.count, decoder.maskDwords())};
                decoder.run<branch>(
                    Branch{{tested}, takenIfZero, decoder.kernel().code.indexAt(decoder.instruction().target)});
            }};
}

void jumpTo(Wave& wave, ScalarValue address) {
    if (address.poison != 0) {
        wave.fault(FindingKind::Poison, "the jump's address is undefined");
    } else if (const auto index = wave.device->kernel.indexAt(address.bits - loadAddress)) {
        wave.next = *index;
    } else {
        wave.fault(FindingKind::OutOfBounds, "the jump leads to no instruction");
    }
}

/// Where an instruction finds the address to go to.
enum class JumpTarget { None, Absolute, Label, Distance };

struct Jump {
    ScalarSource source;
    std::uint64_t base = 0;

    ScalarValue address(const Wave& wave) const {
        const ScalarValue value = source.read(wave);
        return {base + value.bits, value.poison};
    }
};

Jump takeJump(Decoder& decoder, JumpTarget destination) {
    const std::uint64_t next = loadAddress + decoder.nextAddress();
    if (destination == JumpTarget::Label) {
        return {{}, next + I64{4} * static_cast<I16>(decoder.takeInteger())};
    }
    return destination == JumpTarget::Distance ? Jump{decoder.takeSignedScalarPair(), next}
                                               : Jump{decoder.takeScalarSource(64)};
}

/// Saves the address of the next instruction, jumps, or both.
struct Call {
    RegisterRange link;
    std::optional<Jump> jump;
    std::uint64_t returnAddress = 0;
};

void call(Wave& wave, const Call& operation) {
    if (operation.jump) {
        jumpTo(wave, operation.jump->address(wave));
    }
    if (operation.link.count != 0) {
        wave.scalars.write(operation.link, {operation.returnAddress});
    }
}

Emulation callOpcode(std::string mnemonic, bool savesAddress, JumpTarget destination, Targets targets = everyTarget) {
    return {std::move(mnemonic), targets, [=](Decoder& decoder) {
                Call operation{.returnAddress = loadAddress + decoder.nextAddress()};
                if (savesAddress) {
                    operation.link = decoder.takeScalarResult(2);
                }
                if (destination != JumpTarget::None) {
                    operation.jump = takeJump(decoder, destination);
                }
                decoder.run<call>(operation);
            }};
}

// gfx9's fork and join keep a stack of lanes that have yet to run, in the first SGPRs. MODE has its depth.
constexpr unsigned depthShift = 29;

/// The mask of a stack entry. Its address follows it.
RegisterRange entryAt(std::uint32_t mode, unsigned pair) {
    return {static_cast<Register>(reg::firstScalar + 4 * (mode >> depthShift) + 2 * pair), 2};
}

struct Fork {
    ScalarSource mask;
    Jump taken;
    std::uint64_t nextAddress;
};

/// If the lanes part, the fewer go first.
void fork(Wave& wave, const Fork& operation) {
    const ScalarValue mask = operation.mask.read(wave);
    const LaneMask taking = wave.exec() & mask.bits;
    const LaneMask staying = wave.exec() & ~mask.bits;
    if ((mask.poison & wave.exec()) != 0) {
        wave.fault(FindingKind::Poison, "an undefined value decides a branch");
        return;
    }
    const ScalarValue target = operation.taken.address(wave);
    const bool jumps = staying == 0 || (taking != 0 && std::popcount(taking) <= std::popcount(staying));
    if (taking != 0 && staying != 0) {
        wave.scalars.write(execPair, {jumps ? taking : staying});
        wave.scalars.write(entryAt(wave.mode.bits, 0), {jumps ? staying : taking});
        wave.scalars.write(entryAt(wave.mode.bits, 1), jumps ? ScalarValue{operation.nextAddress} : target);
        wave.mode.bits += 1U << depthShift;
    }
    if (jumps) {
        jumpTo(wave, target);
    }
}

template <JumpTarget Where>
void decodeFork(Decoder& decoder) {
    decoder.run<fork>(
        Fork{decoder.takeScalarSource(64), takeJump(decoder, Where), loadAddress + decoder.nextAddress()});
}

void join(Wave& wave, const ScalarSource& savedDepth) {
    const ScalarValue depth = savedDepth.read(wave);
    if (depth.poison != 0) {
        wave.fault(FindingKind::Poison, "an undefined value decides a branch");
    } else if (depth.bits != wave.mode.bits >> depthShift) {
        wave.mode.bits -= 1U << depthShift;
        wave.scalars.write(execPair, wave.scalars.read(entryAt(wave.mode.bits, 0)));
        jumpTo(wave, wave.scalars.read(entryAt(wave.mode.bits, 1)));
    }
}

void decodeJoin(Decoder& decoder) {
    decoder.run<join>(decoder.takeScalarSource(32));
}

/// s_setvskip: while the chosen bit is set, the wave issues no vector instruction.
struct Skip {
    ScalarSource bits;
    ScalarSource position;
};

void setSkip(Wave& wave, const Skip& skip) {
    const ScalarValue bits = skip.bits.read(wave);
    const ScalarValue position = skip.position.read(wave);
    if (position.poison % 32 != 0 || (bits.poison >> position.bits % 32 & 1) != 0) {
        wave.fault(FindingKind::Poison, "an undefined value decides whether vector instructions are skipped");
        return;
    }
    const bool skips = (bits.bits >> position.bits % 32 & 1) != 0;
    wave.mode.bits = (wave.mode.bits & ~Mode::skipsVectors) | (skips ? Mode::skipsVectors : 0);
}

void decodeSkip(Decoder& decoder) {
    decoder.run<setSkip>(Skip{decoder.takeScalarSource(32), decoder.takeScalarSource(32)});
}

} // namespace

void addControlOpcodes(Emulations& opcodes) {
    constexpr RegisterRange scc{reg::scc, 1};
    opcodes.insert(opcodes.end(), {
                                      {"s_endpgm", everyTarget, decodeEnd},
                                      {"s_endpgm_saved", everyTarget, decodeEnd},
                                      {"s_endpgm_ordered_ps_done", gfx9 | gfx11, decodeEnd},
                                      {"s_setvskip", gfx9, decodeSkip},
                                      {"s_cbranch_i_fork", gfx9, decodeFork<JumpTarget::Label>},
                                      {"s_cbranch_g_fork", gfx9, decodeFork<JumpTarget::Absolute>},
                                      {"s_cbranch_join", gfx9, decodeJoin},
                                      callOpcode("s_getpc_b64", true, JumpTarget::None),
                                      callOpcode("s_setpc_b64", false, JumpTarget::Absolute),
                                      callOpcode("s_swappc_b64", true, JumpTarget::Absolute),
                                      callOpcode("s_call_b64", true, JumpTarget::Label),
                                      callOpcode("s_add_pc_i64", false, JumpTarget::Distance, gfx1250),
                                      branchOpcode("s_branch", {}, true),
                                      branchOpcode("s_cbranch_scc0", scc, true),
                                      branchOpcode("s_cbranch_scc1", scc, false),
                                      branchOpcode("s_cbranch_vccz", vccPair, true),
                                      branchOpcode("s_cbranch_vccnz", vccPair, false),
                                      branchOpcode("s_cbranch_execz", execPair, true),
                                      branchOpcode("s_cbranch_execnz", execPair, false),
                                  });
    // Only a debugger sets what these test.
    for (const char* condition : {"sys", "user", "sys_or_user", "sys_and_user"}) {
        opcodes.push_back(branchOpcode(fmt::format("s_cbranch_cdbg{}", condition), {}, false));
        opcodes.back().targets = gfx9 | gfx11;
    }
}

} // namespace kernelpin::emulator
