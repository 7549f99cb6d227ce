# shellcheck shell=bash
# Shared by the rig scripts: a cache outside the checkout, keyed by each product's inputs.

rig=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=$HOME/.cache/kmslight-rigs
mkdir -p "$cache"

# cached NAME KEY COMMAND...: prints the product's path. If it is not there yet,
# `COMMAND... PATH` makes it; an interrupted attempt is never taken for finished.
cached() {
    local name=$1 path
    path=$cache/$name-$(sha256sum <<<"$2" | cut -c1-12)
    shift 2
    if [ ! -e "$path" ]; then
        echo "making $path (once)" >&2
        rm -rf --one-file-system "$path.part"
        "$@" "$path.part" >"$path.log" 2>&1 || {
            tail -n 30 "$path.log" >&2
            return 1
        }
        mv "$path.part" "$path"
    fi
    echo "$path"
}

# The Debian release of this machine, whose binaries the guests must run.
host_suite() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

export rig
