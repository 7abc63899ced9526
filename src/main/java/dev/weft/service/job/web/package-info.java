/** The routes of jobs. */
@NullMarked
package dev.weft.service.job.web;

import org.jspecify.annotations.NullMarked;
