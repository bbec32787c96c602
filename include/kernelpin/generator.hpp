// The generator's public interface. docs/start/install.md lists the names that every later release keeps.
#pragma once

#include "generator/config/read_config.hpp"
#include "generator/generate.hpp"
