package dev.kvbench.model;

/**
 * What a store really ran with, as its worker saw it.
 *
 * @param engine the native engine and its version; empty for a store written for the JVM
 * @param cacheBytes the budget for a cache of the store's own, off the heap
 * @param heapCacheBytes the same for a cache on the heap
 */
public record Conditions(
    String engine, Durability durability, long batchSize, long cacheBytes, long heapCacheBytes) {}
