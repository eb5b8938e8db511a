#include "picture/labels/label_plan.hpp"

#include <algorithm>
#include <cmath>

#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"
#include "picture/labels/label_route.hpp"
#include "scene/timeline.hpp"

namespace pendula {
namespace {

constexpr double samples_per_second = 60;
/// A long video is planned in stretches, each with a look at what follows it.
constexpr std::size_t stretch_samples = 600;
constexpr std::size_t look_ahead = 90;
constexpr double fade_samples = 8;

/// Side by side, two labels need more than a word's space. Above each other, the gap is also what keeps a
/// label from cutting a corner between two samples.
Box with_gap(const Box& box, double unit) {
  return {box.left - 24 * unit, box.top - 9 * unit, box.right + 24 * unit, box.bottom + 9 * unit};
}

bool meet(const Box& a, const Box& b) { return !a.within(b).empty(); }

/// Whether a label lies on other text, or on a label that comes before it.
bool covers(const LabelScene& scene, std::size_t label) {
  const Box& box = scene.labels[label].box;
  const auto under = [&](const Box& other) { return meet(box, other); };
  return std::ranges::any_of(scene.words, under) ||
         std::ranges::any_of(scene.labels.begin(), scene.labels.begin() + static_cast<std::ptrdiff_t>(label),
                             under, &LabelScene::Label::box);
}

/// The shifts that would put `box` on `other`.
Box shifts_onto(const Box& box, const Box& other) {
  return {other.left - box.right, other.top - box.bottom, other.right - box.left, other.bottom - box.top};
}

LabelHazards hazards_for(const std::vector<LabelScene>& scenes, std::size_t k, std::size_t label,
                         const Box& bounds, double unit) {
  const LabelScene& scene = scenes[k];
  const Box& box = scene.labels[label].box;
  LabelHazards hazards{.after_cut = k > 0 && scenes[k - 1].last_cut != scene.last_cut};
  if (box.empty()) return hazards;
  hazards.allowed =
      Box{bounds.left - box.left, bounds.top - box.top, bounds.right - box.right, bounds.bottom - box.bottom}
          .grown(1e-6);
  for (const Box& bob : scene.bobs) hazards.on_bobs.add(shifts_onto(box, bob), unit);
  for (const Box& mark : scene.marks) hazards.on_marks.add(shifts_onto(box, mark), unit);
  for (const Box& word : scene.words) hazards.on_text.push_back(with_gap(shifts_onto(box, word), unit));
  for (std::size_t other = 0; other < label; ++other) {
    if (scene.labels[other].box.empty()) continue;
    const Box now = shifts_onto(box, scene.labels[other].box);
    // Frames at other rates fall between the samples.
    Box swept = now;
    for (const std::size_t near : {k - 1, k + 1}) {
      if (near >= scenes.size() || scenes[near].last_cut != scene.last_cut) continue;
      const auto& labels = scenes[near].labels;
      if (labels[label].box.empty() || labels[other].box.empty()) continue;
      const Point motion = shifts_onto(labels[label].box, labels[other].box).center() - now.center();
      if (length(motion) < 60 * unit) swept.include(now.moved(0.5 * motion));
    }
    hazards.on_text.push_back(with_gap(swept, unit));
  }
  return hazards;
}

void drop_repeated_marks(LabelScene& scene) {
  std::ranges::sort(scene.marks, [](const Box& a, const Box& b) { return a < b; });
  scene.marks.erase(std::unique(scene.marks.begin(), scene.marks.end()), scene.marks.end());
}

std::vector<Point> find_route(const Context& /*context*/, const std::vector<LabelHazards>& hazards,
                              std::optional<Point> start, double unit) {
  return route_label(hazards, start, unit);
}
constexpr CachedFunction cached_route{"label route", keep::in_memory, find_route};

/// A label comes and goes between two samples, so it needs its room at both.
void widen_appearances(std::vector<LabelScene>& scenes, std::size_t label) {
  for (std::size_t k = 1; k < scenes.size(); ++k) {
    Box& before = scenes[k - 1].labels[label].box;
    Box& now = scenes[k].labels[label].box;
    if (before.empty() == now.empty() || scenes[k - 1].last_cut != scenes[k].last_cut) continue;
    if (before.empty()) {
      before = now;
    } else {
      now = before;
      ++k;
    }
  }
}

}  // namespace

LabelPlan::LabelPlan(const std::function<LabelScene(double)>& scene_at, double duration, const Box& bounds,
                     double unit, const Context& context, double until) {
  const auto samples = static_cast<std::size_t>(std::ceil(duration * samples_per_second)) + 1;
  // The second more is for the fade of a label that is about to be hidden.
  const std::size_t needed =
      std::min(samples, static_cast<std::size_t>((std::min(until, duration) + 1) * samples_per_second));
  const auto sample = [&](std::size_t k) {
    context.progress("placing labels", static_cast<double>(k) / static_cast<double>(samples), 1);
    return scene_at(std::min(static_cast<double>(k) / samples_per_second, duration));
  };
  LabelScene before = sample(0);
  tracks_.resize(before.labels.size());
  bool any_meet = false;
  for (std::size_t k = 0; k < (any_meet ? needed : samples); ++k) {
    LabelScene now = sample(k);
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      any_meet = any_meet || covers(now, i);
      if (now.labels[i].side != before.labels[i].side && now.last_cut == before.last_cut)
        tracks_[i].hidden.insert(tracks_[i].hidden.end(),
                                 {static_cast<double>(k - 1), static_cast<double>(k)});
    }
    before = std::move(now);
  }

  std::vector<int> lost_for(tracks_.size());
  for (std::size_t first = 0; any_meet && first < needed; first += stretch_samples) {
    // A later stretch starts from the last sample of the one before.
    const std::size_t settled = first > 0 ? 1 : 0;
    std::vector<LabelScene> scenes;
    for (std::size_t k = first - settled; k < std::min(samples, first + stretch_samples + look_ahead); ++k)
      drop_repeated_marks(scenes.emplace_back(sample(k)));
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      context.check();
      Track& track = tracks_[i];
      widen_appearances(scenes, i);
      std::vector<LabelHazards> hazards;
      for (std::size_t k = 0; k < scenes.size(); ++k)
        hazards.push_back(hazards_for(scenes, k, i, bounds, unit));
      const auto start = settled > 0 ? std::optional(track.shifts.back()) : std::nullopt;
      const std::vector<Point> shifts = *cached_route(context, hazards, start, unit);
      for (std::size_t k = 0; k < scenes.size(); ++k) {
        Box& box = scenes[k].labels[i].box;
        box = box.moved(shifts[k]);
        const bool lost = covers(scenes[k], i);
        if (lost) box = {};
        if (k < settled || k >= settled + stretch_samples) continue;
        if (lost) track.hidden.push_back(static_cast<double>(track.shifts.size()));
        track.shifts.push_back(shifts[k]);
        lost_for[i] = lost ? lost_for[i] + 1 : 0;
        track.crowded_out = track.crowded_out ||
                            lost_for[i] >= std::min<double>(2 * fade_samples, static_cast<double>(samples));
      }
    }
  }
  for (Track& track : tracks_) std::ranges::sort(track.hidden);
}

LabelPlan::Adjustment LabelPlan::at(std::size_t label, double time) const {
  const Track& track = tracks_[label];
  const double place = time * samples_per_second;
  Adjustment adjustment;
  if (!track.shifts.empty()) {
    const std::size_t last = track.shifts.size() - 1;
    const std::size_t k = std::min(static_cast<std::size_t>(place), last);
    adjustment.shift =
        between(track.shifts[k], track.shifts[std::min(k + 1, last)], place - static_cast<double>(k));
  }
  const auto next = std::ranges::lower_bound(track.hidden, place);
  double distance = next != track.hidden.end() ? *next - place : INFINITY;
  if (next != track.hidden.begin()) distance = std::min(distance, place - next[-1]);
  // The trouble may have begun at any time since the sample before.
  adjustment.opacity = smoothstep((distance - 1) / fade_samples);
  return adjustment;
}

}  // namespace pendula
