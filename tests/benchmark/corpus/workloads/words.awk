# Counts words and pairs of words, and matches and edits each line.

/[0-9]+ [a-z]+(st|nd)[,.]/ { ++dated }

{
  line = tolower($0)
  marks += gsub(/[,.?!]/, "", line)
  count = split(line, words, " ")
  for (i = 1; i <= count; ++i) {
    ++seen[words[i]]
    ++pairs[substr(words[i - 1], 1, 2), substr(words[i], 1, 2)]
    if (words[i] ~ /^(th|ch).*[aeiou]$/) letters += length(words[i])
  }
  for (i = 1; i <= NF; ++i) mixed = (mixed * 31 + length($i)) % 1000003
}

END {
  for (word in seen) squares += seen[word] ^ 2
  for (pair in pairs) ++kinds
  printf "%d %d %d %d %.0f %d\n", dated, marks, letters, mixed, squares, kinds
}
