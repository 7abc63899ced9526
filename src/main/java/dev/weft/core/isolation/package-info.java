/** The interface that every isolation domain implements, and the results of its checks. */
@NullMarked
package dev.weft.core.isolation;

import org.jspecify.annotations.NullMarked;
