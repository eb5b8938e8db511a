// These are warnings and not errors, so that a part of a scene can be switched off with one key or --set.
#include <functional>

#include "scene/read.hpp"

namespace pendula {
namespace {

using Names = std::initializer_list<std::string_view>;

void warn_if(bool idle, const Table& table, Names keys, const std::string& reason) {
  for (const std::string_view key : keys) {
    if (idle && table.has(key)) table.warn(key, "has no effect, since " + reason);
  }
}

/// Keys of a table that both the scene and each pendulum can have.
struct SharedKeys {
  std::string_view table;
  Names keys;
  std::function<bool(const Pendulum&)> used_by;
  std::string_view part;
};

void check_shared(const Table& root, const Scene& scene, const SharedKeys& shared) {
  const std::vector<Table> tables = root.tables("pendulum");
  const std::string part(shared.part);
  for (const std::string_view key : shared.keys) {
    bool used = false;
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const Table own = tables[i].table(shared.table);
      const bool uses = shared.used_by(scene.pendulums[i]);
      warn_if(!uses, own, {key}, "this pendulum shows no " + part);
      used = used || (uses && !own.has(key));
    }
    warn_if(!used, root.table(shared.table), {key}, "no pendulum that lacks its own shows a " + part);
  }
}

void check_looks(const Table& root, const Scene& scene) {
  const auto drawn = [](const Pendulum& p) { return p.visible && !p.crowd; };
  const auto bars = [](const Pendulum& p) {
    return p.members[0].chain.kind == LinkKind::rod && p.style.show_rods;
  };
  const auto pivot = [](const Pendulum& p) { return p.visible && p.style.show_pivot; };
  const auto trail = [&](const Pendulum& p) { return drawn(p) && p.style.show_trail; };
  check_shared(root, scene, {"style", {"pivot_radius"}, pivot, "pivot"});
  // A bar's pins have the pivot's colour.
  check_shared(root, scene,
               {"style",
                {"pivot_color"},
                [&](const Pendulum& p) { return pivot(p) || (drawn(p) && bars(p)); },
                "pivot"});
  check_shared(root, scene,
               {"style",
                {"rod_width", "rod_color"},
                [&](const Pendulum& p) { return drawn(p) && p.style.show_rods; },
                "rod"});
  check_shared(root, scene,
               {"style",
                {"bob_radius"},
                [&](const Pendulum& p) { return drawn(p) && p.style.show_bobs && !bars(p); },
                "bob"});
  check_shared(root, scene, {"trail", {"bobs", "opacity", "width", "fade"}, trail, "trail"});
  // A trail's colour also stands for its pendulum in legends, plots and maps.
  const bool stands_in = scene.arrangement.legend || !scene.plots.empty() || !scene.maps.empty();
  check_shared(root, scene,
               {"trail", {"color"}, [&](const Pendulum& p) { return stands_in || trail(p); }, "trail"});
}

void check_pendulums(const Table& root, const Scene& scene) {
  const std::vector<Table> tables = root.tables("pendulum");
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const Table& table = tables[i];
    const Pendulum& pendulum = scene.pendulums[i];
    warn_if(!scene.arrangement.legend, table, {"label", "tex"}, "'layout.legend' is false");
    warn_if(!pendulum.crowd, table.table("ensemble"), {"exposure"},
            "only more than 100 members are drawn as light");
    for (const char* family : {"sweep", "ensemble"})
      warn_if(table.has("color") || table.has("colors"), table.table(family), {"colormap"},
              "the pendulum's own colours are given");
  }
  const auto stepped = [](const Pendulum& pendulum) { return pendulum.method != Method::exact; };
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const bool handed_on = std::ranges::any_of(scene.pendulums, [&](const Pendulum& other) {
      return stepped(other) && other.step == scene.pendulums[i].step;
    });
    warn_if(!handed_on, tables[i], {"step"}, "the exact method has no step");
  }
  for (const std::string_view key : {"gravity", "method", "step"}) {
    const auto overrides = [&](const Table& table) { return table.has(key) || table.has("like"); };
    warn_if(std::ranges::all_of(tables, overrides), root.table("physics"), {key},
            "every pendulum has its own");
  }
}

void check_staging(const Table& root, const Scene& scene) {
  const std::vector<Table> panels = root.tables("panel");
  if (scene.panels.empty()) {
    warn_if(true, root, {"camera"},
            "no pendulum is visible; a camera does not move plots or maps, whose "
            "'x_range' and 'y_range' say what they show");
  } else {
    warn_if(!panels.empty() &&
                std::ranges::all_of(panels, [](const Table& panel) { return panel.has("camera"); }),
            root, {"camera"}, "every panel has its own");
  }
  const auto unplaced = [](const auto& things) {
    return std::ranges::count_if(things, [](const auto& thing) { return !thing.place; });
  };
  const Table layout = root.table("layout");
  warn_if(scene.panels.size() < 2, layout, {"same_scale"}, "there are no panels to compare");
  warn_if(unplaced(scene.panels) < 2, layout, {"columns"},
          "fewer than two panels are laid out automatically");
  warn_if(unplaced(scene.panels) == 0 || unplaced(scene.plots) + unplaced(scene.maps) == 0, layout,
          {"plot_share"}, "it needs both a pendulum and a plot or map that have no 'place'");
}

void check_timing(const Table& table) {
  warn_if(!table.has("to"), table, {"exit"}, "without 'to' this stays to the end");
  const bool pops_in = table.has("enter")
                           ? table.is_word("enter", "none")
                           : !table.has("after_parting") && table.number("from", any_value).value_or(0) == 0;
  warn_if(pops_in && (!table.has("to") || table.is_word("exit", "none")), table, {"transition"},
          "this neither fades nor is written on; give 'enter' or 'exit'");
}

void check_elements(const Table& root, const Scene& scene) {
  const Table title = root.table("title");
  // An empty text is a way to switch the title off.
  if (!title.has("text") && !title.has("tex")) {
    warn_if(true, title,
            {"size", "color", "position", "from", "to", "after_parting", "enter", "exit", "transition"},
            "the title has no 'text'");
  } else {
    check_timing(title);
  }
  for (const char* kind : {"caption", "readout", "annotation", "plot"}) {
    for (const Table& table : root.tables(kind)) check_timing(table);
  }
  const std::vector<Table> plots = root.tables("plot");
  for (std::size_t i = 0; i < plots.size(); ++i) {
    const Plot& plot = scene.plots[i];
    const auto angle = [](const Quantity& quantity) { return quantity.kind == Quantity::Kind::theta; };
    warn_if(!angle(plot.x) && std::ranges::none_of(plot.y, angle), plots[i], {"wrap"},
            "the plot shows no angle");
  }
}

}  // namespace

void warn_of_idle_keys(const Table& root, const Scene& scene) {
  check_looks(root, scene);
  check_pendulums(root, scene);
  check_staging(root, scene);
  check_elements(root, scene);
}

}  // namespace pendula
