#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/lazy.hpp"
#include "motion/motion.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// Nothing if the member lacks the quantity, or is in no pair that a separation could be of.
[[nodiscard]] std::optional<Signal> signal_of_member(const Quantity& quantity, MemberId id,
                                                     const Scene& scene, const Motion& motion);

/// Some of a pendulum's members, at some simulated times in any order.
struct SampleRequest {
  /// It may be empty in a scene with one pendulum.
  std::string pendulum;
  std::span<const double> times;
  /// With none, all of them.
  std::optional<int> member;
};

struct SampledValues {
  /// Nothing for one member, and for a pendulum that has no sweep or ensemble.
  std::optional<std::size_t> members;
  /// For each quantity: the first member at each time, then the second, and so on.
  std::vector<std::vector<double>> values;
};

/// A chapter's motion at any times, with the bits that `simulate` writes. It draws and typesets nothing, and
/// computes a motion when it is first needed. Threads may share it.
class Sampler {
 public:
  /// The lesson must outlive it.
  Sampler(const Lesson& lesson, std::size_t chapter)
      : lesson_(lesson), chapter_(chapter), scene_(*lesson.chapters[chapter].scene) {}

  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// The position of a pendulum: see SampleRequest.
  [[nodiscard]] std::size_t find(const std::string& pendulum) const;
  /// Of the members that are traced.
  const Motion& motion(const Context& context) const;
  /// Of every member of each sweep, with the time step that was chosen by trying a few of them.
  const Motion& motion_of_all(const Context& context) const;

  /// Each quantity is a name or an expression. A value that a member does not have is NaN.
  [[nodiscard]] SampledValues values(const std::vector<std::string>& quantities, const SampleRequest& request,
                                     const Context& context) const;

  /// It is given positions among the members that were asked for and among the times, from any thread.
  using Visit = std::function<void(std::size_t member, std::size_t time, const Instant&)>;
  void for_each(const SampleRequest& request, const Visit& visit, const Context& context) const;

 private:
  /// Throws an InputError for a member or a time that there is not.
  [[nodiscard]] std::size_t check(const SampleRequest& request) const;
  [[nodiscard]] std::unique_ptr<Motion> make_motion(const RenderOptions& options,
                                                    const Context& context) const;
  /// One in which a pendulum that is no crowd has all its members.
  const Motion& motion_with(std::size_t pendulum, const Context& context) const;
  /// The times come in pieces, by their first position, with the motion of each member.
  using VisitPiece = std::function<void(std::size_t member, std::size_t first, std::span<const double> times,
                                        const Trajectory&)>;
  void for_each_piece(const SampleRequest& request, const VisitPiece& visit, const Context& context) const;
  /// The request has been checked, and is for the pendulum at `index`.
  void for_each_instant(std::size_t index, const SampleRequest& request, const Visit& visit,
                        const Context& context) const;
  void for_each_in_crowd(std::size_t pendulum, std::span<const double> times, const Visit& visit,
                         const Context& context) const;
  [[nodiscard]] std::shared_ptr<const Trajectory> alone(MemberId in_crowd, double until,
                                                        const Context& context) const;

  const Lesson& lesson_;
  std::size_t chapter_;
  const Scene& scene_;
  Lazy<std::unique_ptr<Motion>> traced_;
  Lazy<std::unique_ptr<Motion>> every_member_;
  mutable std::mutex mutex_;
  mutable std::map<MemberId, std::shared_ptr<const Trajectory>> alone_;
};

}  // namespace pendula
