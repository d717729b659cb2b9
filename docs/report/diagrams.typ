// Pictures of how the kernels work. They hold no measurement.

#import "figures.typ": pale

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

/// A block queue of four slots filling, overflowing and being flushed.
/// -> content
#let block-queue-figure() = {
  let (queued, spilled) = (rgb("#cfe2f7"), rgb("#fbe3c4"))
  let slots(length, nodes) = grid(
    columns: (0.56cm,) * length,
    rows: 0.56cm,
    align: center + horizon,
    stroke: 0.4pt + pale,
    ..nodes.clusters().map(node => grid.cell(fill: if node in "abcd" { queued } else { spilled }, node)),
    ..([],) * (length - nodes.len()),
  )
  set text(size: 9pt)
  set par(justify: false)
  grid(
    columns: 4,
    align: (right + horizon, center + horizon, center + horizon, center + horizon),
    column-gutter: 14pt,
    row-gutter: 7pt,
    [], [*1. Filling*], [*2. Overflowing*], [*3. Flushing*],
    [finds], [a, b, c], [d, e, f], [none left; all threads meet],
    [block queue \ (shared)], slots(4, "abc"), slots(4, "abcd"), slots(4, "abcd"),
    [], [], [e and f find it full #sym.arrow.b], [its fill of 4 is copied #sym.arrow.b],
    [global queue], slots(7, ""), slots(7, "ef"), slots(7, "efabcd"),
    [global atomics], [0], [2, one for each], [1 for all four],
  )
}
