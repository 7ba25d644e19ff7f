#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void run_region(void);

/* Calls MPI_Iprobe without a pause while another thread runs `work`. Prints how many probes and
 * how many calls of run_region there were. */
int probe_while(void* (*work)(void*));

#ifdef __cplusplus
}
#endif
