// The lab report. Inputs: results (a path), and optionally group and members ("NAME:ID; NAME:ID").

#import "diagrams.typ": *
#import "figures.typ": *
#import "results.typ": *

#let group = sys.inputs.at("group", default: "")
#let members = sys.inputs.at("members", default: "").split(";").map(str.trim).filter(m => m != "")

#set document(title: "Lab 3: Breadth-First Search", date: none)
#set page(paper: "us-letter", margin: 2.3cm)
#set text(size: 10.5pt)
#set par(justify: true)
#set heading(numbering: "1.1")
#show heading: set block(above: 1.5em, below: 0.8em)
#show table: set text(size: 9.5pt)
#show table: set par(justify: false)
#show figure.where(kind: table): set figure.caption(position: top)
#show figure.caption: set text(size: 9.5pt)
#show figure: set block(spacing: 1.3em)

/// - runs (array): a row for each
/// - caption (content): what the table shows
/// - name (function): labels a run
/// -> content
#let timing-table(runs, caption, name: shape) = {
  let transfers = if software == none { (transfer_ms: [Transfers]) } else { (upload_ms: [Upload], download_ms: [Download]) }
  grid-table(
    caption,
    ([Launch], [Step time], [Min], [Max], [Speed-up], ..transfers.values(), [Program]),
    runs.map(run => (
      name(run),
      time(median(run)),
      time(run.step_ms.min),
      time(run.step_ms.max),
      digits(median(sequential) / median(run)) + "×",
      ..transfers.keys().map(key => if run.blocks == 0 [–] else { time(run.at(key)) }),
      time(run.program_ms.median),
    )),
  )
}

/// - runs (array): a bar for each; the fastest, and any that tie with it, are highlighted
/// - caption (content): what the chart shows
/// - name (function): labels a run
/// -> content
#let timing-chart(runs, caption, name: shape) = figure(
  bar-chart(runs.map(run => (name(run), median(run), is-tie(run.step_ms, fastest(runs).step_ms)))),
  caption: caption,
)

#let not-measured = emph[Not measured: the machine had no usable GPU.]

#page(align(center + horizon)[
  #text(size: 26pt, weight: "bold")[Lab 3: Breadth-First Search]

  #text(size: 14pt)[One level over a circuit of logic gates, on a CPU and on a GPU]
  #v(2cm)
  #set text(size: 13pt)
  #if group != "" { strong("Group " + group) }

  #for member in members [#member.split(":").map(str.trim).join(h(1.2em)) \ ]
])

#set page(numbering: "1")
#counter(page).update(1)

= Introduction

Breadth-first search visits a graph level by level, and chip designers use it to connect components.
Here the graph is a circuit of two-input logic gates, and the task is one _step_: from the current
level, the _frontier_, visit every unvisited neighbor, compute its gate's output, and list it in the
next level.

The frontier's nodes can be expanded at once, but all their finds go into one list. This report
times a sequential program, and the two GPU schemes that the lab asks for: threads that append to
a queue in global memory, and blocks that first gather their finds in shared memory. It adds two
further schemes, and then explains the times from the card's architecture.

= Architecture and method

#grid-table(
  [The machine and the build.],
  ([Part], [As measured]),
  (
    ([CPU], [#results.hardware.cpu, #results.hardware.cpu_threads threads (one is used)]),
    ..if gpu != none {
      (
        ([GPU], [#gpu.name, compute capability #gpu.capability]),
        ([Multiprocessors], [#gpu.multiprocessors, each holding #count(gpu.threads_per_multiprocessor) threads]),
        ([Shared memory], [up to #count(gpu.max_shared_bytes_per_block / 1024) KiB a block]),
        ([L2 cache and memory], [#count(gpu.l2_bytes / 1048576) MiB and #count(gpu.memory_bytes / 1073741824) GiB]),
      )
    },
    ..if software != none { (([Host compiler], [#software.compiler: #raw(software.flags.trim())]),) },
    ..if software != none and "cuda" in software {
      let cuda = software.cuda
      (
        ([CUDA], [version #cuda.compiler.split().last(), with #if cuda.driver == none [an unknown driver] else [driver #cuda.driver]]),
        ([Flags of nvcc], [#raw(cuda.flags.trim()), for architecture #cuda.architectures]),
      )
    },
  ),
)

A kernel runs as a grid of blocks. A block stays on one multiprocessor, where its threads can share
fast memory and wait for each other. Threads execute in warps of 32. A multiprocessor hides the
wait for global memory by switching to another warp, so it needs many of them.

The circuit#if circuit.generated [, generated in the shape of the course's test case,] has
#count(circuit.nodes) nodes and #count(circuit.edges) edges. The step reads the
#count(circuit.frontier_edges) edges of #count(circuit.frontier) frontier nodes and visits
#count(circuit.finds) new ones. Every time in this report was measured, and the tables keep them apart:

- *Step time* is the search alone, with the data in place: the median, least and greatest of
  #results.samples.step runs after a warm-up, with the state restored before each. CUDA events time
  the GPU. *Speed-up* is over the sequential step.
- #if software == none [*Transfers* is one allocation and upload, and one download.] else [
    *Upload* allocates, copies the circuit to the card and marks its visited nodes. *Download* fetches
    the outputs and the next level. Each was timed once, by the host's clock.
  ]
- *Program* is the whole process, from the input files to the output files:
  #if results.samples.program == 1 [one run] else [the median of #results.samples.program runs].

#if software == none [
  In these results the GPU's gates were evaluated into a table before its timer started, and the CPU's
  inside its timer, which favors the GPU.
] else [
  The sequential loop and the global, block and scan kernels all evaluate the gates inside their timers.
]
Two times are called a _tie_ if their ranges, from the least run to the greatest, overlap or lie
within the 0.5 µs that CUDA's events resolve. Each launch
shape's result was checked against the sequential one.
#for part in results.left_out [Left out: #part. ]

= Sequential

One loop takes the frontier in order, and another each node's neighbors. An unvisited neighbor is
marked, gets its gate's output from the parent's output and its own input, and joins the next level.
So if a node has several parents, the earliest in the frontier decides its output.

#together(timing-table((sequential,))[Times of the sequential program.], figure(
  bar-chart((("step", median(sequential), true), ("whole program", sequential.program_ms.median, false))),
  caption: [The step is #percent(100 * median(sequential) / sequential.program_ms.median) of the program; the rest is its start and its files.],
))

= Global queuing

Thread $t$ of $T$ takes frontier positions $t, t + T, t + 2T$ and so on, so any grid covers any
frontier (@coverage). It walks each node's neighbors, and appends a find to the next level at the
place that an `atomicAdd` on one global counter gives it (@global-kernel).

#listing([The global queuing kernel.], source-of("global_queuing.cu", "__global__")) <global-kernel>

#figure(
  coverage-figure(),
  kind: image,
  caption: [3 blocks of 4 threads cover a frontier of 29. A cell is a position in the frontier.],
) <coverage>

Two threads can reach one node at once. An `atomicExch` on `visited` would enqueue it only once, but
the faster thread would set its output. Instead each node has one word, with the claimant's
frontier position above the output that it would cause, and threads claim it with `atomicMin`. The
earliest parent's word stays, and the one thread that gets "unvisited" back enqueues the node. The
outputs are therefore the sequential program's on every run.

#if gpu == none { not-measured } else [
  #let runs = runs-of("global")
  #let (best, worst) = (fastest(runs), slowest(runs))
  #let share(run) = count(calc.ceil(circuit.frontier / (run.blocks * run.block_size)))
  #together(
    timing-table(runs)[Times of global queuing, by blocks × threads.],
    timing-chart(runs)[Step time of global queuing. The fastest shape is dark, and so is any that ties with it.],
  )

  The best shape, #shape(best), is #versus(best.step_ms, worst.step_ms) the worst, #shape(worst),
  and #versus(best.step_ms, sequential.step_ms) the sequential step. Its threads take up to
  #share(best) frontier nodes each, one after another, where those of the worst take #share(worst).
]

= Block queuing

Threads cover the frontier and claim nodes as before, but a find goes to a queue in the block's
shared memory. When that is full, finds go straight to the global queue. At the end the threads meet
at `__syncthreads`, one of them reserves global space for the queue's fill with one `atomicAdd`, and
after a second barrier they copy the queue out together (@block-queue and @block-kernel).

#figure(block-queue-figure(), kind: image, caption: [A block with a queue of 4 slots finds 6 nodes.]) <block-queue>

#listing([The block queuing kernel.], source-of("block_queuing.cu", "__global__")) <block-kernel>

#if gpu == none { not-measured } else [
  #let runs = runs-of("block")
  #let best = fastest(runs)
  #let twin = runs-of("global").find(run => run.blocks == best.blocks and run.block_size == best.block_size)
  #together(
    timing-table(runs)[Times of block queuing, by blocks × threads and queue capacity.],
    timing-chart(runs)[Step time of block queuing. The fastest shape is dark, and so is any that ties with it.],
  )

  The best shape, #shape(best), is #versus(best.step_ms, twin.step_ms) global queuing with the same
  grid. #count(best.overflowing_finds) of its #count(circuit.finds) finds overflow the block queues.
]

= Scan and tuned variants

*Scan* uses no queue. A prefix sum of the frontier's degrees numbers the edges in sequential order.
One thread for each edge claims its target with that number, and a stable compaction lists the
targets of the edges that won. It takes several kernels, and gives the next level in the sequential
order too.

*Tuned* is block queuing with the work split by edge. The lanes of a warp share the edges of their
nodes, very long rows are split over the whole grid, and the grid is sized for the card. On a circuit
that outgrows the L2 cache, it claims one cache-sized window of nodes at a time. It also reads each
gate's output from a table of two bits a node. That table is made once for a circuit, before the step
and outside its time.

#if gpu == none { not-measured } else [
  #let (scan, tuned) = (runs-of("scan").first(), runs-of("step").first())
  #let best = (fastest(runs-of("global")), fastest(runs-of("block")), scan, tuned)
  #together(
    timing-table(best, name: scheme)[
      Times of each scheme at its best measured shape.
      #if "table_ms" in tuned [The tuned step's table of gates takes #time(tuned.table_ms.median) more.]
    ],
    timing-chart(best, name: scheme)[Step time of the four schemes.],
  )

  The tuned kernel is #versus(tuned.step_ms, scan.step_ms) scan, and
  #versus(tuned.step_ms, sequential.step_ms) the sequential step.
  #if "table_ms" in tuned [
    Making its table takes another #time(tuned.table_ms.median), beside the step's #time(median(tuned)).
    A search of many levels pays that once, but a single step pays it in full.
  ]
]

= Discussion

#if gpu == none { not-measured } else { include "discussion.typ" }

= Conclusion

#if gpu == none [
  The sequential step takes #time(median(sequential)). The GPU's schemes remain to be measured.
] else [
  #let (global, queued) = (fastest(runs-of("global")), fastest(runs-of("block")))
  #let tuned = runs-of("step").first()
  Every scheme gave the sequential program's outputs. Its step takes #time(median(sequential)).
  Within the lab's launch shapes, global queuing takes #time(median(global)) at best, and block
  queuing #time(median(queued)), where #percent(100 * queued.overflowing_finds / calc.max(1, circuit.finds))
  of the finds overflow. With a thread for each edge and a grid that fits the card, the step takes
  #time(median(tuned)), which is #versus(tuned.step_ms, sequential.step_ms) the sequential one#if "table_ms" in tuned [,
    once #time(tuned.table_ms.median) have gone into its table of gates].

  A block queue saves atomics only for what fits it, and no queue makes up for too few threads. From
  file to file, the GPU program is #versus(tuned.program_ms, sequential.program_ms) the
  sequential one on this circuit: a GPU must have enough work to repay its start.
]
