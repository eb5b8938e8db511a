#include "reading/tables/script_keys.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <optional>
#include <system_error>

#include <fmt/format.h>

#include "base/text.hpp"
#include "files/files.hpp"
#include "keys/facts.hpp"

namespace pendula {
namespace {

/// By its name, or else by its first words. If there is none yet, it is to be a WAV file.
fs::path recording_in(const fs::path& folder, const ScriptLine& line) {
  const std::string stem = name_for_file(line.name.empty() ? line.text : line.name);
  const std::vector<std::string> suffixes = split_words(std::string(sound_suffixes) + " .aiff");
  std::vector<std::string> found;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string suffix = extension_of(entry.path());
    if (entry.path().stem() == stem && std::ranges::count(suffixes, suffix) > 0)
      found.push_back(entry.path().filename().string());
  }
  std::ranges::sort(found);
  if (found.size() > 1)
    throw InputError(line.where, "this line has several recordings: " + listed(found, "and"),
                     "remove all but one, or name one in 'file'");
  return folder / (found.empty() ? stem + ".wav" : found[0]);
}

std::string line_in_words(const std::vector<ScriptLine>& script, std::size_t index) {
  return script[index].name.empty() ? fmt::format("line {} of the script", index + 1)
                                    : fmt::format("the line \"{}\"", script[index].name);
}

}  // namespace

std::vector<ScriptLine> read_script(const Table& settings, const std::vector<Table>& lines,
                                    bool missing_are_drafts) {
  const auto& keys = keys_of<SayKeys>();
  const auto folder = settings.named_file(keys_of<ScriptKeys>().folder);
  std::vector<ScriptLine> script;
  for (const Table& table : lines) {
    ScriptLine line{.name = table.given(keys.name).value_or(""),
                    .text = single_spaced(table[keys.text]),
                    .where = table.where(),
                    .gain_db = table[keys.gain_db]};
    line.spoken = single_spaced(table.given(keys.spoken).value_or(line.text));
    if (line.text.empty() || line.spoken.empty())
      table.fail(line.text.empty() ? keys.text : keys.spoken, "is empty",
                 "for silence, give the next line a 'pause'");
    if (!line.name.empty() && std::ranges::count(script, line.name, &ScriptLine::name) > 0)
      table.fail(keys.name, fmt::format("is \"{}\", but each line needs a name of its own", line.name));
    std::optional<InputFile> file = table.named_file(keys.file);
    line.is_filed_by_name = !file && folder;
    if (line.is_filed_by_name)
      file = table.reading().inputs.add(recording_in(folder.value().path(), line), table.where());
    if (file) line.file = file->path();
    if (std::error_code unreadable; fs::exists(line.file, unreadable)) {
      line.recording = table.has(keys.file) ? table.given(keys.file) : file;
    } else if (table.has(keys.file) && !missing_are_drafts) {
      table.fail(
          keys.file, fmt::format("names the recording {}, which is missing", line.file.string()),
          "record it, or leave 'file' out to hear a draft; `pendula script` lists all that are missing");
    } else if (table.has(keys.file)) {
      table.warn(keys.file, fmt::format("names the recording {}, which is missing, so this line is a draft",
                                        line.file.string()));
    }
    script.push_back(std::move(line));
  }
  return script;
}

void time_script(const std::vector<Table>& lines, Scene& scene) {
  const auto& keys = keys_of<SayKeys>();
  double free_from = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    ScriptLine& line = scene.script[i];
    const auto at = lines[i].given(keys.at);
    if (!at) line.pause = lines[i][keys.pause];
    line.start = at.value_or(free_from + line.pause.value_or(0));
    if (line.start < free_from - 1e-6)
      lines[i].fail(keys.at,
                    fmt::format("is {:.2f} s, but {} lasts until {:.2f} s, so the two would overlap",
                                line.start, line_in_words(scene.script, i - 1), free_from),
                    "start it later, or write 'pause' in place of 'at'");
    free_from = line.end();
    if (free_from > scene.duration + scene.hold + 1e-6)
      throw InputError(line.where,
                       fmt::format("{} lasts until {:.2f} s, past the end at {:.7g} s",
                                   line_in_words(scene.script, i), free_from, scene.duration + scene.hold),
                       "write duration = \"narration\", or shorten the script");
  }
}

void describe_script(const Scene& scene, Record& record) {
  const auto& keys = keys_of<SayKeys>();
  // A moment of the motion is found to a tenth of a microsecond.
  const auto rounded = [](double time) { return std::round(time * 1e5) / 1e5; };
  for (std::size_t number = 0; const ScriptLine& line : scene.script) {
    Facts facts = add_to_record(record, "say", ++number);
    facts.add(keys.text, line.text);
    facts.add(keys.spoken, line.spoken != line.text ? std::optional(line.spoken) : std::nullopt);
    facts.add(keys.file, line.recording);
    facts.add(keys.at, rounded(line.start));
    facts.add("to", Facts::words(rounded(line.end()), keys.at));
    facts.add(keys.gain_db, line.gain_db);
  }
}

}  // namespace pendula
