#include "cli/run.hpp"

#include <fmt/format.h>

#include <iostream>
#include <sstream>

#include "app/goldens.hpp"
#include "app/open_lesson.hpp"
#include "app/scene_files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "cli/arguments.hpp"
#include "cli/summaries.hpp"
#include "cli/terminal.hpp"
#include "scene/format.hpp"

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
    attempt([&](std::ostream& out) {
      arguments_ = parse_arguments(count, words);
      context_.threads = arguments_.threads;
      dispatch(out);
    });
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
    step(results);
    terminal_.clear();
    std::cout << results.str() << std::flush;
  }

  /// Reports a step's fault, and returns it. The worst of all decides the exit status.
  std::optional<std::string> attempt(const std::function<void(std::ostream&)>& step) {
    try {
      print(step);
      return std::nullopt;
    } catch (const std::exception& error) {
      terminal_.say(diagnostic_of(error).text());
      status_ = std::max(status_, dynamic_cast<const InputError*>(&error) != nullptr ? wrong_input : failure);
      return error.what();
    }
  }

  /// One scene's fault does not stop the others.
  void for_each_scene(const std::vector<fs::path>& files,
                      const std::function<void(Lesson, std::ostream&)>& step,
                      const std::function<void(const fs::path&, const std::string&)>& on_fault = {}) {
    for (const fs::path& file : files) {
      if (context_.stopping()) return;

      const auto fault =
          attempt([&](std::ostream& out) { step(open_lesson(file, arguments_.overrides), out); });
      if (!fault || context_.stopping()) continue;
      if (files.size() > 1 && !fault->starts_with(file.string()))
        terminal_.say(file.string() + ": failed, as above");
      if (on_fault) on_fault(file, *fault);
    }
  }

  void dispatch(std::ostream& out) {
    const std::string& command = arguments_.command;
    const fs::path& output = arguments_.render.output;
    const auto scene = [&] { return open_lesson(arguments_.inputs.front(), arguments_.overrides); };
    const StillRequest still{output, arguments_.render.transparent, arguments_.paper};
    if (!arguments_.text.empty()) {
      out << arguments_.text;
    } else if (command == "render") {
      render_all();
    } else if (command == "frame") {
      out << summary_of(write_frame(scene(), arguments_.at.value(), still, context_));
    } else if (command == "handout") {
      out << summary_of(write_handout(scene(), arguments_.times, still, context_));
    } else if (command == "sheet") {
      out << summary_of(write_sheet(scene(), arguments_.grid, output, context_));
    } else if (command == "simulate") {
      out << summary_of(simulate(scene(), arguments_.every, {output, std::cout}, context_));
    } else if (command == "map") {
      out << summary_of(
          export_map(scene(), arguments_.map_number, arguments_.at, {output, std::cout}, context_));
    } else if (command == "check") {
      check_all();
    } else if (command == "golden update") {
      update_goldens(out);
    } else if (command == "golden test") {
      test_goldens(out);
    } else if (command == "new") {
      write_template(out);
    } else if (command == "join") {
      out << summary_of(join(arguments_.inputs, output, context_), output);
    } else {
      out << (arguments_.markdown ? key_reference() : json_schema());
    }
  }

  void check_all() {
    for_each_scene(arguments_.inputs, [&](const Lesson& scene, std::ostream& out) {
      const CheckResult result = check(scene, arguments_.lyapunov, context_);
      for (const Diagnostic& warning : result.warnings) context_.report(warning);
      out << (arguments_.json ? json_of(result) : summary_of(result));
      if (arguments_.strict && !result.warnings.empty()) status_ = std::max(status_, failure);
    });
  }

  void write_template(std::ostream& out) const {
    if (arguments_.template_name.empty()) {
      for (const Template& known : templates()) out << fmt::format("{:<19}{}\n", known.name, known.summary());
      return;
    }
    const std::vector<fs::path> files = new_scene(arguments_.template_name, arguments_.render.output);
    for (std::size_t i = 1; i < files.size(); ++i) out << fmt::format("wrote {}\n", files[i].string());
    const std::string file = files[0].string();
    out << fmt::format("wrote {}; render it with: pendula render {}\n", file, shell_word(file));
  }

  void render_all() {
    const RenderRequest& request = arguments_.render;
    const std::vector<fs::path> files = find_scenes(arguments_.inputs);
    if (files.size() > 1 && (!request.output.empty() || !request.subtitles.empty() || arguments_.watch)) {
      throw InputError({}, "-o, --srt and --watch take one scene",
                       "without them, each scene gets its own file under output/");
    }
    bool preview = arguments_.preview;
    const auto render_one = [&](Lesson scene, std::ostream& out, const Context& context) {
      const auto result = render(std::move(scene), request, context);
      out << std::visit([](const auto& either) { return summary_of(either); }, result);
      fs::path written = fs::absolute(std::visit([](const auto& either) { return either.file; }, result));
      if (!fs::exists(written)) written = written.parent_path();
      if (preview && !launch({{"xdg-open", written.string()}}))
        terminal_.say("cannot open the result; install the package xdg-utils");
    };
    if (!arguments_.watch) {
      for_each_scene(files,
                     [&](Lesson scene, std::ostream& out) { render_one(std::move(scene), out, context_); });
      return;
    }
    if (!fs::exists(files[0]))
      throw InputError({files[0].string()}, "cannot watch a scene that does not exist");
    watch(
        files[0], arguments_.overrides,
        [&](Lesson scene, const Context& context) {
          print([&](std::ostream& out) { render_one(std::move(scene), out, context); });
          preview = false;
        },
        context_);
  }

  void report_orphans(const std::vector<fs::path>& files, std::ostream& out) const {
    for (const fs::path& orphan : orphaned_references(files, arguments_.golden_folder)) {
      out << fmt::format("note: {} holds references with no scene among those given\n", orphan.string());
    }
  }

  void update_goldens(std::ostream& out) {
    const std::vector<fs::path> files = find_scenes(arguments_.inputs);
    long long changed = 0;
    for_each_scene(files, [&](Lesson scene, std::ostream& lines) {
      for (const std::string& line : update_golden(std::move(scene), arguments_.golden_folder, context_)) {
        lines << line << '\n';
        ++changed;
      }
    });
    report_orphans(files, out);
    if (status_ == success)
      out << fmt::format("{} up to date, {} changed\n", counted(std::ssize(files), "scene"),
                         counted(changed, "file"));
  }

  void test_goldens(std::ostream& out) {
    const std::vector<fs::path> files = find_scenes(arguments_.inputs);
    if (!arguments_.junit.empty()) {
      for (const fs::path& file : files) {
        if (std::error_code absent; fs::equivalent(file, arguments_.junit, absent))
          throw InputError({}, "--junit names a scene", "choose another file");
      }
      check_writable(arguments_.junit);
    }
    std::vector<SceneReport> reports;
    for_each_scene(
        files,
        [&](Lesson scene, std::ostream& lines) {
          const SceneReport& report = reports.emplace_back(
              test_golden(std::move(scene), arguments_.overrides, arguments_.golden_folder, context_));
          lines << (report.failures.empty()
                        ? fmt::format("ok      {} ({})\n", report.name,
                                      counted(static_cast<long long>(report.frames), "frame"))
                        : fmt::format("FAILED  {}\n{}", report.name, report.text()));
        },
        [&](const fs::path& file, const std::string& fault) {
          reports.push_back({file.stem().string(), "", 0, {{fault}}});
        });
    context_.check();
    report_orphans(files, out);
    if (!arguments_.junit.empty()) write_file(arguments_.junit, junit_xml(reports));
    const fs::path page = write_report(reports, arguments_.report_folder);
    const auto failed =
        std::ranges::count_if(reports, [](const SceneReport& report) { return !report.failures.empty(); });
    if (failed > 0) {
      status_ = std::max(status_, failure);
      out << fmt::format("wrote {}\n", page.string());
    }
    out << fmt::format("{} passed, {} failed\n", std::ssize(reports) - failed, failed);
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
