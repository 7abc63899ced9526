/**
 * The HTTP routes for the isolation evidence, drift, faults, reachability and the history of ownership. Uses the
 * platform, the core and the other assurance packages.
 */
@NullMarked
package dev.weft.assurance.web;

import org.jspecify.annotations.NullMarked;
