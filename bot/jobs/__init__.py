"""Work that no click waits for: the tick, the stored queue, and each kind of job."""
