export_sources = files(
  'command.cpp',
  'formats.cpp',
  'jsonl.cpp',
  'output/destination.cpp',
  'output/output_file.cpp',
  'output/signature.cpp',
  'output/stage.cpp',
)
export_dependencies = []
