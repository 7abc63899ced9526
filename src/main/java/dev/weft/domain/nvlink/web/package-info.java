/** The HTTP routes for NVLink partitions. */
@NullMarked
package dev.weft.domain.nvlink.web;

import org.jspecify.annotations.NullMarked;
