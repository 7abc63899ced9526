/** The driver for F5 BIG-IP, over AS3 and iControl REST. Uses {@code perimeter} and {@code device}; its types stay here. */
@NullMarked
package dev.weft.driver.f5;

import org.jspecify.annotations.NullMarked;
