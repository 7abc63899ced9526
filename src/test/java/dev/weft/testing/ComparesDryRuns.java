package dev.weft.testing;

import dev.weft.core.operation.Operation.Kind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The kinds of operation whose dry run a test compares with the real run. {@link DryRunComparison} checks that it does. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface ComparesDryRuns {
    Kind[] value();
}
