#pragma once

#include <string>
#include <vector>

// The man page and the shell completion, both made from the commands' own definitions.
namespace pendula {

struct CommandHelp {
  struct Option {
    /// None for an operand.
    std::vector<std::string> flags;
    /// What its value is called. Words parted by | are the only values that it takes.
    std::string value;
    std::string meaning;
  };
  std::string name;
  std::string meaning;
  std::vector<Option> options;
};

[[nodiscard]] std::string man_page(const std::vector<CommandHelp>& commands);
[[nodiscard]] std::string bash_completion(const std::vector<CommandHelp>& commands,
                                          const std::vector<std::string>& templates);

}  // namespace pendula
