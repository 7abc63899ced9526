package dev.weft.server.check;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.driver.DriverRegistry;
import dev.weft.domain.baremetal.MetalDriver;
import dev.weft.domain.ethernet.FabricDriver;
import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.domain.infiniband.InfinibandDriver;
import dev.weft.domain.infiniband.InfinibandService;
import dev.weft.domain.infiniband.PartitionTarget;
import dev.weft.domain.nvlink.NvlinkDriver;
import dev.weft.platform.settings.BoundSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ClassPathBeanDefinitionScanner;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.MethodMetadata;
import org.springframework.stereotype.Component;

/**
 * Creates the site's drivers as the server does, but without a database or a workflow engine. Creating a driver calls
 * no device.
 */
final class DeviceDrivers implements AutoCloseable {
    private static final Set<String> KINDS = Stream.of(
                    FabricDriver.class,
                    InfinibandDriver.class,
                    NvlinkDriver.class,
                    MetalDriver.class,
                    FirewallDriver.class)
            .map(Class::getName)
            .collect(toSet());

    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    private final Report report;

    DeviceDrivers(ConfigurableEnvironment environment, BoundSettings settings, Report report) {
        this.report = report;
        context.setEnvironment(environment);
        settings.all(Object.class)
                .forEach(bound -> context.getBeanFactory()
                        .registerSingleton(bound.getClass().getName(), bound));
        ClassPathBeanDefinitionScanner scanner = new ClassPathBeanDefinitionScanner(context, false, environment);
        scanner.addIncludeFilter((reader, others) -> makesDrivers(reader.getAnnotationMetadata()));
        scanner.scan("dev.weft");
        if (DriverRegistry.inUse(settings, PartitionTarget.NAME).isPresent()) {
            context.register(InfinibandService.class);
        }
        context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor());
        context.refresh();
    }

    private static boolean makesDrivers(AnnotationMetadata type) {
        return type.isAnnotated(Component.class.getName())
                && Stream.concat(
                                Stream.of(type.getInterfaceNames()),
                                type.getAnnotatedMethods(Bean.class.getName()).stream()
                                        .map(MethodMetadata::getReturnTypeName))
                        .anyMatch(KINDS::contains);
    }

    /**
     * Returns the drivers that can be created. A driver that rejects the site is reported as a finding. One whose own
     * settings are invalid is skipped, since those settings have already been reported.
     */
    <T> List<T> all(Class<T> kind) {
        List<T> drivers = new ArrayList<>();
        for (String name : context.getBeanNamesForType(kind)) {
            try {
                drivers.add(context.getBean(name, kind));
            } catch (BeanCreationException failure) {
                Throwable cause = failure.getMostSpecificCause();
                if (cause instanceof NoSuchBeanDefinitionException missing
                        && missing.getBeanType() != null
                        && missing.getBeanType().isRecord()) {
                    report.add(
                            "devices",
                            "those whose settings are invalid were not checked",
                            "Correct the settings, and check again.");
                } else {
                    report.add("drivers", String.valueOf(cause.getMessage()), "Correct the settings that this names.");
                }
            }
        }
        return drivers;
    }

    @Override
    public void close() {
        context.close();
    }
}
