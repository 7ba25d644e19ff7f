# Each area adds its rows to `bench_sources`, and builds the programs that they time.
bench_sources = files('harness/bench.cpp', 'harness/main.cpp', 'harness/peers.cpp')
bench_dependencies = [command_support] + (with_tracer ? [trace_support] : [])
foreach area : areas
  if import('fs').is_dir(area)
    subdir(area)
  endif
endforeach

executable('bench', bench_sources, dependencies: bench_dependencies, override_options: unoptimised)
