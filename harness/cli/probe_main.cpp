// kernelpin-probe SELECTION: generates the selected cases and throws the kernels away. It is linked with the
// instrumented generator, and run for the counters that it leaves.
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/generation.hpp"
#include "library/plan/pins.hpp"

#include <iostream>

int main(int argc, char** argv) {
    using namespace kernelpin::corpus;
    if (argc != 2) {
        std::cerr << "usage: kernelpin-probe SELECTION\n";
        return 2;
    }
    try {
        const Corpus corpus = loadCorpus(argv[1], 1);
        kernelpin::library::Pinner pinner(corpus.logic, {.jobs = 1});
        for (const Case& each : corpus.cases) {
            if (each.expectsFailure()) {
                continue;
            }
            if (each.logic != nullptr) {
                pinner.pinsOf(each.file);
            }
            for (const CaseResult& result : generateCases({&each, 1}, {.jobs = 1})) {
                for (const CandidateResult& candidate : result.candidates) {
                    toString(candidate.status);
                }
                for (const DistinctKernel& kernel : result.kernels) {
                    kernel.assembly();
                }
            }
        }
    } catch (const std::exception& error) {
        std::cerr << "kernelpin-probe: " << error.what() << '\n';
        return 2;
    }
    return 0;
}
