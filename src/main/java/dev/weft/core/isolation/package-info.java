/**
 * The {@link IsolationDomain} interface, and the inspection that loops over all domains. Assurance, adoption,
 * offboarding and the flows use the domains through this package alone. Uses the platform and the rest of the core.
 */
@NullMarked
package dev.weft.core.isolation;

import org.jspecify.annotations.NullMarked;
