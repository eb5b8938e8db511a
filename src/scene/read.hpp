#pragma once

#include <numbers>

#include "scene/scene.hpp"
#include "scene/table.hpp"

// The stages of turning tables into a Scene, in the order that they run, and the values that they share.
namespace pendula {

void read_pendulums(const Table& root, Scene& scene);
/// A part of read_pendulums(). `most_links` is that of the scene's longest chain.
void read_look(const Table& root, const Table& table, std::size_t index, std::size_t most_links,
               Scene& scene);
/// A part of read_look(): turns the one member into those of the table's sweep or ensemble, if it has either.
void read_family(const Table& table, const Theme& theme, Pendulum& pendulum);
/// Panels, cameras, the layout and playback.
void read_staging(const Table& root, Scene& scene);
/// Plots, markers and maps.
void read_charts(const Table& root, Scene& scene);
/// The title, captions, readouts and annotations.
void read_words(const Table& root, Scene& scene);
/// Warns of keys that were read, but that the rest of the scene leaves without effect.
void warn_of_idle_keys(const Table& root, const Scene& scene);

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr Bounds text_sizes{1, 1000};
constexpr std::string_view per_link = "one for each of the lengths";

[[nodiscard]] std::optional<Vec2> read_point(const Table& table, std::string_view key,
                                             Bounds bounds = any_value);
[[nodiscard]] std::optional<Size> read_size(const Table& table, std::string_view key, Bounds bounds);
[[nodiscard]] std::optional<Place> read_place(const Table& table);
[[nodiscard]] std::optional<Range> read_range(const Table& table, std::string_view key);
/// `stem`_deg or `stem`_rad, in radians.
[[nodiscard]] std::optional<std::vector<double>> read_angles(const Table& table, const std::string& stem,
                                                             std::size_t links);
/// `plain_key` or "tex".
[[nodiscard]] Text read_text(const Table& table, std::string_view plain_key);
[[nodiscard]] Timing read_timing(const Table& table, Scene& scene);

/// Every member that a name stands for: "a" is all of a pendulum's, and "a.3" is one.
[[nodiscard]] std::vector<MemberId> find_members(const Table& table, std::string_view key,
                                                 const std::string& name, const Scene& scene);
/// The first member named under `key`, or else the scene's first.
[[nodiscard]] MemberId read_member(const Table& table, std::string_view key, const Scene& scene);
/// Two names, or one that has several members, whose first and last are taken. The scene notes the pair.
[[nodiscard]] Pair read_pair(const Table& table, std::string_view key, Scene& scene);
void note_pair(Scene& scene, const Pair& pair);

/// A name such as "theta2_deg", taken apart.
struct LinkValue {
  std::string stem;
  std::optional<std::size_t> link;  // from 0
  std::string unit;
};
[[nodiscard]] LinkValue split_name(const Table& table, std::string_view key, const std::string& name,
                                   std::size_t links);
[[nodiscard]] Quantity to_quantity(const Table& table, std::string_view key, const std::string& name,
                                   std::size_t links);

}  // namespace pendula
