#!/bin/sh
# Starts the grader with the loader and the libraries that it was built against.
case $0 in
/*) GRADER_LAUNCHER=$0 ;;
*) GRADER_LAUNCHER=$PWD/$0 ;;
esac
# The grader starts its helper processes through this script too.
export GRADER_LAUNCHER
lib=${GRADER_LAUNCHER%/*}/lib
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib" "$lib/grader" "$@"
