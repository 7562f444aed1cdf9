package dev.kvbench.jmh;

@Measures("xodus")
public class Xodus extends PlainBenchmark {}
