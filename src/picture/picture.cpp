#include "picture/picture.hpp"

#include <algorithm>
#include <set>

#include "base/fingerprint.hpp"
#include "picture/animation/blend.hpp"

namespace pendula {

Picture::Picture(const Scene& scene, const Motion& motion, const Context& context)
    : scene_(scene),
      motion_(motion),
      written_(std::make_shared<const PictureVersion>(
          PictureVersion{nullptr, build_parts(scene, motion, {}, context)})) {}

std::vector<double> Picture::pixel_sizes(const Context& context) const {
  std::vector<double> sizes = parts_.pixel_sizes;
  PictureVersions all = versions();
  for (const double time : all.times_of_rests()) {
    for (const auto& [version, weight] : all.at(time, context)) {
      for (std::size_t i = 0; i < sizes.size(); ++i)
        sizes[i] = std::min(sizes[i], version->parts.pixel_sizes[i]);
    }
  }
  return sizes;
}

Moment Picture::as_shown(Moment moment) const {
  // Footage has its own blur, so every picture of an open shutter shows the same frame of it.
  const Moment closing{moment.frame_time, scene_.timeline.sim_time(moment.frame_time), moment.context};
  if (parts_.shown_sim_time) moment.sim_time = parts_.shown_sim_time(closing).value_or(moment.sim_time);
  return moment;
}

DisplayList Picture::at(double time, const Context& context, double early) const {
  return PictureCursor(*this).at(time, context, early);
}

Handles Picture::handles(double time, const DisplayList& list, const Context& context) const {
  const VersionPtr version = versions().at(time, context).back().version;
  Handles found;
  std::set<std::size_t> seen;
  for (const Item& item : list) {
    if (item.color.alpha == 0 || !seen.insert(item.owner.value()).second) continue;
    Handles::Extent& extent = found.extents.emplace_back(version->parts.extents[*item.owner]);
    if (extent.box.empty()) extent.box = bounds_of(*extent.element, list);
  }
  for (const auto& find : version->parts.handle_finders)
    find(as_shown({time, scene_.timeline.sim_time(time), context}), found);
  for (const Handles::Extent& room : version->parts.extents) {
    const Element& element = *room.element;
    if ((element.slot == Slot::panel || element.slot == Slot::chart) && !element.placed() &&
        !room.box.empty())
      found.rooms.push_back(room);
  }
  // The version's own elements go with it.
  for (auto* extents : {&found.extents, &found.rooms}) {
    for (Handles::Extent& extent : *extents) extent.element = &scene_.elements[extent.element->index];
  }
  for (Handles::Cells& cells : found.maps) cells.map = &scene_.elements[cells.map->index];
  return found;
}

PictureCursor::PictureCursor(const Picture& picture) : picture_(picture), versions_(picture.versions()) {}

Moment PictureCursor::moment_at(double time, const Context& context, double early) const {
  const Scene& scene = picture_.scene_;
  // An open shutter does not see back past a cut.
  const double seen = early > 0 ? std::max(last_cut(scene, time), time - early) : time;
  // Before a seamless loop's start, the motion is that of its end.
  const double moving = scene.seamless() && early > time ? scene.duration + time - early : seen;
  return picture_.as_shown({seen, scene.timeline.sim_time(moving), context, time});
}

void PictureCursor::identify(double time, const Context& context, double early, ListDigest& digest,
                             std::string& bytes) {
  const Moment moment = moment_at(time, context, early);
  for (const auto& [version, weight] : versions_.at(time, context)) {
    if (weight < 1) append_bytes(bytes, weight);
    DisplayList list;
    for (const Drawing& drawing : version->parts.drawings) {
      if (drawing.identity) {
        append_bytes(bytes, std::tuple(list.size(), drawing.identity(moment)));
      } else {
        drawing.painter(moment, list);
      }
    }
    digest.add(list, bytes);
  }
}

const Painter& PictureCursor::painter_for(const VersionPtr& version, const Drawing& drawing,
                                          const Moment& moment) {
  auto found = std::ranges::find(painters_, &drawing, &OpenPainter::drawing);
  if (found == painters_.end())
    found = std::ranges::find_if(painters_, [&, own = drawing.identity(moment)](const OpenPainter& open) {
      return open.version != version && open.drawing->element->index == drawing.element->index &&
             open.drawing->identity(moment) == own;
    });
  if (found == painters_.end())
    return painters_.emplace_back(OpenPainter{version, &drawing, drawing.open()}).painter;
  found->is_in_use = true;
  return found->painter;
}

DisplayList PictureCursor::list_of(const VersionPtr& version, const Moment& moment) {
  DisplayList list;
  for (const Drawing& drawing : version->parts.drawings) {
    std::size_t item = list.size();
    (drawing.painter ? drawing.painter : painter_for(version, drawing, moment))(moment, list);
    for (; item < list.size(); ++item) list[item].owner = list[item].owner.value_or(drawing.element->index);
  }
  return list;
}

DisplayList PictureCursor::at(double time, const Context& context, double early) {
  const Moment moment = moment_at(time, context, early);
  for (OpenPainter& open : painters_) open.is_in_use = false;
  DisplayList list;
  double so_far = 0;
  for (const auto& [version, weight] : versions_.at(time, context)) {
    list = so_far == 0 ? list_of(version, moment)
                       : blended(list, list_of(version, moment), weight / (so_far + weight));
    so_far += weight;
  }
  painters_.remove_if([](const OpenPainter& open) { return !open.is_in_use; });
  return list;
}

Box bounds_of(const Element& element, const DisplayList& list) {
  Box bounds;
  for (const Item& item : list) {
    if (item.owner != element.index || item.color.alpha == 0) continue;
    if (const Box box = item.bounds(); !box.empty()) bounds.include(box);
  }
  return bounds;
}

}  // namespace pendula
