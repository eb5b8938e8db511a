#include "resolve/animations.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>

#include <fmt/format.h>

#include "base/text.hpp"
#include "keys/key_hints.hpp"
#include "keys/override.hpp"
#include "reading/description.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/tables/root_keys.hpp"

namespace pendula {
namespace {

/// Nothing unless both are numbers, or lists of as many.
std::optional<Node> value_between(const Node& from, Node to, double share) {
  if (from.kind == Node::Kind::list && to.kind == Node::Kind::list &&
      from.children.size() == to.children.size()) {
    for (std::size_t i = 0; i < to.children.size(); ++i) {
      const auto item = value_between(from.children[i], to.children[i], share);
      if (!item) return std::nullopt;
      to.children[i] = *item;
    }
    return to;
  }
  const auto first = number_in(&from);
  const auto last = number_in(&to);
  if (!first || !last) return std::nullopt;
  return Node{.kind = Node::Kind::number, .where = to.where, .number = std::lerp(*first, *last, share)};
}

std::string value_in_words(const Node& value) {
  if (value.kind != Node::Kind::list)
    return value.kind == Node::Kind::number ? Facts::words(value.number) : value.text;
  std::string items;
  for (const Node& item : value.children) items += (items.empty() ? "" : ", ") + value_in_words(item);
  return "[" + items + "]";
}

struct KeyChange {
  std::string key;
  Location where;
  Node to;
  /// If there are values between the two.
  std::optional<Node> from;
};

/// Returns where it now is.
const Node* write_value(Node& document, const Section& section, const KeyChange& change, Node value) {
  Node& node = *place_of(document, change.key, section, change.where).node;
  value.key = node.key;
  value.key_where = change.where;
  node = std::move(value);
  return &node;
}

void check_can_ease(const Table& table, const KeyPlace& place, const Section& top) {
  const auto& keys = keys_of<AnimateKeys>();
  const std::string name = table[keys.key];
  const auto refuse = [&](const std::string& why, const std::string& remedy) {
    table.fail(keys.key, fmt::format("is \"{}\", which {}", name, why), remedy);
  };
  if (place.unknown_in == &top && name.find('.') != std::string::npos)
    refuse("is no key", "start with the kind of table, as in pendulum.a.color or caption.note.size");
  if (place.unknown_in != nullptr)
    refuse("is no key", hint_for_unknown(place.node->key, *place.unknown_in, top));
  if (place.key != nullptr && place.key->can_be_animated(place.role)) return;
  const Type type = place.key != nullptr ? place.key->type : Type::number;
  const bool is_color = place.key != nullptr && place.key->is_color();
  const bool is_time = place.key != nullptr && place.key->refers == Refers::moment;
  if (place.role == KeyRole::physics && !is_color && !is_time && type != Type::text && type != Type::flag)
    refuse("is a key of the physics, and only the look can be animated",
           "write it as an expression of t, in a pendulum with 'coordinates'; `pendula new --typed` rewrites "
           "a chain as one");
  if (is_time) refuse("is a time, and only the look can be animated", "");
  if (place.role == KeyRole::fixed) {
    const bool can_move = place.table != nullptr && (place.table->find("move") != nullptr ||
                                                     place.path.find(".move.") != std::string::npos);
    refuse("cannot be animated", can_move   ? "use a [[camera.move]] or a [[map.move]]"
                                 : is_color ? "animate 'backdrop.colors'"
                                            : "");
  }
  refuse("is no number, place or colour", "to change anything else, show a second table with 'from'");
}

class AnimationReader {
 public:
  AnimationReader(const Node& document, const Section& section, const ResolveLook& resolve, Scene& scene,
                  const Context& context)
      : document_(document), section_(section), resolve_(resolve), scene_(scene), context_(context) {}

  /// In the order of their starts.
  KeyChange read(const Table& table, Animation& animation) {
    const auto& keys = keys_of<AnimateKeys>();
    KeyChange change{table[keys.key], table.where(keys.key), *table[keys.to].node};
    if (change.key.empty()) table.fail(keys.key, "is empty");
    Node probed = document_;
    const KeyPlace place = place_of(probed, change.key, section_, change.where);
    check_can_ease(table, place, keys_of<RootKeys>().section);
    if (const auto before = last_of_key_.find(place.path); before != last_of_key_.end())
      check_apart(table, before->second, animation);
    last_of_key_[place.path] = animation;

    // A colour goes through Oklab, and a whole number has nothing between.
    if (place.key->type != Type::whole && place.key->type != Type::wholes)
      change.from = place.was_written ? *place.node : true_default(*place.key, change);
    if (change.from && !value_between(*change.from, change.to, 0)) change.from.reset();
    const Node* changed = write_value(document_, section_, change, change.to);
    const Scene after = resolve_(document_, changed, context_);
    if (after.elements.size() != scene_.elements.size())
      table.fail(keys.key, fmt::format("is \"{}\", but the scene has no such table", change.key),
                 "add the table first");
    scene_.looks_ahead = scene_.looks_ahead || after.looks_ahead;
    looks_ = describe_looks(after);
    animation.key = change.key;
    animation.value = value_in_words(change.to);
    animation.has_values_between = change.from.has_value();
    return change;
  }

 private:
  static void check_apart(const Table& table, const Animation& before, const Animation& own) {
    if (own.at >= before.at + before.ease - 1e-9 && own.at > before.at) return;
    table.fail(
        keys_of<AnimateKeys>().at,
        fmt::format("is {:.7g} s, but the animation on line {} changes the same key from {:.7g} to {:.7g} s",
                    own.at, before.where.line, before.at, before.at + before.ease),
        "one key can have only one animation at a time");
  }

  /// A key's constant default, unless the scene has its value from somewhere else, such as a shared table.
  [[nodiscard]] std::optional<Node> true_default(const KeySpec& key, const KeyChange& change) const {
    if (key.fallback.empty() || (key.type != Type::number && key.type != Type::numbers)) return std::nullopt;
    Node value = parse_document("value = " + key.fallback, {}).children.at(0);
    value.relocate(change.where);
    Node document = document_;
    write_value(document, section_, change, value);
    return describe_looks(resolve_(document, nullptr, context_)) == looks_ ? std::optional(value)
                                                                           : std::nullopt;
  }

  /// As the animations so far have left them.
  Node document_;
  const Section& section_;
  const ResolveLook& resolve_;
  Scene& scene_;
  const Context& context_;
  Record looks_ = describe_looks(scene_);
  std::map<std::string, Animation> last_of_key_;
};

}  // namespace

void resolve_animations(const Table& root, const Node& document, const Section& section,
                        const ResolveLook& resolve, Scene& scene, const Context& context) {
  const auto& keys = keys_of<AnimateKeys>();
  const std::vector<Table> tables = root.tables(keys_of<RootKeys>().animate);
  if (tables.empty()) return;
  if (tables.size() > limits::animations)
    tables[limits::animations].fail(fmt::format("can come at most {} times", limits::animations));
  std::vector<Animation> animations;
  for (const Table& table : tables) {
    animations.push_back(
        {.at = table[keys.at], .ease = table[keys.ease], .index = animations.size(), .where = table.where()});
    static_cast<void>(table.given(keys.name));
    if (animations.back().at >= scene.duration)
      table.warn(keys.at, fmt::format("is not before the duration of {:.7g} s, so this has no effect",
                                      scene.duration));
  }
  std::ranges::stable_sort(animations, {}, &Animation::at);
  AnimationReader reader(document, section, resolve, scene, context);
  std::vector<KeyChange> changes;
  changes.reserve(animations.size());
  for (Animation& animation : animations) changes.push_back(reader.read(tables[animation.index], animation));
  scene.animations = std::move(animations);
  const auto written =
      std::make_shared<const std::pair<Node, std::vector<KeyChange>>>(document, std::move(changes));
  scene.restyle = [written, &section, resolve](const std::vector<double>& shares, const Context& own) {
    Node changed = written->first;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const KeyChange& change = written->second[i];
      if (shares[i] > 0)
        write_value(
            changed, section, change,
            shares[i] < 1 ? value_between(change.from.value(), change.to, shares[i]).value() : change.to);
    }
    return resolve(changed, nullptr, own);
  };
}

Node as_animated(Node chapter, const Section& section, const Scene& scene) {
  for (const Animation& animation : scene.animations) {
    if (animation.at >= scene.duration) break;
    const Node to = *chapter.find("animate")->children[animation.index].find("to");
    try {
      Node changed = chapter;
      write_value(changed, section, {animation.key, animation.where}, to);
      chapter = std::move(changed);
    } catch (const InputError&) {
      // It is an item of a list that only the chapter's look has, and the next chapter may have another look.
      continue;
    }
  }
  return chapter;
}

}  // namespace pendula
