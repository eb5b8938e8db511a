#pragma once

#include <map>
#include <memory>
#include <vector>

#include "picture/builder.hpp"

namespace pendula {

/// The picture of an animated scene in one state. It never changes.
struct PictureVersion {
  /// Its parts point into this. It is null for the scene as it was written.
  std::shared_ptr<const Scene> scene;
  PictureParts parts;
};
using VersionPtr = std::shared_ptr<const PictureVersion>;

[[nodiscard]] PictureParts build_parts(const Scene& scene, const Motion& motion, const PictureState& state,
                                       const Context& context);

/// One consumer's versions of a picture. It holds only those that its last frame needed.
///
/// While no animation is under way, the picture is at *rest*, and is that of a scene written with the values
/// so far. In between, it is built from the values on the way, and is told the choices that lie between those
/// of the rests. Where a key has no values between, a version is built for each of its ends, to be blended.
class PictureVersions {
 public:
  struct Weighted {
    VersionPtr version;
    double weight = 1;
  };

  /// The scene and its motion must outlive it.
  PictureVersions(const Scene& scene, const Motion& motion, VersionPtr written);

  /// What the frame at a time is a blend of. The weights add up to 1.
  [[nodiscard]] const std::vector<Weighted>& at(double time, const Context& context);
  /// A time at each rest that the video reaches.
  [[nodiscard]] std::vector<double> times_of_rests() const;

 private:
  /// An animation, or the making or freeing of an element's room.
  struct Change {
    double at = 0;
    double ease = 0;
    /// For a room, whose it is, and whether it is there afterwards.
    std::size_t element = 0;
    bool arrives = false;
  };
  /// How far along each change is. Those of the animations come first.
  using Shares = std::vector<double>;
  struct Corner {
    Shares shares;
    double weight = 0;
  };

  /// The states in which each of the `moving` changes is at one of its ends, and whose weighted mean is
  /// `shares`.
  [[nodiscard]] static std::vector<Corner> corners_of(const Shares& shares, std::vector<std::size_t> moving);
  [[nodiscard]] VersionPtr build(const Shares& shares, const Choices& imposed, const Context& context) const;
  [[nodiscard]] std::vector<Weighted> between_rests(const Shares& shares,
                                                    const std::vector<std::size_t>& moving,
                                                    const std::vector<Weighted>& rests,
                                                    const Context& context) const;

  const Scene& scene_;
  const Motion& motion_;
  VersionPtr written_;
  std::vector<Change> changes_;
  std::map<Shares, VersionPtr> rests_;
  Shares shown_shares_;
  std::vector<Weighted> shown_;
};

}  // namespace pendula
