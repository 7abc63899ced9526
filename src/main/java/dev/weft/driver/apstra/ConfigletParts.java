package dev.weft.driver.apstra;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.device.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Accounts for the configlets. One of Weft's is understood as far as it is what Weft would write now. */
record ConfigletParts(Blueprint blueprint, ZoneFilters zoneFilters, ManagementFilters managementFilters) {
    private static final Pattern ROUTE =
            Pattern.compile("^set routing-instances (\\S+) (vrf-target .*|routing-options static .* next-table .*)");

    List<ConfigPart> read() {
        Map<String, Configlet> wanted = new HashMap<>();
        Set<String> peerings = new HashSet<>();
        blueprint.zones().forEach((name, zone) -> {
            if (!blueprint.configletsNamed(ZoneFilters.label(name, "")).isEmpty()) {
                want(wanted, () -> zoneFilters.configlets(name));
            }
            PeeringConfiglet.allOf(ApstraReader.vrf(name, zone), blueprint).stream()
                    .filter(peering -> peering.read(blueprint).isPresent())
                    .forEach(peering -> peerings.add(peering.label()));
        });
        blueprint
                .configletsNamed(ManagementFilters.LABEL_PREFIX)
                .forEach(label -> want(wanted, () -> ofManagement(label)));
        List<ConfigPart> parts = new ArrayList<>();
        blueprint.configlets().forEach((label, held) -> {
            List<String> lines = new ArrayList<>(fieldsOf(held));
            if (!peerings.contains(label)) {
                lines.addAll(commandsOf(held, wanted.get(label)));
            }
            if (!lines.isEmpty()) {
                lines.add(0, "condition " + held.path("condition").asText());
            }
            parts.add(ConfigPart.unexplained(ApstraAccounting.BLUEPRINT, "configlet " + label, lines)
                    .withRoutes(ROUTE));
        });
        return parts;
    }

    /** A filter that cannot be worked out explains none of its configlets. */
    private static void want(Map<String, Configlet> wanted, Supplier<List<Configlet>> configlets) {
        try {
            configlets.get().forEach(configlet -> wanted.put(configlet.label(), configlet));
        } catch (Batch.RejectedCall unknown) {
            LoggerFactory.getLogger(ConfigletParts.class).debug("A filter could not be worked out", unknown);
        }
    }

    private List<Configlet> ofManagement(String label) {
        String network = ManagementFilters.networkOf(label);
        return managementFilters.leavesOf(network).stream()
                .limit(1)
                .map(leaf -> managementFilters.inForce(network, leaf))
                .filter(Filter.ServicesOnly.class::isInstance)
                .map(filter -> managementFilters.configlet(network, (Filter.ServicesOnly) filter))
                .toList();
    }

    private static List<String> fieldsOf(JsonNode held) {
        List<String> lines = new ArrayList<>(HarmlessSettings.CONFIGLET.lines("", held));
        lines.addAll(HarmlessSettings.CONFIGLET_BODY.lines("", held.path("configlet")));
        held.at("/configlet/generators")
                .forEach(generator -> lines.addAll(HarmlessSettings.GENERATOR.lines("", generator)));
        return lines;
    }

    private static List<String> commandsOf(JsonNode held, @Nullable Configlet wanted) {
        if (wanted != null
                && new Configlet(
                                wanted.label(),
                                wanted.leaves(),
                                Configlet.textOf(held).strip())
                        .isHeldAs(held)) {
            // A line that is missing shows in the rendered filter, which is judged there.
            Set<String> own = Set.copyOf(ConfigletText.linesOf(wanted.text()));
            return ConfigletText.unreviewed(
                    ConfigletText.linesOf(Configlet.textOf(held)).stream()
                            .filter(not(own::contains))
                            .collect(joining("\n")),
                    true);
        }
        return held.at("/configlet/generators")
                .valueStream()
                .flatMap(generator -> {
                    String text = generator.path("template_text").asText();
                    return HarmlessSettings.GENERATOR.unknownIn(generator).isEmpty()
                            ? ConfigletText.unreviewed(
                                    text, generator.path("section").asText().equals("set_based_system"))
                                    .stream()
                            : ConfigletText.linesOf(text).stream();
                })
                .toList();
    }
}
