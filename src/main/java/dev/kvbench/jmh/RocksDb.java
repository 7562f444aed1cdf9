package dev.kvbench.jmh;

@Measures("rocksdb")
public class RocksDb extends LsmBenchmark {}
