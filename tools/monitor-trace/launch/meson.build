launch_sources = files('commands.cpp')
launch_dependencies = []
