#include "harness/run/result.hpp"

namespace kernelpin::run {

std::string_view nameOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Passed: return "passed";
    case Verdict::Failed: return "failed";
    case Verdict::NotExecuted: return "not-executed";
    case Verdict::Unreadable: break;
    }
    return "unreadable";
}

} // namespace kernelpin::run
