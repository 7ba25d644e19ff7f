synthetic_traces = declare_dependency(
  link_with: static_library('synthetic-traces', 'writer.cpp', 'workloads.cpp', dependencies: format),
  dependencies: format,
)
