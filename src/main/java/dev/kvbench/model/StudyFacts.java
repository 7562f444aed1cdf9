package dev.kvbench.model;

/** A study as the report introduces it. */
public record StudyFacts(String name, String question) {}
