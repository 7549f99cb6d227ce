# shellcheck shell=bash
# Shared by the scripts that make the card's image.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/rig/common.sh
. "$here/../../tests/rig/common.sh"

# inside ROOT COMMAND...: runs a command in a root. Its mounts and processes end with it.
inside() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork sh -ec 'mount --rbind /dev "$1/dev"
        mount -t proc proc "$1/proc"
        exec env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root DEBIAN_FRONTEND=noninteractive chroot "$@"' inside "$@"
}

# The partition table's signature, by which the kernel finds the root on any kind of disk.
export disk=6b6d736c
