#pragma once

#include "picture/picture.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace pendula::test {

struct Staged {
  Scene scene;
  Motion motion{scene, {}};
  Picture picture{scene, motion, {}};

  [[nodiscard]] DisplayList at(double time) const { return picture.at(time, {}); }
};

inline Box bounds_of(const Item& item) {
  const auto& figure = std::get<Figure>(item.shape);
  return figure.path->bounds().moved(figure.offset).grown(figure.width / 2);
}

inline const Ribbon& first_ribbon(const DisplayList& list) {
  const auto found =
      std::ranges::find_if(list, [](const Item& item) { return std::holds_alternative<Ribbon>(item.shape); });
  REQUIRE(found != list.end());
  return std::get<Ribbon>(found->shape);
}

inline bool holds(const Box& outer, const Box& inner) { return inner.within(outer) == inner; }

}  // namespace pendula::test
