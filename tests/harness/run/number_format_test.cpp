#include "harness/run/number_format.hpp"

#include <bit>
#include <cmath>
#include <gtest/gtest.h>
#include <random>

namespace kernelpin::run {
namespace {

using enum NumberType;

TEST(NumberFormat, DecodesPublishedValues) {
    struct Row {
        NumberType type;
        std::uint64_t bits;
        double value;
    };
    const std::vector<Row> rows{
        {F16, 0x3c00, 1},        {F16, 0x7bff, 65504},
        {F16, 0x0001, 0x1p-24},  {F16, 0xfc00, -INFINITY},
        {Bf16, 0xc040, -3},      {Bf16, 0x7f80, INFINITY},
        {Fp8, 0x7e, 448},        {Fp8, 0x38, 1},
        {Fp8, 0x01, 0x1p-9},     {Bf8, 0x7b, 57344},
        {Bf8, 0x7c, INFINITY},   {Fp8Fnuz, 0x7f, 240},
        {Fp8Fnuz, 0x40, 1},      {Fp8Fnuz, 0x01, 0x1p-10},
        {Bf8Fnuz, 0xff, -57344}, {Bf8Fnuz, 0x01, 0x1p-17},
        {Fp6, 0x1f, 7.5},        {Fp6, 0x21, -0.125},
        {Bf6, 0x1f, 28},         {Bf6, 0x01, 0.0625},
        {Fp4, 0x7, 6},           {Fp4, 0x9, -0.5},
        {E8, 0x00, 0x1p-127},    {E8, 0x7f, 1},
        {E8, 0x81, 4},           {E5m3, 0x7c, 1.5},
        {E5m3, 0xfe, 114688},    {I8, 0x80, -128},
        {I32, 0xffffffff, -1},   {F64, 0x4008000000000000, 3},
    };
    for (const auto& [type, bits, value] : rows) {
        EXPECT_EQ(formatOf(type).decode(bits), value) << formatOf(type).name;
        EXPECT_EQ(formatOf(type).encode(value), bits) << formatOf(type).name;
    }
}

TEST(NumberFormat, EachNarrowPatternRoundTripsAndTiesGoToEven) {
    const std::vector<std::pair<NumberType, int>> nanCounts{{F16, 2046}, {Bf16, 254},  {Fp8, 2},
                                                            {Bf8, 6},    {Fp8Fnuz, 1}, {Bf8Fnuz, 1}};
    for (const auto& [type, nanCount] : nanCounts) {
        const NumberFormat& format = formatOf(type);
        int nans = 0;
        for (std::uint64_t bits = 0; bits < 1U << (8 * format.bytes); ++bits) {
            const double value = format.decode(bits);
            nans += std::isnan(value) ? 1 : 0;
            ASSERT_EQ(format.encode(value), bits) << format.name;
            if (value > 0 && value < format.largest) {
                const double next = format.decode(bits + 1);
                ASSERT_EQ(format.round((value + next) / 2), bits % 2 == 0 ? value : next);
                ASSERT_EQ(format.round(-(3 * value + next) / 4), -value);
            }
        }
        EXPECT_EQ(nans, nanCount) << format.name;
        EXPECT_TRUE(std::isnan(format.decode(format.encode(NAN))));
    }
}

TEST(NumberFormat, F32AgreesWithTheHost) {
    std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat.
    for (int round = 0; round < 20000; ++round) {
        const double value =
            std::ldexp(static_cast<std::int32_t>(random() | 1U), static_cast<int>(random() % 270) - 165);
        const auto host = static_cast<float>(value);
        ASSERT_EQ(formatOf(F32).round(value), host);
        ASSERT_EQ(formatOf(F32).decode(std::bit_cast<std::uint32_t>(host)), host);
    }
}

TEST(NumberFormat, ANanIsZeroAsAnInteger) {
    EXPECT_EQ(formatOf(I8).encode(NAN), 0);
    EXPECT_EQ(formatOf(I32).encode(NAN), 0);
}

TEST(NumberFormat, OnlyIntegersAndBytesSaturate) {
    EXPECT_EQ(formatOf(I8).round(127.5), 127);
    EXPECT_EQ(formatOf(I8).round(-1e9), -128);
    EXPECT_EQ(formatOf(I8).round(2.5), 2);
    EXPECT_EQ(formatOf(I32).round(1e12), 2147483647);
    EXPECT_EQ(formatOf(Fp8).round(1000), 448);
    EXPECT_EQ(formatOf(Bf8).round(-1e9), -57344);
    EXPECT_EQ(formatOf(F16).round(65519), 65504);
    EXPECT_EQ(formatOf(F16).round(65520), INFINITY);
}

} // namespace
} // namespace kernelpin::run
