executable('generate', 'generate.cpp', dependencies: synthetic_traces)
