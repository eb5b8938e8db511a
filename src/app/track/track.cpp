#include "app/track/track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/output/output_record.hpp"
#include "app/tables/table_writer.hpp"
#include "app/track/track_scene.hpp"
#include "app/track/track_sheet.hpp"
#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "png/png.hpp"

namespace pendula {
namespace {

bool wants_scene(const TrackRequest& request) { return extension_of(request.output) == ".toml"; }

bool is_stream(const fs::path& output) {
  std::error_code unknown;
  return output == "-" || fs::is_other(output, unknown);
}

void check_request(const TrackRequest& request) {
  if (request.marks.empty() && wants_scene(request) == request.lengths.empty())
    throw InputError(
        {}, wants_scene(request) ? "a scene needs the pendulum's length" : "--length is only for a scene",
        wants_scene(request)
            ? "give it in metres, from the pivot to the middle of the bob, as in --length 0.8"
            : "give an output that ends in .toml");
  if (request.lengths.size() > std::max<std::size_t>(request.bobs.size(), 1))
    throw InputError({}, fmt::format("there are {} lengths, and each needs its bob", request.lengths.size()),
                     "give --at X,Y for each, in order from the pivot");
  for (const double metres : request.lengths) {
    if (!(metres >= 0.001 && metres <= 1000)) throw InputError("a length must be from 0.001 to 1000 metres");
  }
  if (!(request.length_error >= 0 && request.length_error <= 1))
    throw InputError("the error of a length must be from 0 to 1 metre");
  if (request.rate && !(*request.rate >= 1 && *request.rate <= 100'000))
    throw InputError("the true rate must be from 1 to 100000 frames a second");
  if (!request.sheet.empty() && extension_of(request.sheet) != ".png")
    throw InputError({}, fmt::format("cannot tell the format of {}", request.sheet.string()),
                     "a sheet ends in .png");
  if (!wants_scene(request) && !is_stream(request.output) &&
      std::ranges::count(std::vector<std::string>{".csv", ".txt", ".dat"}, extension_of(request.output)) == 0)
    throw InputError({}, fmt::format("cannot tell the format of {}", request.output.string()),
                     "a table ends in .csv, and a scene in .toml");
  for (const fs::path& output : {request.output, request.sheet}) {
    if (std::error_code absent; fs::equivalent(output, request.video, absent))
      throw InputError({}, fmt::format("{} is the video itself", output.string()), "choose another output");
    if (!output.empty() && !is_stream(output)) check_writable(output);
  }
}

/// Files beside the output, which nobody has named. Each replaces only what an earlier run wrote for it.
class Companions {
 public:
  Companions(const fs::path& output, const Context& context)
      : output_(output), context_(context), record_(folder_of(output)) {}

  fs::path name(const std::string& suffix, const std::string& extension) {
    for (int copy = 1;; ++copy) {
      const std::string own = fmt::format("{}{}{}{}", output_.stem().string(), suffix,
                                          copy > 1 ? fmt::format("-{}", copy) : "", extension);
      const auto known = record_.files().find(own);
      fs::path file = output_.parent_path() / own;
      if (fs::exists(fs::symlink_status(file)) &&
          (known == record_.files().end() || !known->second.contains(owner_)))
        continue;
      if (copy > 1)
        context_.report(note(fmt::format("{}{}{} is kept, since it is not as Pendula wrote it, so this is {}",
                                         output_.stem().string(), suffix, extension, own)));
      record_.add(own, {owner_});
      return file;
    }
  }
  void save() const { record_.save(context_); }

 private:
  static fs::path folder_of(const fs::path& output) {
    fs::path folder = fs::absolute(output).parent_path();
    fs::create_directories(folder);
    return folder;
  }

  fs::path output_;
  std::string owner_ = fingerprint(std::string("track"), output_.stem().string());
  const Context& context_;
  OutputRecord record_;
};

fs::path write_table(const Tracks& tracks, const TableOutput& output) {
  TableWriter table(output, header_of_marks(tracks.radii.size()));
  const auto rounded = [](double pixels) { return std::round(pixels * 1000) / 1000; };
  for (const Tracks::Row& row : tracks.rows) {
    std::vector<TableCell> cells{row.time};
    for (const std::optional<Point>& mark : row.marks) {
      cells.emplace_back(mark ? rounded(mark->x) : NAN);
      cells.emplace_back(mark ? rounded(mark->y) : NAN);
    }
    table.add_row(cells);
  }
  return table.commit().file;
}

}  // namespace

TrackResult track(const TrackRequest& request, std::ostream& stream, const Context& context) {
  check_request(request);
  const Footage footage = survey_footage(request.video);
  TrackSheet sheet(footage);
  const auto keep = [&](std::size_t number, const DecodedFrame& frame) { sheet.see(number, frame); };
  TrackResult result{track_bobs(footage, {request.bobs, request.rate, request.is_clicked, keep}, context),
                     footage.frames.size()};
  result.sheet = request.sheet;
  fs::path table = request.output;
  std::optional<Companions> companions;
  if (!is_stream(request.output)) {
    companions.emplace(request.output, context);
    if (wants_scene(request)) table = companions->name("", ".csv");
    if (result.sheet.empty()) result.sheet = companions->name("-marks", ".png");
  }
  if (!request.lengths.empty())
    result.text =
        scene_of_tracks(footage, result.tracks, request,
                        (request.marks.empty() ? table.filename() : request.marks).string(), context);
  if (!result.sheet.empty())
    write_file(result.sheet, encode_png(sheet.draw(result.tracks, context), Compression::fast));
  result.table = write_table(result.tracks, {table, stream, request.columns});
  if (wants_scene(request)) write_file(result.scene = request.output, result.text);
  if (companions) companions->save();
  return result;
}

}  // namespace pendula
