#!/usr/bin/env bash
# render-parallel.sh SCENE OUTPUT PARTS [OPTIONS OF GNU PARALLEL]
set -euo pipefail
scene=$1 output=$2 count=$3
shift 3

parts=()
for ((i = 1; i <= count; i++)); do parts+=("$output.parts/$i.${output##*.}"); done

parallel --retries 2 "$@" pendula render '{1}' --part '{#}'/"$count" --threads 1 -o '{2}' ::: "$scene" ::: "${parts[@]}"
pendula join "${parts[@]}" -o "$output"
rm -- "${parts[@]}"
rmdir -- "$output.parts"
