package dev.weft.platform.settings;

import static java.util.stream.Collectors.joining;

import dev.weft.platform.device.DeviceHttp;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SiteFinding;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.convert.ConverterNotFoundException;
import org.springframework.util.ClassUtils;

/** Binds one section and collects every invalid value, whereas Spring alone would stop at the first. */
final class InvalidValues implements BindHandler {
    private record Failure(
            Bindable<?> target, Throwable cause, @Nullable ConfigurationProperty given) {}

    private final Binder binder;
    private final Map<ConfigurationPropertyName, Failure> failures = new LinkedHashMap<>();

    InvalidValues(Binder binder) {
        this.binder = binder;
    }

    /** Returns the section's record, or empty if any part of it is invalid. */
    Optional<Object> bind(Section section) {
        Object bound =
                binder.bindOrCreate(ConfigurationPropertyName.of(section.prefix()), Bindable.of(section.type()), this);
        // Spring stops binding a list at its first invalid entry, so the later entries are bound one by one.
        for (int i = 0; i < failures.size(); i++) {
            Map.Entry<ConfigurationPropertyName, Failure> failed =
                    List.copyOf(failures.entrySet()).get(i);
            ConfigurationPropertyName name = failed.getKey();
            if (name.isNumericIndex(name.getNumberOfElements() - 1)) {
                int index = Integer.parseInt(name.getLastElement(ConfigurationPropertyName.Form.UNIFORM));
                do {
                    index++;
                } while (binder.bind(
                                name.getParent().append("[" + index + "]"),
                                failed.getValue().target(),
                                this)
                        .isBound());
            }
        }
        return failures.isEmpty() ? Optional.of(bound) : Optional.empty();
    }

    /** Applies the rules that hold for every setting of a type, such as every duration or URL. */
    @Override
    public Object onSuccess(ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object value) {
        if ((value instanceof Duration time && time.isNegative())
                || (value instanceof Number number && number.doubleValue() < 0)) {
            throw new InvalidValue("it cannot be negative");
        }
        if (value instanceof URI uri && !uri.isAbsolute() && !isGlanceImage(name, uri)) {
            throw new InvalidValue("it is not a URL; write https://host");
        }
        if (value instanceof String url
                && name.toString().endsWith(".url")
                && !name.toString().equals("weft.database.url")) {
            DeviceHttp.checked("a device or a receiver", url);
        }
        if (value instanceof Tls tls) {
            tls.bundle().createSslContext();
        }
        return value;
    }

    /** Ironic takes the bare UUID of an image in Glance as its source. */
    private static boolean isGlanceImage(ConfigurationPropertyName name, URI uri) {
        return name.toString().matches("weft\\.metal\\.images\\[\\d+]\\.source")
                && uri.toString().replace("-", "").matches("\\p{XDigit}{32}");
    }

    @Override
    public @Nullable Object onFailure(
            ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error) {
        ConfigurationProperty last = context.getConfigurationProperty();
        failures.putIfAbsent(
                name,
                new Failure(
                        target,
                        NestedExceptionUtils.getMostSpecificCause(error),
                        last != null && last.getName().equals(name) ? last : null));
        return null;
    }

    List<SiteFinding> findings() {
        List<SiteFinding> findings = new ArrayList<>();
        failures.forEach((name, failure) -> Stream.concat(
                        Stream.of(failure.cause()), Stream.of(failure.cause().getSuppressed()))
                .filter(cause -> !followsFromAPart(name, cause) && !isGroupWithValue(name, failure))
                .forEach(cause -> findings.add(SiteFinding.fatal(
                        name.toString(), problem(failure.target().getType().toClass(), cause), fix(failure.given())))));
        return findings;
    }

    /**
     * Whether a group of settings was given a value. {@link UnusedKeys} reports that instead, since Spring ignores such
     * a value when the group also has settings.
     */
    private boolean isGroupWithValue(ConfigurationPropertyName name, Failure failure) {
        return failure.cause() instanceof ConverterNotFoundException
                && Key.isGroup(failure.target().getType().toClass())
                && !binder.bind(name, Bindable.of(String.class)).orElse("").isEmpty();
    }

    /**
     * Whether a failure only repeats that of a nested setting. Spring passes null for a setting that failed, and its
     * record then reports it a second time.
     */
    private boolean followsFromAPart(ConfigurationPropertyName name, Throwable cause) {
        return failures.keySet().stream()
                .filter(name::isAncestorOf)
                .map(part -> part.getElement(name.getNumberOfElements(), ConfigurationPropertyName.Form.DASHED))
                .anyMatch(part -> !(cause instanceof InvalidValue)
                        || String.valueOf(cause.getMessage()).contains(part));
    }

    private static String problem(Class<?> type, Throwable cause) {
        if (cause instanceof InvalidValue invalid) {
            return (invalid.field() == null ? "" : invalid.field() + ": ") + invalid.getMessage();
        }
        if (cause instanceof UnboundConfigurationPropertiesException) {
            return "an entry of this list has no known setting, or the entries are not numbered from 0 without a gap";
        }
        if (type.isEnum()) {
            return "it must be one of "
                    + Stream.of(type.getEnumConstants())
                            .map(choice ->
                                    choice.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                            .collect(joining(", "));
        }
        Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type);
        if (boxed == Integer.class) {
            return "it must be a whole number, up to " + Integer.MAX_VALUE;
        }
        if (boxed == Boolean.class) {
            return "it must be true or false";
        }
        if (boxed == Duration.class) {
            return "it must be a time, such as 30s, 5m or 4h";
        }
        if (cause instanceof ConverterNotFoundException) {
            return Key.isGroup(type)
                    ? "this group has no settings below it; give it some, or remove it"
                    : "a value of this form does not fit here";
        }
        return String.valueOf(cause.getMessage());
    }

    private static String fix(@Nullable ConfigurationProperty given) {
        return Origins.describe(given == null ? null : given.getOrigin())
                .map(place -> "Correct it in " + place + ".")
                .orElse("Set it in a file given with --config, in the secrets directory or in the environment.");
    }
}
