#pragma once

#include <ostream>

#include "base/context.hpp"
#include "base/files.hpp"
#include "media/parts.hpp"
#include "scene/load.hpp"

// One function for each command. Results go to `out`, and warnings to the Context's notices.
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
  fs::path subtitles;
};

/// Returns the file that it wrote.
fs::path render(Scene scene, const RenderRequest& request, std::ostream& out, const Context& context);

/// PNG, SVG or PDF.
void write_frame(Scene scene, double time, const fs::path& output, bool transparent, std::ostream& out,
                 const Context& context);
/// `grid` is in pictures across and down.
void write_sheet(Scene scene, Size grid, const fs::path& output, std::ostream& out, const Context& context);

/// An output of "-" is `out`.
void simulate(const Scene& scene, double every, const fs::path& output, std::ostream& out,
              const Context& context);
/// The values of map `number`, from 1, at a video time, or else at the end.
void export_map(const Scene& scene, int number, std::optional<double> time, const fs::path& output,
                std::ostream& out, const Context& context);

struct CheckRequest {
  bool json = false;
  bool lyapunov = false;
};

/// Returns the number of warnings.
std::size_t check(Scene scene, const CheckRequest& request, std::ostream& out, const Context& context);

void join(const std::vector<fs::path>& parts, const fs::path& output, std::ostream& out,
          const Context& context);

/// With no name, lists the templates. The output is never replaced, and by default is NAME.toml.
void new_scene(const std::string& name, const fs::path& output, std::ostream& out);
[[nodiscard]] std::vector<std::string> template_names();

/// Calls `action` now and after every change of `file`, cutting short a call that is still running, until the
/// work is stopped. Its faults become notices.
[[noreturn]] void watch(const fs::path& file, const std::function<void(const Context&)>& action,
                        const Context& context);

}  // namespace pendula
