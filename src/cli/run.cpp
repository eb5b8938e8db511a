#include "cli/run.hpp"

#include <fmt/format.h>

#include <iostream>
#include <sstream>

#include "app/fit/fit_text.hpp"
#include "app/golden/goldens.hpp"
#include "app/json/json.hpp"
#include "app/scene_files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/arguments.hpp"
#include "cli/script_list.hpp"
#include "cli/summaries.hpp"
#include "cli/terminal.hpp"
#include "os/process.hpp"
#include "os/streams.hpp"
#include "reading/format/format.hpp"
#include "render/open_lesson.hpp"
#include "resolve/times/lesson_times.hpp"
#include "studio/redirect_page.hpp"

namespace pendula {
namespace {

enum Status { success = 0, failure = 1, wrong_input = 2 };

class Runner {
 public:
  explicit Runner(const std::atomic<bool>& stop)
      : context_{1, &stop,
                 [this](std::string_view task, double done, double total) {
                   terminal_.progress(task, done, total);
                 },
                 [this](const Diagnostic& diagnostic) { terminal_.say(diagnostic.text()); }} {}

  Status run(int count, const char* const* words) {
    const auto fault = attempt([&](std::ostream&) { arguments_ = parse_arguments(count, words); });
    context_.threads = arguments_.threads;
    if (!fault) attempt([&](std::ostream& out) { dispatch(out); });
    if (!std::cout.flush() && status_ == success) {
      terminal_.say("cannot write to the standard output");
      status_ = failure;
    }
    return status_;
  }

 private:
  /// Holds a step's results until its progress line is gone.
  void print(const std::function<void(std::ostream&)>& step) {
    std::ostringstream results;
    // Rows that stream to the terminal are their own progress.
    std::error_code absent;
    terminal_.set_busy(arguments_.render.output != "-" &&
                       !fs::is_character_file(arguments_.render.output, absent));
    step(results);
    terminal_.set_busy(false);
    terminal_.clear();
    std::cout << results.str() << std::flush;
  }

  /// Reports a step's fault, and returns it. The worst of all decides the exit status.
  std::optional<std::string> attempt(const std::function<void(std::ostream&)>& step) {
    try {
      print(step);
      return std::nullopt;
    } catch (const std::exception& error) {
      terminal_.set_busy(false);
      terminal_.say(diagnostic_of(error).text());
      status_ = std::max(status_, dynamic_cast<const InputError*>(&error) != nullptr ? wrong_input : failure);
      return error.what();
    }
  }

  /// Among several scenes, a fault that does not name its own is followed by a line that does.
  void attempt_scene(const fs::path& file, bool several, const std::function<void(std::ostream&)>& step) {
    const auto fault = attempt(step);
    if (fault && several && !context_.stopping() && !fault->starts_with(file.string()))
      terminal_.say(file.string() + ": failed, as above");
  }

  /// "-" is the standard input, whose files are looked for in the current folder.
  Lesson open(const fs::path& file) {
    if (file != "-") return open_lesson(file, arguments_.overrides, context_);
    terminal_.set_busy(false);
    std::string text;
    while (text.size() <= limits::file_bytes) {
      context_.check();
      if (!standard_input_is_ready()) continue;
      const std::string piece = read_standard_input();
      if (piece.empty()) break;
      text += piece;
    }
    terminal_.set_busy(arguments_.render.output != "-");
    return open_text(text, "stdin", arguments_.overrides, context_);
  }

  /// One scene's fault does not stop the others.
  void for_each_scene(const std::vector<fs::path>& files,
                      const std::function<void(Lesson, std::ostream&)>& step) {
    for (const fs::path& file : files) {
      if (context_.stopping()) return;
      attempt_scene(file, files.size() > 1, [&](std::ostream& out) { step(open(file), out); });
    }
  }

  void dispatch(std::ostream& out) {
    const std::string& command = arguments_.command;
    const fs::path& output = arguments_.render.output;
    const auto scene = [&] { return open(arguments_.inputs.front()); };
    const StillRequest still{output, arguments_.render.transparent, arguments_.paper, &std::cout};
    if (!arguments_.text.empty()) {
      out << arguments_.text;
    } else if (command == "render") {
      render_all();
    } else if (command == "page") {
      const VideoResult page = write_page(scene(), {arguments_.render}, context_);
      out << summary_of(page);
      if (arguments_.preview) open_result(page.file);
    } else if (command == "frame") {
      if (output == "-" && standard_output_is_terminal())
        throw InputError({}, "a terminal cannot show a PNG",
                         "send it to a file or to a program, with > or |");
      const Lesson lesson = scene();
      out << summary_of(
          write_frame(lesson, time_in_lesson(lesson, arguments_.moment, "--at"), still, context_));
    } else if (command == "handout") {
      out << summary_of(write_handout(scene(), arguments_.times, still, context_));
    } else if (command == "sheet") {
      out << summary_of(write_sheet(scene(), arguments_.grid, output, context_));
    } else if (command == "simulate") {
      out << summary_of(simulate(scene(), arguments_.every, arguments_.added, {output, std::cout}, context_));
    } else if (command == "plot") {
      out << summary_of(export_plot(scene(), arguments_.number, {output, std::cout}, context_));
    } else if (command == "track") {
      arguments_.track.output = output;
      out << summary_of(track(arguments_.track, std::cout, context_));
    } else if (command == "fit") {
      run_fit(scene());
    } else if (command == "map") {
      out << summary_of(export_map(scene(), arguments_.number, arguments_.at, {output, std::cout}, context_));
    } else if (command == "check") {
      check_all();
    } else if (command == "script") {
      list_script(out);
    } else if (command == "golden update") {
      run_golden_update(out);
    } else if (command == "golden test") {
      run_golden_test(out);
    } else if (command == "new") {
      write_template(out);
    } else if (command == "studio") {
      run_studio();
    } else if (command == "cache") {
      out << summary_of(arguments_.clear ? clear_cache() : cache_use(), arguments_.clear);
    } else if (command == "join") {
      out << summary_of(join(arguments_.inputs, output, context_), output);
    } else {
      out << (arguments_.markdown ? key_reference() : json_schema());
    }
  }

  void run_studio() {
    std::optional<RedirectPage> page;
    const auto open_browser = [&](const std::string& address) {
      try {
        return launch({{"xdg-open", page.emplace(address).path().string()}});
      } catch (const std::exception& error) {
        terminal_.say(note(std::string("no browser was started: ") + error.what()).text());
        return false;
      }
    };
    const auto announce = [&](const std::string& address) {
      terminal_.set_busy(false);
      terminal_.clear();
      std::cout << address << '\n' << std::flush;
      terminal_.say(arguments_.no_open ? "the studio is at that address; press Ctrl-C to stop"
                    : open_browser(address)
                        ? "if no page appears, open that address in a browser; press Ctrl-C to stop"
                        : "open that address in a browser; press Ctrl-C to stop");
    };
    serve_studio(arguments_.studio, announce, context_);
  }

  void run_fit(const Lesson& scene) {
    FitResult result;
    print([&](std::ostream& out) {
      result = fit(scene, arguments_.overrides, arguments_.fit, context_);
      out << (arguments_.json ? json_of(result) : summary_of(result));
    });
    if (!result.fit.failure.empty())
      throw RunError({}, "the fit has not converged: " + result.fit.failure,
                     result.fit.remedy.empty() ? "start from a guess that is nearer to the real pendulum"
                                               : result.fit.remedy);
  }

  void check_all() {
    for_each_scene(arguments_.inputs, [&](const Lesson& scene, std::ostream& out) {
      const CheckResult result = check(scene, arguments_.lyapunov, context_);
      for (const Diagnostic& warning : result.warnings) context_.report(warning);
      out << (arguments_.json ? json_of(result) : summary_of(result));
      if (arguments_.strict && !result.warnings.empty()) status_ = std::max(status_, failure);
    });
  }

  void list_script(std::ostream& out) {
    arguments_.overrides.allows_missing_recordings = true;
    const ScriptResult script = review_script(open(arguments_.inputs.front()), arguments_.accept, context_);
    out << (arguments_.json ? json_of(script) : summary_of(script));
    const auto is_recorded = [](const ScriptResult::Line& line) {
      return line.status == ScriptResult::Status::recorded;
    };
    if (arguments_.strict && !std::ranges::all_of(script.lines, is_recorded)) status_ = failure;
  }

  void write_template(std::ostream& out) const {
    if (arguments_.template_name.empty()) {
      for (const Template& known : templates())
        out << fmt::format("{:<20}  {}\n", known.name, known.summary());
      return;
    }
    const std::vector<fs::path> files =
        arguments_.typed ? std::vector{new_typed_scene(arguments_.template_name, arguments_.render.output)}
                         : new_scene(arguments_.template_name, arguments_.render.output);
    for (std::size_t i = 1; i < files.size(); ++i) out << fmt::format("wrote {}\n", files[i].string());
    const std::string file = files[0].string();
    out << fmt::format("wrote {}; render it with: pendula render {}\n", file, shell_word(file));
  }

  void open_result(const fs::path& file) {
    const fs::path written = fs::absolute(file);
    if (!launch({{"xdg-open", (fs::exists(written) ? written : written.parent_path()).string()}}))
      terminal_.say("cannot open the result; install the package xdg-utils");
  }

  void render_all() {
    const RenderRequest& request = arguments_.render;
    const std::vector<fs::path> files = find_scenes(arguments_.inputs);
    if (files.size() > 1 &&
        (!request.output.empty() || !request.srt.empty() || !request.vtt.empty() || arguments_.watch)) {
      throw InputError({}, "-o, --srt, --vtt and --watch take one scene",
                       "without them, each scene gets its own file under output/");
    }
    bool preview = arguments_.preview;
    const auto render_one = [&](Lesson scene, std::ostream& out, const Context& context) {
      const auto result = render(std::move(scene), request, context);
      out << std::visit([](const auto& either) { return summary_of(either); }, result);
      if (preview) open_result(std::visit([](const auto& either) { return either.file; }, result));
    };
    if (!arguments_.watch) {
      for_each_scene(files,
                     [&](Lesson scene, std::ostream& out) { render_one(std::move(scene), out, context_); });
      return;
    }
    if (!fs::exists(files[0]))
      throw InputError({files[0].string()}, "cannot watch a scene that does not exist");
    Context watching = context_;
    // A failed attempt ends in an error, and then nothing is being waited for.
    watching.on_diagnostic = [this](const Diagnostic& diagnostic) {
      if (diagnostic.severity == Severity::error) terminal_.set_busy(false);
      context_.report(diagnostic);
    };
    watch(
        files[0], arguments_.overrides,
        [&](Lesson scene, const Context& context) {
          print([&](std::ostream& out) { render_one(std::move(scene), out, context); });
          preview = false;
        },
        watching);
  }

  /// Says what went wrong with each scene, and gives the others to `show`.
  void print_outcome(const GoldenOutcome& outcome,
                     const std::function<void(const GoldenOutcome::Entry&, std::ostream&)>& show) {
    for (const GoldenOutcome::Entry& entry : outcome.entries) {
      for (const Diagnostic& warning : entry.warnings) context_.report(warning);
      attempt_scene(entry.file, outcome.entries.size() > 1, [&](std::ostream& out) {
        entry.fault ? std::rethrow_exception(entry.fault) : show(entry, out);
      });
    }
    for (const std::string& note : outcome.notes) std::cout << "note: " << note << '\n';
  }

  void run_golden_update(std::ostream& out) {
    long long scenes = 0;
    long long changed = 0;
    print_outcome(update_goldens({arguments_.inputs, arguments_.golden_folder, arguments_.overrides,
                                  arguments_.prune, arguments_.golden_key},
                                 context_),
                  [&](const GoldenOutcome::Entry& entry, std::ostream& lines) {
                    for (const std::string& line : entry.lines) lines << line << '\n';
                    scenes += entry.file.empty() ? 0 : 1;
                    changed += std::ssize(entry.lines);
                  });
    if (status_ == success)
      out << fmt::format("{} up to date, {} changed\n", counted(scenes, "scene"), counted(changed, "file"));
  }

  void run_golden_test(std::ostream& out) {
    for (const auto& [flag, file] :
         {std::pair("--junit", arguments_.junit), std::pair("--summary", arguments_.summary)}) {
      if (file.empty()) continue;
      for (const KeyedScene& scene : list_scenes(arguments_.inputs)) {
        if (std::error_code absent; fs::equivalent(scene.file, file, absent))
          throw InputError({}, fmt::format("{} names a scene", flag), "choose another file");
      }
      check_writable(file);
    }
    GoldenOutcome outcome = test_goldens(
        {arguments_.inputs, arguments_.golden_folder, arguments_.overrides, arguments_.strict}, context_);
    print_outcome(outcome, [](const GoldenOutcome::Entry& entry, std::ostream& lines) {
      const SceneReport& report = entry.report;
      lines << (report.passed() ? fmt::format("ok      {} ({})\n", report.name,
                                              counted(static_cast<long long>(report.frames), "frame"))
                                : fmt::format("FAILED  {}\n{}", report.name, report.text()));
    });
    std::vector<SceneReport> reports;
    for (GoldenOutcome::Entry& entry : outcome.entries) {
      reports.push_back(std::move(entry.report));
      for (const fs::path& file : {arguments_.junit, arguments_.summary}) {
        if (entry.inputs && !file.empty()) entry.inputs->protect(file);
      }
    }
    if (!arguments_.junit.empty()) write_file(arguments_.junit, junit_xml(reports));
    if (!arguments_.summary.empty()) write_file(arguments_.summary, markdown_summary(reports));
    const fs::path page = write_report(reports, arguments_.report_folder);
    const auto passed = std::ranges::count_if(reports, &SceneReport::passed);
    if (passed < std::ssize(reports)) {
      status_ = std::max(status_, failure);
      out << fmt::format("wrote {}\n", page.string());
    }
    out << fmt::format("{} passed, {} failed\n", passed, std::ssize(reports) - passed);
  }

  Terminal terminal_;

  Context context_;
  Arguments arguments_;
  Status status_ = success;
};

}  // namespace

int run_command_line(int count, const char* const* words, const std::atomic<bool>& stop) {
  return Runner(stop).run(count, words);
}

}  // namespace pendula
