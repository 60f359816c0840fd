"""One player on one machine. Outside the kernel, only this folder knows how the step loop keeps its numbers."""
