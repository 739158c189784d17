#!/bin/bash
# Reads "watch PID" and "forget PID". When its input ends, it kills the sessions that those PIDs lead, and all
# that descends from them.
declare -A watched doomed
while read -r verb leader; do
    if [ "$verb" = watch ]; then watched[$leader]=1; else unset "watched[$leader]"; fi
done

# Stopped processes cannot fork, so the passes come to an end.
found=${#watched[@]}
while [ "$found" -gt 0 ]; do
    found=0
    for folder in /proc/[0-9]*; do
        pid=${folder#/proc/}
        status=
        read -r -d '' status <"$folder/stat"
        read -r _ parent _ session _ <<<"${status##*) }"
        if [ -n "$session" ] && [ -z "${doomed[$pid]}" ] && [ -n "${watched[$session]}${doomed[$parent]}" ]; then
            kill -STOP "$pid"
            doomed[$pid]=1
            found=1
        fi
    done
done
kill -KILL "${!doomed[@]}"
