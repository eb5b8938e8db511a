#include "picture/animation/versions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "cache/memory_cache.hpp"
#include "elements/element_kinds.hpp"

namespace pendula {

template <class Kind>
using Instances = std::vector<Instance<Kind>>;
#define PENDULA_DECLARE(Kind) PictureBuilder::Finish prepare(const Instances<Kind>&, PictureBuilder&);
PENDULA_ELEMENT_KINDS(PENDULA_DECLARE)
#undef PENDULA_DECLARE

namespace {

/// Those that all of them have made. Where they agree, so does this, to the bit.
Choices mean_choices(const std::vector<PictureVersions::Weighted>& rests) {
  Choices mean;
  for (const auto& [name, first] : rests[0].version->parts.choices) {
    std::vector<double> numbers = first;
    std::size_t count = 0;
    for (const auto& [version, weight] : rests) {
      const auto own = version->parts.choices.find(name);
      if (own == version->parts.choices.end()) break;
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (own->second[i] != first[i]) numbers[i] += weight * (own->second[i] - first[i]);
      }
      ++count;
    }
    if (count == rests.size()) mean[name] = numbers;
  }
  return mean;
}

}  // namespace

PictureParts build_parts(const Scene& scene, const Motion& motion, const PictureState& state,
                         const Context& context) {
  PictureBuilder builder(scene, motion, context, state);
#define PENDULA_PREPARE(Kind) prepare(scene.all<Kind>(), builder),
  return builder.build({PENDULA_ELEMENT_KINDS(PENDULA_PREPARE)});
#undef PENDULA_PREPARE
}

PictureVersions::PictureVersions(const Scene& scene, const Motion& motion, VersionPtr written)
    : scene_(scene), motion_(motion), written_(std::move(written)) {
  for (const Animation& animation : scene.animations) changes_.push_back({animation.at, animation.ease});
  const double ease = scene.arrangement.make_room;
  for (const Element& element : scene.elements) {
    if (ease == 0 || element.placed() || (element.slot != Slot::panel && element.slot != Slot::chart))
      continue;
    const Timing& timing = written_->parts.schedules[element.index].timing;
    // With too little time to move aside, the rest starts in its place.
    if (timing.from >= ease)
      changes_.push_back(
          {timing.from < scene.duration ? timing.from - ease : INFINITY, ease, element.index, true});
    if (std::isfinite(timing.to)) changes_.push_back({timing.to, ease, element.index, false});
  }
}

std::vector<double> PictureVersions::times_of_rests() const {
  std::vector<double> times;
  for (const Change& change : changes_) {
    if (change.at < scene_.duration) times.push_back(std::min(change.at + change.ease, scene_.duration));
  }
  if (!changes_.empty()) times.push_back(0);
  std::ranges::sort(times);
  return times;
}

std::vector<PictureVersions::Corner> PictureVersions::corners_of(const Shares& shares,
                                                                 std::vector<std::size_t> moving) {
  // The changes are finished one by one, the furthest along first. So there is one corner more than there are
  // changes, and not one for every combination.
  std::ranges::stable_sort(moving, std::greater(), [&](std::size_t i) { return shares[i]; });
  Shares own = shares;
  for (const std::size_t i : moving) own[i] = 0;
  std::vector<Corner> corners;
  double before = 1;
  for (const std::size_t i : moving) {
    if (shares[i] < before) corners.push_back({own, before - shares[i]});
    before = shares[i];
    own[i] = 1;
  }
  corners.push_back({own, before});
  return corners;
}

VersionPtr PictureVersions::build(const Shares& shares, const Choices& imposed,
                                  const Context& context) const {
  PictureState state{.imposed = imposed};
  const std::size_t animations = scene_.animations.size();
  for (std::size_t i = animations; i < changes_.size(); ++i) {
    if (shares[i] == (changes_[i].arrives ? 0 : 1)) state.away.insert(changes_[i].element);
  }
  const Shares animated(shares.begin(), shares.begin() + static_cast<std::ptrdiff_t>(animations));
  const bool is_as_written = std::ranges::count(animated, 0.0) == std::ssize(animated);
  if (is_as_written && state.away.empty() && imposed.empty()) return written_;
  const auto version = std::make_shared<PictureVersion>();
  if (!is_as_written) version->scene = std::make_shared<const Scene>(scene_.animated(animated, context));
  // What is found for one frame on the way is of no use for any other.
  MemoryCache passing(context.memory_cache);
  Context own = context.quiet();
  if (!imposed.empty()) {
    own.memory_cache = &passing;
    own.slow_seconds = INFINITY;
  }
  version->parts = build_parts(version->scene ? *version->scene : scene_, motion_, state, own);
  return version;
}

std::vector<PictureVersions::Weighted> PictureVersions::between_rests(const Shares& shares,
                                                                      const std::vector<std::size_t>& moving,
                                                                      const std::vector<Weighted>& rests,
                                                                      const Context& context) const {
  const Choices imposed = mean_choices(rests);
  const auto build_blend = [&](bool of_all) {
    std::vector<std::size_t> blending = moving;
    std::erase_if(blending, [&](std::size_t i) {
      return i >= scene_.animations.size() || (!of_all && scene_.animations[i].has_values_between);
    });
    const auto chose_alike = [&](const Weighted& rest) { return rest.version->parts.choices == imposed; };
    if (blending == moving && std::ranges::all_of(rests, chose_alike)) return rests;
    std::vector<Weighted> versions;
    for (const Corner& corner : corners_of(shares, blending))
      versions.push_back({build(corner.shares, imposed, context), corner.weight});
    return versions;
  };
  const auto wraps_alike = [&](const Weighted& rest) {
    return rest.version->parts.line_counts == rests[0].version->parts.line_counts;
  };
  try {
    return build_blend(!std::ranges::all_of(rests, wraps_alike));
  } catch (const InputError&) {
    // A value on the way may be one that no scene can have, as when the ends of a line pass each other.
    return build_blend(true);
  }
}

const std::vector<PictureVersions::Weighted>& PictureVersions::at(double time, const Context& context) {
  Shares shares;
  std::vector<std::size_t> moving;
  for (const Change& change : changes_) {
    const bool is_over = time >= change.at + change.ease && change.at < scene_.duration;
    shares.push_back(is_over ? 1 : time <= change.at ? 0 : smoothstep((time - change.at) / change.ease));
    if (shares.back() > 0 && shares.back() < 1) moving.push_back(shares.size() - 1);
  }
  if (!shown_.empty() && shares == shown_shares_) return shown_;
  std::map<Shares, VersionPtr> needed;
  std::vector<Weighted> rests;
  for (const Corner& corner : corners_of(shares, moving)) {
    const auto known = rests_.find(corner.shares);
    const VersionPtr rest = known != rests_.end() ? known->second : build(corner.shares, {}, context);
    rests.push_back({needed[corner.shares] = rest, corner.weight});
  }
  rests_ = std::move(needed);
  shown_ = moving.empty() ? rests : between_rests(shares, moving, rests, context);
  shown_shares_ = std::move(shares);
  return shown_;
}

}  // namespace pendula
