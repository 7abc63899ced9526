/** The routes of jobs. */
@NullMarked
package dev.weft.job.web;

import org.jspecify.annotations.NullMarked;
