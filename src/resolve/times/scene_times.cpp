#include "resolve/times/scene_times.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "keys/names.hpp"
#include "reading/format/key_paths.hpp"
#include "reading/tables/root_keys.hpp"
#include "resolve/times/named_tables.hpp"
#include "resolve/times/time_values.hpp"

namespace pendula {
namespace {

/// A marker's `after_parting` shifts its simulated time, and is no part of its timing.
bool counts_from_parting(const Node& table, const Section& section) {
  return table.find("after_parting") != nullptr && section.name != "marker";
}

/// Thrown to find out whether the length of the motion depends on the motion.
struct NeedsMotion : std::exception {};

/// Evaluates times as they are needed, so that they may be written in any order.
///
/// A change of playback may itself come at a moment of the motion. So each time is found under a number of
/// `changes`: for one of a change, those before it, and for any other, all.
class TimeSolver {
 public:
  TimeSolver(Node& document, const Section& section, const Scene& scene, double sim_start,
             MotionMoments& motion, const SoundMeter& measure_sound, Reading& reading)
      : document_(document),
        section_(section),
        scene_(scene),
        sim_start_(sim_start),
        motion_(motion),
        measure_sound_(measure_sound),
        reading_(reading) {
    for (const TimeValue& value : values_) by_node_[value.node] = &value;
    for (const auto& [name, table] : tables_) {
      if (counts_from_parting(*table.node, *table.section)) after_parting_[table.node] = table;
    }
  }

  NamedTimes settle() {
    try {
      motion_.sim_end = Timeline(changes_before(all_changes()), end(all_changes()), sim_start_).sim_end();
      motion_.sim_end = std::clamp(*motion_.sim_end, 0.0, limits::seconds);
    } catch (const NeedsMotion&) {
      waiting_.clear();
    }
    may_use_motion_ = true;
    NamedTimes named;
    std::vector<std::pair<const TimeValue*, double>> found;
    for (const TimeValue& value : values_) {
      if (!value.names_moments() && !is_shifted(value)) continue;
      const double time = time_of(*value.node, changes_for(value));
      const double origin = is_shifted(value) ? parting_of(after_parting_.at(value.table), all_changes()) : 0;
      found.emplace_back(&value, time);
      if (is_shifted(value)) named.written.push_back({value.table->find("after_parting")->where, origin});
      named.written.push_back({value.node->where, time - origin});
    }
    for (const auto& [name, table] : tables_) {
      if (name != table.name() && name != fmt::format("{}.{}", table.section->name, table.name())) continue;
      named.moments.emplace(name + ".start", start_of(table, all_changes()));
      named.moments.emplace(name + ".end", end_of(table, all_changes()));
    }
    for (const auto& [value, time] : found) value->settle(time);
    named.follow_motion = motion_.steps_used().has_value();
    return named;
  }

 private:
  [[nodiscard]] std::size_t all_changes() const {
    const Node* list = document_.find("playback");
    return list != nullptr ? list->children.size() : 0;
  }

  [[nodiscard]] std::size_t changes_for(const TimeValue& value) const {
    return value.path.starts_with("playback.") ? value.table - document_.find("playback")->children.data()
                                               : all_changes();
  }

  [[nodiscard]] bool is_shifted(const TimeValue& value) const {
    return after_parting_.contains(value.table) && (value.key->name == "from" || value.key->name == "to");
  }

  [[noreturn]] void refuse_circle(const TimeValue& value, std::size_t changes) const {
    std::vector<std::string> places;
    for (auto link = std::ranges::find(waiting_, std::pair(&value, changes)); link != waiting_.end();
         ++link) {
      const TimeValue& one = *link->first;
      const unsigned line = one.node->where.line;
      places.push_back(fmt::format("'{}' = \"{}\"{}", one.path, one.node->text,
                                   line > 0 ? fmt::format(" on line {}", line) : ""));
    }
    if (places.size() == 1) value.fail("depends on itself", "tie it to another moment");
    if (places.size() > 8) {
      places[7] = fmt::format("{} more", places.size() - 7);
      places.resize(8);
    }
    throw InputError(value.node->where,
                     "these times depend on each other in a circle: " + listed(places, "and"),
                     "give one of them a number, or tie it to another moment");
  }

  double time_of(const Node& node, std::size_t changes) {
    const TimeValue& value = *by_node_.at(&node);
    const std::pair asked(&value, changes);
    if (known_.contains(asked)) return known_.at(asked);
    if (std::ranges::count(waiting_, asked) > 0) refuse_circle(value, changes);
    if (waiting_.size() == limits::time_depth)
      value.fail(fmt::format("is at the end of a chain of more than {} times", limits::time_depth));
    waiting_.push_back(asked);
    double time = value.evaluate_with([&](const Token& name) { return moment(value, name, changes); });
    if (is_shifted(value)) time += parting_of(after_parting_.at(value.table), changes);
    waiting_.pop_back();
    if (std::isinf(time)) report_never(value);
    return known_[asked] = time;
  }

  /// `never_` says what did not happen.
  void report_never(const TimeValue& value) {
    const std::string why =
        never_ + (motion_.sim_end ? " within the video"
                                  : fmt::format(" within {:g} simulated seconds", limits::sim_searched));
    if (value.key->name == "from" || value.key->name == "sim_at" || value.path == "stop.at") {
      const Diagnostic found = warning(value.node->where, why + ", so this is never shown");
      if (std::ranges::count(reading_.warnings, found) == 0) reading_.warnings.push_back(found);
    } else if ((value.key->name != "to" && value.key->name != "loop_from") || value.path == "playback.to") {
      value.fail("waits for a moment that never comes: " + why);
    }
  }

  /// Of a key that may be left out, or the first of a list.
  std::optional<double> time_in(const Node& table, const char* key, std::size_t changes) {
    const Node* node = table.find(key);
    if (node != nullptr && !node->children.empty()) node = node->children.data();
    return by_node_.contains(node) ? std::optional(time_of(*node, changes)) : std::nullopt;
  }

  double end(std::size_t changes) { return time_in(document_, "duration", changes).value_or(0); }

  double line_start(std::size_t index, std::size_t changes) {
    const std::vector<Node>& lines = document_.find("say")->children;
    double later = 0;
    for (;; --index) {
      if (const auto at = time_in(lines[index], "at", changes)) return *at + later;
      later += time_in(lines[index], "pause", changes).value_or(keys_of<SayKeys>().pause.fallback());
      if (index == 0) return later;
      later += scene_.script[index - 1].speech.span.seconds;
    }
  }

  double start_of(const TimedTable& table, std::size_t changes) {
    if (table.is("say")) return line_start(table.index, changes);
    if (const auto from = time_in(*table.node, "from", changes)) return *from;
    return time_in(*table.node, "at", changes).value_or(0);
  }

  double end_of(const TimedTable& table, std::size_t changes) {
    if (table.is("say")) return start_of(table, changes) + scene_.script[table.index].speech.span.seconds;
    if (table.is("animate"))
      return start_of(table, changes) +
             time_in(*table.node, "ease", changes).value_or(keys_of<AnimateKeys>().ease.fallback());
    const auto to = time_in(*table.node, "to", changes);
    return to ? *to : end(changes);
  }

  /// A copy with its times as numbers, for a reader to be given before the rest are known.
  Node settled_copy(const Node& node, std::size_t changes) {
    Node copy = node;
    if (by_node_.contains(&node)) TimeValue{&copy}.settle(time_of(node, changes));
    for (std::size_t i = 0; i < node.children.size(); ++i)
      copy.children[i] = settled_copy(node.children[i], changes);
    return copy;
  }

  const std::vector<Playback>& changes_before(std::size_t count) {
    if (playbacks_.contains(count)) return playbacks_.at(count);
    Node list{.kind = Node::Kind::list, .key = "playback"};
    for (std::size_t i = 0; i < count; ++i)
      list.children.push_back(settled_copy(document_.find("playback")->children[i], i));
    const Node root{.children = {list}};
    Reading unnoted{reading_.folder, reading_.inputs};
    return playbacks_[count] =
               read_playback_changes(Table(root, section_, unnoted).tables(keys_of<RootKeys>().playback),
                                     limits::seconds, sim_start_);
  }

  /// The length of the video may not be known yet, so it is taken to go on.
  Timeline timeline(std::size_t changes) { return {changes_before(changes), limits::seconds, sim_start_}; }

  /// In whole frames, so that no word is cut.
  double narration_end(const TimeValue& value, std::size_t changes) {
    const std::size_t lines = scene_.script.size();
    const double last = lines > 0 ? line_start(lines - 1, changes) + scene_.script.back().speech.span.seconds
                                  : sounds_end(value, changes);
    if (last > limits::seconds)
      value.fail(fmt::format("can be at most {} s, and the narration is longer", limits::seconds));
    return scene_.video.rate.time_of(scene_.video.rate.first_frame_from(last));
  }

  /// Of the last that neither loops nor ducks.
  double sounds_end(const TimeValue& value, std::size_t changes) {
    Node root;
    for (const char* key : {"video", "audio"}) {
      if (const Node* entry = document_.find(key)) root.children.push_back(settled_copy(*entry, changes));
    }
    Reading unnoted{reading_.folder, reading_.inputs};
    const Table table(root, section_, unnoted);
    const auto& keys = keys_of<RootKeys>();
    std::optional<double> last;
    for (const Sound& sound : read_sounds(given_audio(table.table(keys.video)), table.tables(keys.audio))) {
      if (sound.cue.leads()) last = std::max(last.value_or(0), sound.cue.end(measure_sound_(sound)));
    }
    if (!last)
      value.fail("is \"narration\", but there is no script here, and no sound that neither loops nor ducks",
                 "add a [[say]] or an [[audio]] table, or in a chapter [[chapter.say]] or [[chapter.audio]]");
    if (*last <= 0) value.fail("is \"narration\", but nothing of that is left after 'trim_start'");
    return *last;
  }

  /// `otherwise` is what to say if it is infinite.
  double sim_time_of(const std::function<double()>& find, const std::string& otherwise) {
    if (!may_use_motion_) throw NeedsMotion();
    const double time = find();
    if (std::isinf(time)) never_ = otherwise;
    return time;
  }

  double sim_parting(const Pair& pair) {
    return sim_time_of(
        [&] { return motion_.parting(pair); },
        fmt::format(R"("{}" and "{}" do not part)", scene_.name_of(pair.a), scene_.name_of(pair.b)));
  }

  double video_time_of(double sim_time, std::size_t changes) {
    if (std::isinf(sim_time)) return sim_time;
    const auto time = timeline(changes).time_of_moment(sim_time);
    if (!time) never_ = fmt::format("the playback does not reach {:.1f} simulated seconds", sim_time);
    return time.value_or(INFINITY);
  }

  double parting_of(const TimedTable& owner, std::size_t changes) {
    const KeySpec& key = *owner.section->find("after_parting");
    const Entry entry{*owner.node->find(key.name), key, fmt::format("{}.{}", owner.section->name, key.name)};
    return video_time_of(sim_parting(pair_named(entry, entry.as<Names>(), scene_)), changes);
  }

  /// The pair of "parting.a.b", of "parting.fan", or of "parting" where only one can be meant.
  Pair pair_in(const TimeValue& value, const Token& name) const {
    const Entry entry{*value.node, *value.key, value.path};
    if (name.text == "parting") {
      if (scene_.pairs.size() == 1) return scene_.pairs[0];
      Names all;
      for (const Pendulum& pendulum : scene_.pendulums) all.push_back(pendulum.name);
      if (all.size() != 2 && (all.size() != 1 || scene_.pendulums[0].members.size() == 1))
        value.fail_at(name, "has 'parting', but the scene does not have just one pair of pendulums",
                      "name two, as in parting.a.b");
      return pair_named(entry, all, scene_);
    }
    // A member's name has a dot of its own.
    const std::string both = name.text.substr(name.text.find('.') + 1);
    Names names{both};
    for (std::size_t dot = both.find('.'); dot != std::string::npos; dot = both.find('.', dot + 1)) {
      const Names two{both.substr(0, dot), both.substr(dot + 1)};
      const auto is_known = [&](const std::string& one) { return !members_named(one, scene_).empty(); };
      if (names.size() == 1 || std::ranges::all_of(two, is_known)) names = two;
    }
    return pair_named(entry, names, scene_);
  }

  /// Nothing if it is no moment of the motion.
  std::optional<double> motion_moment(const TimeValue& value, const Token& name, const std::string& owner,
                                      const std::string& part) {
    if (name.text == "parting" || name.text.starts_with("parting.")) return sim_parting(pair_in(value, name));
    const auto crowd = std::ranges::find(scene_.pendulums, owner, &Pendulum::name);
    if (part == "spreading" && crowd != scene_.pendulums.end() && crowd->members.size() > 1)
      return sim_time_of([&] { return motion_.spreading(crowd - scene_.pendulums.begin()); },
                         fmt::format("the members of \"{}\" do not spread", owner));
    if (!part.starts_with("firing") || std::ranges::count(motion_.firing_names(), owner) == 0)
      return std::nullopt;
    const std::string digits = part.substr(std::string_view("firing").size());
    const int number = digits.empty() ? 1 : is_position(digits) ? std::stoi(digits) : 0;
    if (number == 0) return std::nullopt;
    return sim_time_of(
        [&] { return motion_.firing(owner, number); },
        fmt::format("\"{}\" does not fire{}", owner, number > 1 ? fmt::format(" {} times", number) : ""));
  }

  [[nodiscard]] std::vector<std::string> known_moments() const {
    std::vector<std::string> known{"end", "narration", "parting"};
    for (const auto& [name, table] : tables_) known.insert(known.end(), {name + ".start", name + ".end"});
    for (const std::string& name : motion_.firing_names()) known.push_back(name + ".firing");
    for (const Pendulum& pendulum : scene_.pendulums) {
      if (pendulum.members.size() > 1) known.push_back(pendulum.name + ".spreading");
    }
    return known;
  }

  /// "step2" is the second time in a table's list `at`. Null if there is none.
  [[nodiscard]] const Node* step_named(const std::string& part, const Node& table) const {
    const Node* times = table.find("at");
    for (std::size_t i = 0; times != nullptr && i < times->children.size(); ++i) {
      if (part == fmt::format("step{}", i + 1) && by_node_.contains(&times->children[i]))
        return &times->children[i];
    }
    return nullptr;
  }

  /// Nothing if it is no moment of the video.
  std::optional<double> video_moment(const TimeValue& value, const Token& name, const std::string& owner,
                                     const std::string& part, std::size_t changes) {
    if (lower_case(name.text) == "narration") return narration_end(value, changes);
    if (name.text == "end") return end(changes);
    const auto [first, last] = tables_.equal_range(owner);
    if (first == last) return std::nullopt;
    const Node* step = step_named(part, *first->second.node);
    if (part != "start" && part != "end" && step == nullptr) return std::nullopt;
    if (const auto second = std::next(first); second != last)
      value.fail_at(
          name,
          fmt::format("has '{}', but the tables on lines {} and {} both have that name", name.text,
                      first->second.node->where.line, second->second.node->where.line),
          first->second.section == second->second.section
              ? "rename one"
              : fmt::format("rename one, or say which, as in {}.{}", first->second.section->name, name.text));
    if (step != nullptr) return time_of(*step, changes);
    return part == "start" ? start_of(first->second, changes) : end_of(first->second, changes);
  }

  /// On the clock of the key that names it.
  double moment(const TimeValue& value, const Token& name, std::size_t changes) {
    const std::size_t dot = name.text.rfind('.');
    const std::string owner = dot != std::string::npos ? name.text.substr(0, dot) : "";
    const std::string part = name.text.substr(dot + 1);
    if (const auto time = video_moment(value, name, owner, part, changes))
      return value.is_simulated() && std::isfinite(*time) ? timeline(changes).sim_time(*time) : *time;
    if (const auto time = motion_moment(value, name, owner, part))
      return value.is_simulated() ? *time : video_time_of(*time, changes);
    value.refuse_unknown(name, known_moments(),
                         "write a number, or a moment of this scene or chapter: NAME.start, NAME.end, end, "
                         "parting.A.B, EVENT.firing or CROWD.spreading");
  }

  Node& document_;
  const Section& section_;
  const Scene& scene_;
  double sim_start_;
  MotionMoments& motion_;
  const SoundMeter& measure_sound_;
  Reading& reading_;
  std::vector<TimeValue> values_ = time_values_in(document_, section_);
  std::multimap<std::string, TimedTable> tables_ = timed_tables_of(document_, section_);
  std::map<const Node*, const TimeValue*> by_node_;
  std::map<const Node*, TimedTable> after_parting_;

  bool may_use_motion_ = false;
  std::map<std::pair<const TimeValue*, std::size_t>, double> known_;
  /// Each needs the next.
  std::vector<std::pair<const TimeValue*, std::size_t>> waiting_;
  std::map<std::size_t, std::vector<Playback>> playbacks_;
  std::string never_;
};

}  // namespace

void start_at_partings(Node& document, const Section& section) {
  const auto start = [](Node& table, const Section& kind) {
    if (!counts_from_parting(table, kind) || table.find("from") != nullptr) return;
    const Node& pair = *table.find("after_parting");
    table.children.push_back({.kind = Node::Kind::number,
                              .where = pair.where,
                              .key = "from",
                              .key_where = pair.key_where,
                              .inherited = pair.inherited});
  };
  for (Node& entry : document.children) {
    const KeySpec* key = section.find(entry.key);
    if (key == nullptr || key->section == nullptr) continue;
    if (key->type == Type::table) start(entry, *key->section);
    for (std::size_t i = 0; key->type == Type::tables && i < entry.children.size(); ++i)
      start(entry.children[i], *key->section);
  }
}

NamedTimes settle_times(Node& document, const Section& section, const Scene& scene, double sim_start,
                        MotionMoments& motion, const SoundMeter& measure_sound, Reading& reading) {
  return TimeSolver(document, section, scene, sim_start, motion, measure_sound, reading).settle();
}

}  // namespace pendula
