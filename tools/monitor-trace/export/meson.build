export_sources = files(
  'command.cpp',
  'coz.cpp',
  'communicators.cpp',
  'folded.cpp',
  'formats.cpp',
  'jsonl.cpp',
  'output/destination.cpp',
  'output/output_file.cpp',
  'output/signature.cpp',
  'output/stage.cpp',
  'paraver/codes.cpp',
  'paraver/events.cpp',
  'paraver/legend.cpp',
  'paraver/lines.cpp',
  'paraver/merge.cpp',
  'paraver/messages.cpp',
  'paraver/mpi_codes.cpp',
  'paraver/paraver.cpp',
  'paraver/states.cpp',
  'perfetto/perfetto.cpp',
  'perfetto/sequence.cpp',
  'perfetto/thread_events.cpp',
  'perfetto/tracks.cpp',
  'rows.cpp',
)
subdir('html')

otf2_dep = dependency('otf2', version: '>=3', required: get_option('otf2'), include_type: 'system')
if otf2_dep.found()
  export_sources += files(
    'otf2/archive.cpp',
    'otf2/definitions.cpp',
    'otf2/otf2.cpp',
    'otf2/region_kinds.cpp',
  )
else
  export_sources += files('otf2/absent.cpp')
endif

export_dependencies = [otf2_dep, protozero_dep]
