#include "raster/rasterizer.hpp"

#include <bit>
#include <deque>
#include <map>
#include <utility>

#include <cstring>
#include "pixels/vectorized.hpp"
#include "raster/colored_ribbon.hpp"
#include "raster/coverage_mask.hpp"
#include "raster/light/glow.hpp"
#include "raster/light/light.hpp"
#include "raster/wash.hpp"

namespace pendula {
namespace {

/// What one item puts on one tile: a colour through coverage, or pixels at the colour's alpha.
struct Layer {
  const std::uint8_t* coverage = nullptr;
  const Pixel* pixels = nullptr;
  Pixel color = 0;
};

void composite(const Layer& layer, std::array<Pixel, tile_area>& pixels) {
  if (layer.pixels != nullptr) {
    const std::uint32_t opacity = layer.color >> 24U;
    Pixel common = layer.color;
    for (int i = 0; i < tile_area; ++i) common &= layer.pixels[i];
    if (common >> 24U == 255) {
      std::copy_n(layer.pixels, tile_area, pixels.begin());
      return;
    }
    for (int i = 0; i < tile_area; ++i)
      pixels[i] = over(opacity == 255 ? layer.pixels[i] : scaled(layer.pixels[i], opacity), pixels[i]);
    return;
  }
  // Most of a line's tile is blank, so it is skipped a row at a time.
  for (int first = 0; first < tile_area; first += tile_side) {
    std::array<std::uint8_t, tile_side> levels;
    std::memcpy(levels.data(), layer.coverage + first, tile_side);
    if (const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(levels); (words[0] | words[1]) == 0)
      continue;
    const Pixel color = layer.color;
#pragma GCC unroll 1
    for (int i = 0; i < tile_side; ++i) pixels[first + i] = over(scaled(color, levels[i]), pixels[first + i]);
  }
}

/// Starts to bring a tile's pixels, if there are any, into the cache.
[[gnu::always_inline]] inline void prefetch(const Pixel* pixels) {
  for (int i = 0; pixels != nullptr && i < tile_area; i += tile_side) __builtin_prefetch(pixels + i);
}

/// The finaliser of SplitMix64: every bit of the input changes half of the result's.
constexpr std::uint64_t mixed(std::uint64_t x) {
  x = (x ^ x >> 30U) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27U) * 0x94D049BB133111EB;
  return x ^ x >> 31U;
}

/// Results that the last frame used, kept in case this one does.
template <class Key, class Value>
class Recent {
 public:
  template <class Make>
  Value& get(const Key& key, const Make& make) {
    if (const auto found = used_.find(key); found != used_.end()) return found->second;
    if (auto node = unused_.extract(key)) return used_.insert(std::move(node)).position->second;
    return used_.emplace(key, make()).first->second;
  }
  void next_frame() { unused_ = std::exchange(used_, {}); }

 private:
  std::map<Key, Value> used_;
  std::map<Key, Value> unused_;
};

void keep_stronger(Patch<std::uint8_t>& patch, const Patch<std::uint8_t>& other) {
  for (int i = 0; i < tile_area; ++i) patch.values[i] = std::max(patch.values[i], other.values[i]);
  patch.rehash();
}

}  // namespace

/// Sorts items into the layers of each tile, and remembers the work that the next frame may share.
class Rasterizer::Memory {
 public:
  explicit Memory(Size size)
      : size_(size),
        mask_(size),
        glow_(size),
        layers_(static_cast<std::size_t>(tiles_across(size.width)) * tiles_across(size.height)),
        signatures_(layers_.size()) {}

  void sort_into_tiles(const DisplayList& list, const Context& context) {
    for (std::vector<Layer>& tile : layers_) tile.clear();
    std::ranges::fill(signatures_, 1);
    figures_.next_frame();
    lasting_.next_frame();
    bitmaps_.next_frame();
    lights_.next_frame();
    washes_.next_frame();
    colored_.next_frame();
    glow_.clear();
    passing_.clear();
    passing_pixels_.clear();
    passing_tiles_.clear();
    for (const Item& item : list) {
      if (to_pixel(item.color) != 0)
        std::visit([&](const auto& shape) { add(shape, item, context); }, item.shape);
    }
    glow_.spread();
    if (glow_.dark()) return;
    for (std::size_t tile = 0; tile < signatures_.size(); ++tile)
      signatures_[tile] ^= glow_.hash_of(static_cast<int>(tile));
  }

  [[nodiscard]] const Glow& glow() const { return glow_; }

  [[nodiscard]] const std::vector<Layer>& layers(std::size_t tile) const { return layers_[tile]; }
  [[nodiscard]] const std::vector<std::uint64_t>& signatures() const { return signatures_; }

 private:
  /// The finished pieces of a ribbon that never fades. Each frame only adds to them.
  template <class Value>
  struct Lasting {
    std::size_t vertices = 0;
    std::map<int, Patch<Value>> patches;
  };
  using RibbonKey = std::tuple<std::shared_ptr<const Curve>, Transform, double, Box>;

  void add_layer(int tile, std::uint64_t hash, const Layer& layer) {
    layers_[tile].push_back(layer);
    signatures_[tile] = mixed(mixed(signatures_[tile] + layer.color) ^ hash);
  }
  void add(const Patch<std::uint8_t>& patch, const Item& item) {
    const Pixel color = to_pixel(item.color);
    add_layer(patch.tile, patch.hash, {patch.values.data(), nullptr, color});
    if (item.glow > 0) glow_.add(patch, color, item.glow);
  }
  void add(const Patch<Pixel>& patch, const Item& item) {
    add_layer(patch.tile, patch.hash, {nullptr, patch.values.data(), to_pixel(item.color)});
    if (item.glow > 0) glow_.add(patch, item.glow * item.color.alpha);
  }
  template <class Value>
  void add(const std::vector<Patch<Value>>& patches, const Item& item) {
    for (std::size_t i = 0; i < patches.size(); ++i) {
      // A backdrop's patches are far too many for the cache.
      __builtin_prefetch(&patches[std::min(i + 16, patches.size() - 1)]);
      add(patches[i], item);
    }
  }

  /// What `draw` puts on a canvas of a box's pixels, given the offset from the frame to that canvas.
  template <class Draw>
  [[nodiscard]] Pixels drawn_within(const Box& box, const Draw& draw) const {
    const Rect rect = Rect::touched(box, size_);
    if (rect.empty()) return {};
    const Sprite sprite{rect, Image(rect.size())};
    const Canvas canvas(surface_of(sprite.image));
    draw(canvas, Point{-1.0 * rect.left, -1.0 * rect.top});
    canvas.flush();
    return patches_of(sprite, size_);
  }

  void add(const Figure& figure, const Item& item, const Context& /*context*/) {
    add(figures_.get({figure, item.clip},
                     [&] {
                       mask_.draw(figure);
                       return mask_.lift(item.clip);
                     }),
        item);
  }

  void add(const Ribbon& ribbon, const Item& item, const Context& /*context*/) {
    const std::size_t finished = vertices_until(*ribbon.curve, ribbon.now);
    if (ribbon.colors) return add_colored(ribbon, finished, item);
    if (std::isfinite(ribbon.fade)) {
      mask_.draw(ribbon, vertices_until(*ribbon.curve, ribbon.now - ribbon.fade), finished + 1);
      add(passing_.emplace_back(mask_.lift(item.clip)), item);
      return;
    }
    auto& lasting = lasting_.get({ribbon.curve, ribbon.transform, ribbon.width, item.clip},
                                 [] { return Lasting<std::uint8_t>{}; });
    if (lasting.vertices > finished) lasting = {};
    mask_.draw(ribbon, std::exchange(lasting.vertices, finished), finished);
    for (const auto& patch : mask_.lift(item.clip))
      keep_stronger(lasting.patches.try_emplace(patch.tile, patch).first->second, patch);
    // The piece that is still being drawn is laid over copies, since it will not end here.
    mask_.draw(ribbon, finished, finished + 1);
    Coverage& head = passing_.emplace_back(mask_.lift(item.clip));
    auto next = head.begin();
    for (const auto& [tile, patch] : lasting.patches) {
      while (next != head.end() && next->tile < tile) ++next;
      if (next != head.end() && next->tile == tile) {
        keep_stronger(*next, patch);
      } else {
        add(patch, item);
      }
    }
    add(head, item);
  }

  void add_colored(const Ribbon& ribbon, std::size_t finished, const Item& item) {
    RibbonTiles& passing = passing_tiles_.emplace_back();
    if (std::isfinite(ribbon.fade) || ribbon.colors->by_age()) {
      const std::size_t first =
          std::isfinite(ribbon.fade) ? vertices_until(*ribbon.curve, ribbon.now - ribbon.fade) : 0;
      draw_colored(ribbon, first, finished + 1, item.clip, size_, passing);
    } else {
      auto& lasting = colored_.get({{ribbon.curve, ribbon.transform, ribbon.width, item.clip}, ribbon.colors},
                                   [] { return Lasting<Pixel>{}; });
      if (lasting.vertices > finished) lasting = {};
      draw_colored(ribbon, std::exchange(lasting.vertices, finished), finished, item.clip, size_,
                   lasting.patches);
      draw_colored(ribbon, finished, finished + 1, item.clip, size_, passing, lasting.patches);
      for (const auto& [tile, patch] : lasting.patches) {
        if (!passing.contains(tile)) add(patch, item);
      }
    }
    for (const auto& entry : passing) add(entry.second, item);
  }

  void add(const Ball& ball, const Item& item, const Context& /*context*/) {
    const auto draw = [&](const Canvas& canvas, Point way) {
      canvas.draw(Ball{ball.center + way, ball.radius, ball.shading},
                  {item.color.red, item.color.green, item.color.blue});
    };
    add(passing_pixels_.emplace_back(drawn_within(item.bounds(), draw)), item);
  }

  void add(const Wash& wash, const Item& item, const Context& context) {
    add(washes_.get(wash, [&] { return patches_of(wash, size_, context); }), item);
  }

  void add(const Bitmap& bitmap, const Item& item, const Context& /*context*/) {
    const auto patches = [&] {
      const Rect rect = Rect::touched(item.bounds(), size_);
      if (rect.box() == bitmap.box && rect.size() == bitmap.image->size)
        return patches_of(*bitmap.image, rect, size_);
      return drawn_within(item.bounds(), [&](const Canvas& canvas, Point way) {
        canvas.draw(*bitmap.image, bitmap.box.moved(way));
      });
    };
    add(bitmaps_.get({bitmap, item.clip}, patches), item);
  }

  void add(const Light& light, const Item& item, const Context& context) {
    add(lights_.get(
            {light, item.clip},
            [&] { return patches_of(expose(light, Rect::touched(item.clip, size_), context), size_); }),
        item);
  }

  Size size_;
  CoverageMask mask_;
  Glow glow_;
  std::vector<std::vector<Layer>> layers_;
  std::vector<std::uint64_t> signatures_;
  Recent<std::pair<Figure, Box>, Coverage> figures_;
  Recent<RibbonKey, Lasting<std::uint8_t>> lasting_;
  Recent<std::pair<RibbonKey, std::shared_ptr<const RibbonColors>>, Lasting<Pixel>> colored_;
  Recent<Wash, Pixels> washes_;
  Recent<std::pair<Bitmap, Box>, Pixels> bitmaps_;
  Recent<std::pair<Light, Box>, Pixels> lights_;
  std::deque<Coverage> passing_;
  std::deque<Pixels> passing_pixels_;
  std::deque<RibbonTiles> passing_tiles_;
};

Rasterizer::Rasterizer(Size size, const Color& background)
    : memory_(std::make_unique<Memory>(size)), size_(size), background_(to_pixel(background)) {}

Rasterizer::~Rasterizer() = default;

Damage Rasterizer::draw(const DisplayList& list, const Context& context) {
  memory_->sort_into_tiles(list, context);
  std::vector<int> changed;
  for (std::size_t i = 0; i < memory_->signatures().size(); ++i) {
    if (signatures_.empty() || signatures_[i] != memory_->signatures()[i])
      changed.push_back(static_cast<int>(i));
  }
  Damage damage(changed.size());
  constexpr std::size_t batch = 512;
  context.for_each((changed.size() + batch - 1) / batch, [&](std::size_t number) {
    for (std::size_t i = number * batch; i < std::min(changed.size(), (number + 1) * batch); ++i) {
      const std::size_t next = std::min(i + 1, changed.size() - 1);
      prefetch(damage[next].pixels.data());
      for (const Layer& layer : memory_->layers(changed[next])) prefetch(layer.pixels);
      Tile& tile = damage[i];
      tile.left = changed[i] % tiles_across(size_.width) * tile_side;
      tile.top = changed[i] / tiles_across(size_.width) * tile_side;
      vectorized([&] {
        tile.pixels.fill(background_);
        for (const Layer& layer : memory_->layers(changed[i])) composite(layer, tile.pixels);
      });
      memory_->glow().add_to(tile);
    }
  });
  // Last, so that a cancelled call counts no tile as drawn.
  signatures_ = memory_->signatures();
  return damage;
}

std::string cairo_version_text() { return cairo_version_string(); }

}  // namespace pendula
