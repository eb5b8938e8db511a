#pragma once

#include <optional>
#include <string>
#include <vector>

#include "keys/table.hpp"
#include "scene/scene.hpp"

// Finding what a scene's names of pendulums stand for.
namespace pendula {

using Names = std::vector<std::string>;

/// Every member that a name stands for: "a" is all of a pendulum's, and "a.3" is one.
[[nodiscard]] std::vector<MemberId> members_named(const std::string& name, const Scene& scene);
/// The same, where there must be some.
[[nodiscard]] std::vector<MemberId> find_members(const Table& table, const KeySpec& key,
                                                 const std::string& name, const Scene& scene);
/// The first member of the one name under `key`, or else the scene's first.
[[nodiscard]] MemberId read_member(const Table& table, const Key<Names>& key, const Scene& scene);
/// Those under `key`, or else of all the scene's pendulums.
[[nodiscard]] Names read_names(const Table& table, const Key<Names>& key, const Scene& scene);
/// Two names, or one that has several members, whose first and last are taken. The scene notes the pair.
[[nodiscard]] Pair read_pair(const Table& table, const Key<Names>& key, Scene& scene);
/// For names in a value that is not being read as a table's.
[[nodiscard]] Pair pair_named(const Entry& entry, const Names& names, const Scene& scene);
/// The same as read_pair(), if the key is given.
[[nodiscard]] std::optional<Pair> given_pair(const Table& table, const Key<Names>& key, Scene& scene);
void note_pair(Scene& scene, const Pair& pair);

/// That of the member with the fewest coordinates. Defaults that come from it suit the others too.
[[nodiscard]] const Structure& simplest_structure(const std::vector<MemberId>& ids, const Scene& scene);

}  // namespace pendula
