#include "base/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <optional>
#include <system_error>
#include <thread>

namespace pendula {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::optional<pid_t> spawn(Command command) {
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view entry = *inherited;
    const auto replaces = [&](const std::string& own) {
      return own.starts_with(entry.substr(0, entry.find('=') + 1));
    };
    if (std::ranges::none_of(command.environment, replaces)) command.environment.emplace_back(entry);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command.log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, command.arguments[0].c_str(), &actions, nullptr,
                   pointers_to(command.arguments).data(), pointers_to(command.environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) return std::nullopt;
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot run " + command.arguments[0]);
  return child;
}

}  // namespace

Outcome run(const Command& command, std::chrono::milliseconds limit, const Work& work) {
  const auto child = spawn(command);
  if (!child) return Outcome::not_installed;
  const rlimit file_size{64 << 20, 64 << 20};
  prlimit(*child, RLIMIT_FSIZE, &file_size, nullptr);
  const auto deadline = std::chrono::steady_clock::now() + limit;
  int status = 0;
  bool killed = false;
  while (waitpid(*child, &status, killed ? 0 : WNOHANG) == 0) {
    killed = std::chrono::steady_clock::now() > deadline || work.stopping();
    if (killed) kill(*child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  work.check();
  return killed ? Outcome::timed_out : status == 0 ? Outcome::succeeded : Outcome::failed;
}

bool launch(const Command& command) { return spawn(command).has_value(); }

}  // namespace pendula
