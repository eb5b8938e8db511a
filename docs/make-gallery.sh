#!/usr/bin/env bash
# Writes docs/gallery.md and its pictures from scenes/, the same in small for the studio's gallery, and the README's reel.
set -euo pipefail
cd "$(dirname "$0")/.."

# What a group teaches, and its scenes with the times at which they are shown.
groups=(
  'Light and sound=glow:12 wave-music:19.7 vertical:9'
  'First swings=single:60 double:37.8 triple:18.3 chain:2.9 double-classic:30 triple-classic:20'
  'Chaos=butterfly:19.6 calm-and-chaos:12.4 single-comparison:12 fan:11.5 short:15.7 lesson:115.5'
  'Crowds and fractals=crowd:7 million:6 flip-map:20 zoom:6 map-of-pendulums:4'
  'Forces and periods=forces:17.7 equations:8 small-angle:13 period:23.64 what-sets-the-period:9.3 pendulum-wave:2.6'
  'School demonstrations=galileo:2.62 slack:3 cradle:0.6 ballistic:4.5 friction:27 clock:25 ten-swings:24'
  'Drives and modes=resonance:19 normal-modes:19.5 coupled:29.5 kapitza:6'
  'Any pendulum=elastic:8.2 cart:5.3 balance:4.4 hoop:21.3 atwood:20 swing:28 spherical:16 foucault:20 magnetic:12 lorenz:22 wave-in-depth:3.3'
  'Phase space=phase-space:18.6 poincare:20 period-doubling:15 bifurcation:27.58'
  'Measuring and computing=filmed:10.03 stopwatch:11.5 lab:13 numerical-error:24.6'
)
page=src/studio/page

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

encode() { ffmpeg -v error -nostdin -y "$@"; }

# show NAME TIME
show() {
  local size=1920x1080
  [[ $1 == short || $1 == vertical ]] && size=608x1080
  ./run frame "scenes/$1.toml" --at "$2" -r $size -o "$scratch/frame.png" >&2
  # The dither of a glow or gradient makes a PNG ten times as large.
  encode -i "$scratch/frame.png" -vf scale=-2:540:flags=lanczos -pix_fmt yuvj444p -q:v 2 -bitexact "docs/images/$1.jpg"
  encode -i "$scratch/frame.png" -vf scale=-2:270:flags=lanczos -quality 70 "$scratch/$1.webp"
  printf '\n### %s\n\n![%s at %s s](images/%s.jpg)\n\n' "$1" "$1" "$2" "$1"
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

# clip NAME FROM TO
clip() {
  ./run render "scenes/$1.toml" --from "$2" --to "$3" -r 640x360 --fps 25 -o "$scratch/$1.mov" >&2
  clips+=(-i "$scratch/$1.mov")
}
clips=()
clip glow 10 13
clip wave-music 0 2.5
clip zoom 4.6 6.4
# libwebp_anim would keep what has changed little, and so leave ghosts of each glow.
encode "${clips[@]}" -filter_complex concat=n=3 -an -c:v libwebp -pix_fmt bgra -quality 60 -compression_level 6 -loop 0 \
  docs/images/reel.webp

# These are built into the program, so they come last.
mv "$scratch"/*.webp $page/templates
printf -v lines '  %s,\n' "${listed[@]}"
printf '[\n%s\n]\n' "${lines%,$'\n'}" >$page/groups.json
