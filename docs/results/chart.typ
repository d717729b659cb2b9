// The README's chart, from the results beside this file.

#import "../report/figures.typ": bar-chart, digits

#set page(width: auto, height: auto, margin: 12pt, fill: white)
#set text(size: 10pt)

#let ours = json("search-h100.json")
#let peer = json("peers-h100.json").programs.find(program => program.name == "BLEST")

*One search on an #ours.hardware.gpu.name.* Each pair of bars has its own scale.

#grid(
  columns: 3,
  align: left + horizon,
  column-gutter: 14pt,
  row-gutter: 10pt,
  ..ours.graphs.map(graph => {
    let peer-ms = peer.graphs.find(other => other.name == graph.name).median_ms
    (
      graph.name.replace(":", " "),
      bar-chart((("bfs", graph.median_ms, true), (peer.name, peer-ms, false)), width: 8cm),
      [#digits(peer-ms / graph.median_ms)× as fast],
    )
  }).flatten(),
)
