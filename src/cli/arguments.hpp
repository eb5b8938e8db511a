#pragma once

#include "app/commands.hpp"
#include "app/track/track.hpp"
#include "studio/studio.hpp"

namespace pendula {

/// What a command line asks for.
struct Arguments {
  /// With its parents: "golden test".
  std::string command;
  std::vector<fs::path> inputs;
  Overrides overrides;
  int threads = processor_count();
  /// Its `output` and `transparent` serve the other commands too.
  RenderRequest render;
  bool watch = false;
  bool preview = false;
  std::optional<double> at;
  /// A number, or an expression of named moments.
  std::string moment;
  /// Those of a handout.
  std::vector<double> times;
  std::optional<Paper> paper;
  double every = 0;
  std::vector<std::string> added;
  FitRequest fit;
  TrackRequest track;
  /// Of a map or plot.
  int number = 1;
  Size grid{4, 3};
  bool json = false;
  bool lyapunov = false;
  bool strict = false;
  bool accept = false;
  fs::path golden_folder;
  fs::path golden_key;
  fs::path report_folder = "output/golden-report";
  fs::path junit;
  fs::path summary;
  bool prune = false;
  StudioRequest studio;
  bool no_open = false;

  std::string template_name;
  bool markdown = false;
  bool typed = false;
  bool clear = false;
  /// Help, the version, the manual or the completion script: all that there is to do is print it.
  std::string text;
};

/// Throws an InputError for a wrong command line.
[[nodiscard]] Arguments parse_arguments(int count, const char* const* words);

}  // namespace pendula
