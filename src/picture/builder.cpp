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

PictureBuilder::PictureBuilder(const Scene& to_draw, const Motion& its_motion, const Context& its_context,
                               const PictureState& state)
    : scene(to_draw),
      motion(its_motion),
      context(its_context),
      state_(state),
      typesetter_(scene.font.family, scene.font.file, scene.font.where, scene.language.tag, context) {
  for (const Pendulum& pendulum : scene.pendulums)
    parts.pendulum_schedules.push_back(schedule_of(pendulum.timing, pendulum.opacity));
  for (const Element& element : scene.elements)
    parts.schedules.push_back(schedule_of(element.timing, element.opacity));
  parts.pixel_sizes.resize(scene.pendulums.size(), INFINITY);
}

PictureParts PictureBuilder::build(const std::vector<Finish>& finishes) {
  const auto layout = cached_layout(context, requests_, frame(), unit, scene.arrangement);
  if (!layout->has_room) {
    throw InputError(scene.duration_where,
                     "the title, legend, readouts and captions leave no room for the picture",
                     "show fewer of them at once, or give them a smaller 'size'");
  }
  placements_ = layout->placements;
  ease_layout();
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

std::vector<double> PictureBuilder::eased_numbers(const Element& element, const std::string& what,
                                                  const std::vector<double>& own) {
  const std::string name = fmt::format("{} {}", element.index, what);
  parts.choices[name] = own;
  const auto imposed = state_.imposed.find(name);
  return imposed != state_.imposed.end() ? imposed->second : own;
}

Range PictureBuilder::eased(const Element& element, const std::string& what, Range own) {
  const std::vector<double> ends = eased_numbers(element, what, {own.low, own.high});
  return {ends[0], ends[1]};
}

Box PictureBuilder::eased(const Element& element, const std::string& what, const Box& own) {
  const std::vector<double> sides = eased_numbers(element, what, {own.left, own.top, own.right, own.bottom});
  return {sides[0], sides[1], sides[2], sides[3]};
}

void PictureBuilder::ease_layout() {
  for (std::size_t i = 0; i < requests_.size(); ++i) {
    auto& [origin, box] = placements_[i];
    const std::string what = fmt::format("room {}", i);
    if (!is_text(requests_[i].slot)) {
      box = eased(*requesters_[i], what, box);
      // A panel may lie between pixels, and so moves evenly.
      if (requests_[i].slot == Slot::chart) box = box.rounded();
      continue;
    }
    // Text may have another size on the way, so it goes by its middle.
    const Box lines = requests_[i].extent.moved(origin);
    const Point shift = eased(*requesters_[i], what, lines).center() - lines.center();
    origin = origin + shift;
    box = box.moved(shift);
  }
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

Schedule PictureBuilder::schedule_of(Timing timing, double opacity) const {
  // What lasts to the end stays through the hold.
  if (timing.to >= scene.duration) timing.to = INFINITY;
  // The hold stands still, so what is still appearing then hurries to be whole by its start.
  if (scene.hold > 0 && timing.from < scene.duration)
    timing.transition = std::min(timing.transition, scene.duration - timing.from);
  return {timing, {}, opacity};
}

std::size_t PictureBuilder::request_text(const Element& element, const Box& lines, const Box& ink,
                                         Alignment alignment, int rank) {
  const std::size_t request = request_box(element, lines, rank);
  requests_[request].ink = ink;
  requests_[request].alignment = alignment;
  return request;
}

std::size_t PictureBuilder::request_box(const Element& element, const Box& shape, int rank) {
  const Timing& timing = schedule(element).timing;
  requests_.push_back({element.slot, element.place, element.position, shape, shape, timing.from, timing.to,
                       rank, Alignment::center, timing.transition, state_.away.contains(element.index)});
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
  parts.drawings.push_back({&element, depth, std::move(painter)});
}

void PictureBuilder::add_sequential(const Element& element, Depth depth, std::function<Painter()> open,
                                    Identity identity) {
  parts.sequential = true;
  parts.drawings.push_back({&element, depth, {}, std::move(open), std::move(identity)});
}

}  // namespace pendula
