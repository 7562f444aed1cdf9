package dev.kvbench.spec;

/**
 * A stretch of time in which one store has the machine, while its rivals are parked.
 *
 * @param rewarmMillis untimed work first, since the rivals have emptied the CPU's caches
 * @param millis the least time that is measured; a chunk of reads or a load is always finished
 */
public record Turn(long rewarmMillis, long millis) {}
