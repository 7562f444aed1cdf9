package dev.kvbench.jmh;

@Measures("lmdb-lwjgl")
public class LmdbLwjgl extends LmdbBenchmark {}
