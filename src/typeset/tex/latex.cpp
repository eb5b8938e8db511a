#include "typeset/tex/latex.hpp"

#include <fmt/format.h>
#include <glib.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "base/fingerprint.hpp"
#include "base/handle.hpp"
#include "files/files.hpp"
#include "os/process.hpp"
#include "typeset/tex/tex_document.hpp"

namespace pendula {
namespace {

constexpr const char* source_file = "formula.tex";
/// TeX lets no document write to a name that starts with a dot, so none can forge the list of what it opened.
constexpr const char* job_name = ".formula";

std::string job_file(const char* extension) { return fmt::format("{}.{}", job_name, extension); }

std::vector<std::string> split(const std::string& text, char separator) {
  std::istringstream in(text);
  std::vector<std::string> parts;
  for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
  return parts;
}

/// Runs TeX's programs in a private folder that is also their home, with none of the user's variables.
struct Sandbox {
  const Location& where;
  std::chrono::milliseconds limit;
  const Context& context;
  ScratchFolder folder;

  struct Result {
    bool succeeded;
    std::string messages;
  };

  [[nodiscard]] Result run_program(const std::vector<std::string>& arguments,
                                   std::vector<std::string> environment = {}) const {
    const std::string home = folder.path().string();
    // Nothing may start a maker of fonts or formats.
    environment.insert(environment.end(), {"HOME=" + home, "TMPDIR=" + home, "LC_ALL=C", "MKTEXTFM=0",
                                           "MKTEXPK=0", "MKTEXMF=0", "MKTEXTEX=0", "MKTEXFMT=0"});
    for (const char* name : {"PATH", "LD_LIBRARY_PATH"}) {
      if (const char* value = std::getenv(name)) environment.push_back(fmt::format("{}={}", name, value));
    }
    const Command command{arguments, environment, folder.path(), folder.path() / ".messages"};
    // Each program's messages start a fresh file.
    fs::remove(command.log);
    const Outcome outcome = run(command, limit, context);
    if (outcome == Outcome::not_installed) {
      throw RunError(where, fmt::format("this formula needs the program {}", arguments[0]),
                     "install the packages texlive-latex-base and dvisvgm");
    }
    if (outcome == Outcome::timed_out)
      throw InputError(where, "this formula took LaTeX too long", "look for a loop in it");
    return {outcome == Outcome::succeeded, read_file(command.log)};
  }
};

/// The folders of the TeX installation.
std::vector<std::string> find_trees(const Sandbox& sandbox) {
  const auto found = sandbox.run_program({"kpsewhich", "--expand-path=$TEXMF"});
  if (!found.succeeded || found.messages.empty())
    throw RunError({}, "kpsewhich cannot find the TeX installation", "reinstall texlive-latex-base");
  return split(split(found.messages, '\n').back(), ':');
}

/// Kpathsea checks a name before it expands `~` and `$`, and some versions do not check at all. So what
/// counts is the list of the files that LaTeX opened.
void check_files(const Sandbox& sandbox) {
  static const std::vector<std::string> trees = find_trees(sandbox);
  const auto is_installed = [](const std::string& file) {
    return file.find("/../") == std::string::npos &&
           std::ranges::any_of(trees, [&](const std::string& tree) { return file.starts_with(tree + "/"); });
  };
  bool started = false;
  for (const std::string& line : split(read_file(sandbox.folder.path() / job_file("fls")), '\n')) {
    const std::string file = line.substr(line.find(' ') + 1);
    const fs::path own =
        (sandbox.folder.path() / file).lexically_normal().lexically_relative(sandbox.folder.path());
    if (own == source_file && line.starts_with("INPUT ")) {
      started = true;
    } else if (line.starts_with("OUTPUT ")) {
      // A file that it wrote could be a font or a map that leads dvisvgm elsewhere.
      if (own != job_file("log") && own != job_file("dvi"))
        throw InputError(sandbox.where,
                         fmt::format("this formula may not write a file, but writes {}", file));
    } else if (started && !is_installed(file)) {
      throw InputError(sandbox.where,
                       fmt::format("this formula may read only the TeX installation, but reads {}", file),
                       "paste the text in");
    }
  }
  if (!started) throw RunError({}, "latex cannot start", "reinstall texlive-latex-base");
}

/// LaTeX's own message, and the place that it had reached.
std::string first_error(const std::string& log) {
  std::string message;
  for (const std::string& line : split(log, '\n')) {
    if (message.empty() && line.starts_with("! ")) message = line.substr(2);
    if (message.empty() || !line.starts_with("l.") || line.find("\\shipout") != std::string::npos) continue;
    std::string place = line.substr(line.find(' ') + 1) + " ";
    for (std::size_t at = 0; (at = place.find(gap_command, at)) != std::string::npos;)
      place.erase(at, gap_command.size());
    place.erase(place.find_last_not_of(' ') + 1);
    return place.find_first_not_of("$} ") == std::string::npos
               ? message
               : fmt::format("{} (at the end of `{}`)", message, place);
  }
  return message.empty() ? "it stopped without a message" : message;
}

}  // namespace

std::string tex_installation() {
  std::string all;
  for (const char* name : {"latex", "dvisvgm"}) {
    const Handle<gchar, g_free> found(g_find_program_in_path(name));
    std::error_code absent;
    const fs::path program = fs::canonical(found ? found.get() : "", absent);
    all += fingerprint(program.string(), fs::file_size(program, absent),
                       fs::last_write_time(program, absent).time_since_epoch().count());
  }
  return all;
}

std::string run_latex(const std::string& document, const Location& where, std::chrono::milliseconds limit,
                      const Context& context) {
  const Sandbox sandbox{where, limit, context, ScratchFolder()};
  write_file(sandbox.folder.path() / source_file, document);
  // "p" refuses absolute paths, ".." and names that start with a dot.
  const auto latex =
      sandbox.run_program({"latex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error",
                           "-recorder", fmt::format("-jobname={}", job_name), source_file},
                          {"openin_any=p", "openout_any=p", "shell_escape=f", "max_print_line=1000",
                           "error_line=254", "half_error_line=200"});
  // This comes first, since a message could quote what was read.
  check_files(sandbox);
  if (!latex.succeeded)
    throw InputError(where, "this formula was refused by latex: " + first_error(latex.messages));

  // For a font with no outlines, it runs Metafont and traces the result, which "p" would not let it write.
  const auto dvisvgm = sandbox.run_program({"dvisvgm", "--no-specials", "--no-fonts=1", "--no-mktexmf",
                                            "--cache=none", "--output=formula.svg", job_file("dvi")},
                                           {"openout_any=a"});
  // It only warns of a font that it cannot draw, and leaves those characters out. A warning about
  // its map files is harmless by itself.
  for (const std::string& line : split(dvisvgm.messages, '\n')) {
    if (const std::size_t at = line.find("WARNING: ");
        at != std::string::npos && line.find("map") == std::string::npos) {
      throw InputError(where,
                       fmt::format("this formula has a symbol from a font with no outlines (dvisvgm: {})",
                                   line.substr(at + 9)),
                       "type the character itself in place of its command");
    }
  }
  if (!dvisvgm.succeeded)
    throw InputError(where,
                     "this formula was refused by dvisvgm: " + split("\n" + dvisvgm.messages, '\n').back());
  return read_file(sandbox.folder.path() / "formula.svg");
}

}  // namespace pendula
