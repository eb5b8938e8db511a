#include "workbook/entry.hpp"

#include <ixion/address.hpp>
#include <orcus/orcus_xlsx.hpp>
#include <orcus/spreadsheet/document.hpp>
#include <orcus/spreadsheet/factory.hpp>
#include <orcus/spreadsheet/sheet.hpp>
#include <sstream>
#include <stdexcept>

void pendula_read_workbook(const std::string& file, std::size_t most_cells,
                           std::vector<pendula::workbook::Sheet>& sheets) {
  namespace model = orcus::spreadsheet;
  model::document document({1 << 20, 1 << 14});
  model::import_factory factory(document);
  factory.set_formula_error_policy(model::formula_error_policy_t::skip);
  orcus::orcus_xlsx(&factory).read_file(file);
  for (model::sheet_t i = 0; i < static_cast<model::sheet_t>(document.get_sheet_count()); ++i) {
    const model::sheet& sheet = *document.get_sheet(i);
    const ixion::abs_range_t used = sheet.get_data_range();
    if (!used.valid()) continue;
    if ((used.last.row + 1.0) * (used.last.column + 1.0) > static_cast<double>(most_cells))
      throw std::runtime_error("a sheet spans more than " + std::to_string(most_cells) + " cells");
    std::ostringstream text;
    sheet.dump_csv(text);
    sheets.push_back({std::string(document.get_sheet_name(i)), text.str()});
  }
}
