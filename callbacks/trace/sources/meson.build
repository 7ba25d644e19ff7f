subdir('regions')
subdir('functions')
subdir('pthread')
subdir('openmp')
subdir('mpi')
subdir('samples')

symbol_versions = meson.current_source_dir() / 'versions.map'
tracer_dependencies += declare_dependency(link_args: '-Wl,--version-script=' + symbol_versions)
