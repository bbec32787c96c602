#include "tests/generator/candidate.hpp"

#include <gmock/gmock.h>

namespace kernelpin::tests {
namespace {

using config::DataType;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Candidate ofType(DataType type) {
    Candidate candidate;
    candidate.problem.input = candidate.problem.output = candidate.problem.compute = type;
    candidate.problem.highPrecisionAccumulate = false;
    candidate.parameters.matrixInstruction = {16, 16, 4, 1, 1, 2, 2, 1, 1};
    candidate.parameters.depthU = 8;
    return candidate;
}

int occurrences(const std::string& text, std::string_view part) {
    int count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

TEST(Complex, TakesFourProductsAndTwiceTheAccumulatorsOfItsParts) {
    for (const DataType type : {DataType::C32, DataType::C64}) {
        const Kernel complex = ofType(type).generate().kernel.value();
        const Kernel real = ofType(config::partOf(type)).generate().kernel.value();
        EXPECT_EQ(occurrences(complex.code, "v_mfma"), 4 * occurrences(real.code, "v_mfma"));
        EXPECT_EQ(complex.resources.agprs, 2 * real.resources.agprs);
    }
}

TEST(Complex, ConjugatesShowInTheNameAndTheMetadata) {
    Candidate candidate = ofType(DataType::C64);
    candidate.problem.conjugateB = true;
    const Kernel kernel = candidate.generate().kernel.value();
    EXPECT_THAT(kernel.name, testing::StartsWith("Cijk_Alik_BljkC_ZB_"));
    EXPECT_THAT(kernel.metadata,
                AllOf(HasSubstr("type_compute: c64"), HasSubstr("conjugate_b: true"), Not(HasSubstr("conjugate_a"))));
}

TEST(Complex, AnEpilogueFeatureIsUnsupportedByName) {
    Candidate candidate = ofType(DataType::C32);
    candidate.problem.useScaleCD = true;
    const Outcome outcome = candidate.generate();
    EXPECT_EQ(outcome.status, Status::Unsupported);
    EXPECT_EQ(outcome.diagnostics.at(0).parameter, "UseScaleCD");
}

} // namespace
} // namespace kernelpin::tests
