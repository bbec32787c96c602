#include "harness/launch_file/npy.hpp"
#include "harness/support/error.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::launch_file {
namespace {

using testing::ElementsAre;
using namespace std::string_literals;

std::string npy(std::string_view descr, std::string_view shape, const std::string& elements, bool isFortran = false,
                char version = 1) {
    const std::string header = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}  \n", descr,
                                           isFortran ? "True" : "False", shape);
    return "\x93NUMPY"s + version + '\0' + static_cast<char>(header.size()) + std::string(version == 1 ? 1 : 3, '\0') +
           header + elements;
}

std::vector<double> valuesOf(const run::Array& array) {
    std::vector<double> values(array.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = static_cast<double>(array[index]);
    }
    return values;
}

TEST(Npy, EveryLayoutGivesRowMajorValues) {
    EXPECT_THAT(valuesOf(readNpy(npy("'|i1'", "(2, 3)", "\1\2\3\4\5\xFF"))), ElementsAre(1, 2, 3, 4, 5, -1));
    EXPECT_THAT(valuesOf(readNpy(npy("'|u1'", "(2, 1, 3)", "\1\4\2\5\3\6", true))), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_THAT(valuesOf(readNpy(npy("'|u1'", "(2, 2, 2)", "\0\4\2\6\1\5\3\7"s, true))),
                ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
    EXPECT_THAT(valuesOf(readNpy(npy("'>i2'", "(2,)", "\1\2\xFF\xFE", false, 2))), ElementsAre(258, -2));
    EXPECT_THAT(valuesOf(readNpy(npy("'<f2'", "()", "\0\xC1"s, false, 3))), ElementsAre(-2.5));
    EXPECT_THAT(valuesOf(readNpy(npy("'<f8'", "(0, 3)", ""))), ElementsAre());
    EXPECT_THAT(valuesOf(readNpy(npy("'i2'", "(2L, 1L)", "\1\2\xFF\xFE"))), ElementsAre(513, -257));
    const run::Array complex = readNpy(npy("'>c8'", "(1,)", "\x3F\x80\0\0\xC0\0\0\0"s));
    EXPECT_THAT(complex.shape, ElementsAre(1, 2));
    EXPECT_THAT(valuesOf(complex), ElementsAre(1, -2));
}

TEST(Npy, WhatIsWrittenReadsBack) {
    for (const run::ElementType& type : run::elementTypes()) {
        run::Array array = run::Array::zeros(type, {3, 1});
        array.set(0, type.least());
        array.set(2, type.greatest());
        const std::string bytes = writeNpy(array);
        EXPECT_EQ((bytes.find('\n') + 1) % 64, 0) << type.name;
        const run::Array read = readNpy(bytes);
        EXPECT_EQ(read.type->name, type.isInNumPy ? type.name : "f32");
        EXPECT_EQ(read.shape, array.shape);
        EXPECT_TRUE(read[0] == type.least() && read[1] == 0 && read[2] == type.greatest()) << type.name;
    }
}

TEST(Npy, DamageIsNamed) {
    const std::pair<std::string, std::string> cases[] = {
        {"", "no .npy file"},
        {"PK\3\4 and so on", ".npz"},
        {"version https://git-lfs.github.com/spec/v1", "Git LFS"},
        {npy("'<f4'", "(1,)", "1234", false, 9), "version 9"},
        {npy("'<f4'", "(1,)", "1234").substr(0, 30), "cut off"},
        {"\x93NUMPY\2\0\1\0\1\0"s, "header may have at most 65536 bytes, and has 65537"},
        {npy("'|u1'", fmt::format("({})", fmt::join(std::vector(65, 1), ",")), "1"), "at most 64 axes"},
        {npy("'<f4'", "(2,)", "1234"), "has 4 bytes of elements, but its shape [2] takes 8"},
        {npy("'<f8'", "(4294967296, 4294967296)", ""), "has 0 bytes"},
        {npy("'<f4'", "(-1,)", ""), "'-1'"},
        {npy("'<f4'", "((", ""), "damaged"},
        {npy("'|O'", "(1,)", ""), "dtype is '|O'"},
        {npy("[('x', '<f4')]", "(1,)", "1234"), "a record"},
        {npy("[('\xE9', '<f4')]", "(1,)", "1234"), "a record"},
        {npy("'<f16'", "(0,)", ""), "floats of up to 64 bits"},
    };
    for (const auto& each : cases) {
        EXPECT_THAT([&] { readNpy(each.first); },
                    testing::ThrowsMessage<support::InputError>(testing::HasSubstr(each.second)));
    }
}

} // namespace
} // namespace kernelpin::launch_file
