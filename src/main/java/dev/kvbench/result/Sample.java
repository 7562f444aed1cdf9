package dev.kvbench.result;

/** One round of one cell. Rounds count from 1. */
public record Sample(int round, Outcome outcome) {}
