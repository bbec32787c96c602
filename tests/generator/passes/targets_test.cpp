// What the passes and the printer make of one program on different targets. The hazard distances are those that
// `llc -run-pass=post-RA-hazard-rec,amdgpu-wait-sgpr-hazards` of LLVM 22 gives, and the fences and cache bits are
// clang's.
#include "generator/ir/builder.hpp"
#include "generator/ir/print.hpp"
#include "generator/passes/passes.hpp"
#include "tests/generator/passes/registers.hpp"

#include <functional>
#include <gmock/gmock.h>

namespace kernelpin::passes {
namespace {

using ir::Builder;
using ir::Op;
using ir::Reg;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using tests::s;
using tests::v;

using Body = std::function<void(Builder&)>;

/// With `lanes` 0, in the target's own waves.
ir::Program programOf(std::string_view target, const Body& body, int lanes = 0) {
    const target::Target& row = *target::findTarget(target);
    Builder b(lanes == 0 ? row : *row.withWaves(lanes));
    body(b);
    return b.finish();
}

/// The finished instructions, separated by semicolons.
std::string finished(std::string_view target, const Body& body, int lanes = 0) {
    ir::Program program = programOf(target, body, lanes);
    finishCode(program);
    std::string text = ir::print(program).substr(2);
    for (std::size_t at = text.find("\n  "); at != std::string::npos; at = text.find("\n  ", at)) {
        text.replace(at, 3, "; ");
    }
    text.pop_back();
    return text;
}

ir::Instruction& product(Builder& b, target::MatrixInput input, int depth,
                         std::initializer_list<ir::Operand> operands) {
    ir::Instruction& instruction = b.emit(Op::Mfma, operands);
    instruction.matrix = findMatrixInstruction(b.target().arch, input, input, {16, depth, 1});
    return instruction;
}

TEST(Counters, StoresAgeALoadOnlyOnGfx9) {
    const Body body = [](Builder& b) {
        b.emit(Op::BufferLoadDword, {v(1), v(0), s(0, 4)});
        b.emit(Op::BufferStoreDword, {v(0), v(0), s(0, 4)});
        b.emit(Op::VMovB32, {v(2), v(1)});
    };
    EXPECT_THAT(finished("gfx942", body), HasSubstr("s_waitcnt vmcnt(1)"));
    EXPECT_THAT(finished("gfx1100", body), HasSubstr("s_waitcnt vmcnt(0)"));
    EXPECT_THAT(finished("gfx1201", body), HasSubstr("s_wait_loadcnt 0"));
}

TEST(Counters, ScalarLoadsLeaveLdsInOrderOnGfx12) {
    const Body body = [](Builder& b) {
        b.emit(Op::SLoadDword, {s(2), s(0, 2), 0});
        b.emit(Op::DsReadB32, {v(1), v(0)});
        b.emit(Op::DsReadB32, {v(2), v(0)});
        b.emit(Op::VAddU32, {v(3), v(1), v(1)});
        b.emit(Op::SMovB32, {s(3), s(2)});
    };
    EXPECT_THAT(finished("gfx1100", body), EndsWith("lgkmcnt(0); v_add_nc_u32 v3, v1, v1; s_mov_b32 s3, s2"));
    EXPECT_THAT(finished("gfx1201", body),
                EndsWith("s_wait_dscnt 1; v_add_nc_u32 v3, v1, v1; s_wait_kmcnt 0; s_mov_b32 s3, s2"));
}

TEST(Counters, HalvesOfOneRegisterNeedNoWaitBetweenThem) {
    EXPECT_EQ(finished("gfx1100",
                       [](Builder& b) {
                           b.emit(Op::DsReadU16, {v(1), v(0)});
                           b.emit(Op::DsReadU16Hi, {v(1), v(0)});
                           b.emit(Op::VMovB32, {v(2), v(1)});
                       }),
              "ds_load_u16 v1, v0; ds_load_u16_d16_hi v1, v0; s_waitcnt lgkmcnt(0); v_mov_b32 v2, v1");
}

TEST(Counters, Gfx1250KeepsTheRegistersOfAnUntranslatedAccess) {
    const Body body = [](Builder& b) {
        b.emit(Op::BufferLoadDword, {v(1), v(0), s(0, 4)});
        b.emit(Op::SMovB32, {s(4), 0});
        b.emit(Op::SMovB32, {s(1), 0});
        b.emit(Op::VMovB32, {v(0), 0});
    };
    EXPECT_THAT(finished("gfx1250", body), EndsWith("s4, 0; s_wait_xcnt 0; s_mov_b32 s1, 0; v_mov_b32 v0, 0"));
    EXPECT_THAT(finished("gfx1201", body), Not(HasSubstr("xcnt")));
}

TEST(Counters, Gfx1250WaitsForNoMoreTranslationsThanItMust) {
    const auto after = [](const Body& between) {
        return finished("gfx1250", [&](Builder& b) {
            b.emit(Op::BufferLoadDword, {v(1), v(0), s(0, 4)});
            between(b);
            b.emit(Op::VMovB32, {v(0), 0});
        });
    };
    EXPECT_THAT(after([](Builder& b) { b.emit(Op::BufferLoadDword, {v(3), v(2), s(0, 4)}); }),
                EndsWith("s_wait_xcnt 1; v_mov_b32 v0, 0"));
    EXPECT_THAT(after([](Builder& b) { b.emit(Op::VMovB32, {v(2), v(1)}); }), Not(HasSubstr("xcnt")));
    EXPECT_THAT(after([](Builder& b) { b.emit(Op::SBarrier); }), Not(HasSubstr("xcnt")));
    const auto twoAtomics = [](Builder& b) {
        b.emit(Op::BufferAtomicAddF32, {v(3), v(2), s(0, 4)});
        b.emit(Op::BufferAtomicAddF32, {v(4), v(2), s(0, 4)});
    };
    EXPECT_THAT(after(twoAtomics),
                testing::MatchesRegex("buffer_load[^;]*; s_wait_xcnt 0(; buffer_atomic[^;]*){2}; v_mov.*"));
}

TEST(LoadsToLds, ABarrierWaitsForThemButNotForLaterLoads) {
    EXPECT_THAT(finished("gfx950",
                         [](Builder& b) {
                             b.emit(Op::BufferDwordx4ToLds, {v(0), s(0, 4), s(4)});
                             b.emit(Op::BufferLoadDword, {v(1), v(0), s(0, 4)});
                             b.emit(Op::SBarrier);
                         }),
                EndsWith("s4 offen lds; buffer_load_dword v1, v0, s[0:3], 0 offen; s_waitcnt vmcnt(1); s_barrier"));
}

TEST(LoadsToLds, TheTensorMoverHasItsOwnCounter) {
    EXPECT_THAT(finished("gfx1250",
                         [](Builder& b) {
                             b.emit(Op::TensorLoadToLds, {s(0, 4), s(4, 8)});
                             b.emit(Op::DsReadB32, {v(1), v(0)});
                             b.emit(Op::SBarrier);
                         }),
                EndsWith("s_wait_dscnt 0; s_wait_tensorcnt 0; s_barrier_signal -1; s_barrier_wait -1"));
}

TEST(LoadsToLds, KeepTheirPlaceAfterM0) {
    const Body body = [](Builder& b) {
        b.emit(Op::SMovB32, {ir::Special::M0, 0});
        b.emit(Op::BufferDwordToLds, {v(0), s(0, 4)});
    };
    EXPECT_EQ(finished("gfx942", body), "s_mov_b32 m0, 0; s_nop 0; buffer_load_dword v0, s[0:3], 0 offen lds");

    ir::Program program = programOf("gfx942", [&](Builder& b) {
        const Reg registers = b.vgpr(8);
        b.beginRegion();
        b.issueAt(1);
        body(b);
        b.issueAt(0);
        b.emit(Op::SMovB32, {ir::Special::M0, 64});
        product(b, target::MatrixInput::F32, 4, {registers.slice(4, 4), 0, 0, 0});
        b.endRegion();
    });
    schedule(program);
    EXPECT_THAT(ir::print(program), EndsWith("offen lds\n  s_mov_b32 m0, 64\n"));
}

TEST(Coherence, FencesAndCacheBitsAreThoseOfEachTarget) {
    const Body body = [](Builder& b) {
        b.emit(Op::BufferStoreDword, {v(1), v(0), s(0, 4)});
        b.emit(Op::ReleaseFence);
        b.emit(Op::BufferFetchAddU32, {v(2), v(0), s(0, 4)});
        b.emit(Op::BufferLoadDword, {v(3), v(0), s(0, 4)}).cache.coherent = true;
        b.emit(Op::AcquireFence);
    };
    const auto expect = [&](std::string_view target, const char* release, const char* atomic, const char* acquire) {
        EXPECT_THAT(finished(target, body), testing::AllOf(HasSubstr(release), HasSubstr(atomic), EndsWith(acquire)));
    };
    expect("gfx90a", "offen; s_waitcnt vmcnt(0); buffer_atomic", "glc; buffer_load",
           "glc; s_waitcnt vmcnt(0); buffer_wbinvl1_vol");
    expect("gfx942", "buffer_wbl2 sc1; s_waitcnt vmcnt(0); buffer_atomic", "sc0; buffer_load",
           "sc1; s_waitcnt vmcnt(0); buffer_inv sc1");
    expect("gfx1100", "s_waitcnt_vscnt null, 0; buffer_atomic", "glc; buffer_load",
           "glc; s_waitcnt vmcnt(0); buffer_gl1_inv; buffer_gl0_inv");
    expect("gfx1201", "offen; s_wait_storecnt 0; buffer_atomic", "th:TH_ATOMIC_RETURN scope:SCOPE_DEV",
           "scope:SCOPE_DEV; s_wait_loadcnt 0; global_inv scope:SCOPE_DEV");
    expect("gfx1250", "s_wait_storecnt 0; global_wb scope:SCOPE_DEV; s_wait_storecnt 0; buffer_atomic",
           "th:TH_ATOMIC_RETURN", "s_wait_loadcnt 0; global_inv scope:SCOPE_DEV; s_wait_loadcnt 0");
}

TEST(Coherence, Gfx1201DrainsItsCountersBeforeEachStoreOfSystemScope) {
    const auto stores = [](std::string_view target, std::uint8_t hints) {
        return finished(target, [&](Builder& b) {
            b.emit(Op::SLoadDword, {s(6), s(4, 2), 0});
            b.emit(Op::BufferLoadDword, {v(2), v(0), s(0, 4)});
            b.emit(Op::BufferStoreDword, {v(1), v(0), s(0, 4)}).cache.hints = hints;
            b.emit(Op::BufferStoreDword, {v(1), v(0), s(0, 4)}).cache.hints = hints;
        });
    };
    EXPECT_THAT(stores("gfx1201", 3), HasSubstr("s_wait_loadcnt 0; s_wait_kmcnt 0; buffer_store"));
    EXPECT_THAT(stores("gfx1200", 7), HasSubstr("scope:SCOPE_SYS; s_wait_storecnt 0; buffer_store"));
    EXPECT_THAT(stores("gfx1201", 2), Not(HasSubstr("s_wait")));
    EXPECT_THAT(stores("gfx1250", 3), Not(HasSubstr("s_wait")));
}

TEST(Stalls, ATranscendentalResultDelaysItsReader) {
    const auto after = [](std::string_view target, int between) {
        return finished(target, [&](Builder& b) {
            b.emit(Op::VExpF32, {v(1), v(0)});
            for (int index = 0; index < between; ++index) {
                b.emit(Op::VMovB32, {v(3), 0});
            }
            b.emit(Op::VMovB32, {v(2), v(1)});
        });
    };
    EXPECT_THAT(after("gfx1100", 5), EndsWith("depctr_va_vdst(0); v_mov_b32 v2, v1"));
    EXPECT_THAT(after("gfx1100", 6), Not(HasSubstr("depctr")));
    EXPECT_THAT(after("gfx1103", 0), HasSubstr("depctr"));
    EXPECT_THAT(after("gfx1150", 0), Not(HasSubstr("depctr")));
    EXPECT_EQ(after("gfx1201", 0), "v_exp_f32 v1, v0; v_mov_b32 v2, v1");
    EXPECT_EQ(after("gfx1250", 0), "v_exp_f32 v1, v0; v_nop; v_mov_b32 v2, v1");
    EXPECT_THAT(after("gfx1250", 1), Not(HasSubstr("v_nop")));
}

TEST(Stalls, Gfx1250KeepsAMatrixInstructionsRegistersForHalfItsLatency) {
    const auto idleBefore = [](target::MatrixInput input, int depth, Reg written, Reg read) {
        const std::string text = finished("gfx1250", [&](Builder& b) {
            product(b, input, depth, {v(0, 8), v(8, 8), v(16, 8), v(0, 8)});
            product(b, input, depth, {v(0, 8), v(8, 8), v(16, 8), v(0, 8)});
            b.emit(Op::VMovB32, {written, read});
        });
        return std::ranges::count(text, ';') - 2;
    };
    using enum target::MatrixInput;
    EXPECT_EQ(idleBefore(F16, 32, v(30), v(7)), 4);
    EXPECT_EQ(idleBefore(F16, 32, v(16), v(30)), 4);
    EXPECT_EQ(idleBefore(F16, 32, v(30), v(16)), 0);
    EXPECT_EQ(idleBefore(I8, 64, v(30), v(7)), 8);
    EXPECT_EQ(idleBefore(F32, 4, v(30), v(7)), 0);
}

TEST(Stalls, AWaveOf64OnGfx11WaitsForWhatOverwritesAMask) {
    const auto rewriting = [](std::string_view target, Op writer, Reg written, int lanes = 64) {
        const Body body = [&](Builder& b) {
            b.emit(Op::VCndmaskB32, {v(0), v(0), v(1), s(0, lanes / 32)});
            b.emit(writer, {written, 1, 2});
            b.emit(Op::VMovB32, {v(2), written[0]});
        };
        return finished(target, body, lanes);
    };
    EXPECT_THAT(rewriting("gfx1100", Op::SAddU32, s(1)),
                EndsWith("s_waitcnt_depctr depctr_sa_sdst(0); v_mov_b32 v2, s1"));
    EXPECT_THAT(rewriting("gfx1151", Op::VCmpGtI32, s(0, 2)),
                EndsWith("s_waitcnt_depctr depctr_va_sdst(0); v_mov_b32 v2, s0"));
    EXPECT_THAT(rewriting("gfx1100", Op::SAddU32, s(2)), Not(HasSubstr("depctr")));
    EXPECT_THAT(rewriting("gfx1100", Op::SAddU32, s(0), 32), Not(HasSubstr("depctr")));
}

TEST(Stalls, Gfx1201WaitsForScalarsThatTheVectorUnitHasRead) {
    EXPECT_EQ(finished("gfx1201",
                       [](Builder& b) {
                           b.emit(Op::SMovB32, {s(0), 0});
                           b.emit(Op::VMovB32, {v(0), s(0)});
                           b.emit(Op::SMovB32, {s(1), 0});
                           b.emit(Op::SMovB32, {s(2), s(1)});
                           b.emit(Op::VCmpGtI32, {s(0), v(0), v(1)});
                           b.emit(Op::VCndmaskB32, {v(0), v(0), v(1), s(0)});
                       }),
              "s_mov_b32 s0, 0; v_mov_b32 v0, s0; s_mov_b32 s1, 0; s_wait_alu depctr_sa_sdst(0); s_mov_b32 s2, s1; "
              "v_cmp_gt_i32 s0, v0, v1; s_wait_alu depctr_va_sdst(0); v_cndmask_b32 v0, v0, v1, s0");
}

TEST(Stalls, Gfx1201sScalarUnitWaitsForAMaskByItself) {
    const auto afterReading = [](int scalar) {
        return finished("gfx1201", [&](Builder& b) {
            b.emit(Op::VMovB32, {v(0), s(0)});
            b.emit(Op::VCmpGtI32, {s(0), v(0), v(1)});
            b.emit(Op::SMovB32, {s(4), s(scalar)});
            b.emit(Op::VCndmaskB32, {v(0), v(0), v(1), s(0)});
        });
    };
    EXPECT_THAT(afterReading(1), testing::Not(testing::HasSubstr("s_wait_alu")));
    EXPECT_THAT(afterReading(2), testing::HasSubstr("depctr_va_sdst(0)"));
}

TEST(Banks, EachFieldGetsItsHighBitsAndABlockEndsWithNone) {
    EXPECT_EQ(
        finished("gfx1250",
                 [](Builder& b) {
                     b.emit(Op::VAddF32, {v(257), v(2), v(515)});
                     b.emit(Op::VMovB32, {v(258), v(3)});
                     b.emit(Op::DsWriteB32, {v(768), v(512)});
                     b.emit(Op::BufferStoreDword, {v(1), v(769), s(0, 4)});
                     b.place(b.label("next"));
                 }),
        "s_set_vgpr_msb 0x48; v_add_f32 v1, v2, v3; v_mov_b32 v2, v3; s_set_vgpr_msb 0x484b; ds_store_b32 v0, v0; "
        "s_set_vgpr_msb 0x4b0b; buffer_store_b32 v1, v1, s[0:3], null offen; s_set_vgpr_msb 0xb00\n.Lnext_0:");
}

TEST(Banks, NoTupleCrossesOneAndScalesStayInTheFirst) {
    ir::Program program = programOf("gfx1250", [](Builder& b) {
        std::vector<Reg> sums(40);
        std::ranges::generate(sums, [&] { return b.vector(Op::VMovB32, {0}, 8); });
        const Reg scale = b.vector(Op::VMovB32, {0});
        for (const Reg sum : sums) {
            b.emit(Op::Mfma, {sum, sum, sum, sum, scale, scale});
        }
    });
    EXPECT_GT(allocateRegisters(program).vector, 320);
    for (const ir::Instruction& each : program.instructions) {
        EXPECT_EQ(each.result().index / target::vectorBank, (each.result().end() - 1) / target::vectorBank);
    }
    EXPECT_LT(program.instructions.back().scales()[0].reg.index, target::vectorBank);
}

TEST(Literals, TheLongEncodingHasRoomForOneFromGfx1100On) {
    const Body body = [](Builder& b) { b.emit(Op::VMed3I32, {v(0), v(0), -128, 127}); };
    EXPECT_EQ(programOf("gfx942", body).instructions.size(), 3);
    EXPECT_THAT(finished("gfx1100", body), EndsWith("v_med3_i32 v0, v0, 0xffffff80, s0"));
}

} // namespace
} // namespace kernelpin::passes
