subdir('format')

# Each folder appends to these.
tracer_sources = []  # For the shared library and the archive.
tracer_shared_sources = []  # For the shared library alone, such as what needs dlopen.
tracer_dependencies = []
tracer_args = []

subdir('recorder')
subdir('sources')
subdir('causal')
