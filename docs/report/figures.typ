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

/// - value (float): a power of ten
/// -> str
#let short-count(value) = if value >= 1e6 { count(value / 1e6) + "M" } else if value >= 1e3 { count(value / 1e3) + "k" } else { count(value) }

/// - value (float): from 0 to 100
/// -> str
#let percent(value) = str(calc.round(value, digits: if value < 10 { 1 } else { 0 })) + "%"

/// Two times tie if the range from the least run to the greatest of one overlaps the other's, or
/// comes closer to it than CUDA's events can resolve.
/// - a (dictionary): a median, a min and a max
/// - b (dictionary): the same
/// -> bool
#let is-tie(a, b) = {
  let resolution-ms = 0.0005
  a.min <= b.max + resolution-ms and b.min <= a.max + resolution-ms
}

/// How one time stands to another, as words that can follow "is" and precede the other's name.
/// - a (dictionary): the subject's median, min and max
/// - b (dictionary): those that it is compared with
/// -> str
#let versus(a, b) = {
  if is-tie(a, b) { return "tied with" }
  let ratio = calc.max(a.median, b.median) / calc.min(a.median, b.median)
  let is-faster = a.median < b.median
  if ratio < 1.1 { return percent(100 * (ratio - 1)) + if is-faster { " faster than" } else { " slower than" } }
  digits(ratio) + if is-faster { " times as fast as" } else { " times as slow as" }
}

/// A numbered table.
/// - caption (content): what it shows
/// - header (array): a title for each column
/// - rows (array): an array of cells for each row
/// -> content
#let grid-table(caption, header, rows) = figure(caption: caption, table(
  columns: header.len(),
  align: (x, _) => if x == 0 { left } else { right },
  stroke: (_, y) => if y == 0 { (bottom: 0.6pt) },
  fill: (_, y) => if calc.even(y) and y > 0 { luma(244) },
  inset: (x: 6pt, y: 3.5pt),
  ..header.map(strong),
  ..rows.flatten(),
))

/// Keeps a table and its figure on one page.
/// -> content
#let together(..parts) = block(breakable: false, width: 100%, parts.pos().join(v(0.4em)))

/// A function, from its first words to its closing brace, as it stands in the source.
/// - file (str): under lib/src/step
/// - start (str): its first words
/// -> str
#let source-of(file, start) = {
  let lines = read("../../lib/src/step/" + file).split("\n")
  let first = lines.position(line => line.trim().starts-with(start))
  let indent = lines.at(first).position(start)
  let length = lines.slice(first).position(line => line == " " * indent + "}") + 1
  lines.slice(first, count: length).map(line => line.slice(calc.min(indent, line.len()))).join("\n")
}

/// - caption (content): what the code does
/// - functions (array): the text of each
/// -> content
#let listing(caption, ..functions) = figure(caption: caption, kind: raw, block(
  width: 100%,
  fill: luma(248),
  inset: 7pt,
  align(left, text(size: 8.5pt, raw(functions.pos().join("\n\n"), lang: "cpp", block: true))),
))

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

/// Lines through points.
/// - series (array): a (name, color, points) for each line; a point is (x, y)
/// - x-ticks (array): a (value, label) for each; the first and last bound the axis
/// - y-ticks (array): likewise
/// - titles (array): of the two axes
/// -> content
#let line-chart(series, x-ticks, y-ticks, titles, width: 9cm, height: 4.6cm) = {
  let along(ticks, value) = (value - ticks.first().at(0)) / (ticks.last().at(0) - ticks.first().at(0))
  let at((x, y)) = (width * along(x-ticks, x), height * (1 - along(y-ticks, y)))
  set text(size: 8.5pt)
  let plot = box(width: width, height: height, stroke: (bottom: 0.6pt), {
    let put(x, y, body) = place(top + left, dx: x, dy: y, body)
    for (value, label) in y-ticks {
      let y = at((0, value)).at(1)
      put(0pt, y, line(length: width, stroke: 0.3pt + pale))
      put(-1.5cm, y - 3pt, box(width: 1.35cm, align(right, label)))
    }
    for (value, label) in x-ticks {
      put(at((value, 0)).at(0) - 1cm, height + 5pt, box(width: 2cm, align(center, label)))
    }
    for (_, color, points) in series {
      let spots = points.map(at)
      for (from, to) in spots.windows(2) { put(0pt, 0pt, line(start: from, end: to, stroke: 1.1pt + color)) }
      for (x, y) in spots { put(x - 1.8pt, y - 1.8pt, circle(radius: 1.8pt, fill: color)) }
    }
  })
  let key((name, color, _)) = [#box(line(length: 12pt, stroke: 1.6pt + color), baseline: -2.5pt) #name]
  grid(
    columns: (1.5cm, width, 0.6cm),
    row-gutter: (8pt, 17pt, 7pt),
    grid.cell(colspan: 3, align(left, titles.at(1))),
    [], plot, [],
    [], titles.at(0), [],
    grid.cell(colspan: 3, series.map(key).map(box).join(h(1em))),
  )
}

/// Round times from zero to past `ms`.
/// - ms (float): the longest time
/// -> array
#let time-ticks(ms) = {
  let unit = calc.pow(10.0, calc.floor(calc.log(ms / 4)))
  let step = (1, 2, 5, 10).map(factor => factor * unit).find(step => 4 * step >= ms)
  range(calc.ceil(ms / step) + 1).map(i => (i * step, if i == 0 { "0" } else { time(i * step).replace(regex("\\.0+\u{a0}"), "\u{a0}") }))
}

/// The powers of ten around some values, on an axis of their logarithms.
/// - values (array): all above zero
/// - format (function): writes a value
/// -> array
#let decades(values, format) = {
  let powers = range(calc.floor(calc.log(calc.min(..values))), calc.ceil(calc.log(calc.max(..values))) + 1)
  powers.map(power => (power, format(calc.pow(10.0, power)).replace(regex("\\.0+\u{a0}"), "\u{a0}")))
}
