#pragma once

#include "harness/corpus/case.hpp"

namespace kernelpin::audit {

/// Cases that between them give every built parameter something to change. Many apply only beside another, such as
/// StreamKAtomic, so without these a small corpus would make them look inert.
std::vector<corpus::Case> spareCases();

} // namespace kernelpin::audit
