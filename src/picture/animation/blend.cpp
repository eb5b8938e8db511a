#include "picture/animation/blend.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <variant>

namespace pendula {
namespace {

using ItemShape = decltype(Item::shape);

// Each gives nothing if the two are not the same thing.

std::optional<ItemShape> shape_between(const Figure& from, const Figure& to, double share) {
  if (from.path->verbs() != to.path->verbs() || (from.width == 0) != (to.width == 0)) return std::nullopt;
  Figure figure{from.path, between(from.offset, to.offset, share), std::lerp(from.width, to.width, share)};
  if (std::vector<Point> points = from.path->points(); points != to.path->points()) {
    for (std::size_t i = 0; i < points.size(); ++i)
      points[i] = between(points[i], to.path->points()[i], share);
    figure.path = shared(from.path->through(std::move(points)));
  }
  return figure;
}

std::optional<ItemShape> shape_between(const Ribbon& from, const Ribbon& to, double share) {
  const auto is_same = [](const Vertex& a, const Vertex& b) { return a.at == b.at && a.time == b.time; };
  if ((from.colors == nullptr) != (to.colors == nullptr) || from.now != to.now ||
      (from.curve != to.curve && !std::ranges::equal(*from.curve, *to.curve, is_same)))
    return std::nullopt;
  Ribbon ribbon = from;
  ribbon.transform = {between(from.transform.offset, to.transform.offset, share),
                      std::lerp(from.transform.scale, to.transform.scale, share)};
  ribbon.width = std::lerp(from.width, to.width, share);
  ribbon.taper = std::lerp(from.taper, to.taper, share);
  // One of them may never fade.
  if (from.fade != to.fade) ribbon.fade = 1 / std::lerp(1 / from.fade, 1 / to.fade, share);
  if (from.colors == nullptr) return ribbon;
  if (from.colors->shares != to.colors->shares) return std::nullopt;
  if (from.colors->palette == to.colors->palette && from.colors->oldest == to.colors->oldest) return ribbon;
  RibbonColors colors = *from.colors;
  colors.oldest = std::lerp(colors.oldest, to.colors->oldest, share);
  const auto color_of = [](Pixel pixel) { return Color::from_hex(pixel & 0xFFFFFFU); };
  for (std::size_t i = 0; i < colors.palette.size(); ++i)
    colors.palette[i] =
        to_pixel(color_between(color_of(colors.palette[i]), color_of(to.colors->palette[i]), share));
  ribbon.colors = std::make_shared<const RibbonColors>(std::move(colors));
  return ribbon;
}

std::optional<ItemShape> shape_between(const Ball& from, const Ball& to, double share) {
  return Ball{between(from.center, to.center, share), std::lerp(from.radius, to.radius, share),
              std::lerp(from.shading, to.shading, share)};
}

std::optional<ItemShape> shape_between(const Wash& from, const Wash& to, double share) {
  if (from.from != to.from || from.to != to.to) return std::nullopt;
  Wash wash{from.stops, from.from, from.to, std::lerp(from.vignette, to.vignette, share)};
  if (*from.stops == *to.stops) return wash;
  std::vector<Color> stops(std::max({from.stops->size(), to.stops->size(), std::size_t{2}}));
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const double along = static_cast<double>(i) / static_cast<double>(stops.size() - 1);
    stops[i] = color_between(color_along(*from.stops, along), color_along(*to.stops, along), share);
  }
  wash.stops = std::make_shared<const std::vector<Color>>(std::move(stops));
  return wash;
}

std::optional<ItemShape> shape_between(const Bitmap& from, const Bitmap& to, double /*share*/) {
  const bool is_same =
      from.box == to.box && (from.image == to.image || from.image->pixels == to.image->pixels);
  return is_same ? std::optional<ItemShape>(from) : std::nullopt;
}

std::optional<ItemShape> shape_between(const Light& from, const Light& to, double share) {
  const auto is_same = [](const Beam& a, const Beam& b) {
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1 && a.light == b.light;
  };
  if (from.glows != to.glows || !std::ranges::equal(*from.beams, *to.beams, is_same)) return std::nullopt;
  return Light{from.beams, std::lerp(from.softness, to.softness, share),
               std::lerp(from.exposure, to.exposure, share), from.glows};
}

std::optional<Item> item_between(const Item& from, const Item& to, double share) {
  if (from.shape.index() != to.shape.index() || from.owner != to.owner) return std::nullopt;
  const auto shape = std::visit(
      [&]<class Kind>(const Kind& own) { return shape_between(own, std::get<Kind>(to.shape), share); },
      from.shape);
  if (!shape) return std::nullopt;
  Box clip = from.clip;
  clip.include(to.clip);
  return Item{*shape, color_between(from.color, to.color, share), clip, std::lerp(from.glow, to.glow, share),
              from.owner};
}

/// A list on its way into the blend.
class ItemQueue {
 public:
  explicit ItemQueue(const DisplayList& list) : list_(list) {
    for (const Item& item : list) ++left_[item.owner];
  }

  [[nodiscard]] bool empty() const { return next_ == list_.size(); }
  [[nodiscard]] const Item& front() const { return list_[next_]; }
  /// How many items of the same owner are still to come.
  [[nodiscard]] int left_like(const Item& item) { return left_[item.owner]; }
  Item take(double opacity) {
    Item item = list_[next_++];
    --left_[item.owner];
    item.color.alpha *= opacity;
    return item;
  }

 private:
  const DisplayList& list_;
  std::size_t next_ = 0;
  std::map<std::optional<std::size_t>, int> left_;
};

}  // namespace

DisplayList blended(const DisplayList& from, const DisplayList& to, double share) {
  DisplayList list;
  ItemQueue going(from);
  ItemQueue coming(to);
  while (!going.empty() && !coming.empty()) {
    if (auto item = item_between(going.front(), coming.front(), share)) {
      list.push_back(std::move(*item));
      going.take(0);
      coming.take(0);
    } else if (going.left_like(going.front()) > coming.left_like(going.front())) {
      list.push_back(going.take(1 - share));
    } else if (coming.left_like(coming.front()) > going.left_like(coming.front())) {
      list.push_back(coming.take(share));
    } else {
      // What covers its ground stays whole under its successor, so that the background does not show through.
      const auto* bitmap = std::get_if<Bitmap>(&going.front().shape);
      const auto* next = std::get_if<Bitmap>(&coming.front().shape);
      const bool stays = std::holds_alternative<Wash>(going.front().shape) ||
                         (bitmap != nullptr && next != nullptr && bitmap->box == next->box);
      list.push_back(going.take(stays ? 1 : 1 - share));
      list.push_back(coming.take(share));
    }
  }
  while (!going.empty()) list.push_back(going.take(1 - share));
  while (!coming.empty()) list.push_back(coming.take(share));
  return list;
}

}  // namespace pendula
