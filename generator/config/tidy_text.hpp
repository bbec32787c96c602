#pragma once

#include <string>
#include <string_view>

namespace kernelpin::config {

/// The text of a config without what editors leave in it and libyaml refuses, although it has no meaning: tabs on a
/// blank line, and comments in another encoding. No value moves, so positions hold for the original.
std::string tidied(std::string_view text);

} // namespace kernelpin::config
