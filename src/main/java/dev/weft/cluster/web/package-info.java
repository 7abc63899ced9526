/** The routes of clusters. */
@NullMarked
package dev.weft.cluster.web;

import org.jspecify.annotations.NullMarked;
