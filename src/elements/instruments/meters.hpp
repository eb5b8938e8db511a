#pragma once

#include <optional>

#include "elements/readout.hpp"

namespace pendula {

// Readouts that count and time a pendulum's swings.

struct SwingCount {
  Readout readout;
  /// The count at which it stops.
  std::optional<int> most;

  [[nodiscard]] static bool looks_ahead() { return true; }
};

struct LivePeriod {
  Readout readout;

  [[nodiscard]] static bool looks_ahead() { return true; }
};

/// It counts simulated seconds.
struct Stopwatch {
  Readout readout;
  /// Video times.
  double start = 0;
  std::optional<double> stop;
  /// It starts when so many swings are over, and stops after so many more.
  std::optional<int> start_swings;
  std::optional<int> swings;

  [[nodiscard]] bool looks_ahead() const { return start_swings || swings; }
};

struct MeterKeys {
  Section& section;
  Key<Names> of{section, "of", "The pendulum.", {.otherwise = "the first", .refers = Refers::pendulum}};
  TextKeys label{section, "label"};
  Key<double> size = font_size_key(section, 38);
  Key<Color> color = ink_key(section);
  TextStyleKeys style{section};

  [[nodiscard]] Readout read(const Table& table, const Scene& scene, const std::string& quantity,
                             int digits) const {
    Readout readout{.of = {read_member(table, of, scene)},
                    .label = label.read(table, style.read(table, scene.video)),
                    .digits = digits,
                    .size = table[size],
                    .color = table.given(color).value_or(scene.theme.ink)};
    readout.quantity =
        parse_quantity(quantity, {table.where(), std::string(section.name), {{readout.of.a}}}, scene);
    return readout;
  }
  void describe(const Readout& readout, Facts& facts) const {
    facts.add(of, readout.of.a);
    facts.add(label.plain, readout.label);
    facts.add(size, readout.size);
    facts.add(color, readout.color);
    style.describe(readout.label.style, facts);
  }
};

struct SwingCountKeys {
  Section section{.name = "swing_counter", .header = "`[[swing_counter]]`", .example = "size = 38"};
  Key<int> swings{
      section, "swings", "Stops it at this count.", {.otherwise = "it never stops", .bounds = {1, 1e6}}};
  MeterKeys meter{section};
  ElementKeys element{section,
                      {.slot = Slot::row, .timed = true, .help = "The number of whole swings so far."}};

  [[nodiscard]] SwingCount read(const Table& table, const Scene& scene) const {
    return {meter.read(table, scene, "swings", 0), table.given(swings)};
  }
  void describe(const SwingCount& count, const Scene& /*scene*/, Facts& facts) const {
    facts.add(swings, count.most);
    meter.describe(count.readout, facts);
  }
};

struct LivePeriodKeys {
  Section section{.name = "live_period", .header = "`[[live_period]]`", .example = "digits = 3"};
  Key<int> digits = digits_key(section);
  MeterKeys meter{section};
  ElementKeys element{section,
                      {.slot = Slot::row, .timed = true, .help = "The time that the last whole swing took."}};

  [[nodiscard]] LivePeriod read(const Table& table, const Scene& scene) const {
    return {meter.read(table, scene, "period", table[digits])};
  }
  void describe(const LivePeriod& period, const Scene& /*scene*/, Facts& facts) const {
    facts.add(digits, period.readout.digits);
    meter.describe(period.readout, facts);
  }
};

struct StopwatchKeys {
  Section section{.name = "stopwatch", .header = "`[[stopwatch]]`", .example = "digits = 2"};
  Key<double> start{section,
                    "start",
                    "The video time at which it starts.",
                    {.fallback = 0, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> stop{section,
                   "stop",
                   "The video time at which it stops.",
                   {.otherwise = "never", .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<int> start_swings{section,
                        "start_swings",
                        "Starts it when this many swings are over.",
                        {.bounds = {0, 1e6}, .rival = "start"}};
  Key<int> swings{section,
                  "swings",
                  "Stops it after this many swings. It then starts with the next whole swing.",
                  {.bounds = {1, 1e6}, .rival = "stop"}};
  Key<int> digits = digits_key(section);
  MeterKeys meter{section};
  ElementKeys element{section,
                      {.slot = Slot::row,
                       .timed = true,
                       .help = "A stopwatch of simulated time, which can time some swings."}};

  [[nodiscard]] Stopwatch read(const Table& table, const Scene& scene) const {
    const bool counts = table.has(swings) || table.has(start_swings);
    Stopwatch watch{meter.read(table, scene, "time", table[digits]), table[start], table.given(stop),
                    table.given(start_swings), table.given(swings)};
    if (watch.stop && *watch.stop <= watch.start) table.fail(stop, "must be after 'start'");
    table.warn_if_idle(!counts, {meter.of}, "it counts no swings");
    return watch;
  }
  void describe(const Stopwatch& watch, const Scene& /*scene*/, Facts& facts) const {
    facts.add(start, watch.start);
    facts.add(stop, watch.stop);
    facts.add(start_swings, watch.start_swings);
    facts.add(swings, watch.swings);
    facts.add(digits, watch.readout.digits);
    meter.describe(watch.readout, facts);
  }
};

}  // namespace pendula
