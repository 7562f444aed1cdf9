package dev.kvbench.jmh;

@Measures("leveldb")
public class LevelDb extends LsmBenchmark {}
