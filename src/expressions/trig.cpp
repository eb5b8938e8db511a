#include "expressions/trig.hpp"

#include <sleef.h>

namespace pendula {

SinCos<double> sin_cos(double angle) {
  const auto both = Sleef_cinz_sincosd1_u35purec(angle);
  return {both.x, both.y};
}

double portable::sin(double angle) { return Sleef_cinz_sind1_u10purec(angle); }
double portable::cos(double angle) { return Sleef_cinz_cosd1_u10purec(angle); }
double portable::tan(double angle) { return Sleef_cinz_tand1_u10purec(angle); }
double portable::asin(double x) { return Sleef_cinz_asind1_u10purec(x); }
double portable::acos(double x) { return Sleef_cinz_acosd1_u10purec(x); }
double portable::atan(double x) { return Sleef_cinz_atand1_u10purec(x); }
double portable::exp(double x) { return Sleef_cinz_expd1_u10purec(x); }
double portable::log(double x) { return Sleef_cinz_logd1_u10purec(x); }
double portable::tanh(double x) { return Sleef_cinz_tanhd1_u10purec(x); }
double portable::atan2(double y, double x) { return Sleef_cinz_atan2d1_u10purec(y, x); }
double portable::pow(double base, double exponent) { return Sleef_cinz_powd1_u10purec(base, exponent); }

}  // namespace pendula
