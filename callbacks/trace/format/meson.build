# Headers only, so that the tracer and the tools can each compile them with their own flags.
format = declare_dependency(include_directories: root_include, dependencies: dependency('boost'))
