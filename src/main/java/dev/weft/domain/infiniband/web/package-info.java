/** The HTTP routes for partitions, the preflight and the topology. */
@NullMarked
package dev.weft.domain.infiniband.web;

import org.jspecify.annotations.NullMarked;
