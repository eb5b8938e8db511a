#include "scene/keys.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace pendula {
namespace {

using enum Type;
using Keys = std::vector<Key>;

Keys operator+(Keys keys, const Keys& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

// clang-format off
std::vector<Section> make_sections() {
  constexpr std::string_view methods = "rk4 euler semi-implicit-euler exact";
  constexpr std::string_view colormaps = "spectrum ember ocean";
  const Keys words{
    {"text", text, "", "Plain text, never markup."},
    {"tex", text, "", "A LaTeX formula in math mode, in place of `text`."}};
  const Keys label{
    {"label", text, "", "Its label, as plain text."},
    {"tex", text, "", "A LaTeX formula in math mode, in place of `label`."}};
  const Keys timing{
    {"from", number, "0", "The video time at which it starts to appear."},
    {"to", number, "the end", "The video time by which it has gone."},
    {"after_parting", texts, "", "Two pendulums. `from` and `to` then count from the moment they visibly part."},
    {"enter", choice, "`\"fade\"`, or `\"none\"` from time 0", "How it appears. Text can be written on.", "none fade write"},
    {"exit", choice, "`\"fade\"`", "How it goes, if it goes before the end.", "none fade write"},
    {"transition", number, "0.5, or 1.5 to write", "Seconds that appearing and going each take."}};
  const Key position{"position", numbers, "automatic", "Its centre `[x, y]`, as shares of the frame from the top left."};
  const Key place{"place", numbers, "automatic", "`[left, top, width, height]`, as shares of the frame."};
  const Key ink{"color", color, "the theme's ink", "Its colour."};
  const Keys shot{
    {"center", numbers, "automatic", "The point `[x, y]` in the middle, in metres with y up."},
    {"height", number, "automatic", "Metres from the bottom of the frame, or of its panel, to the top."},
    {"zoom", number, "1", "Magnifies the view that `height` gives."},
    {"follow", text, "", "A pendulum whose bob stays in the middle, in place of `center`."},
    {"bob", whole, "the last", "The bob to follow, counted from 1."}};
  const Key style{"style", table, "", "How pivots, rods and bobs are drawn.", "style"};
  const Key trail{"trail", table, "", "The paths that bobs leave.", "trail"};

  return {
    {"scene", "The top level", {
      {"format", whole, "1", "The version of the scene format."},
      {"duration", number, "required", "Seconds of moving video."},
      {"hold", number, "0", "Seconds for which the final picture stays afterwards."},
      {"theme", choice, "`\"dark\"`, or `\"light\"` on a pale `video.background`", "The colours of the background, text and axes.", "dark light"},
      {"palette", choice, "`\"manim\"`", "The colours that pendulums get by default.", "manim colorblind"},
      {"title", table, "", "The heading at the top of the frame.", "title"},
      {"font", table, "", "The typeface of all plain text.", "font"},
      {"video", table, "", "Size, rate and encoding.", "video"},
      {"camera", table, "", "What part of the world is seen.", "camera"},
      {"physics", table, "", "Gravity and the integrator.", "physics"},
      style, trail,
      {"pendulum", tables, "required", "A pendulum, or a family of them.", "pendulum"},
      {"panel", tables, "one for all", "A part of the frame with its own pendulums and camera.", "panel"},
      {"layout", table, "", "How panels, plots and the legend are arranged.", "layout"},
      {"plot", tables, "", "A graph drawn as time passes.", "plot"},
      {"marker", tables, "", "A moment marked on the plots against time.", "marker"},
      {"map", tables, "", "A picture in which each cell is a start.", "map"},
      {"caption", tables, "", "Text shown for a while at the foot of the frame.", "caption"},
      {"readout", tables, "", "A live number.", "readout"},
      {"annotation", tables, "", "An arc, label or arrow that moves with a pendulum.", "annotation"},
      {"playback", tables, "", "A change of speed, or a jump in simulated time.", "playback"},
      {"golden", table, "", "Which frames the golden commands keep.", "golden"}}},
    {"title", "`[title]`", words + Keys{{"size", number, "67.25", "The font size. A long title shrinks and wraps."}, ink, position} + timing},
    {"font", "`[font]`", {
      {"family", text, "Latin Modern Roman", "The name of an installed font."},
      {"file", text, "", "A font file, found from the scene's folder, in place of `family`."}}},
    {"video", "`[video]`", {
      {"size", wholes, "`[1920, 1080]`", "Width and height in pixels."},
      {"fps", number, "60", "Frames per second. 29.97 and `\"30000/1001\"` are the same rate."},
      {"background", color, "the theme's", "The colour behind everything."},
      {"quality", whole, "set by `--effort`", "The quantiser of MP4 and WebM, from 1 (finest) to 51."},
      {"motion_blur", number, "0", "The share of each frame's time for which the shutter is open, up to 1."},
      {"audio", text, "", "A sound file, found from the scene's folder, and cut to the video's length."}}},
    {"camera", "`[camera]` and `[panel.camera]`", shot + Keys{{"move", tables, "", "A change of view.", "move"}}},
    {"move", "`[[camera.move]]`", Keys{
      {"at", number, "required", "The video time at which the move starts. Keys left out keep their values."},
      {"ease", number, "1", "Seconds that the move takes."}} + shot},
    {"physics", "`[physics]`", {
      {"gravity", number, "9.80665", "In m/s². It may be 0."},
      {"step", number, "automatic", "The integrator's step in simulated seconds. The automatic one suits every pendulum that has none of its own."},
      {"method", choice, "`\"rk4\"`", "The integrator. `\"exact\"` ignores `step`.", methods}}},
    {"style", "`[style]` and `[pendulum.style]`", {
      {"hide", choices, "`[]`", "Parts that are not drawn.", "pivot rods bobs trail"},
      {"pivot_radius", number, "10.8", "The radius of the pivot."},
      {"pivot_color", color, "the theme's ink", "The colour of the pivot."},
      {"rod_width", number, "4.05", "The width of the rods. Uniform rods, sweeps and ensembles have their own defaults."},
      {"rod_color", color, "gray", "The colour of the rods. In a sweep or ensemble, and for uniform rods, the bobs' by default."},
      {"bob_radius", number, "10.8", "The radius of the bobs. Smaller by default in a sweep or ensemble."}}},
    {"trail", "`[trail]` and `[pendulum.trail]`", {
      {"bobs", wholes, "the last", "The bobs that leave a trail, counted from 1."},
      {"opacity", number, "0.8", "From 0 to 1, at the bob."},
      {"width", number, "4.05", "The width of the line. Thinner by default in a sweep or ensemble."},
      {"fade", number, "3", "Simulated seconds until a point has vanished, or `\"never\"`."},
      {"color", color, "its bob's", "The colour of the line."}}},
    {"pendulum", "`[[pendulum]]`", Keys{
      {"name", text, "its number, from 1", "What other tables, `--set` and the data call it."},
      {"like", text, "", "Another pendulum, whose physics this one takes before its own keys."},
      {"lengths", numbers, "required", "The links' lengths in metres, from the pivot down."},
      {"masses", numbers, "1 each", "The links' masses in kilograms."},
      {"angles_deg", numbers, "required", "Each link's angle from straight down, counter-clockwise."},
      {"angles_rad", numbers, "", "The same in radians."},
      {"velocities_deg", numbers, "0 each", "Each link's angular velocity in degrees per second."},
      {"velocities_rad", numbers, "", "The same in radians per second."},
      {"nudge_deg", numbers, "0 each", "Degrees added to the angles."},
      {"nudge_rad", numbers, "", "The same in radians."},
      {"pivot", numbers, "`[0, 0]`", "Where it hangs, in metres."},
      {"links", choice, "`\"point\"`", "A point mass on a massless rod, or a uniform rod.", "point rod"},
      {"gravity", number, "that of `[physics]`", "In m/s². It may be 0."},
      {"method", choice, "that of `[physics]`", "The integrator.", methods},
      {"step", number, "that of `[physics]`", "Its own step in simulated seconds. It then moves the same whatever else is in the scene."},
      {"damping", number, "0", "Drag, per second: one link obeys θ'' + damping θ' + (g/L) sin θ = 0."},
      {"torque", table, "", "A periodic torque on the first link.", "torque"},
      {"shake", table, "", "An oscillation of the pivot.", "shake"},
      {"colors", colors, "from the palette", "One colour for each bob."},
      {"color", color, "", "One colour for all bobs, in place of `colors`."},
      {"visible", flag, "true", "With false it is only simulated, for plots and maps."}} + label + Keys{
      style, trail,
      {"sweep", table, "", "Copies that differ in one value.", "sweep"},
      {"ensemble", table, "", "Copies whose starting angles are spread evenly.", "ensemble"}}},
    {"torque", "`[pendulum.torque]`", {
      {"amplitude", number, "required", "In N·m. The torque is amplitude · cos(2π · frequency_hz · t)."},
      {"frequency_hz", number, "required", "Cycles per simulated second. With 0 the torque is steady."}}},
    {"shake", "`[pendulum.shake]`", {
      {"amplitude", numbers, "required", "`[x, y]` in metres. The pivot is moved by amplitude · cos(2π · frequency_hz · t)."},
      {"frequency_hz", number, "required", "Cycles per simulated second."}}},
    {"sweep", "`[pendulum.sweep]`", {
      {"vary", text, "required", "`theta1_deg`, `theta1_rad`, `omega1_deg`, `omega1_rad`, `length1` or `mass1` (for any link), `gravity`, `damping` or `torque`."},
      {"range", numbers, "", "The first and last value."},
      {"count", whole, "required with `range`", "How many pendulums there are."},
      {"values", numbers, "", "Every value, in place of `range` and `count`."},
      {"colormap", choice, "`\"spectrum\"`", "The colours from first to last.", colormaps}}},
    {"ensemble", "`[pendulum.ensemble]`", {
      {"count", whole, "required", "How many members there are. More than 100 are drawn as light."},
      {"spread_deg", numbers, "required", "Member i of n starts at angles + spread · i / (n - 1)."},
      {"spread_rad", numbers, "", "The same in radians."},
      {"show", choice, "`\"rods\"`", "What is drawn of each member.", "rods tips both"},
      {"colormap", choice, "`\"spectrum\"`", "The colours from first to last.", colormaps},
      {"exposure", number, "1", "Multiplies the automatic exposure of the light."}}},
    {"panel", "`[[panel]]`", Keys{{"of", texts, "required", "The pendulums in it."}} + label + Keys{
      {"camera", table, "the scene's", "Its own camera.", "camera"}, place}},
    {"layout", "`[layout]`", {
      {"columns", whole, "automatic", "Panels in each row."},
      {"same_scale", flag, "true", "Whether panels with automatic cameras share one scale."},
      {"legend", flag, "true if a pendulum has a label", "Whether to list the pendulums by colour."},
      {"plot_share", number, "automatic", "The share of the room that plots and maps get, from 0.1 to 0.9."}}},
    {"plot", "`[[plot]]`", Keys{
      {"kind", choice, "required", "What sort of graph it is.", "time phase separation energy poincare"},
      {"of", texts, "all that it can take", "The pendulums shown. A separation takes two, and energy bars one."},
      {"x", text, "`\"theta1\"`", "The quantity across a phase or Poincaré plot."},
      {"y", texts, "the angles, or `\"omega1\"`", "The quantity up the plot. A time plot takes several of one unit."},
      {"section", text, "the drive, or `\"theta1\"`", "A Poincaré plot gets a dot as this angle passes through 0, or for `\"drive\"` once each period."},
      {"wrap", flag, "true, but false against time", "Whether angles are kept within half a turn of 0, or of the middle of a given range."},
      {"x_range", numbers, "automatic", "The lowest and highest value across."},
      {"y_range", numbers, "automatic", "The lowest and highest value up."},
      {"sim_from", number, "0", "The simulated time before which nothing is plotted."}} + label + Keys{place} + timing},
    {"marker", "`[[marker]]`", Keys{
      {"sim_at", number, "required, or 0 with `after_parting`", "The simulated time to mark."},
      {"after_parting", texts, "", "Two pendulums. `sim_at` then counts from the moment they visibly part."}} + label + Keys{ink}},
    {"map", "`[[map]]`", Keys{
      {"kind", choice, "`\"flip\"`", "Time to the first flip, the current angles, or divergence from a neighbour.", "flip angles divergence"},
      {"of", text, "the first", "The pendulum whose chain, and other starting values, every cell has."},
      {"x", text, "`\"theta1_deg\"`", "The starting value across: an angle or angular velocity, with its unit."},
      {"y", text, "`\"theta2_deg\"`", "The starting value upward."},
      {"x_range", numbers, "a whole turn", "The values at the left and right edge. Required for a velocity."},
      {"y_range", numbers, "a whole turn", "The values at the bottom and top edge."},
      {"cells", wholes, "`[400, 400]`", "Cells across and up."},
      {"colormap", choice, "`\"ember\"`", "The colours of a flip or divergence map.", colormaps},
      {"mark", texts, "", "Pendulums whose starts are ringed on the map, in their colours."}} + label + Keys{place}},
    {"caption", "`[[caption]]`", words + Keys{{"size", number, "46", "The font size."}, ink, position} + timing +
      Keys{{"subtitle", text, "its text, or its formula as plain text", "What `--srt` writes for it. `\"\"` leaves it out."}}},
    {"readout", "`[[readout]]`", Keys{
      {"quantity", text, "`\"time\"`", "`time`, `separation`, or any quantity of a plot."},
      {"of", texts, "the first", "The pendulum, or two for a separation."},
      {"digits", whole, "2", "Digits after the decimal point."}} + label + Keys{
      {"size", number, "38", "The font size."}, ink, position} + timing},
    {"annotation", "`[[annotation]]`", Keys{
      {"kind", choice, "required", "An angle's arc, a length or mass label, or a velocity arrow.", "angle length mass velocity"},
      {"of", text, "the first", "The pendulum."},
      {"link", whole, "every link", "The link, counted from 1."}} + label + Keys{
      {"size", number, "38", "The font size."}, ink} + timing},
    {"playback", "`[[playback]]`", {
      {"at", number, "required", "The video time of the change."},
      {"speed", number, "unchanged", "Simulated seconds for each video second. 0 pauses, and below 0 rewinds."},
      {"ease", number, "0", "Seconds over which the speed changes."},
      {"sim_from", number, "", "A simulated time to jump to, for a replay or a skip."}}},
    {"golden", "`[golden]`", {
      {"times", numbers, "five, and one in each caption", "The video times of the frames to keep."},
      {"size", wholes, "the video's", "The size of the references."},
      {"tolerance", whole, "3", "Levels, of 255, by which a colour may differ. 0 demands identical pixels."}}},
  };
}
// clang-format on

}  // namespace

std::vector<std::string> Key::words() const {
  std::istringstream all{std::string(detail)};
  std::vector<std::string> found;
  for (std::string word; all >> word;) found.push_back(word);
  return found;
}

const Key* Section::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &Key::name);
  return found == keys.end() ? nullptr : &*found;
}

const std::vector<Section>& sections() {
  static const std::vector<Section> all = make_sections();
  return all;
}

const Section& section(std::string_view name) {
  const auto found = std::ranges::find(sections(), name, &Section::name);
  if (found == sections().end()) throw std::logic_error("no section named " + std::string(name));
  return *found;
}

}  // namespace pendula
