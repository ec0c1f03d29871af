#!/bin/sh
# Runs one job, the same way on every back end. All that it knows is in its own folder, the job directory:
#
#   given    job.sh (settings), setup, command, source.tar, inputs/, archives/, and perhaps stop and extra-seconds
#   kept     log, heartbeat, phase, ran-on, progress.jsonl, metrics.jsonl, work/
#   at last  matches, manifest, ended-by (if it was cut short), and then exit

job=$(cd "$(dirname "$0")" && pwd) && cd "$job" || exit 1
grace_seconds=10

# job.sh sets deadline_seconds, and defines export_variables, remove_old_outputs and each_output_pattern.
deadline_seconds=0
# shellcheck source=/dev/null
. ./job.sh

unpack() {
    mkdir -p work inputs && tar -xof source.tar -C work && rm -f source.tar || return
    # The store keeps no modes, and an input may be a program that an earlier job built.
    chmod -R u+x inputs || return
    for archive in archives/*.tar; do
        [ -f "$archive" ] || continue
        folder=inputs/$(basename "$archive" .tar)
        mkdir -p "$folder" && tar -xof "$archive" -C "$folder" && rm -f "$archive" || return
    done
    (cd work && remove_old_outputs)
}

run_script() {
    echo "$1" >phase
    (
        script=$job/$1
        shell=$(command -v bash)
        if [ -n "$shell" ]; then set -- "$shell" -e -o pipefail "$script"; else set -- /bin/sh -e "$script"; fi
        # What a shell starts in the background ignores these signals, and hands that down.
        if /usr/bin/env --default-signal=INT,QUIT true 2>/dev/null; then set -- /usr/bin/env --default-signal=INT,QUIT "$@"; fi
        cd work || exit
        export SAGAN_INPUTS="$job/inputs" SAGAN_PROGRESS_FILE="$job/progress.jsonl" SAGAN_METRICS_FILE="$job/metrics.jsonl"
        # Python holds back what it prints to a file, and loses it when it is stopped.
        export PYTHONUNBUFFERED=1
        export_variables
        exec "$@"
    )
}

# The part that a deadline ends. It has a session of its own, so that all its processes can be signalled together.
if [ "${1-}" = work ]; then
    echo unpack >phase
    {
        uname -snrm
        if command -v nvidia-smi >/dev/null; then nvidia-smi --query-gpu=name,driver_version --format=csv,noheader; fi
    } >ran-on 2>/dev/null
    unpack || exit
    if [ -f setup ]; then run_script setup || exit; fi
    run_script command
    exit
fi

# A restarted machine or a repeated request finds this folder, and runs nothing.
mkdir claimed 2>/dev/null || exit 0
exec >>log 2>&1 </dev/null
: >>progress.jsonl
: >>metrics.jsonl

# Succeeds if any process took the signal. Those that left the group are known by their environment, where /proc shows it.
signal_work() {
    strays=$(grep -lsF "SAGAN_PROGRESS_FILE=$job/progress.jsonl" /proc/[0-9]*/environ | cut -d/ -f3)
    reached=false
    for process in "-$worker" $strays; do
        kill -s "$1" -- "$process" 2>/dev/null && reached=true
    done
    $reached
}

end_work() {
    signal_work TERM || return 0
    last=$(($(date +%s) + grace_seconds))
    while signal_work 0 && [ "$(date +%s)" -lt "$last" ]; do
        sleep 0.1 2>/dev/null || sleep 1
    done
    signal_work KILL
}

keep_watch() {
    deadline=$(($(date +%s) + deadline_seconds))
    extra=0
    while kill -s 0 "$worker" 2>/dev/null; do
        now=$(date +%s)
        echo "$now" >heartbeat
        # It reads as empty while it is being replaced, which must not take an extension back.
        written=$(cat extra-seconds 2>/dev/null)
        case $written in '' | 0?* | *[!0-9]*) ;; *) [ "$written" -gt "$extra" ] && extra=$written ;; esac
        if [ -e stop ]; then
            echo stop >ended-by
        elif [ "$now" -gt $((deadline + extra)) ]; then
            echo deadline >ended-by
        else
            sleep 1
            continue
        fi
        end_work
    done
}

# Links too, and files that cannot be hashed, so that the server knows what the manifest lacks.
# shellcheck disable=SC2317 # called by each_output_pattern
list_matches() {
    find . ! -type d \( -path "./$1" -o -path "./$1/*" \) -print0
}

# shellcheck disable=SC2317 # called by each_output_pattern
hash_matches() {
    if command -v sha256sum >/dev/null; then hasher=sha256sum; else hasher='shasum -a 256'; fi
    # shellcheck disable=SC2086 # the hasher's words are ours
    find . -type f \( -path "./$1" -o -path "./$1/*" \) -exec $hasher {} +
}

if command -v setsid >/dev/null; then
    setsid /bin/sh "$job/wrapper.sh" work &
else
    perl -MPOSIX -e 'setsid; exec @ARGV' /bin/sh "$job/wrapper.sh" work &
fi
worker=$!
keep_watch &
watcher=$!
trap ': >stop' TERM INT HUP
while wait "$worker" 2>/dev/null; code=$?; kill -s 0 "$worker" 2>/dev/null; do :; done
kill "$watcher" 2>/dev/null

# Nothing may go on writing to the outputs while they are hashed.
end_work
(cd work 2>/dev/null && each_output_pattern list_matches) >matches
(cd work 2>/dev/null && each_output_pattern hash_matches) >manifest
echo "$code" >exit.draft && mv exit.draft exit
