#include "typeset/formula.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/cache.hpp"
#include "base/files.hpp"
#include "base/process.hpp"

namespace pendula {
namespace {

/// The document's 10 TeX points, in the PostScript points that dvisvgm measures in.
constexpr double document_size = 10 * 72 / 72.27;

std::string document_for(const std::string& tex) {
  bool has_dollars = false;
  for (std::size_t i = 0; i < tex.size(); i += tex[i] == '\\' ? 2 : 1)
    has_dollars = has_dollars || tex[i] == '$';
  // A box of no height is shipped out with its baseline at the origin.
  return "\\documentclass{article}\\usepackage{amsmath,amssymb}\\begin{document}\\setbox0\\hbox{" +
         std::string(has_dollars ? "%\n" : "$\\displaystyle\n") + tex + (has_dollars ? "%\n" : "%\n$") +
         "}\\ht0=0pt\\shipout\\hbox{\\box0}\\end{document}\n";
}

/// LaTeX's own message, and the place that it had reached.
std::string first_error(const std::string& log) {
  std::istringstream lines(log);
  std::string message;
  for (std::string line; std::getline(lines, line);) {
    if (message.empty() && line.starts_with("! ")) message = line.substr(2);
    if (!message.empty() && line.starts_with("l.2 "))
      return fmt::format("{} (at the end of `{}`)", message, line.substr(4));
  }
  return message.empty() ? "it stopped without a message" : message;
}

std::string run_latex(const std::string& document, const Location& where, std::chrono::milliseconds limit,
                      const Work& work) {
  const ScratchFolder folder;
  write_file(folder.path() / "formula.tex", document);
  const auto run_step = [&](const std::vector<std::string>& arguments) {
    // "p" confines reading and writing to this folder and TeX's own files. Nothing may start a font maker.
    const Command command{
        arguments,
        {"openin_any=p", "openout_any=p", "shell_escape=f", "TEXMFOUTPUT=" + folder.path().string(),
         "MKTEXTFM=0", "MKTEXPK=0", "MKTEXMF=0", "MKTEXTEX=0", "max_print_line=1000"},
        folder.path(),
        folder.path() / "messages"};
    const Outcome outcome = run(command, limit, work);
    if (outcome == Outcome::not_installed) {
      throw std::runtime_error(where.say(fmt::format(
          "'tex' needs the program {}; install the packages texlive-latex-base and dvisvgm", arguments[0])));
    }
    if (outcome == Outcome::timed_out)
      throw InputError(where, "'tex' took LaTeX too long; look for a loop in it");
    if (outcome == Outcome::failed) {
      throw InputError(where, fmt::format("'tex' was refused by {}: {}", arguments[0],
                                          first_error(read_file(command.log))));
    }
  };
  run_step({"latex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "formula.tex"});
  run_step(
      {"dvisvgm", "--no-specials", "--no-fonts=1", "--cache=none", "--output=formula.svg", "formula.dvi"});
  return read_file(folder.path() / "formula.svg");
}

/// The absolute commands that dvisvgm writes for Type 1 glyphs.
Path parse_outline(const char* data) {
  std::istringstream in(data);
  const auto number = [&] {
    double value = 0;
    in >> value;
    return value;
  };
  const auto point = [&] { return Point{number(), number()}; };
  Path path;
  for (char command = 0; in >> command;) {
    const std::vector<Point>& points = path.points();
    const Point pen = points.empty() ? Point{} : points.back();
    if (command == 'M') {
      path.move_to(point());
    } else if (command == 'L' || command == 'H' || command == 'V') {
      path.line_to({command == 'V' ? pen.x : number(), command == 'H' ? pen.y : number()});
    } else if (command == 'C' || command == 'S') {
      const bool smooth = !path.empty() && path.verbs().back() == Path::Verb::curve;
      const Point first = command == 'C' ? point() : smooth ? 2 * pen - points[points.size() - 2] : pen;
      const Point second = point();
      path.curve_to(first, second, point());
    } else if (command == 'Z') {
      path.close();
    } else {
      throw std::runtime_error(fmt::format("dvisvgm wrote the unexpected path command {}", command));
    }
  }
  return path;
}

}  // namespace

Lettering typeset_formula(const std::string& tex, const Location& where, double size, const Work& work,
                          std::chrono::milliseconds limit) {
  const std::string document = document_for(tex);
  const std::string svg =
      cached("tex", document, work, [&] { return run_latex(document, where, limit, work); });
  pugi::xml_document tree;
  if (!tree.load_string(svg.c_str())) throw std::runtime_error("dvisvgm wrote no readable SVG");
  std::vector<Path> outlines;
  double advance = 0;
  for (const pugi::xml_node mark : tree.child("svg").child("g").children()) {
    const Point at{mark.attribute("x").as_double(), mark.attribute("y").as_double()};
    Path& outline = outlines.emplace_back();
    if (std::string_view(mark.name()) == "rect") {
      outline.rectangle({at.x, at.y, at.x + mark.attribute("width").as_double(),
                         at.y + mark.attribute("height").as_double()});
    } else {
      outline = parse_outline(mark.attribute("d").value());
    }
    advance = std::max(advance, outline.bounds().right);
  }
  return {outlines, size / document_size, advance, size};
}

}  // namespace pendula
