package dev.kvbench.jmh;

@Measures("mvstore")
public class MvStore extends PlainBenchmark {}
