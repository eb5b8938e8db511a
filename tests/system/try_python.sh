#!/usr/bin/env bash
# try_python.sh PREFIX uses the command and the module of a Python environment, with no variable set.
set -euo pipefail
bare() { env -i "$prefix/bin/$1" "${@:2}"; }
prefix=$1

bare pendula new filmed >/dev/null
bare pendula render filmed.toml -ql --to 1 -o command.mp4
bare pendula frame - --at 1 -ql -o - <filmed.toml >command.png
bare python - <<'PYTHON'
import pathlib, sys, pendula

assert pendula.__file__.startswith(sys.prefix)
assert pathlib.Path(pendula.__file__).with_name("py.typed").exists()
clip = pendula.Clip.load("filmed.toml", video={"size": [854, 480], "fps": 15})
clip.save_frame("module.png", 1)
assert pathlib.Path("module.png").read_bytes() == pathlib.Path("command.png").read_bytes()
assert clip.render("module.mp4", end=1).frames == 15
fit = pendula.Clip.from_video("filmed/swing.mp4", 0.8).fit("gravity,damping,offset")
assert abs(fit["gravity"].value - 9.81) < 0.005
double = pendula.Clip(duration=30, pendulum=[{"lengths": [1, 1], "angles_deg": [120, 150]}])
assert double.sample("theta2", 30) == -49.00850432263936  # as every build gives it
PYTHON
