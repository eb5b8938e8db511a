#include "picture/picture.hpp"

#include <algorithm>
#include <set>

#include "base/fingerprint.hpp"
#include "elements/element_kinds.hpp"

namespace pendula {

template <class Kind>
using Instances = std::vector<Instance<Kind>>;
#define PENDULA_DECLARE(Kind) PictureBuilder::Finish prepare(const Instances<Kind>&, PictureBuilder&);
PENDULA_ELEMENT_KINDS(PENDULA_DECLARE)
#undef PENDULA_DECLARE

Picture::Picture(const Scene& scene, const Motion& motion, const Context& context) : scene_(scene) {
  PictureBuilder builder(scene, motion, context);
#define PENDULA_PREPARE(Kind) prepare(scene.all<Kind>(), builder),
  parts_ = builder.build({PENDULA_ELEMENT_KINDS(PENDULA_PREPARE)});
#undef PENDULA_PREPARE
}

DisplayList Picture::at(double time, const Context& context, double early) const {
  return PictureCursor(*this).at(time, context, early);
}

Handles Picture::handles(double time, const DisplayList& list, const Context& context) const {
  Handles found;
  std::set<std::size_t> seen;
  for (const Item& item : list) {
    if (item.color.alpha == 0 || !seen.insert(item.owner.value()).second) continue;
    Handles::Extent& extent = found.extents.emplace_back(parts_.extents[*item.owner]);
    if (extent.box.empty()) extent.box = bounds_of(*extent.element, list);
  }
  for (const auto& find : parts_.handle_finders) find({time, scene_.timeline.sim_time(time), context}, found);
  return found;
}

PictureCursor::PictureCursor(const Picture& picture) : picture_(picture) {
  for (const Drawing& drawing : picture.parts_.drawings) painters_.push_back(drawing.open());
}

Moment PictureCursor::moment_at(double time, const Context& context, double early) const {
  const Scene& scene = picture_.scene_;
  // An open shutter does not see back past a cut.
  const double seen = early > 0 ? std::max(last_cut(scene, time), time - early) : time;
  // Before a seamless loop's start, the motion is that of its end.
  const double moving = scene.seamless() && early > time ? scene.duration + time - early : seen;
  return {seen, scene.timeline.sim_time(moving), context, time};
}

void PictureCursor::identify(double time, const Context& context, double early, ListDigest& digest,
                             std::string& bytes) {
  const Moment moment = moment_at(time, context, early);
  DisplayList list;
  for (std::size_t i = 0; i < painters_.size(); ++i) {
    if (const Identity& identity = picture_.parts_.drawings[i].identity) {
      append_bytes(bytes, std::tuple(list.size(), identity(moment)));
    } else {
      painters_[i](moment, list);
    }
  }
  digest.add(list, bytes);
}

DisplayList PictureCursor::at(double time, const Context& context, double early) {
  const Moment moment = moment_at(time, context, early);
  DisplayList list;
  for (std::size_t i = 0; i < painters_.size(); ++i) {
    std::size_t item = list.size();
    painters_[i](moment, list);
    for (; item < list.size(); ++item)
      list[item].owner = list[item].owner.value_or(picture_.parts_.drawings[i].element->index);
  }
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
