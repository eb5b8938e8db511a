#include "picture/builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"

namespace pendula {
namespace {

Layout find_layout(const Context& /*context*/, const std::vector<LayoutRequest>& requests, const Box& frame,
                   double unit, const Arrangement& arrangement) {
  return lay_out(requests, frame, unit, arrangement);
}
constexpr CachedFunction cached_layout{"layout", keep::in_memory, find_layout};

}  // namespace

PictureBuilder::PictureBuilder(const Scene& to_draw, const Motion& its_motion, const Context& its_context)
    : scene(to_draw),
      motion(its_motion),
      context(its_context),
      typesetter_(scene.font.family, scene.font.file, scene.font.where, scene.language.tag, context) {
  for (const Pendulum& pendulum : scene.pendulums)
    parts.pendulum_schedules.push_back(schedule_of(pendulum.timing));
  for (const Element& element : scene.elements) parts.schedules.push_back(schedule_of(element.timing));
  parts.pixel_sizes.resize(scene.pendulums.size(), INFINITY);
}

PictureParts PictureBuilder::build(const std::vector<Finish>& finishes) {
  layout_ = cached_layout(context, requests_, frame(), unit, scene.arrangement).value;
  if (!layout_->has_room) {
    throw InputError(scene.duration_where,
                     "the title, legend, readouts and captions leave no room for the picture",
                     "show fewer of them at once, or give them a smaller 'size'");
  }
  note_extents();
  warn_of_covered_text();
  for (const Finish& finish : finishes) finish();
  std::ranges::stable_sort(parts.drawings, {}, &Drawing::depth);
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    // One that is not drawn is judged as if it filled the frame.
    if (std::isinf(parts.pixel_sizes[i]))
      parts.pixel_sizes[i] = 2 * scene.member({i}).system->reach() / (1080 * unit);
  }
  parts.fonts = typesetter_.fonts();
  if (scene.font.chosen && parts.fonts.empty())
    warn(scene.font.where, "'font' has no effect, since the scene has no plain text");
  return std::move(parts);
}

void PictureBuilder::note_extents() {
  for (const Element& element : scene.elements) parts.extents.push_back({&element});
  for (std::size_t i = 0; i < requests_.size(); ++i) {
    Handles::Extent& extent = parts.extents[requesters_[i]->index];
    extent.box.include(placement(i).box);
    if (!is_text(requests_[i].slot)) continue;
    const Box lines = requests_[i].extent.moved(placement(i).origin);
    extent.anchor = {lines.left + share_of(requests_[i].alignment) * lines.width(), lines.center().y};
  }
}

void PictureBuilder::warn_of_covered_text() {
  const auto is_shown_text = [&](std::size_t i) {
    return is_text(requests_[i].slot) && requests_[i].from < scene.duration;
  };
  for (std::size_t i = 0; i < requests_.size(); ++i) {
    for (std::size_t j = 0; j < i && is_shown_text(i); ++j) {
      if (!is_shown_text(j) || requesters_[i] == requesters_[j] || !requests_[i].lingers_with(requests_[j]) ||
          placement(i).box.within(placement(j).box).grown(-2 * unit).empty())
        continue;
      const Element& under = *requesters_[j];
      warn(requesters_[i]->where,
           fmt::format(
               "this {} covers {}", requesters_[i]->kind,
               under.slot == Slot::heading ? "the title" : fmt::format("{} {}", under.kind, under.number)),
           "give one of them another 'position', or show them at different times");
      break;
    }
  }
}

void PictureBuilder::warn(const Location& where, const std::string& message, const std::string& remedy) {
  parts.warnings.push_back(warning(where, message, remedy));
}

std::optional<double> PictureBuilder::parting(const Pair& pair, const Location& where) {
  const auto time = motion.parting(pair);
  if (!time) {
    warn(where, fmt::format(R"("{}" and "{}" do not part within the video, so this is never shown)",
                            scene.name_of(pair.a), scene.name_of(pair.b)));
  }
  return time;
}

Schedule PictureBuilder::schedule_of(const Timing& timing) {
  Schedule result{timing};
  if (timing.after_parting) {
    const auto sim_time = parting(*timing.after_parting, timing.where);
    const double start = sim_time ? scene.timeline.time_of_moment(*sim_time).value_or(INFINITY) : INFINITY;
    result.timing.from += start;
    result.timing.to += start;
    if (sim_time && (result.timing.from >= scene.duration || result.timing.to <= 0)) {
      warn(timing.where,
           fmt::format(
               "the pair parts {:.1f} s {} the video, which puts this outside it, so it is never shown",
               std::abs(start), start < 0 ? "before this part of" : "into"));
    }
  }
  // What lasts to the end stays through the hold.
  if (result.timing.to >= scene.duration) result.timing.to = INFINITY;
  // The hold stands still, so what is still appearing then hurries to be whole by its start.
  if (scene.hold > 0 && result.timing.from < scene.duration)
    result.timing.transition = std::min(timing.transition, scene.duration - result.timing.from);
  return result;
}

std::size_t PictureBuilder::request_text(const Element& element, const Box& lines, const Box& ink,
                                         Alignment alignment) {
  const std::size_t request = request_box(element, lines);
  requests_[request].ink = ink;
  requests_[request].alignment = alignment;
  return request;
}

std::size_t PictureBuilder::request_box(const Element& element, const Box& shape, int rank) {
  const Timing& timing = schedule(element).timing;
  requests_.push_back({element.slot, element.place, element.position, shape, shape, timing.from, timing.to,
                       rank, Alignment::center, timing.transition});
  requesters_.push_back(&element);
  return requests_.size() - 1;
}

std::vector<Box> PictureBuilder::text_boxes(const Moment& moment) const {
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < requests_.size(); ++i) {
    if (is_text(requests_[i].slot) && schedule(*requesters_[i]).at(moment).visible())
      boxes.push_back(placement(i).box);
  }
  return boxes;
}

void PictureBuilder::add(const Element& element, Depth depth, Painter painter) {
  const auto shared = std::make_shared<const Painter>(std::move(painter));
  parts.drawings.push_back(
      {&element, depth,
       [shared] { return [shared](const Moment& moment, DisplayList& list) { (*shared)(moment, list); }; }});
}

void PictureBuilder::add_sequential(const Element& element, Depth depth, std::function<Painter()> open,
                                    Identity identity) {
  parts.sequential = true;
  parts.drawings.push_back({&element, depth, std::move(open), std::move(identity)});
}

}  // namespace pendula
