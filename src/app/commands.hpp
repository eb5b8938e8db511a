#pragma once

#include <ostream>
#include <variant>

#include "app/results.hpp"
#include "base/context.hpp"
#include "files/files.hpp"
#include "media/parts/parts.hpp"
#include "raster/vector.hpp"
#include "resolve/load.hpp"

// One function for each command. Each returns what it did, and reports warnings to the Context as they arise.
// A wrong scene or request is an InputError, and any other exception means that the work failed.
namespace pendula {

struct RenderRequest {
  /// By default, a file under output/ that is named after the scene.
  fs::path output;
  std::optional<double> from;
  std::optional<double> to;
  std::optional<Part> part;
  Effort effort = Effort::normal;
  bool transparent = false;
  /// Whether the command line has changed the size or the rate.
  bool resized = false;
  /// Write only the last frame, as a picture.
  bool last_frame = false;
  /// Files to write the subtitles to, and whether the video has them as a track.
  fs::path srt;
  fs::path vtt;
  bool subtitle_track = false;
  /// Whether encoded segments are read from the cache, and written to it.
  bool cached = true;
  /// The quality is lowered until the file is no larger.
  std::optional<double> most_megabytes;

  // These are only for the default output.
  /// Such as "webm", in place of the usual one.
  std::optional<std::string> extension;
  /// Those of --set that the lesson was loaded with.
  std::vector<std::string> assignments;
  /// From an editor, a number that differs for each scene that it has opened. Until a scene is saved, its
  /// name does not tell it from another.
  std::optional<int> open_scene;
};

std::variant<VideoResult, StillResult> render(Lesson lesson, const RenderRequest& request,
                                              const Context& context);

struct PageRequest {
  /// Its output is an HTML file, or a folder. It has no times, part or subtitle files.
  RenderRequest render;
  /// If the lesson has been given another size since it was read, that size, which its versions then get too.
  std::optional<Size> size;
};

/// A page that plays every version of a lesson that its choices make.
VideoResult write_page(const Lesson& lesson, const PageRequest& request, const Context& context);

struct StillRequest {
  fs::path output;
  bool transparent = false;
  /// For a PDF.
  std::optional<Paper> paper;
  /// It gets a PNG if the output is "-".
  std::ostream* stream = nullptr;
};

/// PNG, SVG or PDF.
StillResult write_frame(Lesson lesson, double time, const StillRequest& request, const Context& context);
/// A PDF with a page for each of these times, or else for the end of each chapter, followed by its
/// derivations and its script.
HandoutResult write_handout(Lesson lesson, const std::vector<double>& times, const StillRequest& request,
                            const Context& context);
/// `grid` is in pictures across and down.
SheetResult write_sheet(Lesson lesson, Size grid, const fs::path& output, const Context& context);

/// Where a table goes: as CSV to a file, or if that is "-" to the stream, or else into memory.
struct TableOutput {
  fs::path file;
  std::ostream& stream;
  std::vector<TableColumn>* columns = nullptr;
};

/// The table that a command writes to the output that it is given.
[[nodiscard]] std::vector<TableColumn> table_in_memory(
    const std::function<void(const TableOutput&)>& command);

/// `added` are quantities for more columns.
TableResult simulate(const Lesson& lesson, double every, const std::vector<std::string>& added,
                     const TableOutput& output, const Context& context);
/// The values of map `number`, from 1, at a video time, or else at the end.
TableResult export_map(const Lesson& lesson, int number, std::optional<double> time,
                       const TableOutput& output, const Context& context);

/// What plot `number`, from 1, shows at the end.
TableResult export_plot(const Lesson& lesson, int number, const TableOutput& output, const Context& context);

struct FitRequest {
  /// Either may be left out where only one pendulum can be meant.
  std::string pendulum;
  std::string measured;
  std::vector<std::string> keys;
  /// With none, no scene is written.
  fs::path output;
  bool compares_friction = false;
  /// A PDF of one page, if one is wanted.
  fs::path report;
  /// Whether the result is to have the fitted scene's text.
  bool wants_text = false;
};

/// `overrides` are those that the lesson was loaded with.
FitResult fit(const Lesson& lesson, const Overrides& overrides, const FitRequest& request,
              const Context& context);

/// Its warnings are in the result, and are not reported as well.
[[nodiscard]] CheckResult check(const Lesson& lesson, bool with_lyapunov, const Context& context);

/// Lists the lines of a lesson that was loaded with `allows_missing_recordings`. It notes the present text of
/// each recording that is new, and with `accept` also of each that was made for another text.
ScriptResult review_script(const Lesson& lesson, bool accept, const Context& context);

Joined join(const std::vector<fs::path>& parts, const fs::path& output, const Context& context);

struct Template {
  std::string name;
  std::string_view text;
  /// From the comment that it starts with.
  [[nodiscard]] std::string_view summary() const { return text.substr(2, text.find('\n') - 2); }
};
[[nodiscard]] const std::vector<Template>& templates();
[[nodiscard]] std::vector<std::string> template_names();
/// What new_scene() would write: the scene first, and then the files that it reads and that are not there
/// yet.
[[nodiscard]] std::vector<std::pair<fs::path, std::string_view>> files_of_template(const std::string& name,
                                                                                   const fs::path& output);

/// Returns the files that it wrote: the scene, by default NAME.toml, and then those beside it that it reads.
/// A file that exists is never replaced.
std::vector<fs::path> new_scene(const std::string& name, const fs::path& output);

/// Writes a template, or the scene in a file, with its chains as typed pendulums. By default that is to
/// NAME-typed.toml. A file that exists is never replaced.
fs::path new_typed_scene(const std::string& name, const fs::path& output);

/// Gives `action` the scene now, and again whenever it or a file that it uses changes, cutting short a call
/// that is still running, until the context is stopped. Faults are reported, and do not end it.
[[noreturn]] void watch(const fs::path& file, const Overrides& overrides,
                        const std::function<void(Lesson, const Context&)>& action, const Context& context);

}  // namespace pendula
