// The measurements of `bfs bench lab --json`, and short ways to ask about them.

#let results = json(sys.inputs.results)
#assert(
  results.at("kind", default: none) == "bench lab" and results.version == 1,
  message: "RESULTS must come from `bfs bench lab --json`, in version 1",
)

#let gpu = results.hardware.gpu
/// Results from before this was recorded come from kernels that read their gates from a table.
#let software = results.at("software", default: none)
#let circuit = results.circuit

/// - strategy (str): a subcommand's name
/// -> array
#let runs-of(strategy) = results.runs.filter(run => run.strategy == strategy)

/// - run (dictionary): one strategy in one launch shape
/// -> float
#let median(run) = run.step_ms.median

/// - runs (array): at least one
/// -> dictionary
#let fastest(runs) = runs.sorted(key: median).first()

/// - runs (array): at least one
/// -> dictionary
#let slowest(runs) = runs.sorted(key: median).last()

/// - run (dictionary): one strategy in one launch shape
/// -> str
#let shape(run) = {
  if run.blocks == 0 { return run.strategy }
  let queue = if run.queue_capacity > 0 { ", queue " + str(run.queue_capacity) }
  str(run.blocks) + "\u{a0}×\u{a0}" + str(run.block_size) + queue
}

/// The strategy of `bfs step` is called tuned here, since a step is also what every strategy makes.
/// - run (dictionary): one strategy in one launch shape
/// -> str
#let scheme(run) = {
  let name = if run.strategy == "step" { "tuned" } else { run.strategy }
  if run.blocks == 0 { name } else { name + " " + shape(run) }
}

#let sequential = runs-of("sequential").first()
