#pragma once

#include <array>
#include <string_view>

namespace pendula {

/// A way to make a table work, where its section's example does not.
struct Recipe {
  /// A section's name, perhaps with a colon and one of its kinds.
  std::string_view makes;
  /// A line each. PAIR stands for a list of two pendulums, ONE for each in turn, and COORDINATE and RATE for
  /// the first of that one's. BELOW is half way down from its pivot.
  std::string_view entries;
  /// What is added first: the name of a list, and a line for each of its entries. ONE is then the new
  /// pendulum, if it is one.
  std::string_view brings;
  /// An entry that ONE is given first, and what it then has.
  struct Change {
    std::string_view entry;
    std::string_view in_words;
  } changes;
};

constexpr std::string_view plain_chain = "pendulum\nlengths = [1, 1]\nangles_deg = [100, 60]";
constexpr std::string_view plain_link = "pendulum\nlengths = [1]\nangles_deg = [30]\nmethod = \"rk4\"";
constexpr std::string_view hanging_chain = "pendulum\nlengths = [1, 1]\nangles_deg = [0, 0]\npivot = [1, 0]";
constexpr std::string_view plain_string =
    "pendulum\nlengths = [1]\nangles_deg = [50]\nlinks = \"string\"\nmethod = \"rk4\"";
constexpr std::string_view hanging_link =
    "pendulum\nlengths = [1]\nangles_deg = [0]\npivot = [-0.3, 0]\nmethod = \"rk4\"";
constexpr std::string_view swept_link =
    "pendulum\nname = \"plotted\"\nvisible = false\nlengths = [1]\nangles_deg = [10]\nsweep = { vary = "
    "\"theta1_deg\", range = [10, 120], count = "
    "12 }";

/// For a new pendulum that lacks what the scene's trails are coloured by, such as a second link.
constexpr std::string_view own_trail_color = "trail.color_by = \"speed1\"";

/// What a pendulum is called, before its number, if it is there only for a plot of a sweep.
constexpr std::string_view plotted_name = "plotted";

/// No two tables of this section can be about the same thing, so a copy is given another, and keeps one key.
struct OneToASubject {
  std::string_view section;
  std::string_view keeps;
};
constexpr std::array one_to_a_subject{OneToASubject{"choice", ""}, OneToASubject{"collision", "restitution"}};

/// In place of a section's own example, which does not know where the pivot is.
constexpr std::array better_examples{Recipe{"peg", "at = BELOW\nof = ONE"}};

/// They are tried in order, after the example. Last of all, any table is tried with a new pendulum.
constexpr std::array recipes{
    Recipe{"map:value", "value = COORDINATE"},
    Recipe{"map:until", "until = \"y1 > 0\""},
    Recipe{"map:nearest", "points = [[-0.5, -1], [0.5, -1]]"},
    Recipe{"map", "cells = [200, 200]\nof = ONE\ny_range = [-8, 8]"},
    Recipe{"map",
           "cells = [200, 200]\nof = ONE\nx = COORDINATE\ny = RATE\nx_range = [-3, 3]\ny_range = [-8, 8]"},
    Recipe{"map",
           "cells = [100, 100]\nof = ONE\nkind = \"value\"\nvalue = COORDINATE\nx = COORDINATE\ny = "
           "RATE\nx_range = [0.5, 1.5]\ny_range = [-1, 1]"},
    Recipe{"spring", "between = PAIR\nstiffness = 2"},
    Recipe{"spring", "between = PAIR\nstiffness = 2", hanging_link},
    Recipe{"collision", "between = PAIR\nradius = 0.02"},
    Recipe{"collision", "between = PAIR\nradius = 0.15", hanging_link},
    Recipe{"peg", "at = BELOW\nof = ONE", "", {"links = \"string\"", "a string"}},
    Recipe{"peg", "at = BELOW\nof = ONE", plain_string},
    Recipe{"sound:clicks", "", plain_string},
    Recipe{"spring", "between = PAIR\nstiffness = 2", hanging_chain},
    Recipe{"marker", "sim_at = 1", "plot\nkind = \"time\""},
    Recipe{"color_bar", "position = [0.5, 0.92]\nof = ONE",
           "pendulum\nlengths = [1, 1]\nangles_deg = [100, 60]\ntrail.color_by = \"speed2\""},
    Recipe{"subtitles", "visible = true", "say\ntext = \"What you will say.\""},
    Recipe{"animate", "key = \"style.rod_width\"\nto = 10"},
    Recipe{"animate", "key = \"trail.width\"\nto = 10"},
    Recipe{"choice", "label = \"Look\"\nkey = \"look\"\nvalues = [\"neon\", \"paper\"]"},
    Recipe{"choice", "label = \"Size of the bobs\"\nkey = \"style.bob_radius\"\nvalues = [20, 40]"},
    Recipe{"choice", "label = \"Trail\"\nkey = \"trail.fade\"\nvalues = [1, 10]"},
    Recipe{"plot:separation", "of = PAIR"},
    Recipe{"plot:separation", "of = PAIR", plain_chain},
    Recipe{"plot:sweep", "of = ONE", swept_link},
    Recipe{"plot:bifurcation", "of = ONE",
           "pendulum\nname = \"plotted\"\nvisible = false\nlengths = [1]\nangles_deg = [10]\ndamping = "
           "0.5\ntorque = { amplitude = 9, "
           "frequency_hz = 0.33 }\nsweep = { vary = \"torque\", range = [9, 12], count = 30 }"},
    Recipe{"annotation:vector", "vector = [\"0\", \"-1\"]"},
    Recipe{"shape:ring", "center = [0.5, 0.5]"},
    Recipe{"shape", "start = [0.2, 0.3]\nend = [0.35, 0.42]"},
    Recipe{"scenery", "radius = 1"},
    Recipe{"scenery", "at = [-1, 0]\nend = [1, 0]"},
    Recipe{"scenery", "at = [0, -1]"}};

}  // namespace pendula
