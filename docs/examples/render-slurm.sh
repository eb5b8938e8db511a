#!/usr/bin/env bash
# render-slurm.sh SCENE OUTPUT PARTS [OPTIONS OF SBATCH]
# The working folder must be one that all the nodes share.
set -euo pipefail
export SCENE=$1 OUTPUT=$2 COUNT=$3
shift 3

array=$(sbatch --parsable --job-name=pendula --array="1-$COUNT" "$@" <<'JOB'
#!/bin/sh
exec pendula render "$SCENE" --part "$SLURM_ARRAY_TASK_ID/$COUNT" -o "$OUTPUT.parts/$SLURM_ARRAY_TASK_ID.${OUTPUT##*.}"
JOB
)

# It runs even if a part failed, since join then names the part to render again.
sbatch --job-name=pendula-join --dependency="afterany:${array%%;*}" "$@" <<'JOB'
#!/bin/sh
exec pendula join "$OUTPUT.parts"/* -o "$OUTPUT"
JOB
