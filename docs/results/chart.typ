// The README's chart, from the benchmarks page's first and third tables with BLEST's times.

#import "../report/figures.typ": ink, pale

#set page(width: auto, height: auto, margin: 12pt, fill: white)
#set text(size: 9pt)

#let tables = read("../benchmarks.md").split("\n\n").filter(part => part.starts-with("|") and "BLEST" in part)
#let cells(line) = line.split("|").slice(1, -1).map(cell => cell.trim().trim("*"))
#let ratios(table, theirs, ours) = {
  let (titles, _, ..rows) = table.split("\n").map(cells)
  let time(row, name) = float(row.at(titles.position(title => title == name)))
  rows.map(row => (row.first(), time(row, theirs) / time(row, ours))).sorted(key: row => -row.last())
}

#let unit = 1.4cm
#let bar(ratio) = box(height: 12pt, {
  stack(dir: ltr, spacing: 4pt, rect(width: unit * ratio, height: 9pt, fill: if ratio < 1 { rgb("#c0392b") } else { ink }), [#h(calc.max(0, 1 - ratio) * unit)#str(calc.round(ratio, digits: if ratio < 1 { 2 } else { 1 }))×])
  place(top + left, dx: unit, line(angle: 90deg, length: 12pt, stroke: 0.8pt + pale))
})

#text(size: 10pt)[*One search on an H100: our speed as a multiple of BLEST's at its best.*] \
The line is BLEST's speed.

#let chart(title, ..columns) = grid(
  columns: 2,
  align: (right + horizon, left + horizon),
  column-gutter: 8pt,
  grid.cell(colspan: 2, align: left, inset: (y: 5pt), strong(title)),
  ..ratios(..columns).map(((name, ratio)) => (name, bar(ratio))).flatten(),
)

#grid(
  columns: 2,
  column-gutter: 18pt,
  stack(
    chart("Real graphs, median source", tables.at(0), "BLEST", "bfs"),
    chart("Real graphs, slowest source", tables.at(0), "BLEST's slowest source", "Our slowest source"),
  ),
  chart("Generated graphs", tables.at(2), "BLEST", "bfs"),
)
