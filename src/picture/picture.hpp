#pragma once

#include <list>
#include <string>
#include <vector>

#include "picture/animation/versions.hpp"
#include "shapes/list_digest.hpp"

namespace pendula {

/// What is on screen at any time of a scene. It never changes, so threads may share it. The scene and its
/// motion must outlive it.
class Picture {
 public:
  Picture(const Scene& scene, const Motion& motion, const Context& context);

  /// For one look. A PictureCursor is much quicker for several, where the picture is sequential.
  [[nodiscard]] DisplayList at(double time, const Context& context, double early = 0) const;

  /// `list` is what it shows at that time.
  [[nodiscard]] Handles handles(double time, const DisplayList& list, const Context& context) const;

  /// For one consumer to go through what it is built of at each time.
  [[nodiscard]] PictureVersions versions() const { return {scene_, motion_, written_}; }

  [[nodiscard]] bool sequential() const { return parts_.sequential; }
  [[nodiscard]] bool camera_moves() const { return parts_.camera_moves; }
  /// For each pendulum, the fewest metres that a pixel ever spans. It builds each state that animations
  /// leave, and so throws for a fault in any.
  [[nodiscard]] std::vector<double> pixel_sizes(const Context& context) const;
  [[nodiscard]] const Schedule& schedule(const Element& element) const {
    return parts_.schedules[element.index];
  }
  [[nodiscard]] const std::vector<Schedule>& pendulum_schedules() const { return parts_.pendulum_schedules; }
  [[nodiscard]] const Fonts& fonts() const { return parts_.fonts; }
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return parts_.warnings; }

 private:
  friend class PictureCursor;

  [[nodiscard]] Moment as_shown(Moment moment) const;

  const Scene& scene_;
  const Motion& motion_;
  /// Before any animation.
  VersionPtr written_;
  const PictureParts& parts_ = written_->parts;
};

/// One consumer's way through a picture. What it gives does not depend on what it gave before, even if that
/// was cancelled.
class PictureCursor {
 public:
  explicit PictureCursor(const Picture& picture);

  /// For motion blur, `early` is how long before the frame's time to look.
  [[nodiscard]] DisplayList at(double time, const Context& context, double early = 0);

  /// Appends bytes that differ whenever at() could. It steps no crowd and fills no map.
  void identify(double time, const Context& context, double early, ListDigest& digest, std::string& bytes);

 private:
  [[nodiscard]] Moment moment_at(double time, const Context& context, double early) const;
  /// Crowds and maps go on from where they were, even in another version of the picture if that shows them
  /// alike.
  [[nodiscard]] const Painter& painter_for(const VersionPtr& version, const Drawing& drawing,
                                           const Moment& moment);
  [[nodiscard]] DisplayList list_of(const VersionPtr& version, const Moment& moment);

  struct OpenPainter {
    VersionPtr version;
    const Drawing* drawing = nullptr;
    Painter painter;
    bool is_in_use = true;
  };

  const Picture& picture_;
  PictureVersions versions_;
  std::list<OpenPainter> painters_;
};

/// Holds all that an element shows in a list. It is empty if that is nothing.
[[nodiscard]] Box bounds_of(const Element& element, const DisplayList& list);

}  // namespace pendula
