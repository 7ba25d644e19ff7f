# The tests also build it with each sanitizer of each compiler.
executable('suspect', 'suspect.c', include_directories: public_include, dependencies: threads,
           override_options: ['debug=true'] + unoptimised)
