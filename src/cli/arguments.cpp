#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "base/text.hpp"
#include "cli/manual.hpp"
#include "render/versions.hpp"

namespace pendula {
namespace {

/// Two whole numbers with one of `joints` between them.
std::pair<int, int> two_numbers(const std::string& flag, const std::string& text, std::string_view joints,
                                const std::string& example) {
  std::pair<int, int> numbers;
  const char* end = text.data() + text.size();
  const char* joint = std::from_chars(text.data(), end, numbers.first).ptr;
  if (joint == end || joints.find(*joint) == std::string_view::npos ||
      std::from_chars(joint + 1, end, numbers.second).ptr != end || numbers.first < 1 || numbers.second < 1) {
    throw InputError(
        fmt::format("{} is '{}', but it takes two whole numbers from 1, as in {}", flag, text, example));
  }
  return numbers;
}

Point point_named(const std::string& text) {
  const std::vector<std::string> numbers = CLI::detail::split(text, ',');
  Point point;
  if (numbers.size() != 2 || !CLI::detail::lexical_cast(trimmed(numbers[0]), point.x) ||
      !CLI::detail::lexical_cast(trimmed(numbers[1]), point.y))
    throw InputError(fmt::format("--at is '{}', but it takes two numbers of pixels, as in 640,360", text));
  return point;
}

Paper paper_named(const std::string& text) {
  const std::map<std::string, Paper> usual{{"a3", {297 * points_per_mm, 420 * points_per_mm, true}},
                                           {"a4", a4_paper},
                                           {"a5", {148 * points_per_mm, 210 * points_per_mm, true}},
                                           {"letter", {612, 792, true}},
                                           {"legal", {612, 1008, true}}};
  const std::string name = lower_case(text);
  if (usual.contains(name)) return usual.at(name);
  const std::map<std::string, double> units{
      {"mm", points_per_mm}, {"cm", 10 * points_per_mm}, {"in", 72}, {"pt", 1}};
  Paper paper;
  const char* end = name.data() + name.size();
  const char* joint = std::from_chars(name.data(), end, paper.width).ptr;
  const auto unit =
      *joint == 'x' ? units.find(std::from_chars(joint + 1, end, paper.height).ptr) : units.end();
  if (unit == units.end())
    throw InputError(fmt::format(
        "--page is '{}', but it takes a3, a4, a5, letter, legal, or a size such as 160x90mm or 8x4.5in",
        text));
  paper = {paper.width * unit->second, paper.height * unit->second};
  // The most that a PDF can hold.
  for (const double side : {paper.width, paper.height}) {
    if (!(side >= 10 * points_per_mm && side <= 14'400))
      throw InputError("--page takes sides from 10 mm to 200 inches");
  }
  return paper;
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", version_text, "Print the versions of Pendula and its libraries");
    app_.footer(
        "To make your first video:\n  pendula new double -o mine.toml\n  pendula render mine.toml\nTo edit a "
        "scene in your browser:\n  "
        "pendula studio\n\n"
        "`pendula COMMAND --help` describes a command. The exit status is 0 on success, 1 if the work\n"
        "failed or golden images differ, and 2 if the scene or the command line is wrong.");
    app_.require_subcommand(0, 1);
    app_.allow_extras();
    add_render();
    add_class_page();
    add_stills();
    add_data();
    add_lab();
    add_script();
    add_golden();
    add_studio();
    add_others();
  }

  Arguments parse(int count, const char* const* words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::Success& done) {
      std::ostringstream text;
      app_.exit(done, text);
      arguments_.text = text.str();
      return arguments_;
    } catch (const CLI::ParseError& error) {
      throw InputError(
          {}, error.what(),
          fmt::format("see `pendula {}--help`", chosen_command().empty() ? "" : chosen_command() + " "));
    }
    arguments_.command = chosen_command();
    if (app_.remaining_size() > 0) refuse(app_.remaining().front());
    if (arguments_.command.empty()) throw InputError("a command is needed\n\n" + app_.help());
    if (arguments_.command == "man") arguments_.text = man_page(describe(app_, ""));
    if (arguments_.command == "completion")
      arguments_.text = bash_completion(describe(app_, ""), template_names());
    arguments_.inputs.assign(inputs_.begin(), inputs_.end());
    if (const auto piped = std::ranges::count(inputs_, "-"); piped > 0) {
      if (piped > 1) throw InputError("the standard input holds only one scene");
      if (arguments_.watch || arguments_.command.starts_with("golden") || arguments_.command == "join")
        throw InputError({}, "this command cannot read the standard input", "give it a file");
    }
    apply_picture_flags();
    return arguments_;
  }

 private:
  [[noreturn]] void refuse(const std::string& word) const {
    std::vector<std::string> names;
    for (const CommandHelp& command : describe(app_, "")) names.push_back(command.name);
    const std::string nearest = word.ends_with(".toml") ? "render " + word : nearest_word(word, names);
    throw InputError({}, fmt::format("'{}' is not a command", word),
                     nearest.empty() ? "see `pendula --help`" : "did you mean `pendula " + nearest + "`?");
  }

  [[nodiscard]] std::string chosen_command() const {
    std::string name;
    for (const CLI::App* app = &app_; !app->get_subcommands().empty();) {
      app = app->get_subcommands().front();
      name += (name.empty() ? "" : " ") + app->get_name();
    }
    return name;
  }

  static std::vector<CommandHelp> describe(const CLI::App& app, const std::string& prefix) {
    std::vector<CommandHelp> all;
    for (const CLI::App* command : app.get_subcommands({})) {
      const std::vector<CommandHelp> inner = describe(*command, prefix + command->get_name() + " ");
      all.insert(all.end(), inner.begin(), inner.end());
      if (!inner.empty()) continue;
      CommandHelp& help =
          all.emplace_back(CommandHelp{prefix + command->get_name(), command->get_description()});
      for (const CLI::Option* option : command->get_options()) {
        if (option == command->get_help_ptr()) continue;
        auto& entry = help.options.emplace_back(
            CommandHelp::Option{{},
                                option->get_positional() ? option->get_name() : option->get_option_text(),
                                option->get_description()});
        for (const std::string& name : option->get_snames()) entry.flags.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) entry.flags.push_back("--" + name);
      }
    }
    return all;
  }

  /// The command line's size and rate win over the scene's and over --set.
  void apply_picture_flags() {
    std::vector<std::string>& assignments = arguments_.overrides.assignments;
    arguments_.render.assignments = assignments;
    if (!quality_.empty()) {
      const std::map<std::string, std::pair<int, int>> presets{
          {"l", {480, 15}}, {"m", {720, 30}}, {"h", {1080, 60}}, {"p", {1440, 60}}, {"k", {2160, 60}}};
      const auto [side, rate] = presets.at(quality_);
      if (resolution_.empty()) arguments_.overrides.shorter_side = side;
      assignments.push_back(fmt::format("video.fps={}", rate));
    }
    if (!resolution_.empty()) {
      const auto [width, height] = two_numbers("-r", resolution_, ",xX", "1280x720");
      assignments.push_back(fmt::format("video.size=[{},{}]", width, height));
    }
    if (!fps_.empty()) assignments.push_back("video.fps=" + fps_);
    arguments_.render.resized = !(quality_ + resolution_ + fps_).empty();
  }

  /// Values are taken as text and converted here, so that spaces in a path are never split on.
  static CLI::Option* add_value(CLI::App* command, const std::string& flags, const std::string& value,
                                const std::string& meaning,
                                const std::function<void(const std::string&)>& take) {
    CLI::Option* option = command->add_option_function<std::string>(flags, take, meaning)->option_text(value);
    if (value.find('|') != std::string::npos)
      option->transform(CLI::IsMember(CLI::detail::split(value, '|'), CLI::ignore_case));
    return option;
  }
  template <class Text>
  static CLI::Option* add_text(CLI::App* command, const std::string& flags, const std::string& value,
                               const std::string& meaning, Text& text) {
    return add_value(command, flags, value, meaning, [&text](const std::string& given) { text = given; });
  }
  static CLI::Option* add_seconds(CLI::App* command, const std::string& flag, const std::string& meaning,
                                  std::optional<double>& seconds) {
    return command
        ->add_option_function<double>(
            flag, [&seconds](double given) { seconds = given; }, meaning)
        ->option_text("SECONDS");
  }
  CLI::Option* add_output(CLI::App* command, const std::string& meaning) {
    return add_text(command, "-o,--output", "FILE", meaning, arguments_.render.output);
  }

  static CLI::App* add_command(CLI::App& parent, const std::string& name, const std::string& meaning) {
    return parent.add_subcommand(name, meaning)->allow_extras(false)->footer("");
  }

  enum class Scenes { one, several };
  CLI::App* add_scene_command(CLI::App& parent, const std::string& name, const std::string& meaning,
                              Scenes scenes) {
    CLI::App* command = add_command(parent, name, meaning);
    if (scenes == Scenes::one) {
      command
          ->add_option_function<std::string>(
              "SCENE", [this](const std::string& file) { inputs_ = {file}; },
              "The scene file, or - for standard input")
          ->required()
          ->option_text(" ");
    } else {
      add_inputs(command, "SCENE", "The scene files");
    }
    command
        ->add_option("--set", arguments_.overrides.assignments,
                     "Override a key of the scene, as in pendulum.a.lengths=[1,2]")
        ->allow_extra_args(false)
        ->option_text("KEY=VALUE");
    add_text(command, "--chapter", "NAME", "Use only this chapter of a lesson; give its name or its number",
             arguments_.overrides.chapter);
    add_threads(command);
    return command;
  }

  void add_threads(CLI::App* command) {
    command
        ->add_option("--threads", arguments_.threads, "The number of processor cores to use (default: all)")
        ->check(CLI::Range(1, 1024))
        ->option_text("N");
  }

  void add_inputs(CLI::App* command, const std::string& name, const std::string& meaning) {
    command->add_option(name, inputs_, meaning)->required()->option_text("...");
  }

  void add_size_flags(CLI::App* command) {
    add_text(command, "-q,--quality", "l|m|h|p|k",
             "A preset resolution and frame rate: 480p15, 720p30, 1080p60, 1440p60 or 2160p60", quality_);
    add_text(command, "-r,--resolution", "WxH", "The width and height in pixels, as in 1280x720 or 1280,720",
             resolution_);
    add_text(command, "--fps", "RATE", "The number of frames per second", fps_);
  }

  void add_picture_flags(CLI::App* command) {
    add_size_flags(command);
    command->add_flag("-t,--transparent", arguments_.render.transparent,
                      "Make the background transparent (for MOV, WebM and still pictures)");
  }

  void add_effort(CLI::App* command) {
    add_value(command, "--effort", "draft|normal|best",
              "Choose a faster render or a better picture (default: normal)",
              [this](const std::string& word) {
                arguments_.render.effort = word == "draft"  ? Effort::draft
                                           : word == "best" ? Effort::best
                                                            : Effort::normal;
              });
  }

  CLI::Option* add_max_size(CLI::App* command) {
    return command
        ->add_option_function<double>(
            "--max-size", [this](double megabytes) { arguments_.render.most_megabytes = megabytes; },
            "Use the best quality at which the file fits in this many megabytes")
        ->check(CLI::Range(0.001, 1e6))
        ->option_text("MB");
  }

  void add_cache_and_preview(CLI::App* command) {
    command->add_flag_callback(
        "--no-cache", [this] { arguments_.render.cached = false; },
        "Do not reuse encoded video from the cache, and do not add any to it");
    command->add_flag("-p,--preview", arguments_.preview, "Open the result when it is ready");
  }

  void add_render() {
    RenderRequest& request = arguments_.render;
    CLI::App* command = add_scene_command(
        app_, "render", "Make a video from a scene, or from each scene in a folder", Scenes::several);
    add_output(command,
               "The file to write: .mp4, .webm, .mov, .gif or frames/%05d.png (default: output/NAME.mp4)");
    add_picture_flags(command);
    add_seconds(command, "--from", "Start at this time in the video", request.from);
    add_seconds(command, "--to", "Stop just before this time in the video", request.to);
    add_effort(command);
    CLI::Option* part =
        add_value(command, "--part", "I/N", "Render only part I of N; `pendula join` puts the parts together",
                  [&request](const std::string& text) {
                    const auto [number, count] = two_numbers("--part", text, "/", "2/8");
                    if (number > count)
                      throw InputError(
                          fmt::format("--part is {}, but the parts are numbered from 1 to {}", text, count));
                    request.part = Part{number, count};
                  });
    CLI::Option* size = add_max_size(command)->excludes(part);
    CLI::Option* srt = add_text(command, "--srt", "FILE",
                                "Also write the script, or else the captions, as SRT subtitles", request.srt);
    CLI::Option* vtt = add_text(command, "--vtt", "FILE", "Also write them as WebVTT subtitles", request.vtt);
    CLI::Option* track = command->add_flag("--subtitle-track", request.subtitle_track,
                                           "Put them in the video, as a track that a player can show");
    command->add_flag("-s,--save-last-frame", request.last_frame, "Write only the last frame, as a picture")
        ->excludes(part)
        ->excludes(srt)
        ->excludes(vtt)
        ->excludes(track)
        ->excludes(size);
    add_cache_and_preview(command);
    command->add_flag("--watch", arguments_.watch,
                      "Render again whenever you save the scene or a file that it uses");
  }

  void add_class_page() {
    CLI::App* command = add_scene_command(
        app_, "page", "Write a web page that plays a scene, with its choices and questions", Scenes::one);
    add_output(command, "The .html file to write, or a folder, which ends in / (default: output/NAME.html)");
    add_size_flags(command);
    add_effort(command);
    add_max_size(command);
    add_cache_and_preview(command);
  }

  void add_stills() {
    CLI::App* frame =
        add_scene_command(app_, "frame", "Save one frame of the video as a picture", Scenes::one);
    add_text(frame, "--at", "TIME", "The time of the frame in the video, such as 2.5 or intro.end (required)",
             arguments_.moment)
        ->required();
    add_output(frame, "The .png, .svg or .pdf file to write, or - for a PNG on standard output (required)")
        ->required();
    add_picture_flags(frame);
    const auto add_page = [this](CLI::App* command, const std::string& meaning) {
      add_value(command, "--page", "SIZE", meaning,
                [this](const std::string& text) { arguments_.paper = paper_named(text); });
    };
    add_page(frame, "The paper size of a PDF: a3, a4, a5, letter, legal, or a size such as 160x90mm");

    CLI::App* handout = add_scene_command(
        app_, "handout", "Write a PDF with each chapter's picture, derivations and script", Scenes::one);
    handout
        ->add_option("--at", arguments_.times,
                     "Make pages for these times in the video instead of the chapters, as in 5,12.5")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->option_text("SECONDS");
    add_output(handout, "The .pdf file to write (required)")->required();
    add_page(handout, "The paper size: a3, a4, a5, letter, legal, or a size such as 160x90mm (default: a4)");
    add_picture_flags(handout);

    CLI::App* sheet = add_scene_command(
        app_, "sheet", "Write a contact sheet: one image with small pictures of the whole video",
        Scenes::one);
    add_output(sheet, "The .png file to write (required)")->required();
    add_value(sheet, "--grid", "CxR", "The number of columns and rows of pictures (default: 4x3)",
              [this](const std::string& text) {
                const auto [columns, rows] = two_numbers("--grid", text, ",xX", "4x3");
                if (std::max(columns, rows) > 20) throw InputError("--grid can be at most 20x20");
                arguments_.grid = {columns, rows};
              });
  }

  void add_data() {
    CLI::App* simulate = add_scene_command(app_, "simulate", "Write the motion as CSV", Scenes::one);
    simulate
        ->add_option("--every", arguments_.every, "The simulated time between samples, in seconds (required)")
        ->required()
        ->option_text("SECONDS");
    add_output(simulate, "The file to write, or - for standard output (required)")->required();
    simulate
        ->add_option("--add", arguments_.added,
                     "Add a column for a quantity or an expression, such as tension1")
        ->allow_extra_args(false)
        ->option_text("QUANTITY");

    CLI::App* plot = add_scene_command(
        app_, "plot", "Write a plot's data, as shown at the end of the video, as CSV", Scenes::one);
    plot->add_option("--number", arguments_.number, "The number of the plot in the scene, counted from 1")
        ->option_text("N");
    add_output(plot, "The file to write, or - for standard output (required)")->required();

    CLI::App* map = add_scene_command(app_, "map", "Write the values of a map as CSV", Scenes::one);
    add_seconds(map, "--at", "The time in the video (default: the end of the motion)", arguments_.at);
    map->add_option("--number", arguments_.number, "The number of the map in the scene, counted from 1")
        ->option_text("N");
    add_output(map, "The file to write, or - for standard output (required)")->required();
    CLI::App* check = add_scene_command(app_, "check",
                                        "Look for errors in scenes, and say how long their motion stays true",
                                        Scenes::several);
    check->add_flag("--json", arguments_.json, "Print one line of JSON for each scene");
    check->add_flag("--strict", arguments_.strict, "Exit with status 1 if there is a warning");
    check->add_flag("--lyapunov", arguments_.lyapunov, "Estimate each pendulum's largest Lyapunov exponent");
  }

  void add_lab() {
    TrackRequest& request = arguments_.track;
    CLI::App* track =
        add_command(app_, "track", "Follow a pendulum's bobs through a video, and write where they are");
    add_text(track, "VIDEO", " ", "The video file", request.video)->required();
    add_output(track, "A .csv file, - for standard output, or with --length a .toml scene (required)")
        ->required();
    track
        ->add_option_function<std::vector<std::string>>(
            "--at",
            [&request](const std::vector<std::string>& texts) {
              std::ranges::transform(texts, std::back_inserter(request.bobs), point_named);
            },
            "Where a bob is in the first frame, in pixels from the top left; repeat it for each bob "
            "(default: the one that swings)")
        ->allow_extra_args(false)
        ->option_text("X,Y");
    track
        ->add_option("--length", request.lengths,
                     "From the pivot to the middle of the bob; repeat it for each link")
        ->check([](const std::string& text) {
          double metres = 0;
          return CLI::detail::lexical_cast(text, metres)
                     ? ""
                     : "'" + text + "' is not a number of metres, such as 0.9";
        })
        ->allow_extra_args(false)
        ->option_text("METRES");
    track
        ->add_option("--length-error", request.length_error, "How well that length is known (default: 0.001)")
        ->option_text("METRES");
    track
        ->add_option("--rate", request.rate,
                     "For slow motion, the frames that were filmed in a true second, as in 240")
        ->option_text("RATE");
    add_text(track, "--sheet", "FILE",
             "The contact sheet to write (default: NAME-marks.png, beside the output)", request.sheet);
    add_threads(track);

    CLI::App* fit = add_scene_command(
        app_, "fit", "Fit a pendulum to a measured one, or to the measured points of a plot", Scenes::one);
    add_text(fit, "--pendulum", "NAME", "The pendulum to fit, if the scene has several",
             arguments_.fit.pendulum);
    add_text(fit, "--measured", "NAME", "The measured pendulum to fit it to, if the scene has several",
             arguments_.fit.measured);
    fit->add_option("--vary", arguments_.fit.keys,
                    "The keys to fit, as in centers,inertias; the start is always fitted")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->option_text("KEY,KEY");
    fit->add_flag("--compare-friction", arguments_.fit.compares_friction,
                  "Try linear, quadratic and dry friction, and keep what the data support");
    add_text(fit, "--report", "FILE", "Write a one-page PDF with the data, the fit and the residuals",
             arguments_.fit.report);
    fit->add_flag("--json", arguments_.json, "Print the result as one line of JSON");
    add_text(fit, "-o,--output", "FILE", "A scene file to write, with the fitted values",
             arguments_.fit.output);
  }

  void add_script() {
    CLI::App* script = add_scene_command(
        app_, "script", "List the lines of a script, and say which are still to be recorded", Scenes::one);
    script->add_flag("--json", arguments_.json, "Print the lines as JSON, for a speech program");
    script->add_flag("--accept", arguments_.accept,
                     "Keep the recordings whose text has changed, and stop reporting them");
    script->add_flag("--strict", arguments_.strict,
                     "Exit with status 1 unless every line is recorded as it is written");
  }

  void add_golden() {
    CLI::App* golden =
        add_command(app_, "golden", "Save approved frames (golden images), and test scenes against them")
            ->require_subcommand(1);
    CLI::App* update = add_scene_command(
        *golden, "update", "Write or update the golden images of scenes, or of folders of scenes",
        Scenes::several);
    CLI::App* test = add_scene_command(
        *golden, "test", "Compare scenes, or folders of scenes, with their golden images", Scenes::several);
    for (CLI::App* command : {update, test})
      add_text(command, "--dir", "DIR", "The folder that holds the golden images (required)",
               arguments_.golden_folder)
          ->required();
    add_text(test, "--report", "DIR",
             "The folder for the report of differences (default: output/golden-report)",
             arguments_.report_folder);
    add_text(test, "--junit", "FILE", "Also write the results as JUnit XML", arguments_.junit);
    add_text(test, "--summary", "FILE", "Also write the results as Markdown", arguments_.summary);
    test->add_flag("--strict", arguments_.strict,
                   "Also fail if there are golden images whose scene no longer exists");
    update->add_flag(
        "--prune", arguments_.prune,
        "Remove the golden images of deleted scenes that you name, or that were in these folders");
    add_text(update, "--as", "PATH", "Store the golden images of one scene at this path under --dir",
             arguments_.golden_key);
  }

  void add_studio() {
    CLI::App* studio =
        add_command(app_, "studio", "Edit a scene in the browser, and see each change at once");
    studio
        ->add_option_function<std::string>(
            "SCENE", [this](const std::string& file) { arguments_.studio.scene = file; },
            "The scene file to edit; leave it out to start from a template")
        ->option_text(" ");
    studio
        ->add_option("--port", arguments_.studio.port,
                     "The port to use on 127.0.0.1 (default: 0, which takes any free port)")
        ->check(CLI::Range(0, 65535))
        ->option_text("N");
    studio->add_flag("--no-open", arguments_.no_open,
                     "Print the studio's address, but do not open a browser");
    add_threads(studio);
  }

  void add_others() {
    CLI::App* create =
        add_command(app_, "new", "Copy a ready-made scene (a template), or list the templates");
    create
        ->add_option("TEMPLATE", arguments_.template_name,
                     "The name of the template; leave it out to see the list")
        ->option_text(" ");
    add_output(create, "The file to write, which must not exist yet (default: TEMPLATE.toml)");
    create->add_flag("--typed", arguments_.typed,
                     "Write its chains as coordinates and bobs, so that you can add to their physics; "
                     "TEMPLATE can then be a scene file too");
    CLI::App* join = add_command(app_, "join", "Join the parts from `render --part` into one video");
    add_inputs(join, "PART", "The files of all the parts, in any order");
    add_output(join, "The video file to write (required)")->required();
    add_command(app_, "cache", "Show what the cache holds, or empty it")
        ->add_flag("--clear", arguments_.clear, "Remove everything from the cache");
    add_command(app_, "schema", "Print the JSON Schema of scene files")
        ->add_flag("--markdown", arguments_.markdown,
                   "Print a Markdown page that lists every key, instead of the schema");
    add_command(app_, "completion", "Print the completion script for bash");
    add_command(app_, "man", "Print the man page");
  }

  CLI::App app_{"Pendula turns a short scene file into a pendulum video.", "pendula"};
  Arguments arguments_;
  std::vector<std::string> inputs_;
  std::string quality_;
  std::string resolution_;
  std::string fps_;
};

}  // namespace

Arguments parse_arguments(int count, const char* const* words) { return Parser().parse(count, words); }

}  // namespace pendula
