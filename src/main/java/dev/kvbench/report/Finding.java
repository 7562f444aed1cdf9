package dev.kvbench.report;

/** A claim computed from the run, and what it is about. */
public record Finding(String subject, String text) {}
