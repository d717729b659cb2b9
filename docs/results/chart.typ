// The README's chart, from the first table of the benchmarks page.

#import "../report/figures.typ": ink, pale

#set page(width: auto, height: auto, margin: 12pt, fill: white)
#set text(size: 9pt)

#let table-lines = read("../benchmarks.md").split("\n\n").find(part => part.starts-with("|")).split("\n")
#let cells(line) = line.split("|").slice(1, -1).map(cell => cell.trim().trim("*"))
#let column(name) = cells(table-lines.first()).position(title => title == name)
#let ratios = (
  table-lines
    .slice(2)
    .map(cells)
    .map(row => (row.first(), float(row.at(column("BLEST"))) / float(row.at(column("bfs")))))
    .sorted(key: row => -row.last())
)

#let unit = 2cm
#let bar(ratio) = box(height: 12pt, {
  stack(dir: ltr, spacing: 4pt, rect(width: unit * ratio, height: 9pt, fill: if ratio < 1 { rgb("#c0392b") } else { ink }), [#h(calc.max(0, 1 - ratio) * unit)#str(calc.round(ratio, digits: if ratio < 1 { 2 } else { 1 }))×])
  place(top + left, dx: unit, line(angle: 90deg, length: 12pt, stroke: 0.8pt + pale))
})

#text(size: 10pt)[*One search on an H100: our speed as a multiple of BLEST's at its best.*] \
The line is BLEST's speed.

#grid(
  columns: 2,
  align: (right + horizon, left + horizon),
  column-gutter: 8pt,
  ..ratios.map(((name, ratio)) => (name, bar(ratio))).flatten(),
)
