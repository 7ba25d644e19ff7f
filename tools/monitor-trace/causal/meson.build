causal_sources = files('code_map.cpp', 'named_locations.cpp', 'plan.cpp', 'services.cpp')
