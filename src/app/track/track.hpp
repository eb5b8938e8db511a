#pragma once

#include <ostream>

#include "app/results.hpp"
#include "files/files.hpp"
#include "tracking/tracks.hpp"

namespace pendula {

struct TrackRequest {
  fs::path video;
  /// A CSV file, "-" for the stream, or a scene, which gets the CSV file beside it.
  fs::path output;
  /// By default it is beside the output.
  fs::path sheet;
  std::vector<Point> bobs;
  std::optional<double> rate;
  /// For a scene: of each link, and the standard error of each.
  std::vector<double> lengths;
  double length_error = 0.001;
  /// See TrackingTask.
  bool is_clicked = false;
  /// With the output "-": where the table goes in place of the stream, and what a scene is to call it.
  std::vector<TableColumn>* columns = nullptr;
  fs::path marks;
};

struct TrackResult {
  Tracks tracks;
  std::size_t frames = 0;
  /// Each is empty if it was not written.
  fs::path table;
  fs::path sheet;
  fs::path scene;
  /// Of the scene, if there are lengths.
  std::string text;
};

TrackResult track(const TrackRequest& request, std::ostream& stream, const Context& context);

}  // namespace pendula
