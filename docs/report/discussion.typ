// Why the times are what they are. Every figure, and every "faster", is read from the results.

#import "figures.typ": *
#import "results.typ": *

#let profiles = results.at("profiles", default: ())
#let best-global = fastest(runs-of("global"))
#let best-block = fastest(runs-of("block"))
#let tuned = runs-of("step").first()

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
The tuned kernel is #versus(median(tuned), median(best-global)) the best global shape.

== When a block queue helps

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
  #small.queue_capacity, and that kernel is #versus(median(small), median(lab.runs.first())) global
  queuing. With #count(roomy.queue_capacity) slots, #overflow(roomy, lab) overflow, and it is
  #versus(median(roomy), median(lab.runs.first())) global queuing.
  #if profiles.len() > 0 [
    The profiler counts #count(profiles.at(1).global_atomics) global atomics with no block queue,
    #count(profiles.at(2).global_atomics) with the small one and
    #count(profiles.at(3).global_atomics) with the large one; the claims themselves are always
    global.
  ]
  On the large circuit, where the whole card contends for one counter, the largest queue is
  #versus(median(large.runs.last()), median(large.runs.first())) global queuing. The overflow
  shares count each find for its earliest parent's block.
] else [
  The best block shape is #versus(median(best-block), median(best-global)) the best global shape.
  These results were taken without `--study`, so they hold no other capacities.
]

== When the GPU repays its start

#let start-ms = calc.max(0, tuned.program_ms.median - sequential.program_ms.median - tuned.transfer_ms)
As a whole program, the tuned version takes #time(tuned.program_ms.median) and the sequential one
#time(sequential.program_ms.median), although the tuned step is
#versus(median(tuned), median(sequential)) the sequential step. Both read and write the same files, so
the difference less the transfers, #time(start-ms), is what starting and stopping CUDA costs a process.

#if "sizes" in results [
  #let total(size) = start-ms + size.transfer_ms + size.step_ms
  #let first-win(cost) = {
    let losses = results.sizes.filter(size => cost(size) >= size.sequential_ms)
    let wins = results.sizes.filter(size => losses.all(loss => loss.edges < size.edges))
    if wins.len() == 0 [not at the largest size measured] else [from #count(wins.first().edges) edges on]
  }
  #let costs = (
    ([sequential], rgb("#c2571a"), size => size.sequential_ms),
    ([GPU step], ink, size => size.step_ms),
    ([with transfers], rgb("#3f9b6d"), size => size.step_ms + size.transfer_ms),
    ([with start], luma(70), total),
  )
  #let points(cost) = results.sizes.map(size => (calc.log(size.edges), calc.log(cost(size))))
  #together(
    grid-table(
      [One step by the circuit's size.],
      ([Frontier edges], [Sequential], [GPU step], [Transfers], [With start], [Faster]),
      results.sizes.map(size => (
        count(size.edges), time(size.sequential_ms), time(size.step_ms), time(size.transfer_ms), time(total(size)),
        if total(size) < size.sequential_ms [GPU] else [CPU],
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
      caption: [The GPU wins where its line is below the sequential one. Both axes are logarithmic.],
    ),
  )

  These are random circuits with as many nodes as frontier edges. Of the sizes measured, the GPU's
  step alone is the faster #first-win(size => size.step_ms). With transfers it is the faster
  #first-win(size => size.step_ms + size.transfer_ms), and with its start too
  #first-win(total). A program that takes many steps pays for start and upload only once.
]
