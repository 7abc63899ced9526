package dev.weft.job;

/**
 * The run that a report was about.
 *
 * @param news false if the report was a repeat
 */
public record Receipt(Job job, boolean news) {}
