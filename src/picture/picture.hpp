#pragma once

#include <map>
#include <mutex>

#include "picture/builder.hpp"

namespace pendula {

/// What is on screen at any time of a scene. The scene and its motion must outlive it.
class Picture {
 public:
  Picture(const Scene& scene, const Motion& motion, const Context& context);

  /// For motion blur, `early` is how long before the frame's time to look. May be called from several
  /// threads.
  [[nodiscard]] DisplayList at(double time, const Context& context, double early = 0) const;

  /// Crowds and maps step along with the time, so one thread should ask for their frames, in order.
  [[nodiscard]] bool sequential() const { return sequential_; }
  /// For each pendulum, the fewest metres that a pixel ever spans.
  [[nodiscard]] const std::vector<double>& pixel_sizes() const { return pixel_sizes_; }
  /// For each caption.
  [[nodiscard]] const std::vector<Schedule>& caption_schedules() const { return caption_schedules_; }
  /// The name of each font in use, and the digest of its file.
  [[nodiscard]] const std::map<std::string, std::string>& fonts() const { return fonts_; }
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  const Scene& scene_;
  std::vector<Element> elements_;
  bool sequential_;
  mutable std::mutex stepping_;
  std::vector<double> pixel_sizes_;
  std::vector<Schedule> caption_schedules_;
  std::map<std::string, std::string> fonts_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace pendula
