#pragma once

#include "elements/annotation.hpp"
#include "elements/backdrop.hpp"
#include "elements/bullets.hpp"
#include "elements/caption.hpp"
#include "elements/color_bar.hpp"
#include "elements/equation.hpp"
#include "elements/illustration.hpp"
#include "elements/instruments/meters.hpp"
#include "elements/instruments/scales.hpp"
#include "elements/legend.hpp"
#include "elements/map.hpp"
#include "elements/marker.hpp"
#include "elements/plots/plot_keys.hpp"
#include "elements/readout.hpp"
#include "elements/shape.hpp"
#include "elements/sonification.hpp"
#include "elements/stage/collision.hpp"
#include "elements/stage/floor.hpp"
#include "elements/stage/panel.hpp"
#include "elements/stage/peg.hpp"
#include "elements/stage/scenery.hpp"
#include "elements/stage/spring.hpp"
#include "elements/subtitles.hpp"
#include "elements/title.hpp"

/// Every kind of element. For a kind K, elements/ has the value K and its keys KKeys, and
/// picture/elements/ has its prepare(). Kinds are read and prepared in this order, so one may use those above
/// it.
// clang-format off
#define PENDULA_ELEMENT_KINDS(KIND) \
  KIND(Panel) \
  KIND(Spring) \
  KIND(Plot) \
  KIND(Marker) \
  KIND(Map) \
  KIND(Title) \
  KIND(Caption) \
  KIND(Legend) \
  KIND(Readout) \
  KIND(Annotation) \
  KIND(Illustration) \
  KIND(Bullets) \
  KIND(Shape) \
  KIND(ColorBar) \
  KIND(Backdrop) \
  KIND(Sonification) \
  KIND(Scenery) \
  KIND(Floor) \
  KIND(Peg) \
  KIND(Collision) \
  KIND(Stopwatch) \
  KIND(SwingCount) \
  KIND(LivePeriod) \
  KIND(Protractor) \
  KIND(Ruler) \
  KIND(HeightLine) \
  KIND(Equation) \
  KIND(Subtitles)
// clang-format on

namespace pendula {

/// Calls visit(keys, std::type_identity<Value>()) for each kind.
template <class Visit>
void for_each_element_kind(const Visit& visit) {
#define PENDULA_VISIT(Kind) visit(keys_of<Kind##Keys>(), std::type_identity<Kind>());
  PENDULA_ELEMENT_KINDS(PENDULA_VISIT)
#undef PENDULA_VISIT
}

}  // namespace pendula
