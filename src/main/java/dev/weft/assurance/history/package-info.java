/** The record of the isolation verdict over time. Uses the evidence, and the interval between drift sweeps. */
@NullMarked
package dev.weft.assurance.history;

import org.jspecify.annotations.NullMarked;
