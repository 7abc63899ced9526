/** Whether one server or address reaches another, worked out from an inspection. Uses {@code assurance}. */
@NullMarked
package dev.weft.assurance.reachability;

import org.jspecify.annotations.NullMarked;
