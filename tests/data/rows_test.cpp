#include "data/rows.hpp"

#include <string>
#include <vector>

#include "files/files.hpp"
#include "support/catch.hpp"

using namespace pendula;

TEST_CASE("A row is the same wherever a piece of its file ends") {
  const std::string rows = "1, \"a \"\"b\"\",\r\nc\" ,,x\"y ,\r\n\r\n2\r3";
  const std::vector<std::vector<std::string>> wanted{
      {"2", "1", "a \"b\",\r\nc", "", "x\"y"}, {"4", "2"}, {"5", "3"}};
  const ScratchFolder folder;
  for (std::size_t before = 0; before <= rows.size(); ++before) {
    write_file(folder.path() / "t.csv", std::string((1U << 16U) - 1 - before, ' ') + "\n" + rows);
    std::vector<std::vector<std::string>> found;
    for_each_row(folder.path() / "t.csv", ',', [&](std::size_t row, Cells cells) {
      found.push_back({std::to_string(row)});
      found.back().insert(found.back().end(), cells.begin(), cells.end());
      return true;
    });
    CAPTURE(before);
    CHECK(found == wanted);
  }
}
