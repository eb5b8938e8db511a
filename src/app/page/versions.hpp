#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// A lesson with one value for each of its choices.
struct LessonVersion {
  Picks picks;
  Lesson lesson;
};

/// Opens the lesson with one value of one choice alone. Throws an InputError that names the value if that is
/// wrong.
void try_value(const Lesson& lesson, std::size_t choice, std::size_t value, const Context& context);

/// Every combination of the choices that can change what a lesson shows.
class LessonVersions {
 public:
  /// It opens them all. Throws an InputError that names the value if one is wrong, and if there are too many.
  /// The lesson must outlive it.
  LessonVersions(const Lesson& lesson, const Context& context);

  /// The positions among the lesson's choices of those that vary.
  [[nodiscard]] const std::vector<std::size_t>& varied() const { return varied_; }
  /// In the order of counting, with the last choice as the last digit.
  [[nodiscard]] const std::vector<LessonVersion>& all() const { return all_; }
  /// Their positions, with the one that a page opens on first, and then those that differ from it least.
  [[nodiscard]] const std::vector<std::size_t>& order() const { return order_; }
  /// Changes the video of each, as with_video() does.
  void change_video(const std::function<void(Video&)>& change);

  /// Does work on one version. A fault or warning then names its values, and none is reported twice.
  void work_on(std::size_t version, const Context& context,
               const std::function<void(const Lesson&, const Context&)>& work) const;

 private:
  [[nodiscard]] Lesson open(const Picks& picks, const Context& context) const;

  const Lesson& lesson_;
  std::vector<std::size_t> varied_;
  std::vector<LessonVersion> all_;
  std::vector<std::size_t> order_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> reported_;
};

}  // namespace pendula
