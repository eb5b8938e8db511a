#pragma once

// Finding what a scene's names of quantities and settings stand for.

#include <optional>
#include <string>
#include <vector>

#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// The pendulums that a quantity is of, unless it names another.
struct Subjects {
  enum class Match {
    /// Every one must have it.
    all,
    /// It is enough that one has.
    any,
    /// It may even have the number of a bob that none has.
    any_number
  };

  std::vector<MemberId> ids;
  Match match = Match::all;
};

/// Where a quantity is written, and what it may be made of there.
struct QuantityUse {
  Location where;
  /// As messages call it: "plot.y".
  std::string path;
  Subjects subjects;
  /// With one, it is of a whole swing and this setting. Otherwise it is of a moment.
  std::optional<Quantity> swept;
};

/// A quantity's name, or an expression of them.
[[nodiscard]] Quantity parse_quantity(const std::string& text, const QuantityUse& use, const Scene& scene);

/// The same, as a table's key, or one item of it, has it.
[[nodiscard]] Quantity to_quantity(const Table& table, const KeySpec& key, const std::string& text,
                                   const Subjects& subjects, const Scene& scene, std::size_t item = 0,
                                   const std::optional<Quantity>& swept = {});

/// How many pendulums an expression leaves to its element to choose: 0, 1, or for a separation 2. This
/// goes by its words alone, so it can be asked before they are chosen.
[[nodiscard]] int subjects_needed(const std::string& text, const Scene& scene);

/// One of `settings`, by a name that has its unit if it could have two: "theta1_deg". For any other name,
/// the error is `rule`, as in "must be ...", and its remedy lists them.
[[nodiscard]] Quantity to_setting(const Table& table, const KeySpec& key, const std::string& name,
                                  const std::vector<Quantity>& settings, const Structure& structure,
                                  const std::string& rule);

/// A quantity of one member, which may not be a separation.
[[nodiscard]] Quantity to_own_quantity(const Table& table, const KeySpec& key, const std::string& text,
                                       MemberId of, const Scene& scene, std::size_t item = 0);
/// Two or three of those, or none if the table lacks the key.
[[nodiscard]] std::vector<Quantity> read_point(const Table& table,
                                               const Key<std::vector<ExpressionText>>& key, MemberId of,
                                               const Scene& scene);
/// The same before its names have a meaning.
[[nodiscard]] std::vector<ExpressionText> read_point(const Table& table,
                                                     const Key<std::vector<ExpressionText>>& key);

}  // namespace pendula
