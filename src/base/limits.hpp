#pragma once

#include <cstddef>

/// Input past these is refused before any work. docs/reference/scenes.md states them.
namespace pendula::limits {

constexpr std::size_t file_bytes = 1 << 20;
constexpr int nesting = 16;
constexpr std::size_t chapters = 200;
/// Lessons that include one another.
constexpr std::size_t include_depth = 8;
constexpr std::size_t chapter_name_bytes = 200;
constexpr int links = 128;
constexpr int exact_links = 16;
constexpr double seconds = 86'400;
constexpr double steps = 1e9;
constexpr int side = 8192;
constexpr double fps = 1000;
constexpr std::size_t text_bytes = 2000;
/// How deep an expression's brackets go.
constexpr int brackets = 100;
/// Of a typed pendulum: its coordinates, and likewise its first-order variables; the entries of one of its
/// tables of names; and the operations in all that is derived.
constexpr std::size_t coordinates = 16;
constexpr std::size_t names = 300;
constexpr std::size_t graph_nodes = 100'000;
/// Of one typed pendulum, and likewise the pegs that one string can meet, and the pendulums that can collide
/// with each other.
constexpr std::size_t events = 32;
/// Pendulums that are drawn one by one, with those of sweeps.
constexpr int pendulums = 1000;
/// Members of a sweep that is only measured, and the dots of one plot.
constexpr int swept = 20'000;
constexpr double dots = 5e6;
/// Plots, captions and the like, of each kind.
constexpr std::size_t elements = 1000;
constexpr std::size_t bullets = 50;
/// The steps of one equation, and the animations of one scene.
constexpr std::size_t equation_steps = 50;
constexpr std::size_t animations = 200;
/// Of a page: the combinations of its choices, the answers to one question, all its video, and its size as
/// one file.
constexpr std::size_t versions = 256;
constexpr std::size_t answers = 12;
constexpr double page_hours = 4;
constexpr double page_megabytes = 200;
/// The recording of one line.
constexpr double line_seconds = 600;
/// How far a moment of the motion is looked for, in a video whose length depends on it.
constexpr double sim_searched = 600;
/// Times that each wait for the next.
constexpr std::size_t time_depth = 1500;
/// Of one [[sound]], and the seconds of all the voices of a scene.
constexpr std::size_t voices = 100;
constexpr double voice_seconds = 40'000;
/// Ensemble members or map cells in a scene, each counted once for every link.
constexpr double crowd_links = 32e6;
constexpr int members = 10'000'000;
/// Of a video that is tracked or shown. Its sides are limited by `side`.
constexpr double footage_seconds = 3600;
constexpr std::size_t footage_frames = 500'000;
constexpr std::size_t footage_gibibytes = 16;
constexpr std::size_t tracked_bobs = 16;
/// The largest size, and the inverse of the smallest, of a length, mass or other physical value.
constexpr double magnitude = 1e9;

}  // namespace pendula::limits
