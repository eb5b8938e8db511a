#include "golden/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "png/png.hpp"

namespace pendula {
namespace {

constexpr std::string_view page_start = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="generator" content="Pendula">
<meta name="viewport" content="width=device-width"><title>Golden frames that differ</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; margin: 2em auto; max-width: 90em; padding: 0 1em; background: #1b1d21; color: #e8e8e8 }
h2 { border-top: 1px solid #444; padding-top: 1em } h2 small { font-weight: normal; color: #aaa }
pre { background: #2a2d33; padding: .6em; overflow-x: auto }
.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 1em }
figure { margin: 0; --cut: 50% } img, input { display: block; width: 100%; margin: 0 }
figcaption { display: flex; justify-content: space-between; color: #aaa }
.stack { position: relative }
.stack img + img { position: absolute; inset: 0; clip-path: inset(0 0 0 var(--cut)) }
.stack::after { content: ""; position: absolute; inset: 0 auto 0 var(--cut); border-left: 1px solid #ff30c0 }
</style>
<h1>Golden frames that differ</h1>
)";

/// Markup-safe, for use between tags.
std::string escaped(const std::string& text) {
  pugi::xml_document document;
  document.append_child(pugi::node_pcdata).set_value(printable(text).c_str());
  std::ostringstream out;
  document.print(out, "", pugi::format_raw);
  return out.str();
}

std::string section_for(const Failure& failure) {
  std::string html = fmt::format("<p>{}</p>\n", escaped(failure.message));
  if (failure.frame.empty()) return html;
  return html + fmt::format(R"html(<pre>{}</pre>
<div class="pair"><figure><figcaption><span>expected</span><span>actual</span></figcaption>
<div class="stack"><img alt="expected" src="{}"><img alt="actual" src="{}"></div>
<input type="range" step="any" aria-label="Divide between expected and actual" oninput="this.parentNode.style.setProperty('--cut', this.value + '%')"></figure>
<figure><figcaption>difference: magenta fails, blue is within tolerance</figcaption><img alt="difference" src="{}"></figure></div>
)html",
                            escaped(failure.command), png_data_url(failure.expected),
                            png_data_url(failure.actual), png_data_url(failure.difference));
}

void remove_old_images(const fs::path& folder) {
  if (!fs::is_directory(folder)) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with("frame-") && (name.ends_with("-expected.png") || name.ends_with("-actual.png") ||
                                       name.ends_with("-difference.png"))) {
      fs::remove(entry.path());
    }
  }
  if (fs::is_empty(folder)) fs::remove(folder);
}

}  // namespace

std::string SceneReport::text() const {
  std::string all;
  for (const Failure& failure : failures) {
    all += failure.message + "\n";
    if (!failure.command.empty()) all += "  to draw it: " + failure.command + "\n";
  }
  return all;
}

fs::path write_report(const std::vector<SceneReport>& scenes, const fs::path& folder) {
  std::string html(page_start);
  for (const SceneReport& scene : scenes) {
    remove_old_images(folder / scene.name);
    if (scene.failures.empty()) continue;
    html += fmt::format("<h2>{} <small>{}</small></h2>\n", escaped(scene.name), escaped(scene.title));
    for (const Failure& failure : scene.failures) {
      html += section_for(failure);
      if (failure.frame.empty()) continue;
      write_file(folder / scene.name / (failure.frame + "-expected.png"), failure.expected);
      write_file(folder / scene.name / (failure.frame + "-actual.png"), failure.actual);
      write_file(folder / scene.name / (failure.frame + "-difference.png"), failure.difference);
    }
  }
  fs::path page = folder / "index.html";
  const bool exists = fs::exists(page);
  const bool ours =
      exists && read_file(page).starts_with(page_start.substr(0, page_start.find("Pendula") + 7));
  if (html.size() > page_start.size()) {
    if (exists && !ours)
      throw RunError({}, page.string() + " is not a report of Pendula's, so it is kept",
                     "choose another --report folder");
    write_file(page, html + "</html>\n");
  } else if (ours) {
    fs::remove(page);
  }
  return page;
}

std::string junit_xml(const std::vector<SceneReport>& scenes) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = "pendula golden";
  suite.append_attribute("tests") = scenes.size();
  suite.append_attribute("failures") =
      std::ranges::count_if(scenes, [](const SceneReport& scene) { return !scene.failures.empty(); });
  for (const SceneReport& scene : scenes) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = "golden";
    test.append_attribute("name") = printable(scene.name).c_str();
    if (scene.failures.empty()) continue;
    pugi::xml_node failure = test.append_child("failure");
    failure.append_attribute("message") = printable(scene.failures.front().message).c_str();
    failure.text() = printable(scene.text()).c_str();
  }
  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

}  // namespace pendula
