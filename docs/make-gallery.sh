#!/usr/bin/env bash
# Writes docs/gallery.md and its pictures from scenes/.
set -euo pipefail
cd "$(dirname "$0")/.."

# Each scene, and the time at which it is shown.
moments=(
  single:4 double:20 triple:12 double-classic:30 triple-classic:20 chain:2.9
  butterfly:19.6 calm-and-chaos:9 single-comparison:12 fan:7 phase-space:14 short:9.5 equations:8
    forces:9.6 small-angle:13 period:22 resonance:19 normal-modes:19.5 bifurcation:25 poincare:20 coupled:17 lab:13
  lesson:108 crowd:7 million:6 flip-map:20
  numerical-error:13 kapitza:3 period-doubling:15 pendulum-wave:5
)

{
  echo '# Gallery'
  echo
  echo "Each of these is in \`scenes/\`, and \`pendula new NAME\` writes a copy to start from."
  for moment in "${moments[@]}"; do
    name=${moment%:*}
    size=960x540
    [[ $name == short ]] && size=360x640
    ./run frame "scenes/$name.toml" --at "${moment#*:}" -r $size -o "docs/images/$name.png" >&2
    printf '\n## %s\n\n![%s at %s s](images/%s.png)\n\n' "$name" "$name" "${moment#*:}" "$name"
    echo '```toml'
    cat "scenes/$name.toml"
    echo '```'
  done
} >docs/gallery.md
