#pragma once

#include <algorithm>
#include <vector>

#include "scene/element_keys.hpp"
#include "scene/facts.hpp"

namespace pendula {

struct Annotation {
  enum class Kind { angle, length, mass, velocity };
  Kind kind{};
  MemberId of;
  Text label;
  double size = 0;
  Color color;
  std::vector<std::size_t> links;
};

struct AnnotationKeys {
  Section section{"annotation", "`[[annotation]]`"};
  Key<Annotation::Kind> kind{section,
                             "kind",
                             "An angle's arc, a length or mass label, or a velocity arrow.",
                             {.required = true, .words = "angle length mass velocity"}};
  Key<Names> of{section, "of", "The pendulum.", {.otherwise = "the first"}};
  Key<int> link{section,
                "link",
                "The link, counted from 1.",
                {.otherwise = "every link", .bounds = {1, limits::links}}};
  TextKeys label{section, "label"};
  Key<double> size = font_size_key(section, 38);
  Key<Color> color = ink_key(section);
  TextStyleKeys style{section};
  ElementKeys element{section, {.timed = true, .help = "An arc, label or arrow that moves with a pendulum."}};

  [[nodiscard]] Annotation read(const Table& table, Scene& scene) const {
    Annotation annotation{table[kind], read_member(table, of, scene),
                          label.read(table, style.read(table, scene.video)), table[size],
                          table.given(color).value_or(scene.theme.ink)};
    Pendulum& pendulum = scene.pendulums[annotation.of.pendulum];
    if (!pendulum.visible) table.fail(of, "is \"" + pendulum.name + "\", which has visible = false");
    const auto number = table.given(link, {Bounds{1, static_cast<double>(pendulum.links())}});
    if (!number && pendulum.links() > 1 && !annotation.label.empty())
      table.fail(label.in_use(table), "is for one link, so give 'link' too");
    for (std::size_t i = 0; i < pendulum.links(); ++i) {
      if (!number || static_cast<int>(i + 1) == *number) annotation.links.push_back(i);
    }
    pendulum.margin = std::max(pendulum.margin, annotation.size);
    return annotation;
  }

  void describe(const Annotation& annotation, const Scene& /*scene*/, Facts& facts) const {
    facts.add(kind, annotation.kind);
    facts.add(of, annotation.of);
    facts.add(link, annotation.links.size() == 1 ? std::optional(static_cast<int>(annotation.links[0]) + 1)
                                                 : std::nullopt);
    facts.add(label.plain, annotation.label);
    facts.add(size, annotation.size);
    facts.add(color, annotation.color);
    style.describe(annotation.label.style, facts);
  }
};

}  // namespace pendula
