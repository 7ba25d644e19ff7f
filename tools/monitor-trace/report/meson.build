report_command_sources = files('commands.cpp')
