#include <fmt/format.h>

#include "scene/read.hpp"

namespace pendula {
namespace {

/// The size at which "Double Pendulum Simulation" is 864 wide, as it is in Manim's look.
constexpr double title_size = 67.25;

Title read_title(const Table& table, double size, Scene& scene) {
  return {read_text(table, "text"), table.number("size", text_sizes).value_or(size),
          table.color("color").value_or(scene.theme.ink), read_timing(table, scene),
          read_point(table, "position", share)};
}

Readout read_readout(const Table& table, Scene& scene) {
  Readout readout;
  const std::string name = table.text("quantity").value_or("time");
  const Quantity::Kind kind = to_quantity(table, "quantity", name, limits::links).kind;
  if (kind == Quantity::Kind::separation) {
    readout.of = read_pair(table, "of", scene);
  } else if (kind != Quantity::Kind::time) {
    readout.of.a = read_member(table, "of", scene);
  }
  readout.quantity = to_quantity(table, "quantity", name, scene.pendulums[readout.of.a.pendulum].links());
  readout.label = read_text(table, "label");
  readout.digits = table.whole("digits", {0, 15}).value_or(2);
  readout.size = table.number("size", text_sizes).value_or(38);
  readout.color = table.color("color").value_or(scene.theme.ink);
  readout.timing = read_timing(table, scene);
  readout.position = read_point(table, "position", share);
  return readout;
}

void read_annotations(const Table& table, Scene& scene) {
  table.require("kind");
  Annotation annotation{.kind = table.choice<Annotation::Kind>("kind").value(),
                        .of = read_member(table, "of", scene),
                        .label = read_text(table, "label"),
                        .size = table.number("size", text_sizes).value_or(38),
                        .color = table.color("color").value_or(scene.theme.ink),
                        .timing = read_timing(table, scene)};
  const Pendulum& pendulum = scene.pendulums[annotation.of.pendulum];
  if (!pendulum.visible) table.fail("of", fmt::format("is \"{}\", which has visible = false", pendulum.name));
  const auto link = table.whole("link", {1, static_cast<double>(pendulum.links())});
  if (!link && pendulum.links() > 1 && !annotation.label.empty()) {
    table.fail(table.either("label", "tex"), "is for one link, so give 'link' too");
  }
  for (annotation.link = 0; annotation.link < pendulum.links(); ++annotation.link) {
    if (!link || annotation.link + 1 == static_cast<std::size_t>(*link))
      scene.annotations.push_back(annotation);
  }
}

}  // namespace

void read_words(const Table& root, Scene& scene) {
  scene.title = read_title(root.table("title"), title_size, scene);
  for (const Table& table : root.tables("caption")) {
    if (!table.has("tex")) table.require("text");
    scene.captions.push_back(read_title(table, 46, scene));
    scene.captions.back().subtitle = table.text("subtitle");
  }
  for (const Table& table : root.tables("readout")) scene.readouts.push_back(read_readout(table, scene));
  for (const Table& table : root.tables("annotation")) read_annotations(table, scene);
}

}  // namespace pendula
