package dev.kvbench.jmh;

@Measures("lmdb-jni")
public class LmdbJni extends LmdbBenchmark {}
