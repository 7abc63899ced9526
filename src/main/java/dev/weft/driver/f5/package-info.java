/**
 * The firewall driver for F5 BIG-IP, over AS3 and iControl REST. Uses the platform and {@code domain.firewall}. No
 * other package sees the BIG-IP's types.
 */
@NullMarked
package dev.weft.driver.f5;

import org.jspecify.annotations.NullMarked;
