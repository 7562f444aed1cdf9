# For lines that end in a number: the median and the range of those that start alike.
{
  value = $NF; $NF = ""
  if (!count[$0]++) order[++names] = $0
  for (at = count[$0]; at > 1 && sorted[$0, at - 1] > value; at--) sorted[$0, at] = sorted[$0, at - 1]
  sorted[$0, at] = value
}
END {
  for (i = 1; i <= names; i++) {
    name = order[i]; n = count[name]
    median = (sorted[name, int((n + 1) / 2)] + sorted[name, int(n / 2) + 1]) / 2
    printf "%s%.2f (%.2f to %.2f)\n", name, median, sorted[name, 1], sorted[name, n]
  }
}
