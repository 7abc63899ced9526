package dev.weft.service.job;

/**
 * The run that a report was about.
 *
 * @param news false if the report was a repeat
 */
public record ReportResult(Job job, boolean news) {}
