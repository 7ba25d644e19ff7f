export_sources = files('command.cpp')
export_dependencies = []
