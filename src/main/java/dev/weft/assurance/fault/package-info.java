/** Faults of switches, links and sessions: who is affected, and what is done. Uses {@code assurance.drift} and {@code inventory}. */
@NullMarked
package dev.weft.assurance.fault;

import org.jspecify.annotations.NullMarked;
