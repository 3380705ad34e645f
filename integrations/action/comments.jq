# Turns changelint's rdjsonl, as one array, into the comments of a review.
# $files are those of the pull request, and $marker starts each comment.

# The lines of the head that each hunk of a file's diff shows.
def hunks:
  .patch // "" | split("\n")[]
  | capture("^@@ -[0-9,]+ \\+(?<first>[0-9]+)(,(?<count>[0-9]+))? @@")
  | {first: (.first | tonumber), count: (.count // "1" | tonumber)};

# A single line outside the diff would fail the whole review.
def is_in_diff:
  . as $comment
  | any(
      $files[] | select(.filename == $comment.path) | hunks;
      .first <= $comment.first and $comment.last < .first + .count
    );

# No run of backticks in the text can close it.
def fence: "`" * ([2, (scan("`+") | length)] | max + 1);

def reasons($findings):
  . as $comment
  | $findings[]
  | select(.location.path == $comment.path)
  | select(. == $comment.finding or (.location.range.start.line | $comment.first <= . and . <= $comment.last))
  | "- \(.message | gsub("\n\n"; "; ")) (`\(.code.value)`)\n";

. as $findings
| [
    .[] | . as $finding | .suggestions[]?
    | {$finding, path: $finding.location.path, first: .range.start.line, last: .range.end.line, text}
    | select(is_in_diff)
  ]
# More would come close to the rate limit, and nobody would read them.
| .[:30]
| map(
    (.text | fence) as $fence
    | (if .text == "" then "" else .text + "\n" end) as $lines
    | {path, line: .last, side: "RIGHT"}
    + if .first < .last then {start_line: .first, start_side: "RIGHT"} else {} end
    + {body: "\($marker)\n\([reasons($findings)][:10] | add)\n\($fence)suggestion\n\($lines)\($fence)"}
  )
