#!/bin/sh
# All that a RunPod pod runs: an sshd that lets in this pod's key alone. Jobs arrive through it.
# RunPod starts it again after an exit or a stop, each time on an empty container disk.

state=/run/sagan-pod
deadline_file=$SAGAN_POD_DEADLINE_FILE first_deadline=$SAGAN_POD_DEADLINE
api=$SAGAN_POD_API pod_key=${RUNPOD_API_KEY-}
rescue_seconds=1800

mkdir -p "$state" /run/sshd "$(dirname "$deadline_file")"
(
    umask 077
    printf -- '-----%s OPENSSH PRIVATE KEY-----\n%s\n-----%s OPENSSH PRIVATE KEY-----\n' BEGIN "$SAGAN_POD_HOST_KEY" END >"$state/host_key"
    echo "$SAGAN_POD_CLIENT_KEY" >"$state/authorized_keys"
)
unset SAGAN_POD_START SAGAN_POD_HOST_KEY SAGAN_POD_CLIENT_KEY SAGAN_POD_DEADLINE SAGAN_POD_DEADLINE_FILE SAGAN_POD_API RUNPOD_API_KEY

# sshd would give a command none of the image's variables, such as PATH and CUDA's.
{
    (unset PWD OLDPWD && export -p)
    # shellcheck disable=SC2016 # expanded for each command
    echo 'exec /bin/sh -c "$SSH_ORIGINAL_COMMAND"'
} >"$state/enter"

# Ours alone: the image's own may allow passwords.
cat >"$state/sshd_config" <<CONFIG
HostKey $state/host_key
AuthorizedKeysFile $state/authorized_keys
AuthenticationMethods publickey
PermitRootLogin prohibit-password
StrictModes no
PidFile none
MaxStartups 100
MaxSessions 100
ForceCommand /bin/sh $state/enter
CONFIG
# Without PAM, sshd takes "no password" for "locked".
sed -i 's/^root:!/root:*/' /etc/shadow 2>/dev/null

find_sshd() {
    (PATH=$PATH:/usr/sbin:/sbin && command -v sshd)
}

install_sshd() {
    if command -v apt-get; then
        apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends openssh-server
    elif command -v apk; then
        apk add openssh-server
    elif command -v dnf; then
        dnf install -y openssh-server
    else
        echo "sagan: this image has no sshd, and no apt-get, apk or dnf to install it with" >&2
        false
    fi
}

serve() {
    while :; do
        if find_sshd || install_sshd; then "$(find_sshd)" -D -e -f "$state/sshd_config"; fi
        sleep 5
    done
}

is_overdue() {
    deadline=$(cat "$deadline_file" 2>/dev/null)
    case $deadline in '' | *[!0-9]*) deadline=$first_deadline ;; esac
    [ "$(date +%s)" -ge "$deadline" ]
}

# With the key that RunPod gives each pod for itself. A stop keeps the volume.
stop_this_pod() {
    echo "sagan: the deadline has passed, so this pod asks to be stopped" >&2
    echo "Authorization: Bearer $pod_key" |
        curl -fsS -m 30 -o /dev/null -H @- -H 'Content-Type: application/json' -d '{"action":"stop"}' "$api/pods/$RUNPOD_POD_ID/action" ||
        RUNPOD_API_KEY=$pod_key runpodctl stop pod "$RUNPOD_POD_ID"
}

# A pod that starts after its deadline was resumed so that its volume can be read.
if is_overdue; then
    first_deadline=$(($(date +%s) + rescue_seconds))
    rm -f "$deadline_file"
fi

trap 'exit 0' TERM INT
serve &
while :; do
    pause=2
    if is_overdue; then
        stop_this_pod
        pause=60
    fi
    sleep "$pause" &
    wait $!
done
