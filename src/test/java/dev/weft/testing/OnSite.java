package dev.weft.testing;

import dev.weft.sandbox.Sandbox;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Comparator;
import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/**
 * Marks a lab that runs on a shared site. The lab takes the {@link Sandbox} as a parameter of one method, and gets it
 * without VPCs or servers. It must undo any change that it makes to a device by hand.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(OnSite.Resolver.class)
public @interface OnSite {
    SharedSite value();

    /** Supplies the sandbox. */
    final class Resolver extends TypeBasedParameterResolver<Sandbox> {
        @Override
        public Sandbox resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return Sandboxes.shared(
                    context.getRequiredTestClass().getAnnotation(OnSite.class).value());
        }
    }

    /**
     * Runs the classes of one site consecutively. Subclasses of {@link SandboxTest} come last, because their sandbox
     * never stops.
     */
    final class Order implements ClassOrderer {
        @Override
        public void orderClasses(ClassOrdererContext context) {
            context.getClassDescriptors()
                    .sort(Comparator.comparing(
                                    (ClassDescriptor test) -> SandboxTest.class.isAssignableFrom(test.getTestClass()))
                            .thenComparing(test -> test.findAnnotation(OnSite.class)
                                    .map(site -> site.value().name())
                                    .orElse(""))
                            .thenComparing(test -> test.getTestClass().getName()));
        }
    }
}
