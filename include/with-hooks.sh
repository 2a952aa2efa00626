#!/bin/sh
# Usage: with-hooks.sh SOURCE COMPILER ARGUMENTS...
#
# Runs the compiler on SOURCE with its patch from hooks/ applied, and leaves SOURCE as it is.
# The compiler reads its standard input, so no dependency file names a temporary one.
set -eu
source=$1
shift
include=$(dirname "$0")

hooked=$(mktemp)
trap 'rm -f "$hooked"' EXIT
trap 'exit 1' HUP INT TERM
# Without fuzz, a hook follows its lines when they move and is never put among lines that changed.
if ! patch --silent --force --binary --fuzz=0 --reject-file=- --output="$hooked" \
	--input="$include/../hooks/$source.patch" "$source" >&2; then
	echo "studioproc: $source has changed beside a hook. Run \`studioproc install\` on this checkout again." >&2
	exit 1
fi

for argument; do
	shift
	case $argument in
	"$source" | */"$source") set -- "$@" -iquote "$(dirname "$source")" -idirafter "$include" -x c++ - ;;
	*) set -- "$@" "$argument" ;;
	esac
done

# A #line after each added line keeps errors, logs and backtraces at the source's own numbers.
# A byte-order mark is only allowed before the first of them.
source=$source LC_ALL=C awk '
	BEGIN { source = ENVIRON["source"]; print "#line 1 \"" source "\""; getline next_own < source }
	{ is_own = ($0 "" == next_own ""); sub(/^\357\273\277/, "") }
	is_own { number++; if (shifted) print "#line " number; getline next_own < source }
	{ shifted = !is_own; print }
' "$hooked" | "$@"
