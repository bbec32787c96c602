#pragma once

#include <string>
#include <vector>

// The command line as it is declared, for the man page and for completion.
namespace kernelpin::cli {

struct OptionDescription {
    std::vector<std::string> flags; ///< Such as "-j" and "--jobs". Empty for a positional argument.
    std::string valueName;          ///< Empty for a flag that takes no value.
    std::string description;
    std::string byDefault;
    std::vector<std::string> choices;
    bool isRequired = false;
};

struct CommandDescription {
    std::string name;
    std::string description;
    std::vector<OptionDescription> options;
    std::vector<CommandDescription> commands;
};

} // namespace kernelpin::cli
