#include "app/page/versions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "cache/memory_cache.hpp"
#include "render/open_lesson.hpp"
#include "resolve/variants.hpp"

namespace pendula {
namespace {

/// With one chapter selected, a choice elsewhere matters only if that chapter carries on from there.
bool can_change_what_is_shown(const Choice& choice, const Lesson& lesson) {
  for (std::optional<std::size_t> chapter = lesson.selected; chapter;
       chapter = lesson.chapters[*chapter].carries_on) {
    if (std::ranges::count(choice.chapters, *chapter) > 0) return true;
  }
  return !lesson.selected;
}

Diagnostic with_values(const Lesson& lesson, const Picks& picks, Diagnostic diagnostic) {
  std::vector<std::string> all;
  for (std::size_t i = 0; i < picks.size(); ++i) {
    if (const std::optional<std::size_t> pick = picks[i])
      all.push_back(fmt::format("'{}' = {}", lesson.choices[i].key, lesson.choices[i].values[*pick].literal));
  }
  if (!all.empty())
    diagnostic.message = fmt::format("with the choice of {}: {}", listed(all, "and"), diagnostic.message);
  return diagnostic;
}

[[noreturn]] void blame_values(const Lesson& lesson, const Picks& picks, const InputError& error) {
  const Diagnostic fault = with_values(lesson, picks, error.diagnostic);
  throw InputError(fault.where, fault.message, fault.remedy);
}

}  // namespace

void try_value(const Lesson& lesson, std::size_t choice, std::size_t value, const Context& context) {
  Picks alone(lesson.choices.size());
  alone[choice] = value;
  try {
    static_cast<void>(open_version(lesson, alone, context));
  } catch (const InputError& error) {
    blame_values(lesson, alone, error);
  }
}

LessonVersions::LessonVersions(const Lesson& lesson, const Context& context) : lesson_(lesson) {
  Picks opening;
  double count = 1;
  for (const Choice& choice : lesson.choices) {
    if (can_change_what_is_shown(choice, lesson)) {
      varied_.push_back(opening.size());
      count *= static_cast<double>(choice.values.size());
    }
    opening.emplace_back(choice.first);
  }
  if (count > limits::versions)
    throw InputError(
        lesson.choices[varied_.back()].where,
        fmt::format("the choices make {:.10g} versions, and the limit is {}", count, limits::versions),
        "every combination is a version, so give fewer values, or make a page of each chapter with "
        "--chapter");
  all_.resize(static_cast<std::size_t>(count), {opening});
  std::vector<int> differences(all_.size());
  for (std::size_t i = 0; i < all_.size(); ++i) {
    std::size_t rest = i;
    for (auto choice = varied_.rbegin(); choice != varied_.rend(); ++choice) {
      const std::size_t values = lesson.choices[*choice].values.size();
      all_[i].picks[*choice] = rest % values;
      differences[i] += rest % values != opening[*choice] ? 1 : 0;
      rest /= values;
    }
  }
  order_.resize(all_.size());
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {}, [&](std::size_t i) { return differences[i]; });
  // Most chapters are the same in every version, and so are the moments of their motion.
  MemoryCache shared;
  Context keeping = context.quiet();
  if (keeping.memory_cache == nullptr) keeping.memory_cache = &shared;
  for (double done = 0; const std::size_t i : order_) {
    context.progress("checking the versions", done++, count);
    all_[i].lesson = lesson.choices.empty() ? lesson : open(all_[i].picks, keeping);
  }
}

Lesson LessonVersions::open(const Picks& picks, const Context& context) const {
  try {
    return open_version(lesson_, picks, context);
  } catch (const InputError& error) {
    for (std::size_t i = 0; i < picks.size(); ++i) try_value(lesson_, i, picks[i].value_or(0), context);
    blame_values(lesson_, picks, error);
  }
}

void LessonVersions::change_video(const std::function<void(Video&)>& change) {
  for (LessonVersion& version : all_) version.lesson = with_video(version.lesson, change);
}

void LessonVersions::work_on(std::size_t version, const Context& context,
                             const std::function<void(const Lesson&, const Context&)>& work) const {
  const Picks& picks = all_[version].picks;
  const bool is_first = version == order_[0];
  Context own = context;
  own.on_diagnostic = [&](const Diagnostic& diagnostic) {
    const std::lock_guard lock(mutex_);
    // A note is about the lesson, and one version can say it for all.
    if (!reported_.insert(diagnostic.text()).second || (!is_first && diagnostic.severity == Severity::note))
      return;
    context.report(is_first ? diagnostic : with_values(lesson_, picks, diagnostic));
  };
  try {
    work(all_[version].lesson, own);
  } catch (const InputError& error) {
    blame_values(lesson_, picks, error);
  }
}

}  // namespace pendula
