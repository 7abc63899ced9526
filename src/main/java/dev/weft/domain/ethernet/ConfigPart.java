package dev.weft.domain.ethernet;

import dev.weft.platform.net.SwitchPort;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a fabric's configuration in the vendor's own terms, without the settings that are harmless.
 *
 * @param device the switch, or the fabric's target name for what a controller holds for the whole fabric
 * @param path where on the device it is, such as "interface swp5"
 * @param subject the VRF, segment or port that it configures, or null if it is none of these
 * @param content all of its settings
 * @param remainder the settings that the subject's {@link FabricObject}s do not express
 * @param routes the commands in the remainder that join two VRFs
 */
public record ConfigPart(
        String device,
        String path,
        @Nullable Subject subject,
        List<String> content,
        List<String> remainder,
        List<Route> routes) {

    public ConfigPart(
            String device, String path, @Nullable Subject subject, List<String> content, List<String> remainder) {
        this(device, path, subject, content, remainder, List.of());
    }

    /**
     * A command in free-form text that makes a VRF exchange routes with another. The part need not belong to either.
     *
     * @param command names the other VRF or its route target
     */
    public record Route(String vrf, String command) {}

    public sealed interface Subject {}

    public record OfVrf(String name) implements Subject {}

    public record OfSegment(String name) implements Subject {}

    /** @param port a physical port. A bond has a part for each of its members */
    public record OfPort(SwitchPort port) implements Subject {}

    /** Returns a part of which the driver understands nothing. */
    public static ConfigPart unexplained(String device, String path, List<String> content) {
        return new ConfigPart(device, path, null, content, content);
    }

    /** @param expressed the settings that the subject's {@link FabricObject}s express */
    public static ConfigPart of(
            String device, String path, Subject subject, List<String> expressed, List<String> remainder) {
        return new ConfigPart(
                device,
                path,
                subject,
                Stream.concat(expressed.stream(), remainder.stream()).toList(),
                remainder);
    }

    /** Sorts the parts by device and path, and leaves out those without content. */
    public static List<ConfigPart> inOrder(List<ConfigPart> parts) {
        return parts.stream()
                .filter(part -> !part.content().isEmpty())
                .sorted(Comparator.comparing(ConfigPart::device).thenComparing(ConfigPart::path))
                .toList();
    }

    /** @param command finds a VRF's name and a command that joins it to another, as its two groups */
    public ConfigPart withRoutes(Pattern command) {
        List<Route> found = remainder.stream()
                .flatMap(line -> command.matcher(line).results())
                .map(route -> new Route(route.group(1), route.group(2)))
                .toList();
        return new ConfigPart(device, path, subject, content, remainder, found);
    }
}
