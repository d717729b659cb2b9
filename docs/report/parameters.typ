// Each of the lab's three launch parameters, with the other two held still.

#import "figures.typ": *
#import "results.typ": *

#let names = (blocks: "numBlock", block_size: "blockSize", queue_capacity: "capacity")

/// The lab's runs, in rows that differ only in one parameter, which rises along each.
/// - key (str): a key of `names`
/// -> array
#let rows-along(key) = {
  let runs = (runs-of("global") + runs-of("block")).filter(run => run.at(key) > 0)
  let rest(run) = names.keys().filter(other => other != key).map(other => run.at(other))
  runs.map(rest).dedup().map(same => runs.filter(run => rest(run) == same).sorted(key: run => run.at(key)))
}

/// How many times as fast a row's last run is as its first.
/// - row (array): from rows-along
/// -> float
#let gain(row) = median(row.first()) / median(row.last())

/// - row (array): from rows-along
/// -> str
#let outcome(row) = {
  if is-tie(row.first().step_ms, row.last().step_ms) { "tie" } else if gain(row) > 1 { "faster" } else { "slower" }
}

/// A table of one parameter's rows, and a sentence that counts their outcomes.
/// - key (str): a key of `names`
/// -> content
#let study(key) = {
  let rows = rows-along(key)
  let values = rows.flatten().map(run => run.at(key)).dedup().sorted()
  let label(run) = run.strategy + ", " + names
    .pairs()
    .filter(((other, _)) => other != key and run.at(other) > 0)
    .map(((other, name)) => name + " " + str(run.at(other)))
    .join(", ")
  let cell(row, value) = {
    let run = row.find(run => run.at(key) == value)
    if run == none [–] else { time(median(run)) }
  }
  grid-table(
    [Step time by #names.at(key). The gain is that of a row's largest value over its smallest.],
    ([Held still], ..values.map(str), [Gain]),
    rows.map(row => (
      label(row.first()),
      ..values.map(value => cell(row, value)),
      if outcome(row) == "tie" [tie] else { digits(gain(row)) + "×" },
    )),
  )
  let part(kind) = {
    let gains = rows.filter(row => outcome(row) == kind).map(gain)
    if gains.len() == 0 { return none }
    if kind == "tie" { return [a tie in #gains.len()] }
    let span = (calc.min(..gains), calc.max(..gains)).map(digits).dedup().join(" to ")
    [#kind in #gains.len() (a gain of #span)]
  }
  let parts = ("faster", "tie", "slower").map(part).filter(words => words != none)
  [Of these #rows.len() comparisons, the result of raising #names.at(key) is #parts.join(", ", last: " and ").]
}

== The effect of blockSize

A larger block adds warps to each multiprocessor that has one. Every thread then takes fewer frontier
nodes, and while one warp waits for memory another can run.

#study("block_size")
If nothing but the number of nodes for each thread mattered, twice the threads would halve the time.
The launch itself costs the same in every shape, so the gain must level off as the step gets short.

== The effect of numBlock

More blocks also mean more threads, and each new block can go to a multiprocessor that was idle.

#study("blocks")
#let nodes-each(blocks) = count(calc.ceil(circuit.frontier / (blocks * 64)))
A thread's nodes come in whole rounds, and the step lasts as long as the busiest thread. With 64 threads
in a block, that thread takes #nodes-each(10) nodes in a grid of 10 blocks, #nodes-each(25) in one of 25
and #nodes-each(35) in one of 35.

== The effect of the queue's capacity

The capacity adds no threads. It decides how many of a block's finds are spared a global atomic.

#study("queue_capacity")
#let overflows = runs-of("block").map(run => 100 * run.overflowing_finds / calc.max(1, circuit.finds))
A block finds #count(circuit.finds / 35) nodes on average in a grid of 35, and #count(circuit.finds / 25)
in one of 25. So with the lab's capacities, from #percent(calc.min(..overflows)) to
#percent(calc.max(..overflows)) of the finds overflow, and go to the global queue one by one.
