/**
 * One package for each vendor system, which implements the interfaces of the layers below for that system. A driver may
 * use the platform, the core and the domains, but not another driver. No other layer may refer to a driver.
 */
@NullMarked
package dev.weft.driver;

import org.jspecify.annotations.NullMarked;
