// Number formats, tables and charts for the report.

#let ink = rgb("#1f5fa8")
#let pale = rgb("#9aa7b5")

/// Three significant digits.
/// - value (float): at least 0
/// -> str
#let digits(value) = {
  let places = if value >= 99.95 { 0 } else if value >= 9.995 { 1 } else { 2 }
  let text = str(int(calc.round(value * calc.pow(10, places))))
  if places == 0 { return text }
  text = "0" * calc.max(0, places + 1 - text.len()) + text
  text.slice(0, -places) + "." + text.slice(-places)
}

/// - ms (float): a time in milliseconds
/// -> str
#let time(ms) = {
  let (value, unit) = if ms < 0.9995 { (ms * 1000, "µs") } else if ms < 999.5 { (ms, "ms") } else { (ms / 1000, "s") }
  digits(value) + "\u{a0}" + unit
}

/// With commas between the thousands.
/// - value (int, float): rounded to a whole number
/// -> str
#let count(value) = str(int(calc.round(value))).clusters().rev().chunks(3).map(array.join).join(",").rev()

/// - value (float): from 0 to 100
/// -> str
#let percent(value) = str(calc.round(value, digits: if value < 10 { 1 } else { 0 })) + "%"

/// How one time stands to another, as words that can precede the other's name.
/// - ms (float): the subject's time
/// - other (float): the time that it is compared with
/// -> str
#let versus(ms, other) = {
  let ratio = calc.max(ms, other) / calc.min(ms, other)
  if ratio < 1.05 { return "within 5% of" }
  digits(ratio) + if ms < other { " times as fast as" } else { " times as slow as" }
}

/// - header (array): a title for each column
/// - rows (array): an array of cells for each row
/// -> content
#let grid-table(header, rows) = align(center, block(breakable: false, table(
  columns: header.len(),
  align: (x, _) => if x == 0 { left } else { right },
  stroke: (_, y) => if y == 0 { (bottom: 0.6pt) },
  fill: (_, y) => if calc.even(y) and y > 0 { luma(244) },
  inset: (x: 6pt, y: 3.5pt),
  ..header.map(strong),
  ..rows.flatten(),
)))

/// Horizontal bars from zero.
/// - bars (array): a (label, value, is highlighted) for each bar
/// - format (function): writes a value
/// - width (length): of the longest bar
/// -> content
#let bar-chart(bars, format: time, width: 7.5cm) = {
  let longest = calc.max(..bars.map(bar => bar.at(1)))
  let row((label, value, is-highlighted)) = (
    label,
    stack(
      dir: ltr,
      spacing: 4pt,
      rect(width: width * value / longest, height: 8pt, fill: if is-highlighted { ink } else { pale }),
      format(value),
    ),
  )
  set text(size: 9pt)
  block(breakable: false, grid(
    columns: 2,
    align: (right + horizon, left + horizon),
    column-gutter: 6pt,
    row-gutter: 4pt,
    ..bars.map(row).flatten(),
  ))
}

/// A small grid, and which thread takes which frontier node.
/// -> content
#let coverage-figure() = {
  let (blocks, block-size, nodes) = (3, 4, 29)
  let threads = blocks * block-size
  let tint(thread) = (rgb("#cfe2f7"), rgb("#fbe3c4"), rgb("#d5ecd0")).at(calc.quo(thread, block-size))
  let node-cell(node) = if node < nodes { table.cell(fill: tint(calc.rem(node, threads)), str(node)) } else { text(pale)[–] }
  let label(body) = table.cell(stroke: none, align: right, body)
  set text(size: 9pt)
  table(
    columns: (auto,) + (0.85cm,) * threads,
    align: center,
    stroke: 0.4pt + pale,
    label[], table.cell(colspan: threads)[*grid*],
    label[], ..range(blocks).map(b => table.cell(colspan: block-size, fill: tint(b * block-size))[*block #b*]),
    label[thread], ..range(threads).map(t => table.cell(fill: tint(t))[*#calc.rem(t, block-size)*]),
    ..range(calc.ceil(nodes / threads))
      .map(round => (label[round #(round + 1)], ..range(threads).map(t => node-cell(round * threads + t))))
      .flatten(),
  )
}
