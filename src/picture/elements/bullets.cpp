#include <fmt/format.h>

#include "elements/bullets.hpp"
#include "picture/builder.hpp"

namespace pendula {

namespace {

/// In font sizes.
constexpr double bullet_indent = 0.9;
constexpr double bullet_gap = 0.7;

struct BulletList {
  std::vector<Lettering> texts;
  /// In pixels.
  double size = 0;
  Point extent;
};

/// All the items keep one size, which shrinks until they fit.
BulletList fitted_list(const Bullets& bullets, const Box& room, PictureBuilder& builder) {
  for (double points = bullets.size;; points *= 0.94) {
    BulletList list{.size = points * builder.unit};
    list.extent.y = -bullet_gap * list.size;
    for (const Bullets::Entry& entry : bullets.entries) {
      const Lettering& text = list.texts.emplace_back(
          builder.letter(entry.text, points, room.width() - 2 * bullet_indent * list.size, INFINITY, 1));
      list.extent = {
          std::max(list.extent.x, bullet_indent * list.size + text.ink.width() + 2 * text.padding()),
          list.extent.y + text.line_box().height() + 2 * text.padding() + bullet_gap * list.size};
    }
    if (list.extent.y <= room.height() || points < 1) return list;
  }
}

void add_bullets(const Element& element, const Bullets& bullets, const Box& room, PictureBuilder& builder) {
  const BulletList list = fitted_list(bullets, room, builder);
  // Given a place, it starts at its corner. Otherwise it is centred in its room.
  Point pen = element.placed() ? Point{room.left, room.top} : room.center() - 0.5 * list.extent;
  for (std::size_t i = 0; i < list.texts.size(); ++i) {
    const Lettering& text = list.texts[i];
    Timing timing = builder.schedule(element).timing;
    const double end = std::min(timing.to, builder.scene.duration);
    if (const double start = timing.from + bullets.entries[i].delay; timing.from < end && start >= end)
      builder.warn(
          element.where,
          fmt::format("item {} would appear at {:g} s, after this list has ended, so it is never shown",
                      i + 1, start),
          "shorten 'interval'");
    timing.from += bullets.entries[i].delay;
    const double baseline = pen.y + text.padding() - text.line_box().top;
    const Point origin{pen.x + bullet_indent * list.size + text.padding() - text.ink.left, baseline};
    const SharedPath dot =
        shared(Path().circle({pen.x + 0.16 * list.size, baseline - 0.26 * list.size}, 0.13 * list.size));
    builder.add(element, {Depth::charts},
                [text, origin, dot, &bullets, schedule = builder.schedule_of(timing, element.opacity)](
                    const Moment& moment, DisplayList& items) {
                  const Presence presence = schedule.at(moment);
                  if (!presence.visible() || text.glyphs.empty()) return;
                  items.push_back({Figure{dot}, bullets.mark_color.faded(presence.opacity *
                                                                         smoothstep(8 * presence.written))});
                  write(items, text, origin, bullets.color, presence);
                });
    pen.y += text.line_box().height() + 2 * text.padding() + bullet_gap * list.size;
  }
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Bullets>>& lists, PictureBuilder& builder) {
  return prepare_each(lists, [&](const Element& element, const Bullets& bullets) {
    return [&, request = builder.request_box(element, {0, 0, 1, 1})] {
      add_bullets(element, bullets, builder.placement(request).box, builder);
    };
  });
}

}  // namespace pendula
