package dev.weft.platform.settings;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.util.ClassUtils;

/**
 * A settings record, and the prefix that it is bound from.
 *
 * @param condition the condition under which the section is used, or null if it always is
 */
public record Section(
        String prefix, Class<?> type, @Nullable ConditionalOnProperty condition) {
    public static final List<Section> ALL = scan();

    private static List<Section> scan() {
        ClassPathScanningCandidateComponentProvider scanner = new ClassPathScanningCandidateComponentProvider(false) {
            // The inherited method would leave out a record whose condition does not hold.
            @Override
            protected boolean isCandidateComponent(MetadataReader reader) {
                return reader.getAnnotationMetadata().hasAnnotation(ConfigurationProperties.class.getName());
            }
        };
        return scanner.findCandidateComponents("dev.weft").stream()
                .map(found -> of(ClassUtils.resolveClassName(
                        requireNonNull(found.getBeanClassName()), Section.class.getClassLoader())))
                .sorted(Comparator.comparing(Section::prefix))
                .toList();
    }

    private static Section of(Class<?> type) {
        return new Section(
                MergedAnnotations.from(type).get(ConfigurationProperties.class).getString("prefix"),
                type,
                type.getAnnotation(ConditionalOnProperty.class));
    }

    boolean isInUse(Binder settings) {
        if (condition == null) {
            return true;
        }
        return settings.bind(decidedBy(condition), String.class)
                .map(value -> condition.havingValue().isEmpty()
                        ? !value.equalsIgnoreCase("false")
                        : value.equalsIgnoreCase(condition.havingValue()))
                .orElse(condition.matchIfMissing());
    }

    /** Describes the condition under which the section is used, such as "weft.frontend.driver is nvue". */
    String requirement() {
        ConditionalOnProperty needed = requireNonNull(condition);
        return decidedBy(needed) + " is " + (needed.havingValue().isEmpty() ? "set" : needed.havingValue());
    }

    private static String decidedBy(ConditionalOnProperty condition) {
        return condition.name().length > 0 ? condition.name()[0] : condition.value()[0];
    }
}
