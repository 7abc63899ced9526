package dev.weft.driver.apstra;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.PolicyNames;
import dev.weft.domain.ethernet.Routing;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.SwitchName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A zone's route imports on one leaf, as a configlet of Junos commands. Import targets on the zone itself are not used,
 * because they would import all of the peer's routes, including its default route.
 */
record PeeringConfiglet(Vrf zone, SwitchName leaf) {
    private static final int LARGEST_TWO_BYTE_NUMBER = 65_535;

    /** Returns the peering configlets that the blueprint has for a zone. */
    static List<PeeringConfiglet> allOf(Vrf zone, Blueprint blueprint) {
        String prefix = new PolicyNames(zone.vlan()).prefix();
        return blueprint.configletsNamed(prefix).stream()
                .filter(label -> label.length() > prefix.length())
                .map(label -> new PeeringConfiglet(zone, new SwitchName(label.substring(prefix.length()))))
                .toList();
    }

    private PolicyNames names() {
        return new PolicyNames(zone.vlan());
    }

    String label() {
        return names().prefix() + leaf;
    }

    Configlet write(List<Routing.Import> imports) {
        return new Configlet(label(), List.of(leaf), String.join("\n", commands(imports)));
    }

    /**
     * An import policy replaces the implicit import of the zone's own route target, so the policy must accept that
     * target too.
     */
    private List<String> commands(List<Routing.Import> imports) {
        List<String> lines = new ArrayList<>(accept(names().own(), zone.vni(), List.of()));
        for (Routing.Import peer : imports) {
            lines.addAll(accept(names().from(peer.vrf()), peer.vni(), peer.prefixes()));
            lines.add("set routing-instances " + peer.vrf() + " routing-options auto-export");
        }
        lines.add(term("rest") + " then reject");
        lines.add("set routing-instances " + zone.vrf() + " vrf-import " + names().imports());
        lines.add("set routing-instances " + zone.vrf() + " routing-options auto-export");
        return lines;
    }

    private List<String> accept(String name, L3Vni vni, List<Cidr> prefixes) {
        List<String> lines = new ArrayList<>();
        lines.add("set policy-options community " + name + " members " + target(vni));
        lines.add(term(name) + " from community " + name);
        prefixes.forEach(prefix -> lines.add(term(name) + " from route-filter " + prefix + " orlonger"));
        lines.add(term(name) + " then accept");
        return lines;
    }

    /** Junos refuses a four-byte number in this place unless an L follows it. */
    private static String target(L3Vni vni) {
        return "target:" + vni + (vni.value() > LARGEST_TWO_BYTE_NUMBER ? "L" : "") + ":1";
    }

    private String term(String name) {
        return "set policy-options policy-statement " + names().imports() + " term " + name;
    }

    /**
     * Returns the configlet's imports, or empty if it was edited by hand. It also reads the configlets of earlier
     * releases of Weft, which left out the L after a four-byte number.
     */
    Optional<List<Routing.Import>> read(Blueprint blueprint) {
        JsonNode held = blueprint.configlets().get(label());
        if (held == null) {
            return Optional.of(List.of());
        }
        String text = Configlet.textOf(held);
        try {
            List<Routing.Import> imports = Pattern.compile(
                            "community " + names().from("(\\S+)") + " members target:([0-9]+)L?:1")
                    .matcher(text)
                    .results()
                    .map(peer -> new Routing.Import(
                            peer.group(1), new L3Vni(Integer.parseInt(peer.group(2))), prefixes(text, peer.group(1))))
                    .toList();
            Configlet current = write(imports);
            boolean same = current.isHeldAs(held)
                    || new Configlet(label(), current.leaves(), current.text().replace("L:1", ":1")).isHeldAs(held);
            return Optional.of(imports)
                    .filter(it -> same
                            && it.stream().noneMatch(peer -> peer.prefixes().isEmpty()));
        } catch (IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    private List<Cidr> prefixes(String text, String peer) {
        return Pattern.compile(Pattern.quote(term(names().from(peer))) + " from route-filter (\\S+)")
                .matcher(text)
                .results()
                .map(filter -> Cidr.of(filter.group(1)))
                .toList();
    }

    /** Returns the reason, if any, why the leaf's rendered configuration does not import exactly these routes. */
    Optional<String> fault(List<Routing.Import> imports, RenderedConfigs renderings) {
        JunosConfig config;
        try {
            config = renderings.of(leaf);
        } catch (Batch.RejectedCall unreadable) {
            return Optional.ofNullable(unreadable.getMessage());
        }
        JunosConfig wanted = JunosConfig.ofCommands(write(imports).text());
        Stream<String> paths = Stream.concat(
                Stream.of(
                        "policy-options policy-statement " + names().imports(),
                        "policy-options community " + names().own(),
                        "routing-instances " + zone.vrf() + " vrf-import"),
                imports.stream().map(peer -> "policy-options community " + names().from(peer.vrf())));
        return paths.filter(path -> !withoutL(config.under(path)).equals(withoutL(wanted.under(path))))
                .findFirst()
                .or(() -> otherTarget(config, zone.vrf(), zone.vni()))
                .or(() -> imports.stream()
                        .flatMap(peer -> otherTarget(config, peer.vrf(), peer.vni()).stream())
                        .findFirst())
                .map(path -> "the peering is not in force, since Apstra renders '" + path + "' differently for " + leaf
                        + "; look for another configlet that changes it");
    }

    private static Optional<String> otherTarget(JunosConfig config, String vrf, L3Vni vni) {
        String path = "routing-instances " + vrf + " vrf-target";
        List<String> targets = config.under(path);
        return targets.isEmpty() || targets.stream().anyMatch(target -> target.endsWith(target(vni)))
                ? Optional.empty()
                : Optional.of(path);
    }

    /**
     * The L can be ignored here. A configlet without it fails to deploy, so the fabric's state is unknown until Weft
     * has rewritten the configlet.
     */
    private static List<String> withoutL(List<String> statements) {
        return statements.stream().map(it -> it.replace("L:1", ":1")).toList();
    }
}
