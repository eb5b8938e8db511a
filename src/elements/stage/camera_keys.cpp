#include "elements/stage/camera_keys.hpp"

#include "keys/common_keys.hpp"
#include "keys/names.hpp"

namespace pendula {
namespace {

struct ShotKeys {
  Section& section;
  Key<Vec2> center{section,
                   "center",
                   "The point `[x, y]` in the middle, with y up.",
                   {.otherwise = "automatic", .unit = "m"}};
  Key<double> height{section,
                     "height",
                     "How much of the world is in view, from the bottom of the frame or panel to its top.",
                     {.otherwise = "automatic", .bounds = positive, .unit = "m"}};
  Key<double> zoom{
      section, "zoom", "Magnifies the view that `height` gives.", {.fallback = 1, .bounds = {0.001, 1000}}};
  Key<Names> follow{section,
                    "follow",
                    "A pendulum whose bob stays in the middle, in place of `center`.",
                    {.rival = "center", .refers = Refers::pendulum}};
  Key<int> bob{section,
               "bob",
               "The bob to follow, counted from 1.",
               {.otherwise = "the last", .bounds = {1, limits::links}}};

  Key<double> azimuth{section,
                      "azimuth_deg",
                      "How far the camera has gone round the vertical, from the front towards the right.",
                      {.fallback = 0, .bounds = {-36000, 36000}, .unit = "°"}};
  Key<double> elevation{section,
                        "elevation_deg",
                        "How far it is above the level. At 90 it looks straight down.",
                        {.fallback = 0, .bounds = {-90, 90}, .unit = "°"}};
  Key<double> distance{
      section,
      "distance",
      "Its distance from what it looks at. The nearer it is, the stronger the perspective.",
      {.otherwise = "twice the size of what it shows", .bounds = positive, .unit = "m", .words = "far"}};

  /// What the table leaves out stays as it is in `shot`.
  [[nodiscard]] Shot read(const Table& table, const Scene& scene, Shot shot) const {
    if (table.given(follow)) {
      const MemberId of = read_member(table, follow, scene);
      shot.follow = {of, scene.pendulums[of.pendulum].bob_count() - 1};
    }
    if (const auto point = table.given(center)) {
      shot.center = point;
      shot.follow.reset();
    }
    if (shot.follow) {
      const auto bobs = static_cast<double>(scene.pendulums[shot.follow->of.pendulum].bob_count());
      if (const auto number = table.given(bob, {Bounds{1, bobs}})) shot.follow->bob = *number - 1;
    }
    if (const auto metres = table.given(height)) shot.height = metres;
    shot.zoom = table.given(zoom).value_or(shot.zoom);
    if (const auto degrees = table.given(azimuth)) shot.azimuth = *degrees * radians_per_degree;
    if (const auto degrees = table.given(elevation)) shot.elevation = *degrees * radians_per_degree;
    if (const auto metres = table.given(distance)) shot.distance = metres;
    return shot;
  }

  void describe(const Shot& shot, Facts& facts) const {
    facts.add(center, shot.follow ? std::nullopt : shot.center);
    facts.add(height, shot.height);
    facts.add(zoom, shot.zoom);
    facts.add(azimuth, shot.azimuth / radians_per_degree);
    facts.add(elevation, shot.elevation / radians_per_degree);
    facts.add(distance, shot.distance);
    facts.add(follow, shot.follow ? std::optional(shot.follow->of) : std::nullopt);
    facts.add(bob, shot.follow ? std::optional(static_cast<int>(shot.follow->bob) + 1) : std::nullopt);
  }
};

struct MoveKeys {
  Section section{
      .name = "move", .header = "`[[camera.move]]`", .example = "zoom = 1.5", .noun = "camera move"};
  Key<double> at{section,
                 "at",
                 "The video time at which the move starts. Keys left out keep their values.",
                 {.required = true, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> ease{section,
                   "ease",
                   "How long the move takes.",
                   {.fallback = 1, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  ShotKeys shot{section};
};

struct CameraKeys {
  Section section{"camera", "`[camera]` and `[panel.camera]`"};
  ShotKeys shot{section};
  Key<Camera::Fit> fit{
      section,
      "fit",
      "What the automatic camera keeps in view: every place that the energy could reach, or "
      "only the motion that is shown. For a typed pendulum it is at most the motion. With `fill`, the motion "
      "fills the height of a narrow frame, and the camera follows it sideways.",
      {.fallback = Camera::Fit::reach, .words = "reach motion fill"}};
  Key<double> orbit{section,
                    "orbit_deg",
                    "How far it goes round the vertical in each second of the video.",
                    {.fallback = 0, .bounds = {-720, 720}, .unit = "°/s"}};
  TableKey move{section, "move", keys_of<MoveKeys>().section, "A change of view.", Type::tables};
};

}  // namespace

const Section& camera_section() { return keys_of<CameraKeys>().section; }

Camera read_camera(const Table& table, const Scene& scene) {
  const auto& keys = keys_of<CameraKeys>();
  const auto& move_keys = keys_of<MoveKeys>();
  Camera camera{keys.shot.read(table, scene, {.zoom = keys.shot.zoom.fallback()})};
  camera.fit = table[keys.fit];
  camera.orbit = table[keys.orbit] * radians_per_degree;
  ChangeOrder order(scene.duration);
  for (const Table& entry : table.tables(keys.move)) {
    const Camera::Move move{
        entry[move_keys.at], entry[move_keys.ease],
        move_keys.shot.read(entry, scene, camera.moves.empty() ? camera.shot : camera.moves.back().shot),
        entry.where()};
    if (order.admit(entry, move_keys.at, move.at, move.ease)) camera.moves.push_back(move);
  }
  return camera;
}

void describe_camera(const Camera& camera, const std::string& owner, Record& record) {
  const auto& keys = keys_of<MoveKeys>();
  Facts first = add_to_record(record, owner + "camera");
  keys.shot.describe(camera.shot, first);
  first.add(keys_of<CameraKeys>().fit, camera.fit);
  first.add(keys_of<CameraKeys>().orbit, camera.orbit / radians_per_degree);
  for (std::size_t i = 0; i < camera.moves.size(); ++i) {
    Facts facts = add_to_record(record, (owner == "the " ? "" : owner) + "camera move", i + 1);
    facts.add(keys.at, camera.moves[i].at);
    facts.add(keys.ease, camera.moves[i].ease);
    keys.shot.describe(camera.moves[i].shot, facts);
  }
}

}  // namespace pendula
