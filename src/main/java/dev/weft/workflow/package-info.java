/**
 * The adapter for the Camunda engine: delegates, listeners, set-up, and the dry run's walk through the models. No other
 * package imports {@code org.camunda}. A flow's business key is its operation's ID, and nothing here trusts a process
 * variable. Uses the platform, the core, {@code domain.infiniband}, the services and assurance.
 */
@NullMarked
package dev.weft.workflow;

import org.jspecify.annotations.NullMarked;
