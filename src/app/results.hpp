#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/frame_rate.hpp"
#include "fit/friction.hpp"
#include "fit/releases.hpp"
#include "physics/measures/sensitivity.hpp"
#include "physics/offers.hpp"
#include "pixels/image.hpp"

// What the commands return.
namespace pendula {

/// How far a scene's motion is true.
struct Trust {
  struct Verdict {
    /// A map's is its number.
    std::string name;
    double energy_error = 0;
    /// In simulated seconds, and in those of the video.
    double true_until = 0;
    double true_until_time = 0;
    double step = 0;
    std::optional<Lyapunov> lyapunov;
    /// Of a pendulum's small swings, slowest first.
    std::vector<double> modes_hz;
    /// For a measured pendulum, of which nothing above is claimed: when its data end.
    std::optional<double> measured_until;
    std::optional<Controller> controller;
    /// The key of a term that has a corner or a jump, if there is one.
    std::string rough_term;
  };

  /// The last simulated time that the video shows.
  double end = 0;
  std::vector<Verdict> pendulums;
  std::vector<Verdict> maps;
  /// Empty for a scene with no chapters. The video times above are those of the chapter.
  std::string chapter;
  /// For an excerpt, this is before the end.
  double checked_until = 0;
  /// A motion is true while it is within a pixel, so the times above are for this resolution.
  Size size;
};

struct VideoResult {
  std::filesystem::path file;
  Size size;
  FrameRate rate;
  std::int64_t frames = 0;
  std::uintmax_t bytes = 0;
  double seconds_taken = 0;
  /// For each chapter that has a pendulum.
  std::vector<Trust> trust;
  std::vector<std::filesystem::path> subtitles;
  std::int64_t reused_frames = 0;
  /// Only a page has any. Its frames are then those of all its videos.
  std::size_t versions = 0;
};

struct ScriptResult {
  enum class Status { recorded, changed, missing, draft };
  struct Line {
    /// Empty for a scene with no chapters, and for a line with no name.
    std::string chapter;
    std::string name;
    std::string text;
    std::string spoken;
    std::string language;
    /// Empty for a line that can only be a draft.
    std::filesystem::path file;
    Status status{};
    /// If it has changed, the text that it was recorded for.
    std::string recorded_text;
    /// In the video.
    double start = 0;
    double end = 0;
  };

  std::vector<Line> lines;
};

struct StillResult {
  std::filesystem::path file;
  Size size;
  std::int64_t frame = 0;
  double time = 0;
};

struct SheetResult {
  std::filesystem::path file;
  Size size;
  int pictures = 0;
};

struct HandoutResult {
  std::filesystem::path file;
  int pages = 0;
};

struct TableColumn {
  std::string name;
  /// NaN for a blank. In a column of text, each is a position in `words`.
  std::vector<double> numbers;
  std::vector<std::string> words;
};

struct TableResult {
  /// Empty if the rows went to a stream, pipe or device.
  std::filesystem::path file;
  std::int64_t rows = 0;
};

struct FitResult {
  /// Of a fit to the points on a plot, in place of a motion.
  struct Points {
    /// The names of the plot's axes.
    std::string x;
    std::string y;
    std::optional<double> chi_squared;
    std::size_t degrees_of_freedom = 0;
    /// The fitted model across the plot, as pairs of x and y.
    std::vector<std::pair<double, double>> curve;
  };

  std::filesystem::path file;
  std::string pendulum;
  std::string measured;
  Fit fit;
  /// For each coordinate, from one start.
  std::vector<double> rms_before;
  std::vector<double> rms_after;
  /// Up to which that start keeps within 0.3 rad of the data, or for what is no angle, 0.3 of its amplitude.
  double follows_until = 0;
  std::vector<Release> releases;
  /// If they were compared. `fit` then has the friction of the best.
  std::vector<FrictionTrial> frictions;
  /// The lengths that a fitted gravity takes to be exact.
  std::vector<std::string> exact_lengths;
  /// They have been reported too.
  std::vector<Diagnostic> warnings;
  std::optional<Points> points;
  std::filesystem::path report;
  /// Of the fitted scene, if it was asked for. It names files as the scene does.
  std::string text;
  /// Whether the data are places in a picture.
  bool is_filmed = false;
};

struct CheckResult {
  struct Parting {
    std::string first;
    std::string second;
    double distance = 0;
    /// Nothing if they never part.
    std::optional<double> sim_time;
    std::optional<double> time;
    /// For which they must stay that far apart.
    double sim_duration = 0;
  };
  struct Spreading {
    std::string of;
    double distance = 0;
    std::optional<double> sim_time;
    std::optional<double> time;
  };

  struct Chapter {
    FrameRange frames;
    double step = 0;
    Trust trust;
    std::vector<Parting> partings;
    /// Of each ensemble.
    std::vector<Spreading> spreadings;
  };

  std::filesystem::path scene;
  Size size;
  FrameRate rate;
  std::int64_t frames = 0;
  std::vector<Chapter> chapters;
  std::vector<Diagnostic> warnings;
};

}  // namespace pendula
