/** What Prometheus is told. It reads the other features' tables, and no feature uses it. */
@NullMarked
package dev.weft.core.monitoring;

import org.jspecify.annotations.NullMarked;
