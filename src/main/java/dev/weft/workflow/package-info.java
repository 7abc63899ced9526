/**
 * The Camunda engine as an adapter: delegates, listeners and set-up. No other package imports {@code org.camunda}.
 * A flow's business key is its operation's ID, and nothing here trusts a process variable.
 */
@NullMarked
package dev.weft.workflow;

import org.jspecify.annotations.NullMarked;
