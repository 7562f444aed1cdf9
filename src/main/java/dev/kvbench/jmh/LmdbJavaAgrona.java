package dev.kvbench.jmh;

@Measures("lmdb-agrona")
public class LmdbJavaAgrona extends LmdbBenchmark {}
