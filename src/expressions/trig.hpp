#pragma once

namespace pendula {

template <class Scalar>
struct SinCos {
  Scalar sin;
  Scalar cos;
};

/// Unlike the system's, these have the same bits on every machine and at every vector width.
[[nodiscard]] SinCos<double> sin_cos(double angle);

/// The functions of a scene's expressions, likewise the same everywhere, and within an ulp.
namespace portable {
[[nodiscard]] double sin(double angle);
[[nodiscard]] double cos(double angle);
[[nodiscard]] double tan(double angle);
[[nodiscard]] double asin(double x);
[[nodiscard]] double acos(double x);
[[nodiscard]] double atan(double x);
[[nodiscard]] double atan2(double y, double x);
[[nodiscard]] double exp(double x);
[[nodiscard]] double log(double x);
[[nodiscard]] double tanh(double x);
[[nodiscard]] double pow(double base, double exponent);
}  // namespace portable

}  // namespace pendula
