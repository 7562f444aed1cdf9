package dev.kvbench.model;

/**
 * A study as the report introduces it.
 *
 * @param note what a reader should know of its design; may be empty
 * @param sizeOnly whether its cells have a size and no time
 * @param command repeats this study of the run
 */
public record StudyFacts(
    String name, String question, String note, boolean sizeOnly, String command) {}
