#include "studio/studio.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include <fmt/format.h>
#include "app/commands.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "resolve/variants.hpp"
#include "studio/editing.hpp"
#include "studio/http_server.hpp"
#include "studio/lab/video_lab.hpp"
#include "studio/page.hpp"
#include "studio/preview/background_job.hpp"
#include "studio/preview/progress.hpp"
#include "studio/preview/sound_preview.hpp"
#include "studio/takes.hpp"

namespace pendula {

namespace {

std::string media_type_of(const fs::path& file) {
  const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                 {".js", "text/javascript; charset=utf-8"},
                                                 {".css", "text/css; charset=utf-8"},
                                                 {".webp", "image/webp"},
                                                 {".gif", "image/gif"},
                                                 {".mp4", "video/mp4"},
                                                 {".webm", "video/webm"},
                                                 {".mov", "video/quicktime"}};
  return types.at(extension_of(file));
}

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

HttpReply bytes_reply(std::string bytes) { return {std::move(bytes), "application/octet-stream"}; }

/// The position of a request's word among those that it may be.
std::size_t choice_of(const Json& word, const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, word.get<std::string>());
  if (found == words.end()) throw InputError("the choice must be " + listed(words));
  return found - words.begin();
}

Json parse_request(const std::string& body) {
  return Json::parse(body, [](int depth, Json::parse_event_t, const Json&) {
    if (depth > limits::nesting) throw InputError("the request is nested too deeply");
    return true;
  });
}

/// Takes each request to the part that answers it.
class Studio {
 public:
  Studio(const fs::path& scene, const Context& context)
      : context_{context.threads, context.stop, {}, {}, &memory_cache_},
        editing_(scene, reading_.watching(context_)) {}

  HttpReply answer(const HttpRequest& request, const std::string& token) {
    const auto failure = [](int status, const Diagnostic& diagnostic) {
      return HttpReply{.body = dumped(diagnostic_json(diagnostic)), .status = status};
    };
    try {
      if (const auto reply =
              request.post ? act(request.name, parse_request(request.body)) : fetch(request.name, token))
        return *reply;
      return failure(404, {.message = "there is no such request"});
    } catch (const Cancelled&) {
      return {.status = 204};
    } catch (const Json::exception& error) {
      return failure(400, diagnostic_of(error));
    } catch (const std::exception& error) {
      return failure(422, diagnostic_of(error));
    }
  }

  void close() {
    preview_.close();
    findings_.close();
  }

 private:
  std::optional<HttpReply> fetch(const std::string& name, const std::string& token) {
    if (name.empty())
      return HttpReply{replaced(std::string(page_files().at("index.html")), "TOKEN", token),
                       media_type_of("index.html")};
    if (page_files().contains(name))
      return HttpReply{std::string(page_files().at(name)), media_type_of(name)};
    const std::lock_guard lock(job_mutex_);
    const auto video = name == "video" && job_ ? job_->outcome().result : std::nullopt;
    return video ? std::optional(HttpReply{.type = media_type_of(video->file), .file = video->file})
                 : std::nullopt;
  }

  std::optional<HttpReply> act(const std::string& name, const Json& request) {
    if (name == "frame") return frame(request);
    if (name == "still") return still(request);
    if (name == "sound") return bytes_reply(sound_.piece(editing_.good(), request.at("piece"), context_));
    if (name == "lab/picture") return bytes_reply(lab_.picture(request));
    if (name.starts_with("lab/")) return HttpReply{dumped(lab_.answer(name.substr(4), request))};
    if (name == "record") return HttpReply{dumped(record(request))};
    if (name == "keys") return HttpReply{dumped(declarations_json())};
    if (name == "wait") return HttpReply{dumped(editing_.wait_for_change(request.at("serial")))};
    if (name == "findings") return HttpReply{dumped(findings(request))};
    if (name == "render" || name == "cancel" || name == "progress")
      return HttpReply{dumped(job(name, request))};
    if (name == "text" || name == "edit") findings_.cancel_all();
    reading_.set("", 0);
    const auto state = editing_.answer(name, request);
    return state ? std::optional(HttpReply{dumped(*state)}) : std::nullopt;
  }

  /// A line of JSON, and then the pixels.
  HttpReply frame(const Json& request) {
    const Revision revision = editing_.good();
    const FrameWish wish{
        request.at("frame"),
        static_cast<Fidelity>(choice_of(request.at("fidelity"), {"coarse", "moving", "exact"})),
        request.at("side"),
        request.at("playing"),
        request.at("posing"),
        request.at("known")};
    std::string bytes;
    preview_.draw(revision, wish, [&](const PreviewFrame& drawn) {
      Json json = frame_json(drawn);
      json["revision"] = revision.number;
      bytes = dumped(json) + "\n" + drawn.patch.bytes;
    });
    return bytes_reply(std::move(bytes));
  }

  HttpReply still(const Json& request) {
    const std::vector<std::string> formats{"png", "svg", "pdf"};
    Lesson lesson = editing_.lesson();
    const double time = lesson.video().rate.time_of(
        std::clamp<std::int64_t>(request.at("frame"), 0, lesson.frame_count() - 1));
    const ScratchFolder folder;
    const fs::path file = folder.path() / ("frame." + formats[choice_of(request.at("format"), formats)]);
    write_frame(std::move(lesson), time, {file}, context_);
    return bytes_reply(read_file(file));
  }

  /// The answer is the name of the file.
  Json record(const Json& request) {
    const Lesson lesson = editing_.lesson();
    const auto chapter = request.at("chapter").get<std::size_t>();
    const auto number = request.at("number").get<std::size_t>();
    if (chapter >= lesson.chapters.size() || number < 1 ||
        number > lesson.chapters[chapter].scene->script.size())
      throw InputError("there is no such line");
    const std::vector<std::string> suffixes{".webm", ".ogg", ".m4a"};
    return keep_take(lesson.chapters[chapter].scene->script[number - 1], from_base64(request.at("sound")),
                     suffixes[choice_of(request.at("suffix"), suffixes)]);
  }

  Json findings(const Json& request) {
    const Revision revision = editing_.good();
    const auto chapter = request.at("chapter").get<std::size_t>();
    if (request.at("revision") != revision.number || !revision.lesson ||
        chapter >= revision.lesson->chapters.size())
      throw Cancelled();
    const Turns::Turn turn(findings_, "");
    // The other threads are for the picture.
    return findings_json(*revision.lesson, chapter, {1, &turn.superseded, {}, {}, &memory_cache_});
  }

  void start_render(const Json& request) {
    if (job_ && !job_->outcome().finished) throw InputError("a render is still running");
    const Json origin{{"scene", editing_.answer("state", {}).value().at("scene")},
                      {"revision", editing_.good().number}};
    Lesson lesson = editing_.lesson();
    if (request.contains("chapter") && lesson.has_chapters())
      lesson.selected = std::min(request["chapter"].get<std::size_t>(), lesson.chapters.size() - 1);
    RenderRequest wanted{
        .effort = static_cast<Effort>(choice_of(request.at("effort"), {"draft", "normal", "best"})),
        .transparent = request.at("transparent"),
        .resized = request.contains("side")};
    std::optional<Size> size;
    if (wanted.resized) {
      size = resized(lesson.video().size, std::clamp(request["side"].get<int>(), 2, limits::side));
      if (std::max(size->width, size->height) > limits::side)
        throw InputError(fmt::format("a side can be at most {} pixels", limits::side));
      lesson = with_video(lesson, [&](Video& video) { video.size = size.value(); });
    }
    const std::vector<std::string> formats{"mp4", "webm", "mov", "gif", "html"};
    wanted.extension = formats[choice_of(request.at("format"), formats)];
    wanted.open_scene = origin["scene"].get<int>();
    job_origin_ = origin;
    job_.emplace(
        [lesson, wanted, size](const Context& context) {
          return wanted.extension == "html" ? write_page(lesson, {wanted, size}, context)
                                            : std::get<VideoResult>(render(lesson, wanted, context));
        },
        context_.threads);
  }

  /// The answer says how far the reading of the scene, the picture and the render have come.
  Json job(const std::string& name, const Json& request) {
    const std::lock_guard lock(job_mutex_);
    if (name == "render") {
      start_render(request);
      ++jobs_;
    }
    if (name == "cancel" && job_ && request.at("render") == jobs_) job_->cancel();
    Json json{{"reading", reading_.last()}, {"picture", preview_.progress().last()}, {"render", Json()}};
    if (!job_) return json;
    const auto outcome = job_->outcome();
    Json& render = json["render"] = job_->json_of(outcome);
    render.update({{"id", jobs_}, {"of", job_origin_}, {"video", Json()}});
    if (const auto& video = outcome.result)
      render["video"] = {
          {"file", video->file.string()}, {"bytes", video->bytes}, {"seconds", video->seconds_taken}};
    return json;
  }

  MemoryCache memory_cache_;
  Context context_;
  Progress reading_;
  Editing editing_;
  VideoLab lab_{editing_, context_};
  Preview preview_{context_};
  SoundPreview sound_;
  Turns findings_;
  std::mutex job_mutex_;
  std::optional<BackgroundJob<VideoResult>> job_;
  /// The scene and the revision that it renders.
  Json job_origin_;
  /// It tells a render from the earlier ones, so that a late Cancel leaves it alone.
  int jobs_ = 0;
};

}  // namespace

void serve_studio(const StudioRequest& request, const std::function<void(const std::string&)>& on_listening,
                  const Context& context) {
  Studio studio(request.scene, context);
  HttpServer server(request.port);
  on_listening(server.address());
  server.serve([&](const HttpRequest& asked) { return studio.answer(asked, server.token()); },
               [&] {
                 while (!context.stopping()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
                 studio.close();
               });
}

}  // namespace pendula
