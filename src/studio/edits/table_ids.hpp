#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reading/format/key_paths.hpp"

namespace pendula {

/// Gives each table in a text's lists an identity, such as "#7", which stays with it while others come and
/// go. The page's paths have these in place of positions, so a request that comes late cannot reach another
/// table.
class TableIds {
 public:
  /// What a gesture did to the tables of the lists. It leaves the others in their order.
  struct Change {
    KeyPath removed;
    KeyPath added;
    /// If the table that was `removed` has only gone to this position in its list.
    std::optional<std::size_t> moved_to;
  };

  /// Takes in the text as it is now. With no `change`, it was typed or read, and tables are known by their
  /// contents.
  void follow(const Node& document, const std::optional<Change>& change = {});

  /// With positions for identities. Throws an InputError if one of its tables has gone, or is not named by
  /// its identity.
  [[nodiscard]] KeyPath positions(const KeyPath& path) const;
  [[nodiscard]] KeyPath identities(const KeyPath& path) const;

 private:
  struct Item {
    std::string id;
    std::string contents;
    std::string name;
  };
  using Items = std::vector<Item>;
  /// By their paths of identities.
  using Lists = std::map<KeyPath, Items>;

  static void recognise(Items& items, Items before);
  static void line_up(Items& items, Items before, const KeyPath& list, const Change& change);
  void follow_table(const Node& table, const KeyPath& by_position, const KeyPath& by_id, Lists& before,
                    const std::optional<Change>& change);

  Lists lists_;
  int count_ = 0;
};

}  // namespace pendula
