package dev.weft.core.driver;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Registers a driver. It goes on the driver's settings record, whose {@code @ConditionalOnProperty} says when the site
 * uses it. The driver itself is a bean under the same condition, which implements its domain's driver interface and says
 * through that what it supports.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Driver {

    /** In lower case. It is stored with what the driver has made, so it must never change. */
    String name();

    /** The name of the target that it drives, such as "frontend". */
    String target();
}
