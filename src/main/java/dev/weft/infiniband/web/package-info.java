/** The routes of partitions, the preflight and the topology. */
@NullMarked
package dev.weft.infiniband.web;

import org.jspecify.annotations.NullMarked;
