// The title and the captions.
#include <numeric>

#include "picture/elements.hpp"

namespace pendula {
namespace {

constexpr double side_margin = 60;
constexpr double title_top = 67.5;

struct Placed {
  Lettering text;
  Point offset;
  Color color;
  Schedule schedule;

  [[nodiscard]] Box ink() const { return text.ink.moved(offset); }
  void operator()(const Moment& moment, DisplayList& list) const {
    write(list, text, offset, color, schedule.at(moment));
  }
};

Placed set(const PictureBuilder& builder, const Title& title) {
  const Box frame = builder.frame();
  const double margin = title.position ? 0 : side_margin * builder.unit;
  const Point center = builder.point_of(title.position.value_or(Vec2{0.5, 0.5}));
  const double width =
      std::max(2 * (std::min(center.x, frame.right - center.x) - margin), frame.width() / 10);
  // Each line that was written as one has room, as far as the frame does.
  const double lines = 1.0 + static_cast<double>(std::ranges::count(title.text.source, '\n'));
  const double line_height = 1.3 * title.size * builder.unit;
  const double most = title.position ? 2 * std::min(center.y, frame.bottom - center.y) : frame.height() / 3;
  const double wanted = title.text.tex ? builder.letter(title.text, title.size).line_box().height() + 1e-6
                                       : lines * line_height;
  const double height =
      std::min(frame.height(), std::max({0.2 * frame.height(), line_height, std::min(wanted, most)}));
  Placed placed{
      builder.letter(title.text, title.size, width, height), {}, title.color, builder.schedule(title.timing)};
  placed.offset = aligned(placed.text, center, middle);
  placed.offset = placed.offset + placed.ink().way_into(frame);
  return placed;
}

}  // namespace

Element title_element(const PictureBuilder& builder, Box& room) {
  Placed title = set(builder, builder.scene.title);
  if (!builder.scene.title.position && !title.text.glyphs.empty()) {
    title.offset.y = title_top * builder.unit - title.text.ink.top;
    room.top = title.offset.y + title.text.line_box().bottom + 14 * builder.unit;
  }
  builder.fixed_texts.push_back({title.ink(), title.schedule});
  return title;
}

Captions captions_element(const PictureBuilder& builder, Box& room) {
  const std::vector<Caption>& captions = builder.scene.captions;
  std::vector<Placed> placed;
  Captions result;
  for (const Caption& caption : captions) {
    placed.push_back(set(builder, caption));
    result.schedules.push_back(placed.back().schedule);
  }
  // Captions that are on screen together get rows of their own, the first to appear being the top one.
  struct Row {
    double free_from = -INFINITY;
    double height = 0;
    std::vector<std::size_t> captions;
  };
  std::vector<Row> rows;
  std::vector<std::size_t> order(placed.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return placed[i].schedule.timing.from; });
  for (const std::size_t i : order) {
    if (captions[i].position) continue;
    const Timing& timing = placed[i].schedule.timing;
    const auto free =
        std::ranges::find_if(rows, [&](const Row& row) { return row.free_from <= timing.from; });
    Row& row = free != rows.end() ? *free : rows.emplace_back();
    row.free_from = timing.to;
    row.height = std::max(row.height, placed[i].text.line_box().height());
    row.captions.push_back(i);
  }
  if (!rows.empty()) room.bottom -= 22 * builder.unit;
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    for (const std::size_t i : row->captions)
      placed[i].offset.y = aligned(placed[i].text, {0, room.bottom - row->height / 2}, middle).y;
    room.bottom -= row->height + 20 * builder.unit;
  }
  if (!rows.empty()) room.bottom -= 14 * builder.unit;
  for (const Placed& caption : placed) builder.fixed_texts.push_back({caption.ink(), caption.schedule});
  result.element = [placed](const Moment& moment, DisplayList& list) {
    for (const Placed& caption : placed) caption(moment, list);
  };
  return result;
}

}  // namespace pendula
