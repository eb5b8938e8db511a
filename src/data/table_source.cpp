#include "data/table_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "data/workbook.hpp"

namespace pendula {
namespace {

/// phyphox keeps notes on the phone beside the measurements, and macOS keeps its own.
std::vector<PackedTable> tables_in(const fs::path& file) {
  ZipFile archive(file);
  std::vector<PackedTable> tables;
  if (std::ranges::count(archive.names(), workbook_part) > 0) {
    tables = sheets_of(archive);
    std::erase_if(tables, [](const PackedTable& sheet) {
      return sheet.name == "Metadata Device" || sheet.name == "Metadata Time";
    });
    return tables;
  }
  const std::set<std::string> extensions{".csv", ".tsv", ".txt", ".dat"};
  for (const std::string& name : archive.names()) {
    fs::path path = name;
    if (extensions.contains(extension_of(path)) &&
        std::ranges::count(path, "meta") + std::ranges::count(path, "__MACOSX") == 0)
      tables.push_back({path.replace_extension().string(), archive.read(name)});
  }
  return tables;
}

const PackedTable& choose_table(const std::vector<PackedTable>& tables, const InputFile& file,
                                const std::optional<std::string>& sheet) {
  if (tables.size() == 1 && !sheet) return tables[0];
  const std::string wanted = folded(sheet.value_or("Raw Data"));
  std::vector<std::string> names;
  for (const PackedTable& table : tables) {
    if (folded(table.name) == wanted || folded(table.name + ".csv") == wanted) return table;
    names.push_back('"' + printable(table.name) + '"');
  }
  if (names.empty()) throw InputError(file.where(), fmt::format("{} holds no table", file.path().string()));
  throw InputError(file.where(),
                   sheet ? fmt::format("{} has no table called \"{}\"", file.path().string(), *sheet)
                         : fmt::format("{} holds {} tables", file.path().string(), names.size()),
                   "choose one with 'sheet': " + listed(names));
}

}  // namespace

TableSource::TableSource(const InputFile& file, const std::optional<std::string>& sheet)
    : path_(file.path()), name_(path_.string()), where_(file.where()) {
  if (fs::file_size(path_) > most_bytes)
    throw InputError(where_, name_ + " is larger than the limit of 1 GiB");
  std::string start(4, '\0');
  std::ifstream(path_, std::ios::binary).read(start.data(), std::ssize(start));
  if (start == "\xD0\xCF\x11\xE0")
    throw InputError(where_, name_ + " is a workbook in Excel's old format, or one with a password",
                     "save it as .xlsx or as CSV");
  if (start != "PK\x03\x04") {
    if (sheet)
      throw InputError(where_, name_ + " is neither a workbook nor a zip file, so it has no sheets",
                       "remove 'sheet'");
    return;
  }
  std::vector<PackedTable> tables;
  try {
    tables = tables_in(path_);
  } catch (const std::exception& error) {
    throw InputError(where_, fmt::format("cannot read {}: {}", name_, printable(error.what())));
  }
  const PackedTable& table = choose_table(tables, file, sheet);
  unpacked_ = std::make_shared<ScratchFolder>();
  name_ += fmt::format(" ({})", printable(table.name));
  write_file(path_ = unpacked_->path() / "table", table.text);
}

}  // namespace pendula
