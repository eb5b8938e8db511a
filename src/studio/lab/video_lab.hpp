#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "app/track/track.hpp"
#include "studio/editing.hpp"
#include "studio/lab/marks_file.hpp"
#include "studio/preview/background_job.hpp"

namespace pendula {

/// Answers the requests that track a video and mend its marks. Any thread may ask.
class VideoLab {
 public:
  VideoLab(Editing& editing, const Context& context) : editing_(editing), context_(context) {}

  [[nodiscard]] Json answer(const std::string& name, const Json& request);
  /// A frame of the video that is open, as a PNG.
  [[nodiscard]] std::string picture(const Json& request);

 private:
  /// Gives its size and its number, by which later requests name it.
  Json open(const fs::path& video);
  Json open_marks();
  void check_is_open(const Json& request) const;
  void start_tracking(const Json& request);
  void save_marks(const Json& request);
  [[nodiscard]] Json tracking() const;

  Editing& editing_;
  const Context& context_;
  std::mutex mutex_;
  int opened_ = 0;
  std::optional<Footage> footage_;
  std::optional<FootageReader> reader_;
  std::optional<MarksFile> marks_;
  std::optional<BackgroundJob<TrackResult>> job_;
};

}  // namespace pendula
