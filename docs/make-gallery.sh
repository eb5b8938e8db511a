#!/usr/bin/env bash
# Writes docs/gallery.md and its pictures from scenes/, and the same in small for the studio's gallery.
set -euo pipefail
cd "$(dirname "$0")/.."

# What a group teaches, and its scenes with the times at which they are shown.
groups=(
  'First swings=single:4 double:20 triple:12 chain:2.9 double-classic:30 triple-classic:20'
  'Chaos=butterfly:19.6 calm-and-chaos:9 single-comparison:12 fan:7 short:9.5 lesson:108'
  'Crowds and fractals=crowd:7 million:6 flip-map:20'
  'Forces and periods=forces:9.6 equations:8 small-angle:13 period:22 pendulum-wave:5'
  'Drives and modes=resonance:19 normal-modes:19.5 coupled:17 kapitza:3'
  'Phase space=phase-space:14 poincare:20 period-doubling:15 bifurcation:25'
  'Measuring and computing=lab:13 numerical-error:13'
)
page=src/studio/page

# show NAME TIME
show() {
  local size=960x540 picture=docs/images/$1.png
  [[ $1 == short ]] && size=360x640
  ./run frame "scenes/$1.toml" --at "$2" -r $size -o "$picture" >&2
  ffmpeg -v error -nostdin -y -i "$picture" -vf scale=-2:270:flags=lanczos -quality 70 "$page/templates/$1.webp"
  printf '\n### %s\n\n![%s at %s s](images/%s.png)\n\n' "$1" "$1" "$2" "$1"
  echo '```toml'
  cat "scenes/$1.toml"
  echo '```'
}

listed=()
{
  echo '# Gallery'
  echo
  echo "Each of these is in \`scenes/\`, and \`pendula new NAME\` writes a copy to start from."
  for group in "${groups[@]}"; do
    printf '\n## %s\n' "${group%=*}"
    read -ra moments <<<"${group#*=}"
    for moment in "${moments[@]}"; do show "${moment%:*}" "${moment#*:}"; done
    printf -v names '"%s", ' "${moments[@]%:*}"
    listed+=("{ \"title\": \"${group%=*}\", \"names\": [${names%, }] }")
  done
} >docs/gallery.md
printf -v lines '  %s,\n' "${listed[@]}"
printf '[\n%s\n]\n' "${lines%,$'\n'}" >$page/groups.json
