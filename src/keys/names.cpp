#include "keys/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "keys/entry.hpp"

namespace pendula {

namespace {

void require_pendulum(const Table& table, const Scene& scene) {
  if (scene.pendulums.empty())
    table.fail("needs a pendulum, and this chapter has none",
               "add a [[chapter.pendulum]], or carry_on = true");
}

std::vector<MemberId> known_members(const Location& where, const std::string& path, const std::string& name,
                                    const Scene& scene) {
  std::vector<MemberId> found = members_named(name, scene);
  if (!found.empty()) return found;
  std::vector<std::string> names;
  for (std::size_t p = 0; p < std::min<std::size_t>(scene.pendulums.size(), 12); ++p)
    names.push_back("\"" + scene.pendulums[p].name + "\"");
  throw InputError(where, fmt::format("'{}' names \"{}\", but there is no such pendulum", path, name),
                   names.empty() ? "add a [[chapter.pendulum]], or carry_on = true" : "use " + listed(names));
}

Pair known_pair(const Location& where, const std::string& path, const Names& names, const Scene& scene) {
  Pair pair;
  if (names.size() == 1 || names.size() == 2)
    pair = {known_members(where, path, names.front(), scene).front(),
            known_members(where, path, names.back(), scene).back()};
  if (pair.a == pair.b)
    throw InputError(where, fmt::format(R"('{}' must name two different pendulums, as in ["a", "b"])", path));
  return pair;
}

}  // namespace

std::vector<MemberId> members_named(const std::string& name, const Scene& scene) {
  std::vector<MemberId> found;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    if (!name.starts_with(pendulum.name)) continue;
    for (std::size_t m = 0; m < pendulum.members.size(); ++m) {
      if (name == pendulum.name || name == scene.name_of({p, m})) found.push_back({p, m});
    }
  }
  return found;
}

std::vector<MemberId> find_members(const Table& table, const KeySpec& key, const std::string& name,
                                   const Scene& scene) {
  require_pendulum(table, scene);
  return known_members(table.where(key), table.path_of(key.name), name, scene);
}

Pair pair_named(const Entry& entry, const Names& names, const Scene& scene) {
  return known_pair(entry.node.where, entry.path, names, scene);
}

MemberId read_member(const Table& table, const Key<Names>& key, const Scene& scene) {
  require_pendulum(table, scene);
  const auto names = table.given(key);
  if (!names) return {};
  if (names->size() != 1) table.fail(key, "must name one pendulum");
  return *table.reading().traced.insert(find_members(table, key, names->front(), scene).front()).first;
}

Names read_names(const Table& table, const Key<Names>& key, const Scene& scene) {
  require_pendulum(table, scene);
  Names all;
  for (const Pendulum& pendulum : scene.pendulums) all.push_back(pendulum.name);
  return table.given(key).value_or(all);
}

void note_pair(Scene& scene, const Pair& pair) {
  const auto same = [&](const Pair& known) { return known == pair || known == Pair{pair.b, pair.a}; };
  if (std::ranges::none_of(scene.pairs, same)) scene.pairs.push_back(pair);
}

const Structure& simplest_structure(const std::vector<MemberId>& ids, const Scene& scene) {
  const MemberId id = std::ranges::min(ids, {}, [&](MemberId one) { return scene.member(one).start.size(); });
  return scene.member(id).system->structure();
}

Pair read_pair(const Table& table, const Key<Names>& key, Scene& scene) {
  const Pair pair =
      known_pair(table.where(key), table.path_of(key.name()), read_names(table, key, scene), scene);
  note_pair(scene, pair);
  table.reading().traced.insert({pair.a, pair.b});
  return pair;
}

std::optional<Pair> given_pair(const Table& table, const Key<Names>& key, Scene& scene) {
  return table.given(key) ? std::optional(read_pair(table, key, scene)) : std::nullopt;
}

}  // namespace pendula
