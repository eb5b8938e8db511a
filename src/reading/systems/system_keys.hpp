#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "reading/format/key_paths.hpp"
#include "scene/pendulum.hpp"

namespace pendula {

/// The tables in which a kind of system declares its keys, beside those that every pendulum has.
struct SystemSections {
  Section& pendulum;
  Section& measured;
  Section& ensemble;
};

/// A start that a table is handed, by `like`, `start_from` or `mode`. Either part may be empty, or of the
/// wrong size for its system.
struct HandedStart {
  std::vector<double> coordinates;
  std::vector<double> rates;
};

/// Where the coordinates are in a measured file.
struct MeasuredColumns {
  /// Angles are unwrapped, points become the angles of the lines between them, and the last two are
  /// integrated.
  enum class Form { plain, radians, degrees, points, rates, accelerations };

  Form form = Form::plain;
  /// The key that they are written under, and for angles that of the other unit.
  const KeySpec* key = nullptr;
  const KeySpec* other_unit = nullptr;
  /// For each coordinate an expression of columns, or for a point two.
  std::vector<std::vector<std::string>> texts;
  /// Of the plain form or of rates, perhaps, for each of those: where it is written, and whether it is in
  /// degrees.
  std::vector<Location> places;
  std::vector<bool> in_degrees;
  /// Further quantities, whose texts come after the coordinates'.
  std::vector<Variable> others;
};

/// How one kind of system is written in a scene: its keys, how they are read, and how an editor or a fit
/// writes them. None of it computes any motion, or opens any data.
class SystemKeys {
 public:
  /// Each is the names of keys, parted by spaces.
  struct StartKeys {
    std::string coordinates;
    std::string rates;
    /// Those that a measured pendulum cannot have either.
    std::string others;
  };

  virtual ~SystemKeys() = default;

  /// A table that has this key is of this kind. Faults in the size of its system point at it.
  [[nodiscard]] virtual const KeySpec& leading_key() const = 0;
  [[nodiscard]] virtual bool claims(const Table& table) const { return table.has(leading_key()); }
  [[nodiscard]] virtual StartKeys start_keys() const = 0;

  // Reading.

  /// What the table leaves out is as in `like`, which is null or of this kind.
  [[nodiscard]] virtual SystemPtr read_system(const Table& table, const System* like,
                                              double gravity) const = 0;
  [[nodiscard]] virtual State read_start(const Table& table, const System& system,
                                         const HandedStart& handed) const = 0;
  /// From [pendulum.measured].
  [[nodiscard]] virtual MeasuredColumns read_columns(const Table& measured, const System& system) const = 0;
  /// From [pendulum.ensemble]: a number for each coordinate, and perhaps then for each rate.
  [[nodiscard]] virtual std::vector<double> read_spread(const Table& ensemble,
                                                        const System& system) const = 0;
  /// Throws if a sweep could not vary this setting to any effect. `vary` is the key that names it.
  virtual void check_swept(const Table& /*sweep*/, const KeySpec& /*vary*/, const System& /*system*/,
                           const Quantity& /*setting*/) const {}
  /// May warn of any pendulum, once it has its members.
  virtual void review_system(const Table& /*table*/, const System& /*system*/) const {}
  /// May warn of a single pendulum that is computed and shown.
  virtual void review(const Table& /*table*/, const Pendulum& /*pendulum*/) const {}

  // Describing.

  /// For a golden timeline: the system and start of its first member, and the spread of an ensemble.
  virtual void describe(const Pendulum& pendulum, Facts& facts) const = 0;
  /// For an editor: the values of lists whose defaults depend on other keys.
  [[nodiscard]] virtual std::map<std::string, std::vector<double>> resolved_lists(
      const Member& /*member*/) const {
    return {};
  }

  /// The same for tables of names.
  [[nodiscard]] virtual std::map<std::string, std::map<std::string, double>> resolved_names(
      const Member& /*member*/) const {
    return {};
  }
  /// What an editor puts in a new table of a pendulum, such as its sweep.
  [[nodiscard]] virtual std::string example_of(const Section& section, const Member& /*member*/) const {
    return std::string(section.example);
  }
  /// Changes the pendulum's other keys, if the example that was just added needs that.
  virtual void connect_example(SceneText& /*text*/, const KeyPath& /*table*/, const Section& /*section*/,
                               const Member& /*member*/) const {}

  // Writing, into the pendulum's `table`.

  /// Writes out the coordinates of a start, and if asked its rates, in place of any other way to give them.
  virtual void write_start(SceneText& text, const KeyPath& table, const Structure& structure,
                           const State& start, bool with_rates) const = 0;
  /// Changes one coordinate of the start, to about a thousandth. By default it writes them all.
  virtual void write_coordinate(SceneText& text, const KeyPath& table, const Structure& structure,
                                State start, std::size_t index, double value) const;
  /// Moves a pendulum that is like one with this start a little way off. By default its first coordinate
  /// gains 0.001.
  virtual void write_nudge(SceneText& text, const KeyPath& table, const Structure& structure,
                           const State& start) const;
  /// Writes the start that a fit has found. By default, write_start() does.
  virtual void write_fitted_start(SceneText& text, const KeyPath& table, const Member& fitted) const;
  /// By default it is a number under its key.
  virtual void write_parameter(SceneText& text, const KeyPath& table, const System& system,
                               std::size_t index) const;
  /// Gives a pendulum more bobs or fewer. By default that is refused.
  virtual void write_bob_count(SceneText& text, const KeyPath& table, const Pendulum& pendulum,
                               std::size_t count) const;
};

using SystemKind = std::function<std::unique_ptr<SystemKeys>(const SystemSections&)>;

/// Every kind. A table with no leading key, that is like no other, is taken for the first. A program can add
/// its own before it reads any scene.
[[nodiscard]] std::vector<SystemKind>& system_kinds();

}  // namespace pendula
