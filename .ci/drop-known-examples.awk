# Prints the second file, with each doc example that the first file has too marked as text.
# An example that a macro fills in may differ where its lines do not, so it is kept.

FNR == 1 { is_inside = 0 }

{
  bare = $0
  sub(/^[ \t]*(\/\/[\/!] ?)?/, "", bare)
  is_fence = bare ~ /^```/
  is_first = FNR == NR
}

is_fence && !is_inside { is_inside = 1; opening = $0; lines = ""; key = bare; next }

is_inside && !is_fence { lines = lines $0 "\n"; key = key "\n" bare; next }

is_inside {
  is_inside = 0
  if (is_first) { known[key]; next }
  if ((key in known) && key !~ /#\[doc/) sub(/```.*/, "```text", opening)
  printf "%s\n%s", opening, lines
}

!is_first { print }
