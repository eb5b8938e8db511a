#include "os/streams.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace pendula {

bool standard_input_is_ready() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, 100) > 0;
}

std::string read_standard_input() {
  std::string piece(1 << 16, '\0');
  const ssize_t size = read(STDIN_FILENO, piece.data(), piece.size());
  if (size < 0) throw std::system_error(errno, std::generic_category(), "cannot read the standard input");
  piece.resize(size);
  return piece;
}

bool standard_output_is_terminal() { return isatty(STDOUT_FILENO) == 1; }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) == 1; }

}  // namespace pendula
