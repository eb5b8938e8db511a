#include "app/page/page_files.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <string_view>

#include "base/error.hpp"
#include "base/text.hpp"
#include "png/png.hpp"

namespace pendula {
namespace {

constexpr std::string_view generator_tag = R"(<meta name="generator" content="Pendula">)";
constexpr std::string_view media_folder = "media";

/// The build makes these from player/.
std::string_view player_file(const std::string& name) {
  static const std::map<std::string, std::string_view> files{
#include "player.inc"
  };
  return files.at(name);
}

/// A page can run only its own script, and reach only its own files.
std::string security_policy(PageForm form) {
  const auto source = [](const std::string& name) {
    return fmt::format("'sha256-{}'", base64(sha256(player_file(name))));
  };
  const std::string_view beside = form == PageForm::folder ? " 'self' file:" : "";
  return fmt::format(
      "default-src 'none'; script-src {1}{0}; style-src {2}; media-src data: blob:{0}; img-src data:; "
      "base-uri 'none'; form-action 'none'",
      beside, source("main.js"), source("main.css"));
}

/// The first video comes before the script and the rest after it, so that there is a picture before a large
/// page has been read to its end. `first_video` is an address, and `rest` is HTML.
std::string page_html(const nlohmann::json& contents, const PageMedia& media, PageForm form,
                      const std::string& first_video, const std::string& rest) {
  const auto text = [](const nlohmann::json& value) { return markup_escaped(value.get<std::string>()); };
  const nlohmann::json& words = contents.at("words");
  const std::string track =
      media.subtitles.empty()
          ? ""
          : fmt::format(R"(<track kind="captions" label="{}" srclang="{}" src="data:text/vtt;base64,{}"{}>)",
                        text(words.at("subtitles")), text(words.at("language")), base64(media.subtitles),
                        contents.at("drawsSubtitles").get<bool>() ? "" : " default");
  return fmt::format(
      R"(<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{generator}
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<main id="plain">
<h1>{title}</h1>
<video controls playsinline preload="none" aria-label="{title}" poster="{poster}" src="{video}">{track}</video>
<p>{no_script}</p>
</main>
<script type="application/json" id="contents">{contents}</script>
<script>{script}</script>
{rest}</body>
</html>
)",
      fmt::arg("language", text(words.at("language"))), fmt::arg("generator", generator_tag),
      fmt::arg("policy", security_policy(form)), fmt::arg("title", text(contents.at("title"))),
      fmt::arg("style", player_file("main.css")), fmt::arg("poster", png_data_url(media.poster)),
      fmt::arg("video", first_video), fmt::arg("track", track),
      fmt::arg("no_script", text(words.at("no_script"))),
      // With no < in it, nothing can end its element.
      fmt::arg("contents", replaced(contents.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
                                    "<", "\\u003c")),
      fmt::arg("script", player_file("main.js")), fmt::arg("rest", rest));
}

std::string whole_page(const PagePlan& plan, const PageMedia& media) {
  std::string rest;
  const auto add = [&](std::string_view kind, std::size_t number, std::string_view bytes) {
    rest += fmt::format("<script type=\"application/octet-stream\" id=\"{}-{}\">{}</script>\n", kind, number,
                        base64(bytes));
  };
  for (std::size_t i = 1; i < media.videos.size(); ++i) add("video", i, read_file(media.videos[i]));
  for (std::size_t i = 0; i < plan.details.size(); ++i) add("details", i, plan.details[i]);
  return page_html(
      plan.contents, media, PageForm::one_file,
      "data:video/mp4;base64," + (media.videos.empty() ? "" : base64(read_file(media.videos[0]))), rest);
}

/// It is from its bytes, so a browser's cache never gives an old file for a new page.
std::string media_name(std::string_view bytes, std::string_view extension) {
  return fmt::format("{}/{}{}", media_folder, digest(bytes).substr(0, 16), extension);
}

}  // namespace

std::uintmax_t write_page_files(const PagePlan& plan, const PageMedia& media, PageForm form,
                                const fs::path& folder) {
  if (form == PageForm::one_file) {
    write_file(folder / "index.html", whole_page(plan, media));
    return fs::file_size(folder / "index.html");
  }
  std::vector<std::string> videos;
  std::vector<std::string> details;
  for (const fs::path& video : media.videos)
    move_file(video, folder / videos.emplace_back(media_name(read_file(video), ".mp4")));
  for (const std::string& packed : plan.details) {
    // From a disk, a page may load a script beside it, and no other data.
    const std::string script =
        fmt::format("document.currentScript.dataset.bytes = \"{}\";\n", base64(packed));
    write_file(folder / details.emplace_back(media_name(script, ".js")), script);
  }
  nlohmann::json contents = plan.contents;
  contents["files"] = {{"videos", videos}, {"details", details}};
  write_file(folder / "index.html", page_html(contents, media, form, videos[0], ""));
  std::uintmax_t bytes = fs::file_size(folder / "index.html");
  for (const fs::directory_entry& file : fs::directory_iterator(folder / media_folder))
    bytes += file.file_size();
  return bytes;
}

double likely_page_bytes(const PagePlan& plan, const PageMedia& media, PageForm form, double video_bytes) {
  return static_cast<double>(whole_page(plan, {{}, media.poster, media.subtitles}).size()) +
         video_bytes * (form == PageForm::one_file ? 4.0 / 3 : 1);
}

void check_page_folder(const fs::path& folder) {
  const fs::path index = folder / "index.html";
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw InputError({}, fmt::format("{} is not a folder", folder.string()), "choose another name");
  if (fs::exists(index) &&
      (!fs::is_regular_file(index) || read_file(index).find(generator_tag) == std::string::npos))
    throw InputError({}, fmt::format("{} is there, and is not a page of Pendula's", index.string()),
                     "choose another folder");
  check_writable(index);
}

void move_page_folder(const fs::path& from, const fs::path& to) {
  check_page_folder(to);
  const std::string old_page = fs::exists(to / "index.html") ? read_file(to / "index.html") : "";
  std::set<fs::path> names;
  for (const fs::directory_entry& file : fs::directory_iterator(from / media_folder))
    names.insert(file.path().filename());
  for (const fs::path& name : names) move_file(from / media_folder / name, to / media_folder / name);
  move_file(from / "index.html", to / "index.html");
  for (const fs::directory_entry& file : fs::directory_iterator(to / media_folder)) {
    const std::string name = fmt::format("{}/{}", media_folder, file.path().filename().string());
    // Only a file that the old page had, and that is still as it was written.
    if (!names.contains(file.path().filename()) && old_page.find('"' + name + '"') != std::string::npos &&
        file.is_regular_file() &&
        media_name(read_file(file.path()), file.path().extension().string()) == name)
      fs::remove(file.path());
  }
}

}  // namespace pendula
