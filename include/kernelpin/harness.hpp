// The harness's public interface. docs/start/install.md lists the names that every later release keeps.
#pragma once

#include "harness/cli/program.hpp"
#include "harness/gate/check.hpp"
#include "harness/report/formats.hpp"
