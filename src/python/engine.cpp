// pendula._engine, whose signatures are in pendula/_engine.pyi. Texts and paths come as bytes.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "app/commands.hpp"
#include "app/fit/fit_text.hpp"
#include "app/golden/goldens.hpp"
#include "app/json/json.hpp"
#include "app/open_clip.hpp"
#include "app/track/track.hpp"
#include "keys/override.hpp"
#include "png/png.hpp"
#include "python/plain_values.hpp"
#include "python/waiting.hpp"
#include "reading/format/format.hpp"
#include "reading/format/written_values.hpp"
#include "render/open_lesson.hpp"
#include "resolve/times/lesson_times.hpp"
#include "resolve/variants.hpp"

namespace pendula::python {
namespace {

using Texts = std::vector<std::string>;
using ClipClass = py::class_<OpenClip, std::shared_ptr<OpenClip>>;

/// As result_of(), with the clip's cache in the context.
template <class Work>
auto with_clip(const OpenClip& clip, const py::object& listener, const Work& work) {
  return result_of(listener, [&](const Context& context) { return work(clip.with_cache(context)); });
}

template <class Command>
py::list table_of(const OpenClip& clip, const py::object& listener, const char* call,
                  const Command& command) {
  return to_columns(with_clip(clip, listener, [&](const Context& context) {
    static_cast<void>(clip.sampler(call));
    return table_in_memory([&](const TableOutput& output) { command(output, context); });
  }));
}

void declare_contents(ClipClass& type) {
  type.def(py::init([](const py::object& listener, const std::optional<std::string>& text,
                       const std::string& file, const Texts& settings) {
    return result_of(listener, [&](const Context& context) {
      const Overrides overrides{settings};
      return std::make_shared<OpenClip>(
          text ? open_text(*text, file, overrides, context) : open_lesson(file, overrides, context),
          overrides);
    });
  }));
  type.def("text", [](const OpenClip& clip) { return to_text(clip.lesson().text); });
  type.def("fingerprint", [](const OpenClip& clip) { return py::bytes(clip.lesson().fingerprint); });
  type.def("settled_keys", [](const OpenClip& clip, const py::object& listener) {
    return to_plain(result_of(listener, [&](const Context&) {
      Node document = parse_document(clip.lesson().text, {clip.lesson().file.string()});
      for (const std::string& setting : clip.overrides().assignments)
        apply_override(document, setting, *sections().front());
      return document;
    }));
  });
  type.def("save", [](const OpenClip& clip, const py::object& listener, const std::string& text,
                      const std::string& file, const std::map<std::string, std::string>& renamed) {
    wait_for(listener, [&](const Context&) {
      const Lesson& lesson = clip.lesson();
      if (std::error_code absent; !fs::equivalent(lesson.file, file, absent)) lesson.inputs->protect(file);
      SceneText moved(text, {lesson.file.string()});
      move_scene(moved, fs::path(file).parent_path());
      // Editing the text replaces its document.
      for (const Node document = moved.document(); const WrittenValue& name : files_named_in(document)) {
        if (renamed.contains(name.value->text))
          moved.set(name.path, string_literal(renamed.at(name.value->text)));
      }
      write_file(file, moved.text());
    });
  });
  type.def("video", [](const OpenClip& clip) {
    const Video& video = clip.lesson().video();
    return py::make_tuple(video.size.width, video.size.height, video.rate.per_second(),
                          clip.lesson().frame_count(), clip.lesson().seconds());
  });
  type.def("chapters", [](const OpenClip& clip) { return to_texts(clip.chapters()); });
  type.def("chapter", [](const OpenClip& clip, const py::object& listener, const std::string& name) {
    return result_of(listener, [&](const Context&) { return clip.chapter(name); });
  });
  type.def("pendulums", [](const OpenClip& clip, const py::object& listener) {
    return to_texts(result_of(listener, [&](const Context&) { return clip.pendulums(); }));
  });
  type.def("time_of", [](const OpenClip& clip, const py::object& listener, const std::string& moment) {
    return result_of(listener, [&](const Context&) { return time_in_lesson(clip.lesson(), moment, "time"); });
  });
}

void declare_numbers(ClipClass& type) {
  type.def("sample", [](const OpenClip& clip, const py::object& listener, const Texts& quantities,
                        const std::string& pendulum, const std::string& packed_times,
                        std::optional<int> member) {
    std::vector<double> times(packed_times.size() / sizeof(double));
    std::copy_n(packed_times.data(), times.size() * sizeof(double), reinterpret_cast<char*>(times.data()));
    SampledValues found = with_clip(clip, listener, [&](const Context& context) {
      return clip.sampler("sample()").values(quantities, {pendulum, times, member}, context);
    });
    py::list blocks;
    for (std::vector<double>& values : found.values) blocks.append(to_block(std::move(values)));
    return py::make_tuple(found.members, blocks);
  });
  type.def("swept", [](const OpenClip& clip, const py::object& listener, const std::string& pendulum) {
    return to_block(result_of(listener, [&](const Context&) {
      const Sampler& sampler = clip.sampler("swept()");
      const Pendulum& own = sampler.scene().pendulums[sampler.find(pendulum)];
      if (!own.swept) throw InputError("pendulum \"" + own.name + "\" has no 'sweep'");
      std::vector<double> values(own.members.size());
      std::ranges::transform(own.members, values.begin(), &Member::swept);
      return values;
    }));
  });
  type.def(
      "simulate", [](const OpenClip& clip, const py::object& listener, double every, const Texts& added) {
        return table_of(clip, listener, "simulate()", [&](const TableOutput& output, const Context& context) {
          simulate(clip.lesson(), every, added, output, context);
        });
      });
  type.def("map",
           [](const OpenClip& clip, const py::object& listener, int number, std::optional<double> time) {
             return table_of(clip, listener, "map()", [&](const TableOutput& output, const Context& context) {
               export_map(clip.lesson(), number, time, output, context);
             });
           });
  type.def("plot", [](const OpenClip& clip, const py::object& listener, int number) {
    return table_of(clip, listener, "plot()", [&](const TableOutput& output, const Context& context) {
      export_plot(clip.lesson(), number, output, context);
    });
  });
  type.def("horizon", [](const OpenClip& clip, const py::object& listener, const std::string& pendulum) {
    return with_clip(clip, listener, [&](const Context& context) { return clip.horizon(pendulum, context); });
  });
  type.def("check", [](const OpenClip& clip, const py::object& listener, bool with_lyapunov) {
    return with_clip(clip, listener, [&](const Context& context) {
      const CheckResult result = check(clip.lesson(), with_lyapunov, context);
      for (const Diagnostic& found : result.warnings) context.report(found);
      return json_of(result);
    });
  });
  type.def("fit", [](const OpenClip& clip, const py::object& listener, const std::string& pendulum,
                     const std::string& measured, const Texts& keys, bool compares_friction,
                     const std::string& report) {
    const FitResult result = with_clip(clip, listener, [&](const Context& context) {
      static_cast<void>(clip.sampler("fit()"));
      return fit(clip.lesson(), clip.overrides(),
                 {pendulum, measured, keys, {}, compares_friction, report, true}, context);
    });
    return py::make_tuple(json_of(result), to_text(summary_of(result)), to_text(result.text),
                          to_text(result.fit.failure));
  });
}

/// As an MP4 can hold it, with at most this many pixels on its shorter side.
Lesson shrunk(const Lesson& lesson, int shorter_side) {
  const Size size = lesson.video().size;
  const double scale = 1.0 * shorter_side / std::min(size.width, size.height);
  const auto even = [&](int side) { return 2 * static_cast<int>(side * std::min(scale, 1.0) / 2 + 1e-9); };
  return with_video(lesson, [&](Video& video) {
    video.size = {even(size.width), even(size.height)};
    video.background.alpha = 1;
  });
}

void declare_pictures(ClipClass& type) {
  type.def("frame", [](const OpenClip& clip, const py::object& listener, double time) {
    return to_block(
        with_clip(clip, listener, [&](const Context& context) { return clip.frame(time, context); }));
  });
  type.def("save_frame", [](const OpenClip& clip, const py::object& listener, const std::string& file,
                            double time, bool transparent) {
    with_clip(clip, listener, [&](const Context& context) {
      return write_frame(clip.lesson(), time, {file, transparent}, context);
    });
  });
  type.def("render", [](const OpenClip& clip, const py::object& listener, const std::string& file,
                        std::optional<double> from, std::optional<double> to, int effort, bool transparent,
                        std::optional<int> shorter_side) {
    const RenderRequest request{file, from, to, {}, static_cast<Effort>(effort), transparent};
    const VideoResult video = with_clip(clip, listener, [&](const Context& context) {
      return std::get<VideoResult>(
          render(shorter_side ? shrunk(clip.lesson(), *shorter_side) : clip.lesson(), request, context));
    });
    std::optional<double> true_until;
    for (const Trust& trust : video.trust) {
      for (const Trust::Verdict& one : trust.pendulums) {
        if (!one.measured_until) true_until = std::min(true_until.value_or(one.true_until), one.true_until);
      }
    }
    return py::make_tuple(video.size.width, video.size.height, video.frames, true_until);
  });
  type.def("page", [](const OpenClip& clip, const py::object& listener, const std::string& file, int effort,
                      std::optional<double> megabytes) {
    const PageRequest request{
        {.output = file, .effort = static_cast<Effort>(effort), .most_megabytes = megabytes}};
    // The clip's cache would keep the motion of every version.
    return to_text(result_of(listener, [&](const Context& context) {
      return write_page(clip.lesson(), request, context).file.string();
    }));
  });
  type.def("update_golden", [](const OpenClip& clip, const py::object& listener, const std::string& folder) {
    return to_texts(with_clip(clip, listener, [&](const Context& context) {
      return update_golden(clip.lesson(), folder, context);
    }));
  });
  type.def("test_golden", [](const OpenClip& clip, const py::object& listener, const std::string& folder,
                             const std::string& report_folder, const std::string& accept) {
    const SceneReport report = with_clip(clip, listener, [&](const Context& context) {
      SceneReport own = test_golden(clip.lesson(), clip.overrides(), folder, context);
      // No command could draw a clip that has no file.
      for (Failure& failure : own.failures) {
        if (!fs::exists(clip.lesson().file)) failure.command.clear();
      }
      if (!own.accept.empty()) own.accept = accept;
      if (!report_folder.empty()) write_report({own}, report_folder);
      return own;
    });
    return py::make_tuple(report.passed(), to_text(report.text()));
  });
}

py::tuple track_video(const py::object& listener, const std::string& video,
                      const std::vector<std::pair<double, double>>& bobs, std::optional<double> rate,
                      const std::string& sheet, const std::vector<double>& lengths, double length_error,
                      const std::string& marks) {
  std::vector<TableColumn> columns;
  TrackRequest request{video, "-", sheet, {}, rate, lengths, length_error, false, &columns, marks};
  for (const auto& [x, y] : bobs) request.bobs.push_back({x, y});
  std::ostringstream unused;
  const TrackResult result =
      result_of(listener, [&](const Context& context) { return track(request, unused, context); });
  return py::make_tuple(to_columns(std::move(columns)), to_text(result.text));
}

py::bytes png_of(const py::object& listener, int width, int height, const std::string& rgba) {
  return result_of(listener, [&](const Context&) {
    Image image({width, height});
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      const auto level = [&](std::size_t channel) -> Pixel {
        return static_cast<std::uint8_t>(rgba.at(4 * i + channel));
      };
      image.pixels[i] = scaled(0xFF000000 | level(0) << 16U | level(1) << 8U | level(2), level(3));
    }
    return encode_png(image, Compression::fast);
  });
}

}  // namespace
}  // namespace pendula::python

PYBIND11_MODULE(_engine, module) {
  using namespace pendula::python;
  module.attr("version") = PENDULA_VERSION;
  declare_blocks(module);
  ClipClass type(module, "OpenClip");
  declare_contents(type);
  declare_numbers(type);
  declare_pictures(type);
  module.def("track", track_video);
  module.def("new_scene", [](const py::object& listener, const std::string& name, const std::string& file) {
    return to_text(result_of(
        listener, [&](const pendula::Context&) { return pendula::new_scene(name, file)[0].string(); }));
  });
  module.def("png", png_of);
  module.def("key_declarations", key_declarations);
  module.def("processor_count", pendula::processor_count);
}
