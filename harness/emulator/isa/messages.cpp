// Messages, traps, clocks, and instructions that only pass time.

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {
namespace {

struct NoMessage {};

void doNothing(Wave& /*wave*/, const NoMessage& /*operation*/) {}

void decodeNop(Decoder& decoder) {
    decoder.takeInteger();
    decoder.run<doNothing>(NoMessage{});
}

/// Priorities, sleeps, clauses and the like change only timing, on which no check relies.
void decodeTimingHint(Decoder& decoder) {
    while (decoder.hasOperand()) {
        if (decoder.takeOperand().registers.count > 2 || decoder.instruction().useCount > 2) {
            decoder.refuse("this operand");
        }
    }
    decoder.statement().takeAllModifiers();
    decoder.run<doNothing>(NoMessage{});
}

void decodeSleep(Decoder& decoder) {
    constexpr std::int64_t forever = 0x8000;
    if ((decoder.takeInteger() & forever) != 0 && decoder.isOn(sinceGfx12)) {
        decoder.refuse("a sleep with no time limit");
    }
    decoder.run<doNothing>(NoMessage{});
}

struct Stop {
    FindingKind kind;
    std::string message;
};

void stop(Wave& wave, const Stop& operation) {
    wave.fault(operation.kind, "{}", operation.message);
}

Emulation stopOpcode(std::string mnemonic, Targets targets, FindingKind kind, const char* message) {
    return {std::move(mnemonic), targets, [=](Decoder& decoder) { decoder.run<stop>(Stop{kind, message}); }};
}

/// The trap ids are those of LLVM's AMDGPUUsage. Without a debugger, the handler returns at once from llvm.debugtrap.
void decodeTrap(Decoder& decoder) {
    constexpr std::int64_t abort = 2;
    constexpr std::int64_t debugTrap = 3;
    const std::int64_t id = decoder.takeInteger();
    if (id == debugTrap) {
        decoder.run<doNothing>(NoMessage{});
    } else {
        decoder.run<stop>(Stop{FindingKind::Trap, id == abort
                                                      ? "the wave traps, as after a failed assertion or an abort"
                                                      : fmt::format("the wave reaches trap {}", id)});
    }
}

/// s_sethalt and s_setkill. Bit 0 is the new state.
void decodeHalt(Decoder& decoder) {
    if ((decoder.takeInteger() & 1) == 0) {
        decoder.run<doNothing>(NoMessage{});
    } else {
        decoder.run<stop>(Stop{FindingKind::Trap, "the wave stops itself, and only a debugger could start it again"});
    }
}

void releaseVectors(Wave& wave, const NoMessage& /*operation*/) {
    wave.vectors.reset(0, 0, wave.lanes);
}

/// One message gives the wave's VGPRs back just before it ends. An interrupt wakes the host, and leaves the wave alone.
void decodeMessage(Decoder& decoder) {
    const std::optional<std::string_view> message = decoder.statement().takeText("sendmsg");
    if (message == "MSG_DEALLOC_VGPRS") {
        decoder.run<releaseVectors>(NoMessage{});
    } else if (message == "MSG_INTERRUPT") {
        decoder.run<doNothing>(NoMessage{});
    } else {
        decoder.refuse("this message");
    }
}

void decodeHaltingMessage(Decoder& decoder) {
    decoder.statement().takeAllModifiers();
    decoder.run<stop>(Stop{FindingKind::Trap, "the wave sends a message and halts"});
}

void readClock(Wave& wave, const RegisterRange& destination) {
    wave.scalars.write(destination, {wave.device->readClock()});
}

void decodeClock(Decoder& decoder) {
    decoder.run<readClock>(decoder.takeScalarResult(2));
}

void readZero(Wave& wave, const RegisterRange& destination) {
    wave.scalars.write(destination, {0});
}

/// The emulated device has one queue and one shader engine, so their ids are zero.
void decodeQuery(Decoder& decoder) {
    const std::optional<std::string_view> message = decoder.statement().takeText("sendmsg");
    const RegisterRange destination = decoder.takeScalarResult(0);
    if (message == "MSG_RTN_GET_REALTIME") {
        decoder.run<readClock>(destination);
    } else if (message == "MSG_RTN_GET_DOORBELL" || message == "MSG_RTN_GET_DDID" ||
               message == "MSG_RTN_GET_SE_AID_ID") {
        decoder.run<readZero>(destination);
    } else if (message == "MSG_RTN_GET_CLUSTER_BARRIER_STATE") {
        setClusterBarrierQuery(decoder, destination);
    } else {
        decoder.refuse("this message");
    }
}

} // namespace

void addMessageOpcodes(Emulations& opcodes) {
    const std::pair<Targets, std::vector<const char*>> hints[] = {
        {everyTarget,
         {"v_nop", "s_setprio", "s_wakeup", "s_incperflevel", "s_decperflevel", "s_ttracedata", "s_icache_inv"}},
        {sinceGfx11, {"s_clause", "s_delay_alu", "s_version", "s_ttracedata_imm", "v_pipeflush"}},
        {gfx11, {"s_set_inst_prefetch_distance"}},
        {sinceGfx12, {"s_sleep_var", "s_prefetch_inst", "s_prefetch_inst_pc_rel"}},
        {gfx1250, {"s_setprio_inc_wg", "s_wakeup_barrier"}},
    };
    for (const auto& [targets, mnemonics] : hints) {
        for (const char* mnemonic : mnemonics) {
            opcodes.push_back({mnemonic, targets, decodeTimingHint});
        }
    }
    // clang-format off
    opcodes.insert(opcodes.end(), {
        {"s_nop", everyTarget, decodeNop},
        {"s_sleep", everyTarget, decodeSleep},
        {"s_monitor_sleep", gfx1250, decodeSleep},
        {"s_trap", everyTarget, decodeTrap},
        {"s_sethalt", everyTarget, decodeHalt},
        {"s_setkill", gfx9 | gfx11 | gfx120x, decodeHalt},
        {"s_sendmsg", everyTarget, decodeMessage},
        {"s_sendmsghalt", everyTarget, decodeHaltingMessage},
        {"s_sendmsg_rtn_b32", sinceGfx11, decodeQuery},
        {"s_sendmsg_rtn_b64", sinceGfx11, decodeQuery},
        {"s_memtime", gfx9, decodeClock},
        {"s_memrealtime", gfx9, decodeClock},
        {"s_get_shader_cycles_u64", gfx1250, decodeClock},
        stopOpcode("s_code_end", sinceGfx11, FindingKind::OutOfBounds, "the wave runs into the padding after the code"),
        stopOpcode("v_illegal", everyTarget, FindingKind::Illegal, "the instruction raises an exception"),
    });
    // clang-format on
}

} // namespace kernelpin::emulator
