package dev.weft.core.driver;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Registers a driver. Put it on the driver's settings record, whose {@code @ConditionalOnProperty} says when the site
 * uses the driver. The driver itself is a bean with the same condition. It implements its domain's driver interface,
 * and reports what it supports through that interface.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Driver {

    /** The driver's name in lower case. It is stored in the database, so it must never change. */
    String name();

    /** The name of the target that it drives, such as "frontend". */
    String target();
}
