#include "reading/tables/layout_keys.hpp"

#include <algorithm>

namespace pendula {
namespace {

struct LayoutKeys {
  Section section{"layout", "`[layout]`"};
  Key<int> columns{
      section, "columns", "Panels in each row.", {.otherwise = "automatic", .bounds = {1, limits::elements}}};
  Key<bool> same_scale{
      section, "same_scale", "Whether panels with automatic cameras share one scale.", {.fallback = true}};
  Key<bool> legend{section,
                   "legend",
                   "Whether to list the pendulums by colour.",
                   {.otherwise = "true if a pendulum has a label"}};
  Key<double> plot_share{section,
                         "plot_share",
                         "The fraction of the frame that plots and maps get.",
                         {.otherwise = "automatic", .bounds = {0.1, 0.9}}};
  Key<bool> share_slots{section,
                        "share_slots",
                        "Whether plots, maps, images, lists and panels may use the same part of the frame, "
                        "if they are never on screen together.",
                        {.fallback = false}};
  Key<Place> safe_area{
      section,
      "safe_area",
      "`[left, top, width, height]`, as fractions of the frame. Automatic layout keeps inside it.",
      {.otherwise = "the whole frame", .bounds = any_share}};
  Key<double> make_room{section,
                        "make_room",
                        "Gives a panel or plot room only while it is on screen. The rest move aside in this "
                        "many seconds before it comes, and back after it goes.",
                        {.fallback = 0, .bounds = {0, 60}, .unit = "s", .role = KeyRole::fixed}};
};

}  // namespace

const Section& layout_section() { return keys_of<LayoutKeys>().section; }

Arrangement read_layout(const Table& table, const Scene& scene) {
  const auto& keys = keys_of<LayoutKeys>();
  const bool labelled =
      std::ranges::any_of(scene.pendulums, [](const Pendulum& p) { return !p.label.empty(); });
  return {table.given(keys.columns),
          table.given(keys.legend).value_or(labelled),
          table[keys.same_scale],
          table.given(keys.plot_share),
          table[keys.share_slots] || table[keys.make_room] > 0,
          table.given(keys.safe_area).value_or(Place{0, 0, 1, 1}),
          scene.pendulums.empty(),
          table[keys.make_room]};
}

void review_layout(const Table& table, const Scene& scene) {
  const auto& keys = keys_of<LayoutKeys>();
  const auto unplaced = [&](Slot slot) {
    return std::ranges::count_if(
        scene.elements, [&](const Element& element) { return element.slot == slot && !element.placed(); });
  };
  table.warn_if_idle(std::ranges::count(scene.elements, Slot::panel, &Element::slot) < 2, {keys.same_scale},
                     "there are no panels to compare");
  table.warn_if_idle(unplaced(Slot::panel) < 2 && unplaced(Slot::chart) < 2, {keys.share_slots},
                     "no two plots or panels are laid out automatically");
  table.warn_if_idle(unplaced(Slot::panel) < 2, {keys.columns},
                     "fewer than two panels are laid out automatically");
  table.warn_if_idle(unplaced(Slot::panel) == 0 || unplaced(Slot::chart) == 0, {keys.plot_share},
                     "it needs both a pendulum and a plot or map that have no 'place'");
}

void describe_layout(const Arrangement& arrangement, Record& record) {
  const auto& keys = keys_of<LayoutKeys>();
  Facts facts = add_to_record(record, "the layout");
  facts.add(keys.columns, arrangement.columns);
  facts.add(keys.same_scale, arrangement.same_scale);
  facts.add(keys.plot_share, arrangement.plot_share);
  facts.add(keys.share_slots, arrangement.share_slots);
  facts.add(keys.safe_area, arrangement.safe_area);
  facts.add(keys.make_room, arrangement.make_room);
}

}  // namespace pendula
