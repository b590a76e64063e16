#!/bin/sh
# Zig as the tool that this file's name ends in. It has its own names for targets, and no SDK.
mode=${0##*zig-}
[ "$mode" = ar ] && exec zig ar "$@"
skip=
for argument; do
    shift
    case $skip$argument in
    -arch | -isysroot) skip=1 ;;
    1*) skip= ;;
    --target=* | -liconv | -nodefaultlibs) ;;
    *) set -- "$@" "$argument" ;;
    esac
done
exec zig "$mode" -target aarch64-macos -fno-sanitize=undefined -idirafter "${0%/*}/include" "$@"
