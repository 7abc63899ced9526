/** The jobs that clusters' schedulers report, and the segmentation between them. Uses {@code cluster} and {@code metal}. */
@NullMarked
package dev.weft.service.job;

import org.jspecify.annotations.NullMarked;
