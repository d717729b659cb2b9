// Why the times are what they are. Every figure, and every "faster", is read from the results.

#import "figures.typ": *
#import "results.typ": *

#let profiles = results.at("profiles", default: ())
#let best-global = fastest(runs-of("global"))
#let best-block = fastest(runs-of("block"))
#let tuned = runs-of("step").first()

#include "parameters.typ"

== How little of the card 35 blocks use

A block runs on one multiprocessor, so 35 blocks leave
#calc.max(0, gpu.multiprocessors - 35) of this card's #gpu.multiprocessors with nothing to do. The
lab's largest grid has #count(35 * 128) threads, which is
#percent(100 * 35 * 128 / (gpu.multiprocessors * gpu.threads_per_multiprocessor)) of the
#count(gpu.multiprocessors * gpu.threads_per_multiprocessor) that the card holds.

#if profiles.len() > 0 [
  #let (lab, spread) = (profiles.first(), profiles.last())
  #grid-table(
    [What Nsight Compute reads during one step.],
    ([Kernel], [Warp slots \ in use], [Cores \ busy], [Waiting \ on memory], [L2 \ load], [Global \ atomics], [Shared \ atomics]),
    profiles.map(p => (
      scheme(p),
      percent(p.warp_slots_percent),
      percent(p.multiprocessors_busy_percent),
      percent(p.waiting_on_memory_percent),
      percent(p.cache_throughput_percent),
      count(p.global_atomics),
      count(p.shared_atomics),
    )),
  )
  The shares are of the whole card over the kernel's time. A core here is a multiprocessor, and an
  atomic is one warp's request. In
  #shape(lab), #percent(lab.warp_slots_percent) of the warp slots are in use. Those warps wait on
  memory for #percent(lab.waiting_on_memory_percent) of their time, while the L2 cache runs at
  #percent(lab.cache_throughput_percent) of its peak.
  #if lab.cache_throughput_percent < 50 [
    So the limit is latency, not bandwidth: each thread makes one access after another, and there
    are too few other warps to fill the waits.
  ]
  The tuned kernel gives each edge its own thread, and uses
  #percent(spread.warp_slots_percent) of the slots.
] else [
  These results hold no profiler readings.
]
The tuned kernel is #versus(tuned.step_ms, best-global.step_ms) the best global shape.

== When a larger block queue helps

#if "queues" in results [
  #let (lab, large) = (results.queues.lab, results.queues.large)
  #let overflow(run, series) = if run.queue_capacity == 0 [–] else { percent(100 * run.overflowing_finds / calc.max(1, series.finds)) }
  A queue saves a global atomic only for the finds that fit it. A find that overflows pays for the
  shared atomic and then for the global one. @capacities varies the capacity on the lab's circuit at
  #shape(lab.runs.first()), and on a random circuit of #count(large.nodes) nodes at
  #shape(large.runs.first()), which fills the card.

  #let capacity(run) = if run.queue_capacity == 0 [none] else { str(run.queue_capacity) }
  #let capacity-chart(series, name) = line-chart(
    ((name, ink, series.runs.map(median).enumerate()),),
    series.runs.map(capacity).enumerate(),
    time-ticks(median(slowest(series.runs))),
    ([Capacity], [Step time]),
    width: 5.6cm,
    height: 3.4cm,
  )
  #together(
    [#grid-table(
      [Step time, and the share of finds that overflow, by the block queue's capacity.],
      ([Capacity], [Lab circuit], [overflow], [Large circuit], [overflow]),
      lab.runs.zip(large.runs).map(((a, b)) => (capacity(a), time(median(a)), overflow(a, lab), time(median(b)), overflow(b, large))),
    ) <capacities>],
    figure(
      grid(columns: 2, column-gutter: 0.4cm, capacity-chart(lab)[lab circuit], capacity-chart(large)[large circuit]),
      kind: image,
      caption: [Step time by capacity. "None" is global queuing.],
    ),
  )

  #let (small, roomy) = (lab.runs.at(2), lab.runs.last())
  On the lab's circuit, #overflow(small, lab) of the finds overflow a queue of
  #small.queue_capacity, and that kernel is #versus(small.step_ms, lab.runs.first().step_ms) global
  queuing. With #count(roomy.queue_capacity) slots, #overflow(roomy, lab) overflow, and it is
  #versus(roomy.step_ms, lab.runs.first().step_ms) global queuing.
  #if profiles.len() > 0 [
    The profiler counts #count(profiles.at(1).global_atomics) global atomics with no block queue,
    #count(profiles.at(2).global_atomics) with the small one and
    #count(profiles.at(3).global_atomics) with the large one; the claims themselves are always
    global.
  ]
  On the large circuit, where the whole card contends for one counter, the largest queue is
  #versus(large.runs.last().step_ms, large.runs.first().step_ms) global queuing. The overflow
  shares count each find for its earliest parent's block.
] else [
  The best block shape is #versus(best-block.step_ms, best-global.step_ms) the best global shape.
  These results were taken without `--study`, so they hold no other capacities.
]

== When the GPU repays its start

As a whole program, the tuned version takes #time(tuned.program_ms.median) and the sequential one
#time(sequential.program_ms.median), although the tuned step is
#versus(tuned.step_ms, sequential.step_ms) the sequential step. Both read and write the same files, but
only one must start CUDA. Timed once in the measuring process, that start took #time(results.gpu_start_ms).

#if "sizes" in results [
  #let has-programs = "runs" in results.sizes.first()
  #let program(size, device) = size.runs.at(device).program_ms
  #let costs = (
    ([CPU step], rgb("#c2571a"), size => size.sequential_ms),
    ([GPU step], ink, size => size.step_ms),
    ..if has-programs {
      (
        ([CPU program], rgb("#e0a57f"), size => program(size, 0).median),
        ([GPU program], rgb("#8fb4dd"), size => program(size, 1).median),
      )
    },
  )
  #let winner(cpu, gpu) = if is-tie(cpu, gpu) { "tie" } else if gpu.median < cpu.median { "GPU" } else { "CPU" }
  #let first-win(key) = {
    let wins(size) = winner(..size.runs.map(run => run.at(key))) == "GPU"
    let first = results.sizes.find(size => results.sizes.all(other => other.edges < size.edges or wins(other)))
    if first == none [not even at the largest size] else [from #count(first.edges) edges on]
  }
  #let points(cost) = results.sizes.map(size => (calc.log(size.edges), calc.log(cost(size))))
  #together(
    grid-table(
      [One step by the circuit's size. The GPU runs the tuned kernel.],
      ([Edges], ..costs.map(array.first), ..if has-programs { ([Gate table], [Faster program]) }),
      results.sizes.map(size => (
        count(size.edges),
        ..costs.map(((_, _, cost)) => time(cost(size))),
        ..if has-programs { (time(size.runs.last().table_ms.median), winner(program(size, 0), program(size, 1))) },
      )),
    ),
    figure(
      line-chart(
        costs.map(((name, color, cost)) => (name, color, points(cost))),
        decades(results.sizes.map(size => size.edges), short-count),
        decades(costs.map(((_, _, cost)) => results.sizes.map(cost)).flatten(), time),
        ([Frontier edges], [Time]),
      ),
      kind: image,
      caption: [The GPU wins where its line is below the CPU's. Both axes are logarithmic.],
    ),
  )

  These are random circuits with as many nodes as frontier edges.
  #if has-programs [
    Of the sizes measured, the GPU's step is the faster #first-win("step_ms"). From files to files, its
    program is the faster #first-win("program_ms").
  ]
  A program that takes many steps pays for the start, the upload and the table only once.
]
