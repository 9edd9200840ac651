#!/usr/bin/env bash
# Run a bundle's own two scripts in a clean Ubuntu 22.04 root, laid out as Gradescope's container.
#
#   scripts/check_gradescope.sh WORK_FOLDER UBUNTU_MIRROR_URL [ASSIGNMENT ...]
#
# Needs root, debootstrap, overlayfs and cgroup v1. WORK_FOLDER keeps the base root for next time.
# Every mount is made in a namespace that ends with its command, so none is live at clean-up.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(realpath -m "${1:?Give a folder to work in.}")
mirror=${2:?Give the URL of an Ubuntu mirror.}
base=$work/jammy
assignments=("${@:3}")
[ $# -gt 2 ] || assignments=(wordle filter filter-java)

own_cgroup() { echo "/sys/fs/cgroup/$1$(grep -E ":$1[,:]" /proc/self/cgroup | cut -d: -f3)"; }
export MEMORY_GROUP CPU_GROUP
MEMORY_GROUP=$(own_cgroup memory)/grader-check-$$
CPU_GROUP=$(own_cgroup cpu)/grader-check-$$

mkdir -p "$work"
if [ ! -x "$base/usr/bin/python3" ]; then
    debootstrap --variant=minbase --components=main,universe --include=python3,ca-certificates \
        jammy "$base" "$mirror"
fi
scratch=$(mktemp -d "$work/check.XXXX")
trap 'rmdir "$MEMORY_GROUP" "$CPU_GROUP"; rm -rf --one-file-system "$scratch"' EXIT
mkdir "$MEMORY_GROUP" "$CPU_GROUP"
echo $((768 << 20)) > "$MEMORY_GROUP/memory.limit_in_bytes"
echo 50000 > "$CPU_GROUP/cpu.cfs_quota_us"

# inside ROOT COMMAND...: the part that building and running share. Call it in new namespaces.
inside() {
    local root=$1
    shift
    mount -t proc proc "$root/proc"
    mount -t tmpfs -o mode=1777 shm "$root/dev/shm"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
    mount --bind "$root/dev/pts/ptmx" "$root/dev/ptmx"
    mount -t tmpfs -o mode=755 sys "$root/sys"
    mkdir -p "$root/sys/fs/cgroup/cpu"
    mount --bind -o ro "$CPU_GROUP" "$root/sys/fs/cgroup/cpu"
    cd "$root"
    pivot_root . mnt
    umount --lazy /mnt
    cd /autograder
    exec env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root "$@"
}

# build IMAGE: as Gradescope does once for each upload of a bundle.
build() {
    mount --bind "$1" "$1"
    inside "$1" PIP_CERT=/etc/ssl/host.crt SSL_CERT_FILE=/etc/ssl/host.crt bash source/setup.sh
}

# grade IMAGE RUN WITHOUT: a new container, with Gradescope's default limits and no network.
grade() {
    local image=$1 run=$2
    mkdir "$run"/{changes,overlay,root}
    mount -t overlay -o "lowerdir=$image,upperdir=$run/changes,workdir=$run/overlay" none "$run/root"
    cp -r "$run/submission" "$run/root/autograder/"
    mkdir -m 777 "$run/root/autograder/results"
    echo '{"users": []}' > "$run/root/autograder/submission_metadata.json"
    echo 0 > "$MEMORY_GROUP/cgroup.procs"
    echo 0 > "$CPU_GROUP/cgroup.procs"
    inside "$run/root" GRADER_WITHOUT="$3" /autograder/run_autograder
}
export -f inside build grade
isolated() { unshare --mount --pid --fork "$@"; }

faults=0
for assignment in "${assignments[@]}"; do
    cases=$repository/tests/fixtures/$assignment
    [ -d "$cases" ] || cases=$assignment
    image=$scratch/$assignment
    cp -a "$base" "$image"
    cp -L /etc/resolv.conf /etc/hosts "$image/etc/"
    cp /etc/ssl/certs/ca-certificates.crt "$image/etc/ssl/host.crt"
    python3 "$repository/run_grader.py" bundle "$cases" --out "$image.zip"
    mkdir "$image/autograder"
    unzip -q "$image.zip" -d "$image/autograder/source"
    cp "$image/autograder/source/run_autograder" "$image/autograder/"
    isolated bash -ec 'build "$@"' - "$image" > "$image.log" 2>&1 || { tail -n 30 "$image.log"; exit 1; }
    # An image is stored as tar files, which keep a file's time only to the second.
    tar -C "$image" -cf "$image.tar" opt
    tar -C "$image" -xpf "$image.tar"
    python=$(chroot "$image" /opt/grader/venv/bin/python --version)
    echo "setup.sh built the image for $assignment, with $python."

    for without in "" namespaces,landlock; do
        for kind in correct wrong forging hoarding; do
            run=$scratch/$assignment-$kind-$without
            run=${run//,/-}
            python3 "$repository/scripts/gradescope_submissions.py" write $assignment $kind "$run"
            echo 0 > "$MEMORY_GROUP/memory.max_usage_in_bytes"
            isolated --net bash -ec 'grade "$@"' - "$image" "$run" "$without" > "$run/log" 2>&1 || true
            cp "$MEMORY_GROUP/memory.max_usage_in_bytes" "$run/peak"
            python3 "$repository/scripts/gradescope_submissions.py" judge $assignment $kind "$run" ||
                faults=$((faults + 1))
        done
    done
done
echo "$faults faults"
[ "$faults" = 0 ]
