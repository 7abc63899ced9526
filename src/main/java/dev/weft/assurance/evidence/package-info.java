/**
 * Reads every device, and judges what it holds against who owns what: the facts, the breaches of isolation and the drift.
 * Uses every feature, and writes nothing. What acts on an inspection lives in subpackages.
 */
@NullMarked
package dev.weft.assurance.evidence;

import org.jspecify.annotations.NullMarked;
