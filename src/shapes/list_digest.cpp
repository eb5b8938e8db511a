#include "shapes/list_digest.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/fingerprint.hpp"

namespace pendula {
namespace {

template <class Plain>
std::string_view bytes_of(const std::vector<Plain>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Plain)};
}

}  // namespace

void ListDigest::add(const DisplayList& list, std::string& bytes) {
  append_bytes(bytes, list.size());
  for (const Item& item : list) {
    append_bytes(bytes, std::tuple(item.shape.index(), item.color, item.clip, item.glow));
    std::visit([&](const auto& shape) { add(shape, bytes); }, item.shape);
  }
}

void ListDigest::add(const Figure& figure, std::string& bytes) {
  const Path& path = *figure.path;
  append_bytes(bytes, std::tuple(figure.offset, figure.width, path.verbs().size()));
  if (path.verbs().size() < 32 || figure.path.use_count() == 1) {
    bytes.append(bytes_of(path.verbs())).append(bytes_of(path.points()));
    return;
  }
  std::string& known = digests_[figure.path];
  if (known.empty()) known = digest(bytes_of(path.verbs())) + digest(bytes_of(path.points()));
  bytes += known;
}

void ListDigest::add(const Ribbon& ribbon, std::string& bytes) {
  const Curve& curve = *ribbon.curve;
  // With the vertices on either side, to which its first and last piece lead.
  const std::size_t first = std::max<std::size_t>(vertices_until(curve, ribbon.now - ribbon.fade), 1) - 1;
  const std::size_t end = std::min(vertices_until(curve, ribbon.now) + 1, curve.size());
  if (ribbon.curve.use_count() == 1) {
    // It was made for this list alone.
    bytes += digest_of({ribbon.curve, first, end, ribbon.colors});
  } else {
    const auto [entry, is_new] = numbers_.try_emplace({&curve, ribbon.colors.get()}, curves_.size());
    if (is_new) curves_.push_back({ribbon.curve, first, end, ribbon.colors});
    Shown& shown = curves_[entry->second];
    shown.first = std::min(shown.first, first);
    shown.end = std::max(shown.end, end);
    append_bytes(bytes, entry->second);
  }
  append_bytes(bytes, std::tuple(ribbon.transform.offset, ribbon.transform.scale, ribbon.width, ribbon.now,
                                 ribbon.fade, ribbon.taper, ribbon.colors != nullptr));
  if (!ribbon.colors) return;
  const RibbonColors& colors = *ribbon.colors;
  append_bytes(bytes, std::tuple(colors.cyclic, colors.by_age(), colors.start, colors.interval,
                                 colors.youngest, colors.oldest));
  bytes.append(reinterpret_cast<const char*>(colors.palette.data()), sizeof colors.palette);
}

void ListDigest::add(const Ball& ball, std::string& bytes) {
  append_bytes(bytes, std::tuple(ball.center, ball.radius, ball.shading));
}

void ListDigest::add(const Wash& wash, std::string& bytes) {
  std::string& known = digests_[wash.stops];
  if (known.empty()) known = fingerprint(*wash.stops);
  append_bytes(bytes, std::tuple(known, wash.from, wash.to, wash.vignette));
}

void ListDigest::add(const Bitmap& bitmap, std::string& bytes) {
  std::string& known = digests_[bitmap.image];
  if (known.empty()) known = digest(bytes_of(bitmap.image->pixels));
  append_bytes(bytes, std::tuple(bitmap.box, bitmap.image->size.width, known));
}

void ListDigest::add(const Light& light, std::string& bytes) {
  append_bytes(bytes,
               std::tuple(digest(bytes_of(*light.beams)), light.softness, light.exposure, light.glows));
}

std::string ListDigest::digest_of(const Shown& shown) {
  const auto& [curve, first, end, colors] = shown;
  std::vector<double> numbers;
  for (std::size_t i = first; i < end; ++i) {
    const auto& [at, time, jump] = (*curve)[i];
    numbers.insert(numbers.end(), {at.x, at.y, time, jump ? 1.0 : 0.0});
  }
  if (colors && !colors->by_age() && first < end) {
    const auto place_of = [&shares = *colors](const Vertex& vertex) {
      return shares.shares.data() + shares.index_at(vertex.time);
    };
    numbers.insert(numbers.end(), place_of((*curve)[first]), place_of((*curve)[end - 1]) + 2);
  }
  return digest(bytes_of(numbers));
}

std::string ListDigest::finish() const {
  std::string all;
  for (const Shown& shown : curves_) all += digest_of(shown);
  return all;
}

}  // namespace pendula
