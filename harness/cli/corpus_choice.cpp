#include "harness/cli/corpus_choice.hpp"

#include "harness/corpus/corpus.hpp"
#include "harness/support/error.hpp"

namespace kernelpin::cli {

std::vector<corpus::Case> casesFor(const CorpusChoice& choice, unsigned jobs, const Console& console) {
    const target::Target* target = choice.arch.empty() ? nullptr : &corpus::targetNamed(choice.arch);
    corpus::Corpus loaded = corpus::loadCorpus(choice.corpus, jobs, choice.arch);
    for (const std::string& warning : loaded.warnings) {
        console.err << warning << '\n';
    }
    std::erase_if(loaded.cases, [&](const corpus::Case& each) {
        return each.expectsFailure() || (target != nullptr && each.target != target);
    });
    if (loaded.cases.empty()) {
        throw support::InputError(choice.corpus.string() + ": there are no cases to run");
    }
    for (corpus::Case& each : loaded.cases) {
        each.sample = choice.sample ? choice.sample : each.sample;
    }
    return std::move(loaded.cases);
}

} // namespace kernelpin::cli
