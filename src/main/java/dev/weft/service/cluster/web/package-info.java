/** The routes of clusters. */
@NullMarked
package dev.weft.service.cluster.web;

import org.jspecify.annotations.NullMarked;
