// The protractor, the ruler and the height line.
#include "elements/instruments/scales.hpp"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <optional>
#include "picture/instruments/fixtures.hpp"
#include "picture/ticks.hpp"
#include "picture/writing.hpp"
#include "shapes/confine.hpp"

namespace pendula {
namespace {

/// A line of a scale. Its length is a share of the longest's, and the longest have a number.
struct Graduation {
  Vec2 at;
  /// The way that it points, in the plane.
  Vec2 inward;
  double length = 1;
  std::optional<Lettering> number;
};

void draw_graduations(const std::vector<Graduation>& marks, const Instrument& look, double unit,
                      const Lens& lens, DisplayList& list) {
  Path lines;
  for (const Graduation& mark : marks) {
    const auto along = [&](double points) {
      return lens(mark.at + points * unit / lens.scale() * mark.inward);
    };
    lines.segment(along(0), along(0.75 * look.size * mark.length));
    if (!mark.number) continue;
    const Box box = mark.number->ink;
    const double half =
        (std::abs(mark.inward.x) * box.width() + std::abs(mark.inward.y) * box.height()) / 2 / unit;
    write(list, *mark.number, along(look.size + half) - box.center(), look.color.faded(0.85));
  }
  list.push_back(stroked(std::move(lines), 1.6 * unit, look.color.faded(0.8)));
}

void draw_plate(const std::vector<Vec2>& outline, const Instrument& look, double unit, const Lens& lens,
                DisplayList& list) {
  Path path;
  for (const Vec2 point : outline) path.empty() ? path.move_to(lens(point)) : path.line_to(lens(point));
  list.push_back(filled(path.close(), look.color.faded(0.07)));
  list.push_back(stroked(path, 1.6 * unit, look.color.faded(0.55)));
}

Fixture::Draw protractor_drawing(const Protractor& protractor, const Viewport& viewport,
                                 PictureBuilder& builder) {
  const double size = protractor.look.size;
  const double points = protractor.radius * viewport.largest_scale() / builder.unit;
  const auto first_that_fits = [&](std::initializer_list<int> steps, double radius, double room) {
    const auto* found =
        std::ranges::find_if(steps, [&](int step) { return step * radians_per_degree * radius >= room; });
    return found != steps.end() ? *found : 0;
  };
  const int fine = std::max(first_that_fits({1, 5, 10}, points, 5), points < 30 ? 30 : 0);
  const int numbered = first_that_fits({5, 10, 20, 30, 90}, points - 1.8 * size, 1.7 * size);
  const auto outward = [](double degrees) {
    return Vec2{std::sin(degrees * radians_per_degree), -std::cos(degrees * radians_per_degree)};
  };
  std::vector<Graduation> marks;
  for (int degrees = -static_cast<int>(protractor.range); degrees <= protractor.range; ++degrees) {
    if (degrees % fine != 0 || degrees == -180) continue;
    Graduation& mark = marks.emplace_back(Graduation{protractor.at + protractor.radius * outward(degrees),
                                                     -1 * outward(degrees),
                                                     degrees % 10 == 0  ? 1
                                                     : degrees % 5 == 0 ? 0.7
                                                                        : 0.4});
    // A number at either end would lie on the edge.
    const bool has_room =
        protractor.range == 180 ||
        (protractor.range - std::abs(degrees)) * radians_per_degree * (points - 1.8 * size) > 0.6 * size;
    if (numbered > 0 && degrees % numbered == 0 && has_room)
      mark.number = builder.letter(std::to_string(std::abs(degrees)), size);
  }
  std::vector<Vec2> outline(protractor.range < 180 ? 1 : 0, protractor.at);
  for (int i = -90; i <= 90; ++i)
    outline.push_back(protractor.at + protractor.radius * outward(protractor.range * i / 90));
  return [=, &protractor, unit = builder.unit](const Lens& lens, DisplayList& list) {
    draw_plate(outline, protractor.look, unit, lens, list);
    draw_graduations(marks, protractor.look, unit, lens, list);
  };
}

Fixture::Draw ruler_drawing(const Ruler& ruler, const Viewport& viewport, PictureBuilder& builder) {
  const Language& language = builder.scene.language;
  const double size = ruler.look.size;
  const double length = norm(ruler.end - ruler.start);
  const Vec2 along = 1 / length * (ruler.end - ruler.start);
  const Vec2 inward = ruler.inward();
  const double metres_per_point = builder.unit / viewport.largest_scale();
  const double numbered = round_step(std::max(2.6 * size * metres_per_point, length / 200));
  const bool is_two = tick_at(numbered, Scale::linear).label.find('2') != std::string::npos;
  const int parts = numbered / metres_per_point >= 70 ? (is_two ? 4 : 10) : is_two ? 2 : 5;
  const double per_metre = length < 3 ? 100 : 1;
  std::vector<Graduation> marks;
  double widest = 0;
  for (int i = 0; i * numbered / parts <= length * (1 + 1e-9); ++i) {
    const double metres = i * numbered / parts;
    Graduation& mark = marks.emplace_back(Graduation{ruler.start + metres * along, inward,
                                                     i % parts == 0       ? 1
                                                     : 2 * i % parts == 0 ? 0.7
                                                                          : 0.4});
    if (i % parts != 0) continue;
    mark.number = builder.letter(i > 0 ? language.number(fmt::format("{:.9g}", metres * per_metre))
                                       : language.unit(per_metre == 1 ? "m" : "cm"),
                                 size);
    widest = std::max(widest, std::abs(inward.x) * mark.number->ink.width() +
                                  std::abs(inward.y) * mark.number->ink.height());
  }
  return [=, &ruler, unit = builder.unit](const Lens& lens, DisplayList& list) {
    const Vec2 past = 0.8 * size * unit / lens.scale() * along;
    const Vec2 width = (1.35 * size * unit + widest) / lens.scale() * inward;
    draw_plate({ruler.start - past, ruler.end + past, ruler.end + past + width, ruler.start - past + width},
               ruler.look, unit, lens, list);
    draw_graduations(marks, ruler.look, unit, lens, list);
  };
}

Fixture::Draw height_line_drawing(const HeightLine& line, const Viewport& viewport, PictureBuilder& builder) {
  const Box room = viewport.clip().within(builder.safe_area()).grown(-24 * builder.unit);
  const Vec2 center{builder.scene.pendulums[line.look.of.pendulum].pivot.x, line.y};
  const Vec2 half{1.3 * builder.scene.member(line.look.of).system->reach(), 0};
  return [=, &line, text = builder.letter(line.label, line.look.size, room.width(), room.height() / 4),
          unit = builder.unit](const Lens& lens, DisplayList& list) {
    const auto part = part_within(lens(center - half), lens(center + half),
                                  {room.left, guard_band.top, room.right, guard_band.bottom});
    if (!part) return;
    const auto [left, right] = std::minmax(part->first, part->second);
    list.push_back(stroked(Path().dashes(left, right, 12 * unit), 2.5 * unit, line.look.color.faded(0.7)));
    write(list, text, aligned(text, right - Point{0, 6 * unit}, {1, 1}), line.look.color);
  };
}

template <class Value>
PictureBuilder::Finish prepare_scales(const std::vector<Instance<Value>>& instances, PictureBuilder& builder,
                                      Fixture::Draw (*drawing)(const Value&, const Viewport&,
                                                               PictureBuilder&),
                                      std::map<std::string, std::vector<double>> (*keys)(const Value&)) {
  return prepare_each(instances, [&](const Element& element, const Value& value) {
    return [&, drawing, keys] {
      add_fixture(element,
                  {{value.look.of.pendulum},
                   keys(value),
                   false,
                   [&](const Viewport& viewport) { return drawing(value, viewport, builder); }},
                  builder);
    };
  });
}

using Places = std::map<std::string, std::vector<double>>;

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Protractor>>& protractors,
                               PictureBuilder& builder) {
  return prepare_scales<Protractor>(protractors, builder, protractor_drawing, [](const Protractor& one) {
    return Places{{"at", {one.at.x, one.at.y}}};
  });
}

PictureBuilder::Finish prepare(const std::vector<Instance<Ruler>>& rulers, PictureBuilder& builder) {
  return prepare_scales<Ruler>(rulers, builder, ruler_drawing, [](const Ruler& one) {
    return Places{{"start", {one.start.x, one.start.y}}, {"end", {one.end.x, one.end.y}}};
  });
}

PictureBuilder::Finish prepare(const std::vector<Instance<HeightLine>>& lines, PictureBuilder& builder) {
  return prepare_scales<HeightLine>(lines, builder, height_line_drawing, [](const HeightLine& one) {
    return Places{{"y", {one.y}}};
  });
}

}  // namespace pendula
