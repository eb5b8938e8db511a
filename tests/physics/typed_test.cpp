
#include "support/typed.hpp"
#include "expressions/expression.hpp"
#include "support/catch.hpp"

using namespace pendula;
using namespace pendula::test;

TEST_CASE("Tests and switches have the values that the manual gives") {
  const auto [text, value] = GENERATE(table<std::string, double>(
      {{"floor(-1.5)", -2},
       {"sign(-3) + 10 * sign(0)", -1},
       {"clamp(5, 0, 2) + clamp(-5, 1, 2)", 3},
       {"if(2 > 1, 3, 4)", 3},
       {"if(0, log(-1), 4)", 4},
       {"(1 <= 1) + 2 * (1 < 1) + 4 * (1 >= 2) + 8 * (1 != 2) + 16 * (2 == 2)", 25},
       {"1 + 1 < 3", 1},
       {"1 or 0 and 0", 1},
       {"not 1 > 2 and 3", 1},
       {"-2^2", -4},
       {"2^3^2", 512},
       {"2^-1", 0.5},
       {"8 / 4 / 2", 1},
       {"tanh(0)", 0}}));
  CAPTURE(text);
  CHECK(evaluate(text) == value);
}

TEST_CASE("A typed pendulum's step is of fourth order") {
  const SystemPtr system = typed_system(shaken_spring(), standard_gravity);
  const auto angle_after = [&](std::int64_t steps) {
    State state = system->written_start();
    system->advance({1.0 / static_cast<double>(steps)}, {0, steps}, state.data(), nullptr);
    return state[1];
  };
  CHECK((angle_after(400) - angle_after(800)) / (angle_after(800) - angle_after(1600)) ==
        Approx(16).margin(1));
}
