#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
source=${AUTOGRADER_ROOT:-/autograder}/source

apt-get update
apt-get install -y --no-install-recommends gcc libc6-dev
command -v @COMPILER@ || apt-get install -y @COMPILER@

chmod -R +x "$source/bin"
# The cases and their answers are for the grader alone.
chmod -R go-rwx "$source/cases"
# Fails the build, and not a student's run, if the grader cannot start here.
"$source/bin/grader" --version
