#pragma once

#include <string>

namespace kernelpin::lint {

/// The parameter table as a Markdown page: the text of docs/config-authors/parameters.md.
std::string parameterReference();

} // namespace kernelpin::lint
