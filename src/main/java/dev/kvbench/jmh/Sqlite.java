package dev.kvbench.jmh;

@Measures("sqlite")
public class Sqlite extends PlainBenchmark {}
