/** The route that shows the censuses. */
@NullMarked
package dev.weft.assurance.recovery.web;

import org.jspecify.annotations.NullMarked;
