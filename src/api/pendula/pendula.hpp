#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

/// Pendula's public interface. A wrong scene or argument throws std::invalid_argument, and work that fails
/// throws std::runtime_error. Times are in seconds.
namespace pendula {

/// One pendulum at one moment, in radians, metres and joules. Of a typed pendulum, `theta` has the
/// coordinates and `omega` their rates.
struct Sample {
  std::vector<double> theta;
  std::vector<double> omega;
  std::vector<double> x;
  std::vector<double> y;
  double energy = 0;
};

/// One quantity of each member of a pendulum, at each of some times.
struct Values {
  std::size_t members = 0;
  std::size_t times = 0;
  /// The first member at each time, then the second, and so on.
  std::vector<double> all;

  [[nodiscard]] double at(std::size_t member, std::size_t time) const {
    return all.at(member * times + time);
  }
};

/// It has either numbers, with NaN for a blank, or texts.
struct DataColumn {
  std::string name;
  std::vector<double> numbers;
  std::vector<std::string> texts;
};
using DataTable = std::vector<DataColumn>;

struct Frame {
  int width = 0;
  int height = 0;
  /// Four bytes a pixel from the top left: sRGB with straight alpha.
  std::vector<std::uint8_t> rgba;
};

struct GoldenResult {
  bool passed = false;
  /// What differs and why, as the command line says it.
  std::string message;
};

/// A scene whose motion has been computed, or a lesson, whose chapters are computed as they are needed.
/// Copies share it, and it never changes.
class __attribute__((visibility("default"))) Clip {
 public:
  /// Each setting is `dotted.key=value`, as for --set.
  static Clip load(const std::filesystem::path& file, const std::vector<std::string>& settings = {});
  /// From the text of a scene, which may be empty if the settings say it all. Its references are filed under
  /// `name`.
  static Clip build(const std::string& name, const std::string& text,
                    const std::vector<std::string>& settings = {});

  [[nodiscard]] std::int64_t frame_count() const;
  /// None for a scene.
  [[nodiscard]] std::vector<std::string> chapters() const;
  /// One chapter alone, by its name or its number from 1.
  [[nodiscard]] Clip chapter(const std::string& name) const;
  /// This, and all the calls that give numbers, need a scene, or one chapter.
  [[nodiscard]] std::vector<std::string> pendulums() const;

  /// At a simulated time. `member` counts within a sweep or an ensemble, from 0.
  [[nodiscard]] Sample sample(const std::string& pendulum, double sim_time, int member = 0) const;
  /// Any quantity that a plot could show of that pendulum, or an expression of them, such as "r_dot" or "z1".
  [[nodiscard]] double value(const std::string& quantity, const std::string& pendulum, double sim_time,
                             int member = 0) const;
  /// The same two at many times, in any order.
  [[nodiscard]] std::vector<Sample> samples(const std::string& pendulum, const std::vector<double>& sim_times,
                                            int member = 0) const;
  /// Without a `member`, of every one.
  [[nodiscard]] Values values(const std::string& quantity, const std::string& pendulum,
                              const std::vector<double>& sim_times, std::optional<int> member = {}) const;

  /// The tables that the commands of these names write. Maps and plots count from 1.
  [[nodiscard]] DataTable simulate(double every, const std::vector<std::string>& added = {}) const;
  [[nodiscard]] DataTable map(int number = 1, std::optional<double> time = {}) const;
  [[nodiscard]] DataTable plot(int number = 1) const;
  /// The simulated time up to which a pendulum's motion is true.
  [[nodiscard]] double horizon(const std::string& pendulum) const;

  /// The frame nearest a video time.
  [[nodiscard]] Frame frame(double time) const;
  /// The extension picks the format.
  void render(const std::filesystem::path& file) const;
  /// The page for a class: an HTML file, or a folder if the path ends in a slash.
  void page(const std::filesystem::path& file) const;

  void update_golden(const std::filesystem::path& folder) const;
  /// With a `report` folder, the images that differ and their page are written there.
  [[nodiscard]] GoldenResult compare_with_golden(const std::filesystem::path& folder,
                                                 const std::filesystem::path& report = {}) const;

 private:
  struct Contents;
  explicit Clip(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}
  std::shared_ptr<const Contents> contents_;
};

}  // namespace pendula
