package dev.kvbench.jmh;

@Measures("mapdb")
public class MapDb extends PlainBenchmark {}
